use std::fmt;
use std::io::{self, Read, Write};
use std::num::NonZeroU32;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Session, request};

const MOST_OUTPUT_BYTES: u64 = 1 << 20;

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

    /// One attempt at the current question, and the answer if it was accepted.
    pub(super) fn attempt(
        &self,
        session: &Session<'_>,
        failed: &[Attempt],
    ) -> (Attempt, Option<Value>) {
        let launched = session
            .current()
            .ok_or_else(|| io::Error::other("there is no question"))
            .and_then(|(step, question)| {
                Ok((question, self.execute(request::to_json(session, step, question, failed))?))
            });
        let (question, (status, output)) = match launched {
            Ok(launched) => launched,
            Err(cause) => {
                return (
                    Attempt {
                        outcome: Outcome::LaunchFailed,
                        reason: cause.to_string(),
                        output: Vec::new(),
                    },
                    None,
                );
            }
        };
        let verdict = match status {
            _ if output.len() as u64 > MOST_OUTPUT_BYTES => {
                Err((Outcome::Rejected, "it is past the limit of 1 MiB".into()))
            }
            None => Err((Outcome::TimedOut, format!("it was stopped after {:?}", self.timeout))),
            // How sh and cmd say that the command is missing or cannot be executed.
            Some(status) if matches!(status.code(), Some(126 | 127 | 9009)) => {
                Err((Outcome::LaunchFailed, format!("the shell cannot run {:?}", self.command)))
            }
            Some(status) => match request::read_output(question, &output) {
                declined @ Err((Outcome::Declined, _)) => declined,
                _ if !status.success() => Err((Outcome::Failed, status.to_string())),
                verdict => verdict,
            },
        };
        match verdict {
            Ok(value) => {
                (Attempt { outcome: Outcome::Accepted, reason: String::new(), output }, Some(value))
            }
            Err((outcome, reason)) => (Attempt { outcome, reason, output }, None),
        }
    }

    /// The exit status, unless time ran out, and what was printed.
    fn execute(&self, request: String) -> io::Result<(Option<ExitStatus>, Vec<u8>)> {
        let mut child =
            shell(&self.command).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (stdin, stdout) = (child.stdin.take(), child.stdout.take());
        // Each pipe has a thread, since a worker need not read its input, nor ever stop printing.
        std::thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(request.as_bytes())));
        let (sender, printed) = mpsc::channel();
        std::thread::spawn(move || {
            let mut output = Vec::new();
            let _ =
                stdout.map(|stdout| stdout.take(MOST_OUTPUT_BYTES + 1).read_to_end(&mut output));
            sender.send(output)
        });

        let start = Instant::now();
        let mut status = child.try_wait()?;
        while status.is_none() && start.elapsed() < self.timeout {
            std::thread::sleep(
                (start.elapsed() / 10).clamp(Duration::from_millis(1), Duration::from_millis(50)),
            );
            status = child.try_wait()?;
        }
        // Whatever the worker started may still hold the pipe open.
        let output =
            status.and_then(|_| printed.recv_timeout(Duration::from_secs(1)).ok()).or_else(|| {
                stop(&mut child);
                printed.recv_timeout(Duration::from_secs(1)).ok()
            });
        Ok((status, output.unwrap_or_default()))
    }
}

#[cfg(unix)]
fn shell(line: &str) -> Command {
    use std::os::unix::process::CommandExt;
    let mut command = Command::new("sh");
    command.args(["-c", line]).process_group(0);
    command
}

#[cfg(not(unix))]
fn shell(line: &str) -> Command {
    let mut command = Command::new("cmd");
    command.args(["/C", line]);
    command
}

/// Ends the worker and, on Unix, everything that it started. It may have ended by itself just now.
fn stop(child: &mut Child) {
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(
        rustix::process::Pid::from_child(child),
        rustix::process::Signal::KILL,
    );
    let _ = child.kill().and_then(|()| child.wait());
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
        write!(
            f,
            "{what}: {}",
            self.reason[..self.reason.floor_char_boundary(500)].replace(char::is_control, " ")
        )
    }
}
