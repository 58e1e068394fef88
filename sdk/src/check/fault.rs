//! Wording a fault in an existing file.

use cuddler_rules::lint::Fault;
pub(super) use cuddler_rules::suggest::quoted;

use crate::{Diagnostic, Origin, Rule, Severity};

/// A fault that has no place yet.
pub(super) fn fault(rule: Rule, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
    graded(Diagnostic::new(rule, Origin::caller(), message).with_help(help))
}

/// A finding of the shared rules, with no place yet.
pub(super) fn linted(found: &Fault) -> Diagnostic {
    graded(Diagnostic::of(found, Origin::caller()))
}

/// Our own rules are warnings in existing files.
fn graded(mut diagnostic: Diagnostic) -> Diagnostic {
    if cuddler_rules::is_ours(diagnostic.rule) {
        diagnostic.severity = Severity::Warning;
    }
    diagnostic
}
