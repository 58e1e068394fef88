//! Asking a person, line by line.

use std::io::{BufRead, Read, Write};

use serde_json::Value;

use super::{Session, spelling};
use crate::{AnswerType, Error, Id, Question, Step};

const BACK: &str = ":back";
const MOST_ANSWER_BYTES: u64 = 1 << 20;

pub(super) enum Reply {
    Answer(Value),
    Back,
}

pub(super) struct Prompts<'a> {
    input: Box<dyn BufRead + 'a>,
    output: Box<dyn Write + 'a>,
    shown_step: Option<Id>,
}

impl<'a> Prompts<'a> {
    pub(super) fn new(input: Box<dyn BufRead + 'a>, output: Box<dyn Write + 'a>) -> Self {
        Self { input, output, shown_step: None }
    }

    pub(super) fn ask(
        &mut self,
        session: &Session<'_>,
        step: &Step,
        question: &Question,
    ) -> Result<Reply, Error> {
        self.introduce(step);
        self.say(&describe(question));
        loop {
            self.say("> ");
            let Some(typed) = self.read(question)? else {
                self.say("\n");
                let place = session.place();
                return Err(Error::invalid(format!("the input ended before {place} was answered")));
            };
            let reply = match typed.trim() {
                BACK if session.answers_given() == 0 => Err("this is the first question".into()),
                BACK => Ok(Reply::Back),
                _ => spelling::parse(question, &typed).map(Reply::Answer),
            };
            match reply {
                Ok(reply) => return Ok(reply),
                Err(cause) => self.say(&format!("{cause}\n")),
            }
        }
    }

    fn introduce(&mut self, step: &Step) {
        match self.shown_step.replace(step.id().clone()) {
            Some(shown) if shown == *step.id() => return,
            Some(_) => {}
            None => self.say(&format!("Type {BACK} to change your last answer.\n")),
        }
        self.say(&format!("\n== {}\n", step.title()));
        let script = step.script().map(|_| "This step has a script, which is not run here.");
        for text in [step.summary(), step.instructions(), script].into_iter().flatten() {
            self.say(&format!("{}\n", text.trim_end()));
        }
    }

    /// One line, or for long text the lines up to an empty one. `None` at the end of the input.
    fn read(&mut self, question: &Question) -> Result<Option<String>, Error> {
        let mut bytes = Vec::new();
        loop {
            let start = bytes.len();
            self.input
                .by_ref()
                .take(MOST_ANSWER_BYTES + 1 - start as u64)
                .read_until(b'\n', &mut bytes)?;
            if bytes.len() as u64 > MOST_ANSWER_BYTES {
                return Err(Error::invalid("the answer is past the limit of 1 MiB"));
            }
            let is_last =
                bytes[start..].trim_ascii().is_empty() || bytes.trim_ascii() == BACK.as_bytes();
            if is_last || question.answer_type() != AnswerType::LongText {
                let text = str::from_utf8(&bytes).map_err(|_| {
                    Error::invalid("the answer is not UTF-8; set the terminal to that encoding")
                })?;
                return Ok((!text.is_empty())
                    .then(|| text.trim_start_matches('\u{feff}').replace("\r\n", "\n")));
            }
        }
    }

    /// A catalog's text must not steer the terminal. Nobody may be reading, and that is no error.
    fn say(&mut self, text: &str) {
        let text = text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), " ");
        let _ = self.output.write_all(text.as_bytes()).and_then(|()| self.output.flush());
    }
}

fn describe(question: &Question) -> String {
    let hint = match question.answer_type() {
        AnswerType::SelectMany => " (any, with commas between; or none)",
        AnswerType::Number => " (a number)",
        AnswerType::Percentage => " (0 to 100 %)",
        AnswerType::Date => " (a date, such as 2027-01-31)",
        AnswerType::LongText => " (end with an empty line)",
        _ => "",
    };
    let is_numbered = spelling::is_numbered(question);
    let options = question.options().iter().zip(1..).map(|(option, place): (_, usize)| {
        let key = if is_numbered { place.to_string() } else { option.value().into() };
        format!("  {key}) {}\n", option.label())
    });
    format!("\n{}{hint}\n{}", question.title(), options.collect::<String>())
}
