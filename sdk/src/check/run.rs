//! What one run shares between its threads, and what its parts return.

use std::collections::BTreeSet;
use std::sync::Mutex;

use cuddler_rules::json::Document;

use super::report::CheckReport;
use crate::source::Source;
use crate::{Diagnostic, Schemas};

pub(super) struct Run<'a> {
    pub(super) schemas: &'a Schemas,
    notes: Mutex<BTreeSet<String>>,
}

impl<'a> Run<'a> {
    pub(super) fn new(schemas: &'a Schemas) -> Self {
        Self { schemas, notes: Mutex::new(schemas.notes().iter().cloned().collect()) }
    }

    pub(super) fn note(&self, note: impl Into<String>) {
        if let Ok(mut notes) = self.notes.lock() {
            notes.insert(note.into());
        }
    }

    pub(super) fn report(self, found: Found) -> CheckReport {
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
