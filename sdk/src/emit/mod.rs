//! Writing a catalog to a folder: see [`Catalog::emit`].

mod ownership;
mod record;
mod report;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

pub use report::EmitReport;

#[cfg(feature = "check")]
use crate::dialect::Dialect;
pub use crate::files::Change;
use crate::files::{self, Confined, Durability, Lock, Plan};
use crate::wire::Files;
use crate::{Catalog, Error, Id};
use ownership::Ownership;
use record::Record;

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
    /// ```
    #[doc = crate::examples::set_up!(folder)]
    /// catalog.emit("catalogs")?;
    /// assert!(std::fs::exists("catalogs/finance/catalog.manifest.json")?);
    /// assert!(catalog.emit("catalogs")?.is_unchanged());
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Refused`](crate::ErrorKind::Refused), with nothing written, if a file in the way was
    /// edited or written by someone else, or if a link leads out of the folder.
    /// [`Invalid`](crate::ErrorKind::Invalid) if a file would be too large to read again, and
    /// [`Io`](crate::ErrorKind::Io) if one cannot be read or written.
    pub fn emit(&self, out: impl AsRef<Path>) -> Result<EmitReport, Error> {
        self.emit_with(out, EmitMode::Safe)
    }

    /// Writes the catalog as [`emit`](Self::emit) does, but can force the write, or only check for
    /// drift.
    ///
    /// ```
    #[doc = crate::examples::set_up!(emitted)]
    /// catalog.emit_with("catalogs", EmitMode::Check)?;
    ///
    /// let changed = catalog.into_builder().name("Money").build()?;
    /// let error = changed.emit_with("catalogs", EmitMode::Check).unwrap_err();
    /// assert_eq!(error.kind(), cuddler::ErrorKind::Drift);
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`emit`](Self::emit). With [`EmitMode::Check`], [`Drift`](crate::ErrorKind::Drift) if
    /// the files are out of date.
    pub fn emit_with(&self, out: impl AsRef<Path>, mode: EmitMode) -> Result<EmitReport, Error> {
        emit_keeping(self, out.as_ref(), mode, &[])
    }

    /// Writes the catalog in a dialect's shape, and otherwise as [`emit_with`](Self::emit_with)
    /// does. Needs the `check` feature.
    ///
    /// ```
    #[doc = crate::examples::set_up!(dialect)]
    /// catalog.emit_in("catalogs", &official, EmitMode::Safe)?;
    /// assert_eq!(Catalog::load_in("catalogs/finance", &official)?, catalog);
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`emit_with`](Self::emit_with). Also [`Invalid`](crate::ErrorKind::Invalid), with
    /// nothing written, if a function of the dialect fails, or a file would break the dialect's
    /// schemas or not read back as it was.
    #[cfg(feature = "check")]
    pub fn emit_in(
        &self,
        out: impl AsRef<Path>,
        dialect: &Dialect,
        mode: EmitMode,
    ) -> Result<EmitReport, Error> {
        emit_files(self, dialect.files_of(self)?, out.as_ref(), mode, &[])
    }
}

/// Emits all but the folders of the workflows in `kept`. Their files stay as they are, on the disk
/// and in the record, so that an edit there is still known for one at the next emit.
#[doc(hidden)]
pub fn emit_keeping(
    catalog: &Catalog,
    out: &Path,
    mode: EmitMode,
    kept: &[Id],
) -> Result<EmitReport, Error> {
    emit_files(catalog, catalog.files()?, out, mode, kept)
}

fn emit_files(
    catalog: &Catalog,
    mut wanted: Files,
    out: &Path,
    mode: EmitMode,
    kept: &[Id],
) -> Result<EmitReport, Error> {
    let is_kept = |path: &str| {
        path.split_once('/').is_some_and(|(folder, _)| kept.iter().any(|id| id.as_str() == folder))
    };
    wanted.retain(|path, _| !is_kept(path));
    for (path, bytes) in &wanted {
        files::require_readable(format_args!("{}/{path}", catalog.id()), bytes)?;
    }
    let root = Confined::new(files::or_here(out)).folder(catalog.id().as_str())?;
    let _lock = Lock::for_mode(&root, mode)?;

    let ownership = Ownership::read(&root, &wanted, catalog.loaded_from.as_deref())?;
    let earlier: BTreeSet<String> = ownership.paths().filter(|p| !is_kept(p)).cloned().collect();
    let plan = Plan::make(&root, wanted, earlier, &ownership)?;
    plan.allow(mode)?;
    if mode != EmitMode::Check {
        let Ownership { record, mut digests, .. } = ownership;
        for (path, digest) in &record.files {
            if is_kept(path) {
                digests.insert(path.clone(), digest.clone());
            }
        }
        // No program can generate a loaded catalog again.
        let is_loaded = catalog.loaded_from.is_some();
        let durability = if is_loaded { Durability::Synced } else { Durability::Cached };
        apply(&plan, &record, digests, durability)?;
    }
    Ok(EmitReport::of(&plan))
}

/// Carries out a plan in an order that a kill at any point cannot harm.
fn apply(
    plan: &Plan,
    old_record: &Record,
    digests: BTreeMap<String, String>,
    durability: Durability,
) -> Result<(), Error> {
    let mut previous = BTreeMap::new();
    for (path, bytes) in plan.replaced() {
        previous.insert(path.to_owned(), files::sha256(bytes));
    }
    // With both digests on record, the next emit owns each file whether or not it was written.
    let mut record = Record::new(digests, previous);
    if record != *old_record {
        record.save(plan.root())?;
    }
    plan.apply_with(durability)?;
    if !record.previous.is_empty() {
        record.previous.clear();
        record.save(plan.root())?;
    }
    Ok(())
}
