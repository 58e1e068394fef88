//! The text of a JSON file, and places in it.

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;

use cuddler_rules::json::{self, Document, SyntaxError};

use crate::files::limits::Limit;
use crate::origin::FilePlace;
use crate::{Diagnostic, Error, ErrorKind, Origin, Rule, files};

/// The text of a file, or why it has none.
pub(crate) struct Source {
    pub(crate) path: String,
    text: Result<String, Diagnostic>,
}

impl Source {
    pub(crate) fn new(path: String, bytes: Vec<u8>) -> Self {
        // Plain UTF-8 is the usual case, and needs no copy.
        let is_plain = matches!(bytes[..], [b'{' | b'[', 1..=255, ..]);
        let decoded = |bytes: &[u8]| json::decode(bytes).map(Cow::into_owned);
        let text = if is_plain {
            String::from_utf8(bytes).or_else(|e| decoded(e.as_bytes()))
        } else {
            decoded(&bytes)
        };
        Self { text: text.map_err(|fault| syntax_fault(&path, None, fault)), path }
    }

    pub(crate) fn past_limit(path: String, limit: Limit) -> Self {
        let fault =
            Diagnostic::new(Rule::SchemaViolation, Origin::whole_file(&path), limit.cause())
                .with_help("split it");
        Self { text: Err(fault.with_code("limit-exceeded")), path }
    }

    pub(crate) fn read(path: &Path) -> Result<Self, Error> {
        match files::read(path) {
            Ok(bytes) => Ok(Self::new(files::shown(path), bytes)),
            Err(error) if error.kind() == ErrorKind::Invalid && path.is_file() => {
                Ok(Self::past_limit(files::shown(path), Limit::File))
            }
            Err(error) => Err(error),
        }
    }

    pub(crate) fn text(&self) -> Option<&str> {
        self.text.as_deref().ok()
    }

    pub(crate) fn document(&self) -> Result<Document<'_>, Diagnostic> {
        let text = self.text.as_ref().map_err(Clone::clone)?;
        Document::parse(text).map_err(|fault| syntax_fault(&self.path, Some(text), fault))
    }
}

fn syntax_fault(path: &str, text: Option<&str>, fault: SyntaxError) -> Diagnostic {
    let line_and_column = Some((fault.position.line, fault.position.column));
    let place = match text {
        Some(text) => {
            Lines::new(text).place(path, fault.offset..text.ceil_char_boundary(fault.offset + 1))
        }
        None => FilePlace { path: path.into(), line_and_column, ..FilePlace::default() },
    };
    Diagnostic::new(Rule::SchemaViolation, place.into(), fault.cause)
        .with_help(fault.help)
        .with_code(fault.code)
}

/// Turns offsets into lines and columns. Offsets must come in ascending order.
pub(crate) struct Lines<'a> {
    text: &'a str,
    offset: usize,
    line_and_column: (usize, usize),
}

impl<'a> Lines<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, offset: 0, line_and_column: (1, 1) }
    }

    pub(crate) fn place(&mut self, path: &str, span: Range<usize>) -> FilePlace {
        let (line, column) = &mut self.line_and_column;
        for c in self.text[self.offset..span.start].chars() {
            (*line, *column) = if c == '\n' { (*line + 1, 1) } else { (*line, *column + 1) };
        }
        self.offset = span.start;
        let (line_and_column, excerpt) =
            (Some(self.line_and_column), Some(excerpt(self.text, span)));
        FilePlace { path: path.into(), pointer: None, line_and_column, excerpt }
    }
}

/// The line around `span`, cut short on both sides, since a minified file is one long line.
fn excerpt(text: &str, span: Range<usize>) -> (String, Range<usize>) {
    const REACH: usize = 120;
    let before = &text[text.floor_char_boundary(span.start.saturating_sub(REACH))..span.start];
    let before = before.rsplit('\n').next().unwrap_or_default();
    let after = &text[span.start..text.floor_char_boundary(span.start + REACH)];
    let after = after.split(['\n', '\r']).next().unwrap_or_default();
    ([before, after].concat(), before.len()..before.len() + span.len().min(after.len()))
}
