//! The append-only record of a run. Each event is on the disk before the run goes on.

mod event;

use std::fs::{DirBuilder, File, OpenOptions, TryLockError};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::Session;
use super::worker::{Attempt, Outcome};
use crate::{Catalog, Error, Workflow, disk};
pub(super) use event::Actor;
use event::{Event, Evidence, Kind, VERSION};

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
        let file = open_locked(folder, &path)?;
        let listing: String = catalog
            .files()?
            .iter()
            .map(|(path, bytes)| format!("{} {path}\n", disk::sha256(bytes)))
            .collect();
        let (digest, workflow) = (disk::sha256(listing.as_bytes()), session.workflow().id());

        let (mut journal, mut failed) = (Self::default(), Vec::new());
        let mut reader = BufReader::new(&file);
        for number in 1_u64.. {
            let mut line = Vec::new();
            if reader.read_until(b'\n', &mut line).map_err(Error::io("read", &path))? == 0 {
                break;
            }
            journal.is_mid_line = line.pop_if(|end| *end == b'\n').is_none();
            let damaged = |cause: &dyn std::fmt::Display| {
                Error::invalid(format!(
                    "{}:{number} is damaged: {cause}; restore it, or use another folder",
                    path.display()
                ))
            };
            let event: Event = match serde_json::from_slice(&line) {
                // A kill cut it short. The ids show that nothing else is missing.
                Err(cause) if cause.is_eof() => continue,
                parsed => parsed.map_err(|cause| damaged(&cause))?,
            };
            journal.events += 1;
            match &event.evidence {
                _ if event.id != event_id(journal.events) => {
                    return Err(damaged(&"an event is missing before it"));
                }
                Evidence::Start { journal_version, .. } if *journal_version != VERSION => {
                    return Err(Error::refused(format!(
                        "{} is from a later release of cuddler; upgrade",
                        path.display()
                    )));
                }
                Evidence::Start { catalog_sha256, .. }
                    if *catalog_sha256 != digest || *workflow != *event.target =>
                {
                    let message =
                        "is from a different catalog, version or workflow; use another folder";
                    return Err(Error::refused(format!("{} {message}", path.display())));
                }
                Evidence::Start { .. } => {}
                Evidence::Finish => journal.is_finished = true,
                _ if journal.events == 1 || event.target != session.place() => {
                    return Err(damaged(&"it is not about the question that was due"));
                }
                _ => {
                    replay(event.evidence, session, &mut failed).map_err(|cause| damaged(&cause))?
                }
            }
        }
        journal.file = Some((file, path));
        if journal.events == 0 {
            let summary = format!("started {} {}", catalog.id(), catalog.version());
            let evidence = Evidence::Start { journal_version: VERSION, catalog_sha256: digest };
            journal.append(
                Actor::Cuddler,
                Kind::SourceCaptured,
                summary,
                workflow.as_str(),
                evidence,
            )?;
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
            _ => Kind::ToolRun,
        };
        let evidence = Evidence::Attempt {
            outcome: attempt.outcome,
            reason: attempt.reason.clone(),
            output: String::from_utf8_lossy(&attempt.output).into(),
            output_hex: str::from_utf8(&attempt.output)
                .is_err()
                .then(|| disk::hex(&attempt.output)),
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
            id: event_id(self.events),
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

fn event_id(number: usize) -> String {
    format!("event-{number}")
}

fn replay(
    evidence: Evidence,
    session: &mut Session<'_>,
    failed: &mut Vec<Attempt>,
) -> Result<(), Error> {
    match evidence {
        Evidence::Answer { value } | Evidence::Attempt { value: Some(value), .. } => {
            session.answer(value)?
        }
        // The worker never ran, so that costs it no attempt.
        Evidence::Attempt { outcome: Outcome::LaunchFailed, .. } => return Ok(()),
        Evidence::Attempt { outcome, reason, output, .. } => {
            failed.push(Attempt { outcome, reason, output: output.into() });
            return Ok(());
        }
        _ => drop(session.back()),
    }
    failed.clear();
    Ok(())
}

fn open_locked(folder: &Path, path: &Path) -> Result<File, Error> {
    let (mut folders, mut options) = (DirBuilder::new(), OpenOptions::new());
    #[cfg(unix)]
    {
        use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
        folders.mode(0o700);
        options.mode(0o600);
    }
    folders.recursive(true).create(folder).map_err(Error::io("create the folder", folder))?;
    if disk::inspect(path)?.is_some_and(|found| !found.is_file()) {
        return Err(Error::refused(format!(
            "{} is not a regular file; use another folder",
            path.display()
        )));
    }
    let file =
        options.read(true).append(true).create(true).open(path).map_err(Error::io("open", path))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(Error::refused(format!(
            "{} is in use by another run; wait for it to end",
            path.display()
        ))),
        Err(TryLockError::Error(cause)) => Err(Error::io("lock", path)(cause)),
    }
}
