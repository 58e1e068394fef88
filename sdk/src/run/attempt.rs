//! One start of a worker, and what came of it.

use std::fmt;

use cuddler_rules::printable;
use serde::{Deserialize, Serialize};

/// Its names are stored in journals and shown to workers.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Outcome {
    Accepted,
    LaunchFailed,
    TimedOut,
    Failed,
    NoOutput,
    Declined,
    Rejected,
}

pub(super) struct Attempt {
    pub(super) outcome: Outcome,
    pub(super) reason: String,
    pub(super) output: Vec<u8>,
}

impl fmt::Display for Attempt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match self.outcome {
            Outcome::Accepted => return f.write_str("the worker answered"),
            Outcome::LaunchFailed => "the worker could not be launched",
            Outcome::TimedOut => "the worker timed out",
            Outcome::Failed => "the worker failed",
            Outcome::NoOutput => "the worker gave no output",
            Outcome::Declined => "the worker cannot answer",
            Outcome::Rejected => "the worker's answer was rejected",
        };
        let reason = &self.reason[..self.reason.floor_char_boundary(500)];
        write!(f, "{what}: {}", printable::line(reason))
    }
}
