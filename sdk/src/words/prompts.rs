//! What a question's prompts say beyond our defaults, which tell a reviewer nothing new.

use crate::{Guidance, Message, Question, Role};

/// A text that the author wrote, and what kind it is.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Prompt {
    pub(crate) name: &'static str,
    pub(crate) text: String,
}

pub(crate) fn speaker(role: Role) -> &'static str {
    match role {
        Role::System => "System says",
        Role::User => "User says",
        Role::Assistant => "Assistant says",
    }
}

pub(crate) fn own_messages(question: &Question) -> Vec<Prompt> {
    let (usual, mut prompts) = (Message::default_for(question), Vec::new());
    for message in question.conversations().iter().flatten() {
        if message.content() != usual.content() {
            prompts.push(Prompt { name: speaker(message.role()), text: message.content().into() });
        }
    }
    prompts
}

/// `entries` are some of the question's `for-ai` entries.
pub(crate) fn own_guidance(question: &Question, entries: &[Guidance]) -> Vec<Prompt> {
    let (usual, mut prompts) = (Guidance::default_for(question), Vec::new());
    for entry in entries {
        if entry.instruction() != usual.instruction() {
            prompts.push(Prompt { name: "Guidance for AI", text: entry.instruction().into() });
        }
        if !entry.input().is_empty() {
            prompts.push(Prompt { name: "Input for AI", text: entry.input().into() });
        }
        if question.for_ai.is_some() || entry.output() != usual.output() {
            prompts.push(Prompt { name: "What the AI returns", text: entry.output().into() });
        }
    }
    prompts
}
