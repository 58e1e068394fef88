//! Validating existing JSON: see [`paths`].

pub(crate) mod catalog;
mod feed;
pub(crate) mod file;
mod gates;
mod locate;
mod questionnaire;
mod render;
mod report;
mod schema;
pub(crate) mod store;
mod targets;
mod workflow;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rayon::prelude::*;

pub use render::human as render;
pub use report::CheckReport;

use crate::{Diagnostic, Error, Schemas, walk};
use targets::Target;

/// Checks files, catalogs, packages, feeds with their packages, and any folder above those.
///
/// It applies every rule of the standard, and our `SDK-` rules as warnings. Given one file of a
/// catalog, it checks the catalog around it. The order of the report does not depend on timing.
///
/// ```no_run
/// let report = cuddler::check::paths(["catalogs"], &cuddler::Schemas::default())?;
/// assert!(report.is_valid(), "{report}");
/// # Ok::<(), cuddler::Error>(())
/// ```
///
/// # Errors
///
/// Only if it could not run: a path cannot be read, or holds none of the standard's files.
pub fn paths(
    paths: impl IntoIterator<Item = impl AsRef<Path>>,
    schemas: &Schemas,
) -> Result<CheckReport, Error> {
    let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().into()).collect();
    let targets = targets::find(&paths)?;
    let run = Run::new(schemas);
    let mut found = Found::default();
    if schemas.faults().is_empty() {
        found = run.all(&targets)?;
    }
    found.diagnostics.extend_from_slice(schemas.faults());
    if found.files == 0 && found.diagnostics.is_empty() {
        return Err(walk::nothing_found(&paths));
    }
    Ok(run.report(found))
}

/// What one run shares between its threads.
pub(crate) struct Run<'a> {
    schemas: &'a Schemas,
    notes: Mutex<BTreeSet<String>>,
}

/// The outcome of a part of a run.
#[derive(Default)]
pub(crate) struct Found {
    pub(crate) diagnostics: Vec<Diagnostic>,
    files: usize,
}

impl Found {
    fn add(&mut self, mut other: Self) {
        self.diagnostics.append(&mut other.diagnostics);
        self.files += other.files;
    }
}

impl<'a> Run<'a> {
    pub(crate) fn new(schemas: &'a Schemas) -> Self {
        Self { schemas, notes: Mutex::new(schemas.notes().iter().cloned().collect()) }
    }

    fn note(&self, note: impl Into<String>) {
        if let Ok(mut notes) = self.notes.lock() {
            notes.insert(note.into());
        }
    }

    fn all(&self, targets: &[Target]) -> Result<Found, Error> {
        let parts: Vec<_> = targets.par_iter().map(|target| target.check(self)).collect();
        let mut found = Found::default();
        for part in parts {
            found.add(part?);
        }
        Ok(found)
    }

    pub(crate) fn report(self, found: Found) -> CheckReport {
        CheckReport::new(
            found.diagnostics,
            found.files,
            self.notes.into_inner().unwrap_or_default(),
        )
    }
}

/// Refuses feed items that do not fit the feed schema among other people's schemas.
#[cfg(feature = "publish")]
pub(crate) fn require_feed_shape(items: &str, schemas: &Schemas) -> Result<(), Error> {
    let kind = cuddler_rules::path::FileKind::Feed;
    if schemas.are_ours() || schemas.by_kind(kind).is_none() {
        return Ok(());
    }
    let (run, mut found) = (Run::new(schemas), Found::default());
    let source = file::Source::new(kind.file_name().into(), items.into());
    if let Some(document) = source.parse(&mut found) {
        file::File::validate(&run, &source, &document, Some(kind)).finish(&mut found);
    }
    run.report(found)
        .into_result("a feed is written in our shape, which against these schemas")
        .map(drop)
}
