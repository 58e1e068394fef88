//! What emit tells its caller.

use std::fmt;
use std::path::{Path, PathBuf};

use cuddler_rules::printable;

use super::Change;
use super::plan::Plan;
use crate::error::counted;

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
        Self::new(plan.root, files.collect())
    }

    pub(crate) fn new(folder: PathBuf, files: Vec<(String, Change)>) -> Self {
        Self { folder, files }
    }

    /// The folder that was written to.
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
            writeln!(f, "{change} {}", printable::line(&self.folder.join(path).to_string_lossy()))?;
            changed += 1;
        }
        let (folder, unchanged) = (self.folder.to_string_lossy(), self.files.len() - changed);
        let folder = printable::line(&folder);
        write!(f, "{folder}: {} changed, {unchanged} up to date", counted(changed, "file"))
    }
}
