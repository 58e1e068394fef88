//! Documents: a reader for each format, one outline model, and one set of rules on top.

pub(crate) mod markdown;
pub(crate) mod operator_spec;
pub(crate) mod outline;
mod rules;
mod shift;
pub(crate) mod subprocess;
pub(crate) mod text;
pub(crate) mod word;

pub(crate) use rules::procedures;

use crate::{ledger::Ledger, source::Source};

/// Whether a file whose name does not say so has the marks of Markdown.
pub(crate) fn looks_like_markdown(source: &Source) -> bool {
    let is_marked = |line: &str| {
        ["# ", "## ", "### ", "```", "**"].iter().any(|mark| line.starts_with(mark))
            || line.contains("](")
    };
    source.text(&mut Ledger::default()).is_ok_and(|text| text.lines().any(is_marked))
}
