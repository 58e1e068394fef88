//! The rules on what a text says, wherever it stands.

use std::collections::HashSet;

use cuddler_rules::json::Node;
use cuddler_rules::syntax;

use super::fault::{fault, quoted};
use crate::{Diagnostic, Rule};

const PROSE_KEYS: [&str; 10] = [
    "title",
    "summary",
    "instructions",
    "label",
    "content",
    "instruction",
    "output",
    "name",
    "description",
    "sourcePlugin",
];

/// For a file of our shape, in which prose comes right after its key.
pub(super) fn blanks<'a>(root: Node<'a>, mut report: impl FnMut(Node<'a>, Diagnostic)) {
    let mut key = root;
    for node in root.descendants() {
        if matches!(node.first_byte(), Some(b' ' | b'\\' | 0x80..))
            && PROSE_KEYS.iter().any(|name| key.is(name))
            && node.as_str().is_some_and(|text| syntax::is_blank(&text))
        {
            let help = "write something there, or leave it out if it is optional";
            report(node, fault(Rule::BlankText, "this text is blank", help));
        }
        key = node;
    }
}

/// `source` is the text that `root` was parsed from.
pub(super) fn markers<'a>(
    root: Node<'a>,
    source: &str,
    mut report: impl FnMut(Node<'a>, Diagnostic),
) {
    // An escape can hide a letter of the marker.
    if !source.contains("UNRESOLVED") && !source.contains("\\u00") {
        return;
    }
    // Default prompts repeat a title, and its marker with it.
    let mut seen = HashSet::new();
    for node in root.descendants() {
        if let Some(text) = node.as_str()
            && let Some(marker) = syntax::unresolved_marker(&text)
            && seen.insert(marker.to_owned())
        {
            let message = format!("this text holds {}", quoted(marker));
            let help = "make the decision that it asks for, in the source or here, and only then remove it";
            report(node, fault(Rule::UnresolvedMarker, message, help));
        }
    }
}
