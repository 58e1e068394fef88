//! Validating existing JSON: see [`Checker`].

mod catalog;
mod derivation;
pub(crate) mod dialect;
mod dispatch;
mod fault;
mod feed;
mod file;
mod gates;
mod outline;
mod passed;
mod pointer;
mod questionnaire;
mod render;
mod report;
mod run;
mod schema;
mod store;
mod targets;
mod texts;

use std::path::{Path, PathBuf};

pub(crate) use catalog::origins::point_at_files;
#[cfg(feature = "publish")]
pub(crate) use feed::require_feed_shape;
pub(crate) use passed::Passed;
pub use render::{Color, render};
pub use report::CheckReport;

use crate::{Error, Schemas, files};
use run::{Found, Run};

/// Applies every rule of the standard, and our `SDK-` rules as warnings. The default uses our
/// schemas.
///
/// ```
#[doc = crate::examples::set_up!(emitted)]
/// let report = cuddler::check::Checker::default().check_paths(["catalogs"])?;
/// assert!(report.is_valid(), "{report}");
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Checker {
    schemas: Schemas,
}

impl Checker {
    /// A checker that validates against these schemas. Any fault in them is in its reports.
    pub fn new(schemas: &Schemas) -> Self {
        Self { schemas: schemas.clone() }
    }

    /// Checks files, catalogs, packages, feeds with their packages, and any folder above those.
    ///
    /// Given one file of a catalog, it checks the catalog around it. The order of the report does
    /// not depend on timing.
    ///
    /// ```
    #[doc = crate::examples::set_up!(emitted)]
    /// std::fs::remove_file("catalogs/finance/claim/pay.process.json")?;
    /// let report = cuddler::check::Checker::default().check_paths(["catalogs"])?;
    /// assert_eq!(report.diagnostics()[0].rule(), Rule::MissingQuestionnaire);
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Only if it could not run: [`Io`](crate::ErrorKind::Io) if a path cannot be read, and
    /// [`Usage`](crate::ErrorKind::Usage) if the paths hold none of the standard's files. A broken
    /// rule is in the report.
    pub fn check_paths(
        &self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<CheckReport, Error> {
        let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().into()).collect();
        let (targets, run) = (targets::find(&paths)?, Run::new(&self.schemas));
        let found = match self.schemas.faults() {
            [] => dispatch::check_all(&run, &targets)?,
            faults => Found { diagnostics: faults.into(), files: 0 },
        };
        if found.files == 0 && found.diagnostics.is_empty() {
            return Err(files::nothing_found(&paths));
        }
        Ok(run.report(found))
    }
}
