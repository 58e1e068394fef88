//! The rules on what a text says, wherever it stands.

use std::collections::HashSet;

use cuddler_rules::json::Node;
use cuddler_rules::lint::{self, Fault};

use super::fault::linted;
use crate::Diagnostic;
use crate::wire::view;

/// For a file of our shape, in which prose comes right after its key.
pub(super) fn blanks<'a>(root: Node<'a>, mut report: impl FnMut(Node<'a>, Diagnostic)) {
    let mut key = root;
    for node in root.descendants() {
        if matches!(node.first_byte(), Some(b' ' | b'\\' | 0x80..))
            && view::holds_prose(key)
            && let Some(fault) = lint::blank("this text", &node.as_str().unwrap_or_default())
        {
            report(node, linted(&fault));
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
            && let Some(fault) = lint::marker("this text", &text)
            && let Fault::Marker { marker, .. } = &fault
            && seen.insert(marker.clone())
        {
            report(node, linted(&fault));
        }
    }
}
