//! Writing a catalog to a folder: see [`Catalog::emit`].

mod apply;
mod change;
mod plan;
mod record;
mod refuse;
mod report;

use std::path::Path;

pub use change::Change;
pub use report::EmitReport;

use crate::files::{Confined, Lock};
use crate::{Catalog, Error};
use plan::Plan;

/// How [`Catalog::emit_with`] treats what is in the folder.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EmitMode {
    /// Refuses to replace or delete a file that someone else wrote or edited.
    #[default]
    Safe,
    /// Replaces such a file, and deletes an edited one that the catalog no longer has.
    Force,
    /// Writes nothing, and fails with a diff unless the files are up to date.
    Check,
}

/// # Writing it
impl Catalog {
    /// Writes the catalog as canonical JSON to `<out>/<id>/`.
    ///
    /// The folder's `.cuddler-emit.json` records what was written; commit it. The next emit
    /// replaces or deletes only files that are recorded there and unedited, or that the catalog was
    /// loaded from and have not changed since. It leaves all others.
    ///
    /// # Errors
    ///
    /// [`Refused`](crate::ErrorKind::Refused), with nothing written, if a file in the way was
    /// edited or written by someone else, or if a link leads out of the folder.
    pub fn emit(&self, out: impl AsRef<Path>) -> Result<EmitReport, Error> {
        self.emit_with(out, EmitMode::Safe)
    }

    /// Like [`emit`](Self::emit), but can force the write, or only check for drift.
    ///
    /// # Errors
    ///
    /// With [`EmitMode::Check`], [`Drift`](crate::ErrorKind::Drift) if the files are out of date.
    pub fn emit_with(&self, out: impl AsRef<Path>, mode: EmitMode) -> Result<EmitReport, Error> {
        let out = out.as_ref();
        let files = self.files()?;
        for (path, bytes) in &files {
            crate::files::require_readable(format_args!("{}/{path}", self.id()), bytes)?;
        }
        let within = if out.as_os_str().is_empty() { Path::new(".") } else { out };
        let root = Confined::new(within).folder(self.id().as_str())?;
        let _lock = (mode != EmitMode::Check).then(|| Lock::folder(&root)).transpose()?;
        let plan = Plan::make(&root, files, self.loaded_from.as_deref())?;
        match mode {
            EmitMode::Check => refuse::drift(&plan)?,
            EmitMode::Safe => refuse::collisions(&plan).and_then(|()| apply::apply(&plan))?,
            EmitMode::Force => apply::apply(&plan)?,
        }
        Ok(EmitReport::of(plan))
    }
}
