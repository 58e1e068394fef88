//! Bringing a session to where a journal left off.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use cuddler_rules::flow::Place;

use super::authors::{Author, Authors};
use super::event::{self, Event, Evidence, VERSION};
use crate::Error;
use crate::answers::walker::{By, Given};
use crate::run::attempt::{Attempt, Verdict};
use crate::run::session::{self, Session};

const NOT_DUE: &str = "it is not about the question that was due";

pub(super) struct Replay<'a, 'w> {
    path: &'a Path,
    /// Of the catalog that is being run.
    digest: &'a str,
    session: &'a mut Session<'w>,
    line: usize,
    pub(super) events: usize,
    pub(super) is_mid_line: bool,
    pub(super) is_finished: bool,
    pub(super) version: u32,
    pub(super) authors: Authors,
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
            version: VERSION,
            authors: Authors::default(),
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
        if self.events == 1 && !matches!(evidence, Evidence::Start { .. }) {
            return Err(self.damaged("it does not start a run"));
        }
        match evidence {
            Evidence::Start { journal_version, catalog_sha256 } => {
                self.check_start(journal_version, &catalog_sha256, &target)?;
                self.version = journal_version;
            }
            Evidence::Finish => self.is_finished = self.session.walker.go_to(|due| due.is_none()),
            Evidence::Leftover { value } => {
                let place = self.find(&target).ok_or_else(|| self.damaged(NOT_DUE))?;
                let given = Given { place, value, by: By::EarlierRound };
                self.session.push(given).map_err(|cause| self.damaged(cause))?;
            }
            Evidence::Answer { value } => {
                self.go_to(&target)?;
                self.session.record(value).map_err(|cause| self.damaged(cause))?;
                self.authors.answered(Author::NoWorker);
            }
            Evidence::Attempt { outcome, reason, output, value, ask, worker, .. } => {
                self.go_to(&target)?;
                let author = worker.map_or(Author::UnknownWorker, Author::Worker);
                let verdict = if let Some(value) = value {
                    self.authors.answered(author);
                    Verdict::Answer(value)
                } else if let Some(text) = ask {
                    self.authors.asked(author);
                    Verdict::Ask(text)
                } else {
                    Verdict::Fault { outcome, reason }
                };
                let attempt = Attempt::new(verdict, output.into());
                self.session.apply(&attempt).map_err(|cause| self.damaged(cause))?;
            }
            Evidence::Say { content } => {
                self.go_to(&target)?;
                self.session.say(content).map_err(|cause| self.damaged(cause))?;
            }
            Evidence::Back => {
                self.go_to(&target)?;
                self.session.back();
                self.authors.went_back();
            }
        }
        Ok(())
    }

    fn go_to(&mut self, target: &str) -> Result<(), Error> {
        let workflow = self.session.workflow();
        let is_target =
            |due: Option<Place>| due.is_some_and(|due| session::name(workflow, due) == target);
        if self.session.walker.go_to(is_target) { Ok(()) } else { Err(self.damaged(NOT_DUE)) }
    }

    fn find(&self, target: &str) -> Option<Place> {
        let [_, step_id, question_id] = target.split('/').collect::<Vec<_>>()[..] else {
            return None;
        };
        self.session.find(step_id, question_id)
    }

    fn check_start(&self, version: u32, digest: &str, workflow: &str) -> Result<(), Error> {
        let fault = if !(1..=VERSION).contains(&version) {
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
