//! Users' text with its control characters written out, so that it cannot steer a terminal, a log
//! or a page. Every output for people goes through one of these functions.

use std::borrow::Cow;
use std::fmt::Write;

/// For a name or a value inside one line: a line feed becomes `\n`, and ESC becomes `\u{1b}`.
pub fn line(text: &str) -> Cow<'_, str> {
    escape(text, &[], Spelling::Rust)
}

/// For text of several lines, which keeps its line feeds and tabs.
pub fn block(text: &str) -> Cow<'_, str> {
    escape(text, &['\n', '\t'], Spelling::Rust)
}

/// A [`block`] that may reach a log. GitHub Actions obeys a line that starts with `::`, even after
/// blanks, so such a line gets a backslash.
pub fn message(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for line in block(text).split_inclusive('\n') {
        if line.trim_start().starts_with("::") {
            safe.push('\\');
        }
        safe.push_str(line);
    }
    safe
}

/// The same JSON, with the controls that JSON allows in a string (DEL and C1) as `\u` escapes.
pub fn json(text: &str) -> Cow<'_, str> {
    escape(text, &['\n', '\r', '\t'], Spelling::Json)
}

#[derive(Clone, Copy)]
enum Spelling {
    Rust,
    Json,
}

fn escape<'a>(text: &'a str, kept: &[char], spelling: Spelling) -> Cow<'a, str> {
    let is_escaped = |c: char| c.is_control() && !kept.contains(&c);
    if !text.contains(is_escaped) {
        return text.into();
    }
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if !is_escaped(c) {
            escaped.push(c);
            continue;
        }
        match spelling {
            Spelling::Rust => escaped.extend(c.escape_debug()),
            Spelling::Json => {
                let _ = write!(escaped, "\\u{:04x}", u32::from(c));
            }
        }
    }
    escaped.into()
}
