//! Asking a person, line by line.

use std::io::{self, BufRead, Read, Write};

use cuddler_rules::known::KnownType;
use cuddler_rules::printable;
use serde_json::Value;

use super::{Session, spelling};
use crate::answers::value;
use crate::{AnswerType, Error, Id, Question, Step};

const BACK: &str = ":back";
const PROMPT: &str = "> ";
const MOST_ANSWER_BYTES: usize = 1 << 20;

pub(super) enum Reply {
    Answer(Value),
    Back,
}

/// Shows a prompt, and returns what was entered there, or `None` at the end of the input.
type Editor<'a> = dyn FnMut(&str) -> io::Result<Option<String>> + 'a;

pub(super) enum Input<'a> {
    Stream(Box<dyn BufRead + 'a>),
    Editor(Box<Editor<'a>>),
}

enum Typed {
    Text(String),
    NotUtf8,
    EndOfInput,
}

pub(super) struct Prompts<'a> {
    input: Input<'a>,
    output: Box<dyn Write + 'a>,
    shown_step: Option<Id>,
}

impl<'a> Prompts<'a> {
    pub(super) fn new(input: Input<'a>, output: impl Write + 'a) -> Self {
        Self { input, output: Box::new(output), shown_step: None }
    }

    pub(super) fn ask(
        &mut self,
        session: &Session<'_>,
        step: &Step,
        question: &Question,
    ) -> Result<Reply, Error> {
        self.introduce(step);
        if let Some(cause) = session.why_asked_again() {
            self.say(&format!("\n{}\n", printable::line(&cause)));
        }
        self.say(&describe(question));
        loop {
            let typed = match self.read(question)? {
                Typed::Text(typed) => typed,
                Typed::NotUtf8 => {
                    self.say("that is not UTF-8; set the terminal to that encoding\n");
                    continue;
                }
                Typed::EndOfInput => {
                    self.say("\n");
                    let message =
                        format!("the input ended before {} was answered", session.place());
                    return Err(Error::invalid(message));
                }
            };
            let reply = match typed.trim() {
                BACK if !session.can_go_back() => Err("this is the first question".into()),
                BACK => Ok(Reply::Back),
                _ => spelling::parse(question, &typed).and_then(|answer| within_bounds(question, answer)),
            };
            match reply {
                Ok(reply) => return Ok(reply),
                Err(cause) => self.say(&format!("{}\n", printable::line(&cause))),
            }
        }
    }

    fn introduce(&mut self, step: &Step) {
        match self.shown_step.replace(step.id().clone()) {
            Some(shown) if shown == *step.id() => return,
            Some(_) => {}
            None => self.say(&format!("Type {BACK} to change your last answer.\n")),
        }
        self.say(&format!("\n== {}\n", printable::line(step.title())));
        let script = step.script().map(|_| "This step has a script, which is not run here.");
        for text in [step.summary(), step.instructions(), script].into_iter().flatten() {
            self.say(&format!("{}\n", text.trim_end()));
        }
    }

    /// One entry, or for long text the entries up to an empty one. An entry is a line, or all that
    /// an editor returns at once, so an empty line inside a paste ends nothing.
    fn read(&mut self, question: &Question) -> Result<Typed, Error> {
        if let Input::Stream(_) = self.input {
            self.say(PROMPT);
        }
        let mut bytes = Vec::new();
        loop {
            let start = bytes.len();
            match &mut self.input {
                Input::Stream(stream) => {
                    let room = MOST_ANSWER_BYTES + 1 - start;
                    stream.take(room as u64).read_until(b'\n', &mut bytes)?;
                }
                Input::Editor(editor) => match editor(if start == 0 { PROMPT } else { "" }) {
                    Ok(Some(entry)) => writeln!(bytes, "{entry}")?,
                    Ok(None) => {}
                    Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                        return Ok(Typed::NotUtf8);
                    }
                    Err(error) => return Err(error.into()),
                },
            }
            if bytes.len() > MOST_ANSWER_BYTES {
                return Err(Error::invalid("the answer is past the limit of 1 MiB"));
            }
            let is_last =
                bytes[start..].trim_ascii().is_empty() || bytes.trim_ascii() == BACK.as_bytes();
            if is_last || question.answer_type() != AnswerType::LongText {
                break;
            }
        }
        Ok(match str::from_utf8(&bytes) {
            Ok("") => Typed::EndOfInput,
            Ok(text) => Typed::Text(text.trim_start_matches('\u{feff}').replace("\r\n", "\n")),
            Err(_) => Typed::NotUtf8,
        })
    }

    /// Nobody may be reading, and that is no error.
    fn say(&mut self, text: &str) {
        let text = printable::message(&text.replace("\r\n", "\n"));
        let _ = self.output.write_all(text.as_bytes()).and_then(|()| self.output.flush());
    }
}

/// No route can test for a whole number, so only the prompt refuses a fraction.
fn within_bounds(question: &Question, answer: Value) -> Result<Reply, String> {
    if let Some(wanted) = value::out_of_bounds(question, &answer) {
        return Err(format!("{answer} is out of range; give {wanted}"));
    }
    if question.is_whole() && answer.as_f64().is_some_and(|number| number.fract() != 0.0) {
        return Err(format!("{answer} is not a whole number"));
    }
    Ok(Reply::Answer(answer))
}

fn describe(question: &Question) -> String {
    let form = match (question.answer_type().known(), question.measure.words(question.answer_type)) {
        (KnownType::Date, Some(words)) => format!(" ({words}; write it like 2027-01-31)"),
        (_, Some(words)) => format!(" ({})", printable::line(&words)),
        (KnownType::SelectMany, None) => " (any, with commas between; or none)".into(),
        (KnownType::Number, None) => " (a number)".into(),
        (KnownType::Percentage, None) => " (0 to 100 %)".into(),
        (KnownType::Date, None) => " (a date, such as 2027-01-31)".into(),
        (KnownType::LongText, None) => " (end with an empty line)".into(),
        (KnownType::SelectOne | KnownType::ShortText, None) => String::new(),
    };
    let is_numbered = spelling::is_numbered(question);
    let mut text = format!("\n{}{form}\n", question.title());
    for hint in question.hints() {
        text += &format!("{}\n", hint.trim_end());
    }
    for (index, option) in question.options().iter().enumerate() {
        let key = if is_numbered { (index + 1).to_string() } else { option.value().into() };
        text += &format!("  {}) {}\n", printable::line(&key), printable::line(option.label()));
    }
    text
}
