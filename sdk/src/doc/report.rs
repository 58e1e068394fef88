use std::fmt;
use std::path::{Path, PathBuf};

use crate::emit::Change;
use crate::error::counted;

/// What [`Site::emit`](super::Site::emit) did. It displays as one line.
#[derive(Debug, Clone)]
pub struct SiteReport {
    folder: PathBuf,
    files: Vec<(String, Change)>,
}

impl SiteReport {
    pub(super) fn new(folder: PathBuf, files: Vec<(String, Change)>) -> Self {
        Self { folder, files }
    }

    /// The site's folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Each page's path from that folder, and what happened to it.
    pub fn files(&self) -> impl ExactSizeIterator<Item = (&str, Change)> {
        self.files.iter().map(|(path, change)| (path.as_str(), *change))
    }

    /// Whether every page was up to date.
    pub fn is_unchanged(&self) -> bool {
        self.files().all(|(_, change)| change == Change::Unchanged)
    }
}

impl fmt::Display for SiteReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unchanged = self.files().filter(|file| file.1 == Change::Unchanged).count();
        let changed = counted(self.files.len() - unchanged, "page");
        write!(f, "{}: {changed} changed, {unchanged} up to date", self.folder.display())
    }
}
