use std::num::NonZeroU32;
use std::process::ExitStatus;
use std::time::Duration;

use serde_json::Value;

use super::attempt::{Attempt, Outcome};
use super::{request, shell};
use crate::Question;

/// A shell command that answers one question each time it is started.
///
/// It gets the question, its conversation and guidance, the earlier answers and the answer's JSON
/// Schema as JSON on stdin. It prints the answer, or `{"cannotAnswer": "why"}`.
#[derive(Debug, Clone)]
#[must_use]
pub struct Worker {
    command: String,
    timeout: Duration,
    pub(super) attempts: NonZeroU32,
}

impl Worker {
    /// A worker with two minutes for an attempt, and three attempts at a question.
    pub fn new(command: impl Into<String>) -> Self {
        Self {
            command: command.into(),
            timeout: Duration::from_secs(120),
            attempts: NonZeroU32::MIN.saturating_add(2),
        }
    }

    /// Stops an attempt after this long.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Gives up on a question after this many attempts, counting those in the journal.
    pub fn attempts(self, attempts: NonZeroU32) -> Self {
        Self { attempts, ..self }
    }

    /// One attempt at a question, and the answer if it was accepted.
    pub(super) fn attempt(&self, question: &Question, request: String) -> (Attempt, Option<Value>) {
        let (verdict, output) = match shell::execute(&self.command, request, self.timeout) {
            Ok((status, output)) => (self.judge(question, status, &output), output),
            Err(cause) => (Err((Outcome::LaunchFailed, cause.to_string())), Vec::new()),
        };
        match verdict {
            Ok(value) => {
                (Attempt { outcome: Outcome::Accepted, reason: String::new(), output }, Some(value))
            }
            Err((outcome, reason)) => (Attempt { outcome, reason, output }, None),
        }
    }

    fn judge(
        &self,
        question: &Question,
        status: Option<ExitStatus>,
        output: &[u8],
    ) -> Result<Value, (Outcome, String)> {
        match status {
            _ if output.len() as u64 > shell::MOST_OUTPUT_BYTES => {
                Err((Outcome::Rejected, "it is past the limit of 1 MiB".into()))
            }
            None => Err((Outcome::TimedOut, format!("it was stopped after {:?}", self.timeout))),
            // How sh and cmd say that the command is missing or cannot be executed.
            Some(status) if matches!(status.code(), Some(126 | 127 | 9009)) => {
                Err((Outcome::LaunchFailed, format!("the shell cannot run {:?}", self.command)))
            }
            Some(status) => match request::read_output(question, output) {
                declined @ Err((Outcome::Declined, _)) => declined,
                _ if !status.success() => Err((Outcome::Failed, status.to_string())),
                verdict => verdict,
            },
        }
    }
}
