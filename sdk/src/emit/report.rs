//! What emit tells its caller.

use std::fmt;
use std::path::{Path, PathBuf};

use cuddler_rules::printable;

use crate::error::counted;
use crate::files::{Change, Plan};

/// What emit did. It displays as a line for each changed file, and a summary.
///
/// ```
#[doc = crate::examples::set_up!(emitted)]
/// use cuddler::emit::Change;
///
/// let report = catalog.into_builder().name("Money").build()?.emit("catalogs")?;
/// assert!(report.files().any(|file| file == ("catalog.manifest.json", Change::Updated)));
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct EmitReport {
    folder: PathBuf,
    files: Vec<(String, Change)>,
}

impl EmitReport {
    pub(crate) fn of(plan: &Plan) -> Self {
        let files = plan.changes().map(|(path, change)| (path.to_owned(), change));
        Self { folder: plan.root().into(), files: files.collect() }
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
