//! One file through the reader for its kind.

use super::Importer;
use super::discover::{Found, How};
use crate::kind::SourceKind;
use crate::ledger::Ledger;
use crate::procedure::Procedure;
use crate::refusal::Refusal;
use crate::source::Source;
use crate::{bpmn, document, table, uipath, xlsform};

pub(super) struct Outcome {
    pub(super) kind: Option<SourceKind>,
    pub(super) ledger: Ledger,
    pub(super) procedures: Result<Vec<Procedure>, Refusal>,
}

pub(super) fn file(importer: &Importer, found: &Found) -> Outcome {
    let (mut kind, mut ledger) = (None, Ledger::default());
    let was_named = match &found.how {
        How::Named => true,
        How::InFolder => false,
        How::Skipped(reason) => {
            ledger.warn(format!("skipped: {reason}"));
            return Outcome { kind, ledger, procedures: Ok(Vec::new()) };
        }
        How::Unlisted(error) => {
            let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
            let cause = format!("the folder cannot be read: {cause}");
            let refusal = Refusal::new(cause, "check that it may be read");
            return Outcome { kind, ledger, procedures: Err(refusal) };
        }
    };
    let procedures = Source::read(&found.path).and_then(|source| {
        let binary = match source.binary_kind()? {
            Some(SourceKind::Table) if importer.kind.is_none() && xlsform::is_form(&source) => {
                Some(SourceKind::XlsForm)
            }
            other => other,
        };
        // Most JSON and XML in a folder is no procedure, and that is no reason to fail.
        let is_data = ["json", "xml"].contains(&source.extension().as_str());
        if is_data && !was_named && !bpmn::is_model(&source) && !uipath::is_case(&source) {
            ledger.warn("skipped: it is neither a BPMN model nor a UiPath case");
            return Ok(Vec::new());
        }
        let kind = *kind.insert(importer.kind.or(binary).unwrap_or_else(|| kind_of_text(&source)));
        read(importer, kind, &source, &mut ledger)
    });
    Outcome { kind, ledger, procedures }
}

fn kind_of_text(source: &Source) -> SourceKind {
    match source.extension().as_str() {
        _ if bpmn::is_model(source) => SourceKind::Bpmn,
        _ if uipath::is_case(source) => SourceKind::UiPath,
        _ if document::operator_spec::is_manifest(source) => SourceKind::OperatorSpec,
        _ if document::subprocess::is_definition(source) => SourceKind::Subprocess,
        "md" | "markdown" => SourceKind::Markdown,
        "csv" | "tsv" => SourceKind::Table,
        _ if table::looks_delimited(source) => SourceKind::Table,
        _ if document::looks_like_markdown(source) => SourceKind::Markdown,
        _ => SourceKind::Text,
    }
}

fn read(
    importer: &Importer,
    kind: SourceKind,
    source: &Source,
    ledger: &mut Ledger,
) -> Result<Vec<Procedure>, Refusal> {
    match kind {
        SourceKind::Markdown => {
            document::procedures(document::markdown::outline(&source.text(ledger)?)?, ledger)
        }
        SourceKind::Text => {
            document::procedures(document::text::outline(&source.text(ledger)?)?, ledger)
        }
        SourceKind::Word => document::procedures(document::word::outline(source, ledger)?, ledger),
        SourceKind::Table => table::procedures(source, &importer.table, ledger),
        SourceKind::XlsForm => xlsform::procedures(source, importer.language.as_deref(), ledger),
        SourceKind::Bpmn => bpmn::procedures(source, ledger),
        SourceKind::UiPath => uipath::procedures(source, ledger),
        SourceKind::Subprocess => document::subprocess::procedures(source, ledger),
        SourceKind::OperatorSpec => document::operator_spec::procedures(source, ledger),
    }
}
