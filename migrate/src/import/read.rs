//! One file through the reader for its kind.

use super::Importer;
use super::discover::{Found, How};
use crate::formats::{SourceKind, unread};
use crate::ledger::Ledger;
use crate::procedure::Procedure;
use crate::refusal::Refusal;
use crate::source::Source;

pub(super) struct Outcome {
    pub(super) kind: Option<SourceKind>,
    pub(super) ledger: Ledger,
    pub(super) procedures: Result<Vec<Procedure>, Refusal>,
}

pub(super) fn file(importer: &Importer, found: &Found) -> Outcome {
    let mut outcome = Outcome { kind: None, ledger: Ledger::default(), procedures: Ok(Vec::new()) };
    match &found.how {
        How::Named | How::InFolder | How::Given(_) => {
            outcome.procedures = read(importer, found, &mut outcome)
        }
        How::Skipped(reason) => outcome.ledger.warn(format!("skipped: {reason}")),
        How::Unread(Refusal { cause, help, .. }) => {
            outcome.ledger.warn(format!("skipped: {cause}; {help}"));
        }
        How::Unlisted(error) => {
            let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
            let cause = format!("the folder cannot be read: {cause}");
            outcome.procedures = Err(Refusal::new(cause, "check that it may be read"));
        }
    }
    outcome
}

fn read(
    importer: &Importer,
    found: &Found,
    outcome: &mut Outcome,
) -> Result<Vec<Procedure>, Refusal> {
    let source = match &found.how {
        How::Given(bytes) => Source::new(&found.path, bytes.clone())?,
        _ => Source::read(&found.path)?,
    };
    let Some(kind) = kind(importer, found, &source)? else {
        outcome.ledger.warn("skipped: it is neither a BPMN model nor a UiPath case");
        return Ok(Vec::new());
    };
    outcome.kind = Some(kind);
    kind.reader().read(&source, &importer.options, &mut outcome.ledger)
}

/// `None` if the file is to be skipped.
fn kind(
    importer: &Importer,
    found: &Found,
    source: &Source,
) -> Result<Option<SourceKind>, Refusal> {
    if importer.options.script.reads(&found.path) {
        return Ok(Some(SourceKind::Custom));
    }
    unread::check_bytes(source)?;
    // Most JSON and XML in a folder is no procedure, and that is no reason to fail.
    let may_be_data =
        matches!(found.how, How::InFolder) && matches!(source.extension().as_str(), "json" | "xml");
    if may_be_data && SourceKind::recognising(source).is_none() {
        return Ok(None);
    }
    let kind = importer.kind.map_or_else(|| SourceKind::of(source), Ok)?;
    // Its other files would be read from wherever the program happens to run.
    if kind == SourceKind::OperatorSpec && matches!(found.how, How::Given(_)) {
        return Err(Refusal::new(
            "an OperatorSpec package is a folder of files",
            "import it by its path",
        ));
    }
    Ok(Some(kind))
}
