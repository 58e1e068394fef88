use std::num::NonZeroU32;
use std::process::ExitStatus;
use std::time::Duration;

use serde_json::Value;

use super::attempt::{Attempt, Outcome, Verdict};
use super::exchange::MOST_BYTES;
use super::output::Expected;
use super::shell;
use crate::error::Cause;

pub(super) const USUAL_ATTEMPTS: NonZeroU32 = NonZeroU32::MIN.saturating_add(2);

/// What a command and a closure both do.
pub(super) trait Work {
    fn attempt(&mut self, request: &Value, expected: Expected<'_>) -> Attempt;
}

/// A shell command that answers one question each time it is started.
///
/// It gets the question, its conversation and guidance, the earlier answers and the answer's JSON
/// Schema as JSON on stdin. It prints the answer, or `{"cannotAnswer": "why"}`, or in a
/// [conversation](super::Run::converse) `{"ask": "…"}`.
///
/// For a closure in its place, see [`Run::finish_with`](super::Run::finish_with) and
/// [`Session::consult`](super::Session::consult).
///
/// ```no_run
/// # let catalog = cuddler::Catalog::load("catalogs/finance")?;
/// use cuddler::run::{Run, Worker};
///
/// let model = Worker::new("./ask-model").timeout(std::time::Duration::from_secs(30));
/// println!("{}", Run::new(&catalog, "claim")?.worker(model).finish()?.to_json());
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Worker {
    pub(super) command: String,
    timeout: Duration,
    pub(super) attempts: NonZeroU32,
}

impl Worker {
    /// A worker with two minutes for an attempt, and three attempts at a question.
    pub fn new(command: impl Into<String>) -> Self {
        Self {
            command: command.into(),
            timeout: Duration::from_secs(120),
            attempts: USUAL_ATTEMPTS,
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

    fn judge(&self, expected: Expected<'_>, status: Option<ExitStatus>, output: &[u8]) -> Verdict {
        let verdict = expected.judge(output);
        match status {
            // Closing the pipe on too long an output is what ended the command.
            _ if output.len() > MOST_BYTES => verdict,
            None => Verdict::fault(
                Outcome::TimedOut,
                format!("it was stopped after {:?}", self.timeout),
            ),
            // How sh and cmd say that the command is missing or cannot be executed.
            Some(status) if matches!(status.code(), Some(126 | 127 | 9009)) => Verdict::fault(
                Outcome::LaunchFailed,
                format!("the shell cannot run {:?}", self.command),
            ),
            Some(status) if status.success() || verdict.outcome() == Outcome::Declined => verdict,
            Some(status) => Verdict::fault(Outcome::Failed, status.to_string()),
        }
    }
}

impl Work for Worker {
    fn attempt(&mut self, request: &Value, expected: Expected<'_>) -> Attempt {
        match shell::execute(&self.command, format!("{request}\n"), self.timeout) {
            Ok((status, output)) => Attempt::new(self.judge(expected, status, &output), output),
            Err(cause) => {
                Attempt::new(Verdict::fault(Outcome::LaunchFailed, cause.to_string()), Vec::new())
            }
        }
    }
}

/// A worker in this process. It returns what a command would print.
pub(super) struct Closure<F>(pub(super) F);

impl<T: ToString, F: FnMut(&Value) -> Result<T, Cause>> Work for Closure<F> {
    fn attempt(&mut self, request: &Value, expected: Expected<'_>) -> Attempt {
        match (self.0)(request) {
            Ok(output) => expected.attempt(output.to_string()),
            Err(error) => Attempt {
                verdict: Verdict::fault(Outcome::Failed, error.to_string()),
                output: Vec::new(),
                error: Some(error),
            },
        }
    }
}
