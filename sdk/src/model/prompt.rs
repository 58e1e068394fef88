//! What a question says to its user and to a model.

use crate::Text;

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
}
