//! Wording a fault in an existing file.

use cuddler_rules::lint::Fault;
pub(super) use cuddler_rules::suggest::quoted;

use crate::{Diagnostic, Origin, Rule, Severity};

/// A fault that has no place yet. Our own rules are warnings in existing files.
pub(super) fn fault(rule: Rule, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
    let severity = if cuddler_rules::is_ours(rule) { Severity::Warning } else { Severity::Error };
    let help = Some(help.into()).filter(|help| !help.is_empty());
    Diagnostic { severity, help, ..Diagnostic::new(rule, Origin::caller(), message) }
}

/// A finding of the shared rules, with no place yet.
pub(super) fn linted(found: &Fault) -> Diagnostic {
    fault(found.rule(), found.message(), found.help())
}
