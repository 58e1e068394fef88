//! Wording a fault in an existing file.

use crate::{Diagnostic, Origin, Rule, Severity};

/// A fault that has no place yet. Our own rules are warnings in existing files.
pub(super) fn fault(rule: Rule, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
    let severity = if rule.id().starts_with("SDK-") { Severity::Warning } else { Severity::Error };
    let help = Some(help.into()).filter(|help| !help.is_empty());
    Diagnostic { severity, help, ..Diagnostic::new(rule, Origin::caller(), message) }
}

/// Text from a file, made safe and short enough for a message.
pub(super) fn quoted(text: &str) -> String {
    let end = text.floor_char_boundary(100);
    format!("`{}{}`", text[..end].escape_debug(), if end < text.len() { "…" } else { "" })
        .replace("\\'", "'")
}
