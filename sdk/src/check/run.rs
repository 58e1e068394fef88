//! What one run shares between its threads, and what its parts return.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use cuddler_rules::json::Document;

use super::report::CheckReport;
use crate::source::Source;
use crate::{Diagnostic, Schemas};

pub(super) struct Run<'a> {
    pub(super) schemas: &'a Schemas,
    /// Whether to tell of other schemas and dialects, which is no news to a dialect's user.
    pub(super) explains_guesses: bool,
    notes: Mutex<BTreeSet<String>>,
    /// Why each schema that a file asked for cannot be used, by its `$id`.
    unusable: Mutex<BTreeMap<String, Diagnostic>>,
}

impl<'a> Run<'a> {
    pub(super) fn new(schemas: &'a Schemas) -> Self {
        let notes = Mutex::new(schemas.notes().iter().cloned().collect());
        Self { schemas, explains_guesses: true, notes, unusable: Mutex::default() }
    }

    pub(super) fn for_dialect(schemas: &'a Schemas) -> Self {
        Self { explains_guesses: false, ..Self::new(schemas) }
    }

    /// Reports a schema's own fault once, however many files ask for it.
    pub(super) fn cannot_use(&self, schema_id: &str, fault: &Diagnostic) {
        if let Ok(mut unusable) = self.unusable.lock() {
            unusable.entry(schema_id.into()).or_insert_with(|| fault.clone());
        }
    }

    pub(super) fn note(&self, note: impl Into<String>) {
        if let Ok(mut notes) = self.notes.lock() {
            notes.insert(note.into());
        }
    }

    pub(super) fn report(self, mut found: Found) -> CheckReport {
        let unusable = self.unusable.into_inner().unwrap_or_default();
        found.diagnostics.splice(..0, unusable.into_values());
        let notes = self.notes.into_inner().unwrap_or_default();
        CheckReport::new(found.diagnostics, found.files, notes)
    }
}

/// The outcome of a part of a run.
#[derive(Default)]
pub(super) struct Found {
    pub(super) diagnostics: Vec<Diagnostic>,
    pub(super) files: usize,
}

impl Found {
    pub(super) fn add(&mut self, mut other: Self) {
        self.diagnostics.append(&mut other.diagnostics);
        self.files += other.files;
    }

    /// Counts a file, and takes its fault if it is not JSON.
    pub(super) fn parse<'a>(&mut self, source: &'a Source) -> Option<Document<'a>> {
        self.files += 1;
        source.document().map_err(|fault| self.diagnostics.push(fault)).ok()
    }
}
