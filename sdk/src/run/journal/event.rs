//! One line of `events.jsonl`. This is a stored format, so what is here is only ever added to.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::run::attempt::Outcome;

/// Version 2 added conversations, and each attempt's worker.
pub(super) const VERSION: u32 = 2;

/// Events are numbered from 1, without gaps.
pub(super) fn id(number: usize) -> String {
    format!("event-{number}")
}

#[derive(Serialize, Deserialize)]
pub(super) struct Event {
    pub(super) id: String,
    pub(super) time: String,
    pub(super) actor: Actor,
    #[serde(rename = "type")]
    pub(super) kind: Kind,
    pub(super) summary: String,
    pub(super) target: String,
    pub(super) evidence: Evidence,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(in crate::run) enum Actor {
    Cuddler,
    Operator,
    #[serde(rename = "answers-file")]
    File,
    Worker,
}

/// The types of OperatorSpec's evidence events that a run has a use for.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Kind {
    SourceCaptured,
    Observation,
    AgentOutput,
    ToolRun,
    Escalation,
    CheckpointCompleted,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub(super) enum Evidence {
    Start {
        journal_version: u32,
        catalog_sha256: String,
    },
    Answer {
        value: Value,
    },
    /// An answer of a file that is left from an earlier round of a loop, for gates to read.
    Leftover {
        value: Value,
    },
    /// With the answer if it was accepted, so that a kill cannot part the two.
    Attempt {
        outcome: Outcome,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        reason: String,
        output: String,
        /// The exact bytes, if they were not UTF-8.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        output_hex: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        value: Option<Value>,
        /// What the worker asked the user.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        ask: Option<String>,
        /// The command, or a closure's name.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        worker: Option<String>,
    },
    /// The user's own words, in a conversation.
    Say {
        content: String,
    },
    Back,
    Finish,
}
