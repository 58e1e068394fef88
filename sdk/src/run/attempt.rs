//! One start of a worker, and what came of it.

use std::fmt;

use cuddler_rules::printable;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::Cause;

/// Its names are stored in journals and saved sessions, and shown to workers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Outcome {
    Accepted,
    Asked,
    LaunchFailed,
    TimedOut,
    Failed,
    NoOutput,
    Declined,
    Rejected,
    AskedTooOften,
}

pub(super) enum Verdict {
    Answer(Value),
    Ask(String),
    Fault { outcome: Outcome, reason: String },
}

impl Verdict {
    pub(super) fn fault(outcome: Outcome, reason: impl Into<String>) -> Self {
        Self::Fault { outcome, reason: reason.into() }
    }

    pub(super) fn outcome(&self) -> Outcome {
        match self {
            Self::Answer(_) => Outcome::Accepted,
            Self::Ask(_) => Outcome::Asked,
            Self::Fault { outcome, .. } => *outcome,
        }
    }

    /// Empty unless it is a fault.
    pub(super) fn reason(&self) -> &str {
        match self {
            Self::Answer(_) | Self::Ask(_) => "",
            Self::Fault { reason, .. } => reason,
        }
    }
}

pub(super) struct Attempt {
    pub(super) verdict: Verdict,
    pub(super) output: Vec<u8>,
    /// What a closure returned in place of an output.
    pub(super) error: Option<Cause>,
}

impl Attempt {
    pub(super) fn new(verdict: Verdict, output: Vec<u8>) -> Self {
        Self { verdict, output, error: None }
    }
}

/// An attempt that came to nothing, as the next request and a saved session show it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FailedAttempt {
    pub(super) outcome: Outcome,
    pub(super) reason: String,
    pub(super) output: String,
}

impl fmt::Display for Attempt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        describe(f, self.verdict.outcome(), self.verdict.reason())
    }
}

impl fmt::Display for FailedAttempt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        describe(f, self.outcome, &self.reason)
    }
}

fn describe(f: &mut fmt::Formatter<'_>, outcome: Outcome, reason: &str) -> fmt::Result {
    let what = match outcome {
        Outcome::Accepted => return f.write_str("the worker answered"),
        Outcome::Asked => return f.write_str("the worker asked the user"),
        Outcome::LaunchFailed => "the worker could not be launched",
        Outcome::TimedOut => "the worker timed out",
        Outcome::Failed => "the worker failed",
        Outcome::NoOutput => "the worker gave no output",
        Outcome::Declined => "the worker cannot answer",
        Outcome::Rejected => "the worker's answer was rejected",
        Outcome::AskedTooOften => "the worker keeps asking",
    };
    write!(f, "{what}: {}", printable::line(&reason[..reason.floor_char_boundary(500)]))
}
