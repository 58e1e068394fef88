//! The append-only record of a run. Each event is on the disk before the run goes on.

mod authors;
mod event;
mod file;
mod replay;

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::attempt::{Attempt, Outcome, Verdict};
use super::{Session, digest};
use crate::answers::walker::{By, Given};
use crate::{Catalog, Error, Workflow, files};
use authors::Authors;
pub(super) use event::Actor;
use event::{Event, Evidence, Kind, VERSION};
use replay::Replay;

#[derive(Default)]
pub(super) struct Journal {
    /// Locked for as long as it is open. `None` for a run that keeps no journal.
    file: Option<(File, PathBuf)>,
    events: usize,
    /// A kill left the last line without its end.
    is_mid_line: bool,
    is_finished: bool,
    /// Of what was replayed.
    authors: Authors,
    /// The start of this version, if the journal has an older one. It goes ahead of the first words
    /// of a conversation, so that an older release asks for an upgrade and reports no damage.
    upgrade: Option<Start>,
}

struct Start {
    summary: String,
    workflow: String,
    digest: String,
}

impl Journal {
    /// Replays what is recorded into `session`.
    pub(super) fn open(
        folder: &Path,
        catalog: &Catalog,
        session: &mut Session<'_>,
    ) -> Result<Self, Error> {
        let path = folder.join("events.jsonl");
        let file = file::open_locked(folder, &path)?;
        let digest = digest(catalog)?;
        let mut replay = Replay::new(&path, &digest, session);
        replay.read(&file)?;
        let Replay { events, is_mid_line, is_finished, authors, version, .. } = replay;
        let file = Some((file, path));
        let mut journal = Self { file, events, is_mid_line, is_finished, authors, upgrade: None };
        let start = Start {
            summary: format!("started {} {}", catalog.id(), catalog.version()),
            workflow: session.workflow().id().to_string(),
            digest,
        };
        if events == 0 {
            journal.start(start)?;
        } else if version < VERSION {
            journal.upgrade = Some(start);
        }
        Ok(journal)
    }

    fn start(&mut self, Start { summary, workflow, digest }: Start) -> Result<(), Error> {
        let evidence = Evidence::Start { journal_version: VERSION, catalog_sha256: digest };
        self.append(Actor::Cuddler, Kind::SourceCaptured, summary, &workflow, evidence)
    }

    /// A sentence for each worker but this one whose work was replayed.
    pub(super) fn work_of_others(&self, worker: &str) -> Vec<String> {
        self.authors.other_than(worker)
    }

    pub(super) fn say(&mut self, place: &str, words: &str) -> Result<(), Error> {
        if let Some(start) = self.upgrade.take() {
            self.start(start)?;
        }
        let evidence = Evidence::Say { content: words.into() };
        self.append(Actor::Operator, Kind::Observation, "told the worker".into(), place, evidence)
    }

    pub(super) fn answer(&mut self, place: &str, actor: Actor, value: &Value) -> Result<(), Error> {
        self.append(
            actor,
            Kind::Observation,
            "answered".into(),
            place,
            Evidence::Answer { value: value.clone() },
        )
    }

    /// Gates are not recorded, since the questions that follow show how they went.
    pub(super) fn given_by_file(&mut self, place: &str, given: &Given) -> Result<(), Error> {
        match given.by {
            By::Person => self.answer(place, Actor::File, &given.value),
            By::EarlierRound => {
                let summary = "kept an answer from an earlier round".into();
                let evidence = Evidence::Leftover { value: given.value.clone() };
                self.append(Actor::File, Kind::Observation, summary, place, evidence)
            }
            By::Gate | By::Guess => Ok(()),
        }
    }

    pub(super) fn back(&mut self, place: &str) -> Result<(), Error> {
        self.append(
            Actor::Operator,
            Kind::Observation,
            "took the last answer back".into(),
            place,
            Evidence::Back,
        )
    }

    pub(super) fn attempt(
        &mut self,
        place: &str,
        worker: &str,
        attempt: &Attempt,
    ) -> Result<(), Error> {
        let outcome = attempt.verdict.outcome();
        let kind = match outcome {
            Outcome::Accepted | Outcome::Asked | Outcome::Rejected => Kind::AgentOutput,
            Outcome::Declined | Outcome::AskedTooOften => Kind::Escalation,
            Outcome::LaunchFailed | Outcome::TimedOut | Outcome::Failed | Outcome::NoOutput => {
                Kind::ToolRun
            }
        };
        let (value, ask) = match &attempt.verdict {
            Verdict::Answer(value) => (Some(value.clone()), None),
            Verdict::Ask(text) => (None, Some(text.clone())),
            Verdict::Fault { .. } => (None, None),
        };
        let evidence = Evidence::Attempt {
            outcome,
            reason: attempt.verdict.reason().into(),
            output: String::from_utf8_lossy(&attempt.output).into(),
            output_hex: str::from_utf8(&attempt.output)
                .is_err()
                .then(|| files::hex(&attempt.output)),
            value,
            ask,
            worker: Some(worker.into()),
        };
        self.append(Actor::Worker, kind, attempt.to_string(), place, evidence)
    }

    pub(super) fn finish(&mut self, workflow: &Workflow) -> Result<(), Error> {
        if std::mem::replace(&mut self.is_finished, true) {
            return Ok(());
        }
        self.append(
            Actor::Cuddler,
            Kind::CheckpointCompleted,
            "completed".into(),
            workflow.id().as_str(),
            Evidence::Finish,
        )
    }

    fn append(
        &mut self,
        actor: Actor,
        kind: Kind,
        summary: String,
        target: &str,
        evidence: Evidence,
    ) -> Result<(), Error> {
        let Some((file, path)) = &mut self.file else { return Ok(()) };
        self.events += 1;
        let time = format!("{:.3}", jiff::Timestamp::now());
        let event = Event {
            id: event::id(self.events),
            time,
            actor,
            kind,
            summary,
            target: target.into(),
            evidence,
        };
        let start = if std::mem::take(&mut self.is_mid_line) { "\n" } else { "" };
        let mut write = || {
            file.write_all(format!("{start}{}\n", serde_json::to_string(&event)?).as_bytes())?;
            file.sync_data()
        };
        write().map_err(Error::io("write", path))
    }
}
