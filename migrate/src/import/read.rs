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
        How::Named | How::InFolder => outcome.procedures = read(importer, found, &mut outcome),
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
    let source = Source::read(&found.path)?;
    unread::check_bytes(&source)?;
    // Most JSON and XML in a folder is no procedure, and that is no reason to fail.
    let may_be_data =
        matches!(found.how, How::InFolder) && matches!(source.extension().as_str(), "json" | "xml");
    let recognised = SourceKind::recognising(&source);
    if may_be_data && recognised.is_none() {
        outcome.ledger.warn("skipped: it is neither a BPMN model nor a UiPath case");
        return Ok(Vec::new());
    }
    let kind = match importer.kind.or(recognised) {
        Some(kind) => kind,
        None => {
            unread::check_text(&source)?;
            SourceKind::resembling(&source)
        }
    };
    outcome.kind = Some(kind);
    kind.reader().read(&source, &importer.options, &mut outcome.ledger)
}
