//! What the formatter tells its caller.

use std::fmt;
use std::path::PathBuf;

use cuddler_rules::printable;

use crate::error::counted;
use crate::source::Source;
use crate::{Error, text_diff};

/// What formatting did, or would do. It displays as any diff, the errors and a summary.
#[derive(Debug, Default)]
#[must_use = "some files may have failed: ask `errors`"]
pub struct FormatReport {
    pub(super) files: usize,
    pub(super) changed: Vec<PathBuf>,
    pub(super) diff: String,
    pub(super) errors: Vec<Error>,
    pub(super) was_check: bool,
}

impl FormatReport {
    /// The files that were not canonical.
    pub fn changed(&self) -> &[PathBuf] {
        &self.changed
    }

    /// From [`check_paths`](super::Formatter::check_paths), a unified diff of those files.
    pub fn diff(&self) -> &str {
        &self.diff
    }

    /// One for each file that could not be formatted, and was left alone.
    pub fn errors(&self) -> &[Error] {
        &self.errors
    }

    /// One line, such as `12 files: 2 not canonical, 0 failed`.
    pub fn summary(&self) -> String {
        let verb = if self.was_check { "not canonical" } else { "reformatted" };
        format!(
            "{}: {} {verb}, {} failed",
            counted(self.files, "file"),
            self.changed.len(),
            self.errors.len()
        )
    }

    pub(super) fn add(mut self, other: Self) -> Self {
        self.files += other.files;
        self.changed.extend(other.changed);
        self.diff.push_str(&other.diff);
        self.errors.extend(other.errors);
        self
    }

    pub(super) fn failed(error: Error) -> Self {
        Self { files: 1, errors: vec![error], ..Self::default() }
    }
}

impl fmt::Display for FormatReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.diff)?;
        self.errors.iter().try_for_each(|error| writeln!(f, "{error}\n"))?;
        f.write_str(&self.summary())
    }
}

pub(super) fn difference(name: &str, bytes: &[u8], canonical: &str) -> String {
    let source = Source::new(name.into(), bytes.into());
    let text = source.text().unwrap_or_default();
    // These would show as every line changed, or as none.
    let encoding = if text.as_bytes() == bytes {
        ""
    } else {
        "(the encoding becomes UTF-8 without a byte order mark)\n"
    };
    let line_ends = if text.contains("\r\n") { "(CRLF line ends become LF)\n" } else { "" };
    let hunks = text_diff::unified(&text.replace("\r\n", "\n"), canonical);
    let name = printable::line(name);
    format!("--- {name}\n+++ {name}\n{encoding}{line_ends}{hunks}")
}
