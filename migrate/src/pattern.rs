//! Regular expressions.

use std::sync::LazyLock;

use regex::Regex;

/// A pattern that is compiled on first use.
pub(crate) type Pattern = LazyLock<Regex>;

pub(crate) fn compiled(pattern: &str) -> Regex {
    Regex::new(pattern).expect("our own patterns are valid")
}
