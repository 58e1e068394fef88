//! Why a plan is not carried out.

use super::plan::Entry;
use super::{Change, Owner, Plan, named, or_here, with_line_ends};
use crate::emit::EmitMode;
use crate::error::MOST_SHOWN;
use crate::{Error, ErrorKind, text_diff};

/// The parts of a refusal that depend on what is being written.
#[derive(Clone, Copy)]
pub struct Wording {
    /// Whether drift is shown as diffs, or only as the names of files.
    pub shows_diffs: bool,
    /// What to do about drift.
    pub out_of_date: &'static str,
    /// What to do, short of forcing it, about files that would be lost.
    pub in_the_way: &'static str,
}

impl Plan {
    /// Fails if a safe write would lose someone's work, or if a check finds drift.
    pub fn allow(&self, mode: EmitMode) -> Result<(), Error> {
        match mode {
            EmitMode::Safe => self.refuse_losses(),
            EmitMode::Force => Ok(()),
            EmitMode::Check => self.refuse_drift(),
        }
    }

    fn refuse_losses(&self) -> Result<(), Error> {
        let losses = self.entries.iter().filter_map(|entry| {
            let why = match (entry.existing.as_ref()?.owner, &entry.wanted) {
                (Owner::Us, _) => return None,
                (Owner::Editor, Some(_)) => "was edited after we wrote or loaded it",
                (Owner::Editor, None) => "was edited, and the catalog no longer has it",
                (Owner::Stranger, _) => "is in the way, and is not as we wrote it",
            };
            Some(format!("  {} {why}\n", self.shown(entry)))
        });
        let Some(list) = listing(losses) else { return Ok(()) };
        Err(Error::refused(format!(
            "nothing was written, because these files would be lost:\n{list}\
             help: {}, or force it (`--force`, `EmitMode::Force`)",
            self.wording.in_the_way
        )))
    }

    fn refuse_drift(&self) -> Result<(), Error> {
        let drift = self.entries.iter().filter(|entry| entry.change != Change::Unchanged);
        let Some(list) = listing(drift.map(|entry| self.drift(entry))) else { return Ok(()) };
        let (folder, help) = (named(or_here(&self.root)), self.wording.out_of_date);
        Err(Error::new(ErrorKind::Drift, format!("{folder} is out of date\n{list}help: {help}")))
    }

    fn drift(&self, entry: &Entry) -> String {
        let (path, shows_diffs) = (self.shown(entry), self.wording.shows_diffs);
        let text = |bytes| String::from_utf8_lossy(&with_line_ends(bytes, b"\n")).into_owned();
        match (&entry.existing, &entry.wanted) {
            (Some(found), Some(wanted)) if shows_diffs => {
                let diff = text_diff::unified(&text(&found.bytes), &text(wanted));
                format!("{path} differs:\n{diff}")
            }
            (Some(_), None) if shows_diffs => format!("{path} is no longer part of the catalog\n"),
            (None, _) if shows_diffs => format!("{path} is missing\n"),
            (Some(_), Some(_)) => format!("  changed: {path}\n"),
            (Some(_), None) => format!("  stale: {path}\n"),
            (None, _) => format!("  missing: {path}\n"),
        }
    }

    pub(super) fn shown(&self, entry: &Entry) -> String {
        named(&self.root.join(&entry.path))
    }
}

fn listing(mut lines: impl Iterator<Item = String>) -> Option<String> {
    let mut list: String = lines.by_ref().take(MOST_SHOWN).collect();
    if let more @ 1.. = lines.count() {
        list += &format!("… and {more} more\n");
    }
    (!list.is_empty()).then_some(list)
}
