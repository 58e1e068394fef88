use std::collections::{BTreeSet, HashSet};
use std::fmt;

use cuddler_rules::printable;

use super::render::{self, Color};
use crate::error::counted;
use crate::{Diagnostic, Error, Severity, wire};

/// Everything that a check found. It displays as its [rendered](super::render()) diagnostics and a summary.
#[derive(Debug, Clone)]
#[must_use = "the files may be invalid: ask `is_valid`"]
pub struct CheckReport {
    diagnostics: Vec<Diagnostic>,
    files: usize,
    notes: Vec<String>,
}

impl CheckReport {
    pub(super) fn new(diagnostics: Vec<Diagnostic>, files: usize, notes: BTreeSet<String>) -> Self {
        // A file that was reached in two ways has its faults once.
        let mut seen = HashSet::new();
        let is_first: Vec<bool> =
            diagnostics.iter().map(|diagnostic| seen.insert(diagnostic)).collect();
        let diagnostics = diagnostics
            .into_iter()
            .zip(is_first)
            .filter_map(|(each, is_first)| is_first.then_some(each));
        Self { diagnostics: diagnostics.collect(), files, notes: notes.into_iter().collect() }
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
        format!(
            "checked {}: {}, {}",
            counted(self.files, "file"),
            counted(errors, "error"),
            counted(warnings, "warning")
        )
    }

    /// The standard's diagnostics object.
    pub fn to_json(&self) -> String {
        printable::json(&wire::report::to_json(self.is_valid(), &self.diagnostics)).into_owned()
    }

    /// Workflow commands, which GitHub Actions shows as annotations.
    pub fn to_github(&self) -> String {
        self.diagnostics.iter().map(render::github).collect()
    }

    /// The warnings, or an error with everything.
    pub(super) fn into_result(self, subject: &str) -> Result<Vec<Diagnostic>, Error> {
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

impl fmt::Display for CheckReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", render::render(&self.diagnostics, Color::Never), self.summary())
    }
}
