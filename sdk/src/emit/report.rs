//! What emit tells its caller.

use std::fmt::{self, Write};
use std::path::{Path, PathBuf};

use super::plan::{Entry, Owner, Plan, with_line_ends};
use crate::error::{MOST_SHOWN, counted};
use crate::{Error, ErrorKind, text_diff};

/// What emit did to one file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Change {
    /// It is new.
    Created,
    /// It has new content.
    Updated,
    /// The catalog no longer has it.
    Removed,
    /// It was up to date, and was not touched.
    Unchanged,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Created => "created",
            Self::Updated => "updated",
            Self::Removed => "removed",
            Self::Unchanged => "unchanged",
        })
    }
}

/// What emit did. It displays as a line for each changed file, and a summary.
#[derive(Debug, Clone)]
pub struct EmitReport {
    folder: PathBuf,
    files: Vec<(String, Change)>,
}

impl EmitReport {
    pub(super) fn of(plan: Plan) -> Self {
        let files = (plan.entries.into_iter())
            .filter(|entry| entry.wanted.is_some() || entry.existing.is_some())
            .map(|entry| (entry.path, entry.change));
        Self { folder: plan.root, files: files.collect() }
    }

    /// The catalog's folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Each file's path from that folder, and what happened to it.
    pub fn files(&self) -> impl ExactSizeIterator<Item = (&str, Change)> {
        self.files.iter().map(|(path, change)| (path.as_str(), *change))
    }

    /// Whether every file was up to date.
    pub fn is_unchanged(&self) -> bool {
        self.files().all(|(_, change)| change == Change::Unchanged)
    }
}

impl fmt::Display for EmitReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut changed = 0;
        for (path, change) in self.files().filter(|file| file.1 != Change::Unchanged) {
            writeln!(f, "{change} {}", self.folder.join(path).display())?;
            changed += 1;
        }
        let (folder, unchanged) = (self.folder.display(), self.files.len() - changed);
        write!(f, "{folder}: {} changed, {unchanged} up to date", counted(changed, "file"))
    }
}

pub(super) fn refuse_collisions(plan: &Plan) -> Result<(), Error> {
    let collisions = plan.entries.iter().filter_map(|entry| {
        let why = match (entry.existing.as_ref()?.owner, &entry.wanted) {
            (Owner::Editor, Some(_)) => "was edited after it was emitted or loaded",
            (Owner::Editor, None) => "was edited, and the catalog no longer has it",
            (Owner::Stranger, _) => "is in the way, and no record says that emit wrote it",
            _ => return None,
        };
        Some(format!("  {} {why}\n", plan.root.join(&entry.path).display()))
    });
    let Some(list) = listing(collisions) else { return Ok(()) };
    Err(Error::refused(format!(
        "nothing was written, because these files would be lost:\n{list}\
         help: carry the edits over to the source and delete the files, or force it (`--force`, `EmitMode::Force`)"
    )))
}

pub(super) fn refuse_drift(plan: &Plan) -> Result<(), Error> {
    let describe = |entry: &Entry| {
        let path = plan.root.join(&entry.path).display().to_string();
        let text = |bytes| String::from_utf8_lossy(&with_line_ends(bytes, b"\n")).into_owned();
        match (&entry.existing, &entry.wanted) {
            (Some(found), Some((wanted, _))) => {
                format!(
                    "{path} differs:\n{}",
                    text_diff::unified(&text(&found.bytes), &text(wanted))
                )
            }
            (Some(_), None) => format!("{path} is no longer part of the catalog\n"),
            (None, _) => format!("{path} is missing\n"),
        }
    };
    let drift = plan.entries.iter().filter(|entry| entry.change != Change::Unchanged);
    let Some(list) = listing(drift.map(describe)) else { return Ok(()) };
    let folder = plan.root.display();
    Err(Error::new(ErrorKind::Drift, format!("{folder} is out of date\n{list}help: emit it again")))
}

fn listing(mut lines: impl Iterator<Item = String>) -> Option<String> {
    let mut list: String = lines.by_ref().take(MOST_SHOWN).collect();
    if let more @ 1.. = lines.count() {
        let _ = writeln!(list, "… and {more} more");
    }
    (!list.is_empty()).then_some(list)
}
