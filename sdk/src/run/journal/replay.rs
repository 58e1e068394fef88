//! Bringing a session to where a journal left off.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use super::event::{self, Event, Evidence, VERSION};
use crate::Error;
use crate::run::Session;
use crate::run::attempt::{Attempt, Outcome};

pub(super) struct Replay<'a, 'w> {
    path: &'a Path,
    /// Of the catalog that is being run.
    digest: &'a str,
    session: &'a mut Session<'w>,
    line: usize,
    pub(super) events: usize,
    pub(super) is_mid_line: bool,
    pub(super) is_finished: bool,
    /// The attempts at the session's current question.
    pub(super) failed: Vec<Attempt>,
}

impl<'a, 'w> Replay<'a, 'w> {
    pub(super) fn new(path: &'a Path, digest: &'a str, session: &'a mut Session<'w>) -> Self {
        Self {
            path,
            digest,
            session,
            line: 0,
            events: 0,
            is_mid_line: false,
            is_finished: false,
            failed: Vec::new(),
        }
    }

    pub(super) fn read(&mut self, file: &File) -> Result<(), Error> {
        let (mut reader, mut line) = (BufReader::new(file), Vec::new());
        while reader.read_until(b'\n', &mut line).map_err(Error::io("read", self.path))? > 0 {
            self.line += 1;
            self.is_mid_line = line.pop_if(|end| *end == b'\n').is_none();
            match serde_json::from_slice(&line) {
                Ok(event) => self.apply(event)?,
                // A kill cut it short. The ids show that nothing else is missing.
                Err(cause) if cause.is_eof() => {}
                Err(cause) => return Err(self.damaged(cause)),
            }
            line.clear();
        }
        Ok(())
    }

    fn apply(&mut self, Event { id, target, evidence, .. }: Event) -> Result<(), Error> {
        self.events += 1;
        if id != event::id(self.events) {
            return Err(self.damaged("an event is missing before it"));
        }
        match evidence {
            Evidence::Start { journal_version, catalog_sha256 } => {
                return self.check_start(journal_version, &catalog_sha256, &target);
            }
            _ if self.events == 1 => return Err(self.damaged("it does not start a run")),
            Evidence::Finish => self.is_finished = true,
            _ if target != self.session.place() => {
                return Err(self.damaged("it is not about the question that was due"));
            }
            Evidence::Answer { value } | Evidence::Attempt { value: Some(value), .. } => {
                self.session.answer(value).map_err(|cause| self.damaged(cause))?;
                self.failed.clear();
            }
            // The worker never ran, so that costs it no attempt.
            Evidence::Attempt { outcome: Outcome::LaunchFailed, .. } => {}
            Evidence::Attempt { outcome, reason, output, .. } => {
                self.failed.push(Attempt { outcome, reason, output: output.into() });
            }
            Evidence::Back => {
                self.session.back();
                self.failed.clear();
            }
        }
        Ok(())
    }

    fn check_start(&self, version: u32, digest: &str, workflow: &str) -> Result<(), Error> {
        let fault = if version != VERSION {
            "is from a later release of cuddler; upgrade"
        } else if digest != self.digest || self.session.workflow().id() != workflow {
            "is from a different catalog, version or workflow; use another folder"
        } else {
            return Ok(());
        };
        Err(Error::refused(format!("{} {fault}", self.path.display())))
    }

    fn damaged(&self, cause: impl Display) -> Error {
        let (path, line) = (self.path.display(), self.line);
        Error::invalid(format!(
            "{path}:{line} is damaged: {cause}; restore it, or use another folder"
        ))
    }
}
