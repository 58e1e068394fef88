//! What a question says to its user and to a model. The default texts are emitted bytes, so they
//! never change.

use std::fmt::Write;

use crate::{AnswerType, Question, Text};

/// Who speaks in a [`Message`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Instructions for the assistant.
    System,
    /// The one who asks.
    Assistant,
    /// The one who answers.
    User,
}

/// One turn of a question's conversation.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Message {
    pub(crate) role: Role,
    pub(crate) content: String,
}

impl Message {
    /// Instructions for the assistant.
    pub fn system(content: impl Into<Text>) -> Self {
        Self { role: Role::System, content: content.into().0 }
    }

    /// Something that the assistant says.
    pub fn assistant(content: impl Into<Text>) -> Self {
        Self { role: Role::Assistant, content: content.into().0 }
    }

    /// Something that the user says.
    pub fn user(content: impl Into<Text>) -> Self {
        Self { role: Role::User, content: content.into().0 }
    }

    /// Who speaks.
    pub fn role(&self) -> Role {
        self.role
    }

    /// What is said.
    pub fn content(&self) -> &str {
        &self.content
    }

    pub(crate) fn default_for(question: &Question) -> Self {
        let mut content = question.title.clone();
        content.push_str(match question.answer_type {
            AnswerType::SelectOne => "\n\nChoose one:",
            AnswerType::SelectMany => "\n\nChoose all that apply:",
            AnswerType::Number => "\n\nAnswer with a number.",
            AnswerType::Percentage => "\n\nAnswer with a percentage from 0 to 100.",
            AnswerType::Date => "\n\nAnswer with a date, including the year.",
            _ => "",
        });
        for option in &question.options {
            content.extend(["\n- ", &option.label]);
        }
        Self { role: Role::Assistant, content }
    }
}

/// One `for-ai` entry: how a model derives the answer from the conversation.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Guidance {
    pub(crate) instruction: String,
    pub(crate) input: String,
    pub(crate) output: String,
}

impl Guidance {
    /// An entry in full. Only `input` may be empty.
    pub fn new(
        instruction: impl Into<Text>,
        input: impl Into<Text>,
        output: impl Into<Text>,
    ) -> Self {
        Self { instruction: instruction.into().0, input: input.into().0, output: output.into().0 }
    }

    /// How to evaluate the conversation.
    pub fn instruction(&self) -> &str {
        &self.instruction
    }

    /// Any data that the instruction needs.
    pub fn input(&self) -> &str {
        &self.input
    }

    /// What to return.
    pub fn output(&self) -> &str {
        &self.output
    }

    pub(crate) fn default_for(question: &Question) -> Self {
        let instruction = [
            "Find the user's answer to \"",
            &question.title,
            "\" in the conversation. Use only what they said; if they have not answered, ask again \
             instead of guessing.",
        ];
        let output = question.for_ai.clone().unwrap_or_else(|| default_output(question));
        Self { instruction: instruction.concat(), input: String::new(), output }
    }
}

fn default_output(question: &Question) -> String {
    let mut output = String::from(match question.answer_type {
        AnswerType::SelectOne => "Return the value of exactly one option:",
        AnswerType::SelectMany => {
            "Return a JSON array with the value of every option that applies:"
        }
        AnswerType::Number => "Return a JSON number, without a unit.",
        AnswerType::Percentage => "Return a JSON number from 0 to 100, without a percent sign.",
        AnswerType::Date => "Return the date as YYYY-MM-DD.",
        AnswerType::LongText => "Return the whole answer as text, in the user's own words.",
        _ => "Return the answer as one line of text.",
    });
    for (index, option) in question.options.iter().enumerate() {
        let end = if index + 1 == question.options.len() { '.' } else { ',' };
        let _ = write!(output, " \"{}\" ({}){end}", option.value, option.label);
    }
    output
}
