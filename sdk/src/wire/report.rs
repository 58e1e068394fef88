//! The standard's diagnostics object.

use super::canonical;
use super::generated::diagnostics as d;
use super::write::{list, text};
use crate::{Diagnostic, Origin, Severity};

pub(crate) fn to_json(valid: bool, diagnostics: &[Diagnostic]) -> String {
    let report = d::Diagnostics {
        spec_version: Default::default(),
        valid,
        diagnostics: list(diagnostics.iter().map(entry)),
    };
    // Its only constraints are texts that are never empty here.
    String::from_utf8_lossy(&canonical(&report).unwrap_or_default()).into_owned()
}

fn entry(diagnostic: &Diagnostic) -> d::Diagnostic {
    let Diagnostic { origin, details, .. } = diagnostic;
    let details = details.as_deref().cloned().unwrap_or_default();
    let path = |origin: &Origin| text(origin.file().filter(|path| !path.is_empty()).unwrap_or("."));
    // The object has no place for a position or a fix, so they go into the message.
    let position = match origin.line_and_column() {
        Some((line, column)) => Some(format!(" (line {line}, column {column})")),
        None if origin.file().is_none() => Some(format!(" ({origin})")),
        None => None,
    };
    let help = diagnostic.help.as_ref().map(|help| format!("; {help}"));
    d::Diagnostic {
        message: format!(
            "{}{}{}",
            diagnostic.message,
            position.unwrap_or_default(),
            help.unwrap_or_default()
        )
        .into(),
        severity: if diagnostic.severity == Severity::Error {
            d::Severity::Error
        } else {
            d::Severity::Warning
        },
        artifact_path: path(origin),
        instance_path: origin.pointer().map(Into::into),
        schema_path: details.schema_path,
        rule_id: text(diagnostic.rule_id()),
        code: details.code.map(Into::into),
        related_artifact_path: diagnostic
            .related()
            .filter(|related| related.file() != origin.file())
            .map(path),
        expected: details.expected,
        actual: details.actual,
    }
}
