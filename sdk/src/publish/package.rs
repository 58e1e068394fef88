//! A catalog that is fit to publish, as a zip.

use super::index::ReleaseId;
use super::zip::{self, PastLimit};
use crate::files::limits::Limit;
use crate::files::{self, sha256};
use crate::wire::Files;
use crate::wire::listing::Contents;
use crate::{Catalog, Diagnostic, Error, Rule, Severity};

pub(super) struct Package {
    pub(super) contents: Contents,
    pub(super) zip: Vec<u8>,
    pub(super) sha256: String,
    pub(super) warnings: Vec<Diagnostic>,
}

impl Package {
    pub(super) fn of(catalog: &Catalog) -> Result<Self, Error> {
        Self::new(Contents::of(catalog), &catalog.files()?, catalog.warnings())
    }

    pub(super) fn new(
        contents: Contents,
        files: &Files,
        warnings: &[Diagnostic],
    ) -> Result<Self, Error> {
        let id = &contents.id;
        let mut markers = Vec::new();
        for warning in warnings {
            if warning.rule == Rule::UnresolvedMarker {
                markers.push(Diagnostic { severity: Severity::Error, ..warning.clone() });
            }
        }
        if !markers.is_empty() {
            let message = format!("`{id}` cannot be published while parts are unresolved");
            return Err(Error::refused(message).with_diagnostics(markers));
        }
        for (path, bytes) in files {
            files::require_readable(format_args!("{id}/{path}"), bytes)?;
        }
        let zip = zip::write(files).map_err(|limit| {
            Error::invalid(format!("`{id}` cannot be published: {}", in_words(limit)))
        })?;
        Ok(Self { contents, sha256: sha256(&zip), zip, warnings: warnings.into() })
    }

    pub(super) fn release(&self) -> ReleaseId {
        ReleaseId { id: self.contents.id.clone(), version: self.contents.version }
    }
}

fn in_words(limit: PastLimit) -> String {
    match limit {
        PastLimit::Bytes(size) => format!(
            "its package would have {} MiB, which is past the limit of {}\n\
             help: split the catalog, or make its scripts smaller",
            size.div_ceil(1 << 20),
            Limit::Archive
        ),
        PastLimit::Entries(count) => format!(
            "its package would hold {count} files, which is past the limit of {}\n\
             help: split the catalog",
            Limit::Entries
        ),
        PastLimit::PathBytes(length) => format!(
            "a path of {length} characters is too long for a zip\nhelp: shorten the ids in it"
        ),
    }
}
