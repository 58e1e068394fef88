//! What a dialect needs of `check`, for one document at a time.

use cuddler_rules::json::{Document, Node};
use cuddler_rules::path::FileKind;

use super::file::File;
pub(crate) use super::pointer::Locator;
use super::run::{Found, Run};
use crate::source::Source;
use crate::{Diagnostic, Schemas, Severity};

/// The errors of a document against its schema. A feed has none if there is no schema for it.
pub(crate) fn schema_errors(
    schemas: &Schemas,
    source: &Source,
    document: &Document<'_>,
    kind: FileKind,
) -> Vec<Diagnostic> {
    if kind == FileKind::Feed && schemas.by_kind(kind).is_none() {
        return Vec::new();
    }
    let (run, mut found) = (Run::for_dialect(schemas), Found::default());
    File::validate(&run, source, document, Some(kind)).finish(&mut found);
    let mut errors = run.report(found).diagnostics().to_vec();
    errors.retain(|each| each.severity == Severity::Error);
    errors
}

/// Gives each fault the line, column and pointer of its value.
pub(crate) fn placed<'a>(
    source: &'a Source,
    document: &'a Document<'a>,
    faults: Vec<(Node<'a>, Diagnostic)>,
) -> Vec<Diagnostic> {
    let (mut file, mut found) = (File::new(source, document), Found::default());
    for (at, fault) in faults {
        file.add(at, fault);
    }
    file.finish(&mut found);
    found.diagnostics
}
