//! Asking a person, line by line.

use std::io::{self, BufRead, Read, Write};

use cuddler_rules::known::KnownType;
use cuddler_rules::printable;
use serde_json::Value;

use super::exchange::MOST_BYTES;
use super::{Session, markdown, spelling};
use crate::{AnswerType, Error, Id, Question, Role, Step};

const BACK: &str = ":back";
const PROMPT: &str = "> ";

pub(super) enum Entry<T> {
    Given(T),
    Back,
}

/// How the person answers.
#[derive(Clone, Copy, PartialEq)]
enum Manner {
    Exactly,
    /// In their own words, for a worker to read.
    Freely,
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

    pub(super) fn ask(&mut self, session: &Session<'_>) -> Result<Entry<Value>, Error> {
        let question = self.show_question(session, Manner::Exactly)?;
        let is_long = question.answer_type() == AnswerType::LongText;
        self.read_until_valid(session, is_long, |typed| spelling::parse(question, typed))
    }

    /// Shows the question, and what a journal has of its conversation.
    pub(super) fn open_conversation(&mut self, session: &Session<'_>) -> Result<(), Error> {
        self.show_question(session, Manner::Freely)?;
        for message in session.transcript() {
            let prompt = if message.role() == Role::User { PROMPT } else { "" };
            self.say(&format!("{prompt}{}\n", message.content()));
        }
        if let Some(declined) = session.exchange.declined() {
            self.say(&format!("{declined}\n"));
        }
        Ok(())
    }

    /// One entry in the person's own words.
    pub(super) fn listen(&mut self, session: &Session<'_>) -> Result<Entry<String>, Error> {
        self.read_until_valid(session, false, spelling::words)
    }

    pub(super) fn show_ask(&mut self, text: &str) {
        self.say(&format!("{text}\n"));
    }

    /// Shows what the worker made of the person's words, so that they can take it back.
    pub(super) fn show_last_answer(&mut self, session: &Session<'_>) {
        if let Some(last) = session.history().next_back() {
            self.say(&format!("Recorded: {}\n", printable::line(&last.in_words())));
        }
    }

    fn show_question<'w>(
        &mut self,
        session: &Session<'w>,
        manner: Manner,
    ) -> Result<&'w Question, Error> {
        let (step, question) = session.due()?;
        self.introduce(step, manner);
        if let Some(cause) = session.why_asked_again() {
            self.say(&format!("\n{}\n", printable::line(&cause)));
        }
        self.say(&describe(question, manner));
        Ok(question)
    }

    fn read_until_valid<T>(
        &mut self,
        session: &Session<'_>,
        is_long: bool,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Entry<T>, Error> {
        loop {
            let typed = match self.read(is_long)? {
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
            let entry = match typed.trim_start_matches('\u{feff}').trim() {
                BACK if !session.can_go_back() => Err("this is the first question".into()),
                BACK => Ok(Entry::Back),
                _ => parse(&typed).map(Entry::Given),
            };
            match entry {
                Ok(entry) => return Ok(entry),
                Err(cause) => self.say(&format!("{}\n", printable::line(&cause))),
            }
        }
    }

    fn introduce(&mut self, step: &Step, manner: Manner) {
        match self.shown_step.replace(step.id().clone()) {
            Some(shown) if shown == *step.id() => return,
            Some(_) => {}
            None => {
                if manner == Manner::Freely {
                    self.say("Answer in your own words. ");
                }
                self.say(&format!("Type {BACK} to change your last answer.\n"));
            }
        }
        self.say(&format!("\n== {}\n", printable::line(step.title())));
        let script = step.script().map(|_| "This step has a script, which is not run here.");
        let instructions = step.instructions().map(markdown::plain);
        for text in [step.summary(), instructions.as_deref(), script].into_iter().flatten() {
            self.say(&format!("{}\n", text.trim_end()));
        }
    }

    /// One entry, or for long text the entries up to an empty one. An entry is a line, or all that
    /// an editor returns at once, so an empty line inside a paste ends nothing.
    fn read(&mut self, is_long: bool) -> Result<Typed, Error> {
        if let Input::Stream(_) = self.input {
            self.say(PROMPT);
        }
        let mut bytes = Vec::new();
        loop {
            let start = bytes.len();
            match &mut self.input {
                Input::Stream(stream) => {
                    let room = MOST_BYTES + 1 - start;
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
            if bytes.len() > MOST_BYTES {
                return Err(Error::invalid(spelling::PAST_THE_LIMIT));
            }
            let is_last =
                bytes[start..].trim_ascii().is_empty() || bytes.trim_ascii() == BACK.as_bytes();
            if is_last || !is_long {
                break;
            }
        }
        Ok(match str::from_utf8(&bytes) {
            Ok("") => Typed::EndOfInput,
            Ok(text) => Typed::Text(text.into()),
            Err(_) => Typed::NotUtf8,
        })
    }

    /// Nobody may be reading, and that is no error.
    fn say(&mut self, text: &str) {
        let text = printable::message(&text.replace("\r\n", "\n"));
        let _ = self.output.write_all(text.as_bytes()).and_then(|()| self.output.flush());
    }
}

fn describe(question: &Question, manner: Manner) -> String {
    let form = match (question.answer_type().known(), question.measure.words(question.answer_type))
    {
        (_, None) if manner == Manner::Freely => String::new(),
        (KnownType::Date, Some(words)) if manner == Manner::Exactly => {
            format!(" ({words}; write it like 2027-01-31)")
        }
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
        let marker = match manner {
            // A worker does not see the numbers, so they would mean nothing to it.
            Manner::Freely => "-".into(),
            Manner::Exactly if is_numbered => format!("{})", index + 1),
            Manner::Exactly => format!("{})", printable::line(option.value())),
        };
        text += &format!("  {marker} {}\n", printable::line(option.label()));
    }
    text
}
