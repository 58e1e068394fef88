//! The append-only record of a run. Each event is on the disk before the run goes on.

mod event;
mod file;
mod replay;

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::Session;
use super::attempt::{Attempt, Outcome};
use crate::answers::walker::{By, Given};
use crate::{Catalog, Error, Workflow, files};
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
}

impl Journal {
    /// Replays what is recorded into `session`. Also returns the failed attempts at its current question.
    pub(super) fn open(
        folder: &Path,
        catalog: &Catalog,
        session: &mut Session<'_>,
    ) -> Result<(Self, Vec<Attempt>), Error> {
        let path = folder.join("events.jsonl");
        let file = file::open_locked(folder, &path)?;
        let digest = digest(catalog)?;
        let mut replay = Replay::new(&path, &digest, session);
        replay.read(&file)?;
        let Replay { events, is_mid_line, is_finished, failed, .. } = replay;
        let mut journal = Self { file: Some((file, path)), events, is_mid_line, is_finished };
        if events == 0 {
            let summary = format!("started {} {}", catalog.id(), catalog.version());
            let evidence = Evidence::Start { journal_version: VERSION, catalog_sha256: digest };
            let workflow = session.workflow().id().as_str();
            journal.append(Actor::Cuddler, Kind::SourceCaptured, summary, workflow, evidence)?;
        }
        Ok((journal, failed))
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
        attempt: &Attempt,
        value: Option<&Value>,
    ) -> Result<(), Error> {
        let kind = match attempt.outcome {
            Outcome::Accepted | Outcome::Rejected => Kind::AgentOutput,
            Outcome::Declined => Kind::Escalation,
            Outcome::LaunchFailed | Outcome::TimedOut | Outcome::Failed | Outcome::NoOutput => {
                Kind::ToolRun
            }
        };
        let evidence = Evidence::Attempt {
            outcome: attempt.outcome,
            reason: attempt.reason.clone(),
            output: String::from_utf8_lossy(&attempt.output).into(),
            output_hex: str::from_utf8(&attempt.output)
                .is_err()
                .then(|| files::hex(&attempt.output)),
            value: value.cloned(),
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

fn digest(catalog: &Catalog) -> Result<String, Error> {
    let line = |(path, bytes): (&String, &Vec<u8>)| format!("{} {path}\n", files::sha256(bytes));
    Ok(files::sha256(catalog.files()?.iter().map(line).collect::<String>().as_bytes()))
}
