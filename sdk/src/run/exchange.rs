//! What has been said and tried at the current question.

use serde_json::Value;

use super::attempt::{FailedAttempt, Outcome};
use crate::{Message, Role};

/// How often a worker may ask the user before it answers one question.
pub(super) const MOST_ASKS: usize = 10;

/// The limit on what a person types, and on what a worker prints.
pub(super) const MOST_BYTES: usize = 1 << 20;

#[derive(Debug, Clone, Default)]
pub(super) struct Exchange {
    /// The user speaks first.
    pub(super) transcript: Vec<Message>,
    /// Since the transcript last grew.
    pub(super) failed: Vec<FailedAttempt>,
}

/// Whether a worker may ask the user.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Asking {
    Allowed { times: usize },
    NobodyListens,
    UsedUp,
}

impl Exchange {
    pub(super) fn add(&mut self, role: Role, content: String) {
        self.transcript.push(Message { role, content });
        self.failed.clear();
    }

    pub(super) fn asks(&self) -> usize {
        self.transcript.iter().filter(|message| message.role == Role::Assistant).count()
    }

    pub(super) fn asking(&self, is_conversation: bool) -> Asking {
        match MOST_ASKS.saturating_sub(self.asks()) {
            _ if !is_conversation => Asking::NobodyListens,
            0 => Asking::UsedUp,
            times => Asking::Allowed { times },
        }
    }

    /// The attempt in which the worker declined, if that was its last.
    pub(super) fn declined(&self) -> Option<&FailedAttempt> {
        self.failed.last().filter(|last| last.outcome == Outcome::Declined)
    }

    /// Whether the worker has nothing new to go on.
    pub(super) fn awaits_user(&self) -> bool {
        self.transcript.last().is_none_or(|last| last.role != Role::User)
            || self.declined().is_some()
    }

    pub(super) fn failed_as_json(&self) -> Value {
        // Strings under fixed keys always serialise.
        serde_json::to_value(&self.failed).unwrap_or_default()
    }
}
