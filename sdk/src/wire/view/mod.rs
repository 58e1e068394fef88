//! Borrowed views of parsed files, for `check`. Each value keeps its place, and any of them may be
//! missing, since the file may be invalid or have another shape.

mod manifest;
mod questionnaire;

use cuddler_rules::json::Node;

pub(crate) use manifest::{
    ADJUNCT_KEYS, CatalogManifest, Header, StepEntry, WorkflowManifest, WorkflowReference,
};
pub(crate) use questionnaire::Questionnaire;

/// The `$schema` of any file.
pub(crate) fn schema_id(root: Node<'_>) -> Option<Node<'_>> {
    root.get("$schema")
}

/// Whether a key of our shapes holds text for people to read.
pub(crate) fn holds_prose(key: Node<'_>) -> bool {
    const KEYS: [&str; 10] = [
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
    KEYS.iter().any(|name| key.is(name))
}
