use std::fmt;

/// A line and a column, both from 1. Columns count characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    /// The position just after `before`.
    pub fn after(before: &str) -> Self {
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Self {
            line: before.bytes().filter(|&byte| byte == b'\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
        }
    }
}

/// Why some bytes are not JSON that we can read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SyntaxError {
    /// `invalid-json`, `duplicate-key`, `invalid-encoding` or `limit-exceeded`.
    pub code: &'static str,
    /// What is wrong.
    pub cause: String,
    /// What to do about it.
    pub help: &'static str,
    /// The byte offset in the decoded text.
    pub offset: usize,
    /// The same place, for people.
    pub position: Position,
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Position { line, column } = self.position;
        write!(f, "{} at line {line}, column {column}; {}", self.cause, self.help)
    }
}
