use std::collections::{BTreeSet, HashSet};
use std::fmt;

use cuddler_rules::printable;

use super::render::{self, Color};
use crate::error::counted;
use crate::{Diagnostic, Error, Severity, wire};

/// Everything that a check found. It displays as its [rendered](super::render()) diagnostics and a summary.
///
/// Diagnostics of your own can be collected into one, or added to one with `extend`.
///
/// ```
#[doc = crate::examples::set_up!(emitted)]
/// use cuddler::Diagnostic;
/// use cuddler::check::Checker;
///
/// let catalog = Catalog::load("catalogs/finance")?;
/// let mut report = Checker::default().check_paths(["catalogs/finance"])?;
/// if catalog.source_repository().is_none() {
///     report.extend([Diagnostic::warning("provenance", catalog.origin(), "it names no source")]);
/// }
/// assert!(report.summary().ends_with("0 errors, 1 warning"));
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use = "the files may be invalid: ask `is_valid`"]
pub struct CheckReport {
    diagnostics: Vec<Diagnostic>,
    /// `None` if it was collected from diagnostics.
    files: Option<usize>,
    notes: Vec<String>,
}

impl CheckReport {
    pub(super) fn new(diagnostics: Vec<Diagnostic>, files: usize, notes: BTreeSet<String>) -> Self {
        // A file that was reached in two ways has its faults once.
        let diagnostics = distinct(diagnostics);
        Self { diagnostics, files: Some(files), notes: notes.into_iter().collect() }
    }

    /// Whether there are no errors. Warnings do not count.
    pub fn is_valid(&self) -> bool {
        self.count(Severity::Error) == 0
    }

    /// The errors and warnings, file by file.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// What could not be checked, and why.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// One line, such as `checked 12 files: 1 error, 0 warnings`.
    pub fn summary(&self) -> String {
        let [errors, warnings] =
            [Severity::Error, Severity::Warning].map(|severity| self.count(severity));
        let counts = format!("{}, {}", counted(errors, "error"), counted(warnings, "warning"));
        match self.files {
            Some(files) => format!("checked {}: {counts}", counted(files, "file")),
            None => counts,
        }
    }

    /// The standard's diagnostics object.
    pub fn to_json(&self) -> String {
        printable::json(&wire::report::to_json(self.is_valid(), &self.diagnostics)).into_owned()
    }

    /// Workflow commands, which GitHub Actions shows as annotations.
    pub fn to_github(&self) -> String {
        self.diagnostics.iter().map(render::github).collect()
    }

    /// Turns a valid report into its warnings, and any other into an error.
    ///
    /// ```
    #[doc = crate::examples::set_up!(catalog)]
    /// let fault = cuddler::Diagnostic::error("provenance", catalog.origin(), "it names no source");
    /// let report = cuddler::check::CheckReport::from_iter([fault]);
    /// assert_eq!(report.into_result("finance").unwrap_err().message(), "finance has 1 error");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid), with every diagnostic, if there is an error among
    /// them. Its message is such as "`subject` has 2 errors".
    pub fn into_result(self, subject: &str) -> Result<Vec<Diagnostic>, Error> {
        match self.count(Severity::Error) {
            0 => Ok(self.diagnostics),
            errors => Err(Error::invalid(format!("{subject} has {}", counted(errors, "error")))
                .with_diagnostics(self.diagnostics)),
        }
    }

    fn count(&self, severity: Severity) -> usize {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count()
    }
}

fn distinct(diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut seen = HashSet::new();
    let is_first: Vec<bool> = diagnostics.iter().map(|each| seen.insert(each)).collect();
    let mut kept = Vec::new();
    for (diagnostic, is_first) in diagnostics.into_iter().zip(is_first) {
        if is_first {
            kept.push(diagnostic);
        }
    }
    kept
}

impl FromIterator<Diagnostic> for CheckReport {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(diagnostics: I) -> Self {
        Self { diagnostics: Vec::from_iter(diagnostics), files: None, notes: Vec::new() }
    }
}

impl Extend<Diagnostic> for CheckReport {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        self.diagnostics.extend(diagnostics);
    }
}

impl fmt::Display for CheckReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", render::render(&self.diagnostics, Color::Never), self.summary())
    }
}
