//! Users' plain text, made harmless for each place where it is shown.

use cuddler_rules::printable;
use cuddler_rules::syntax::UNRESOLVED_MARKER;

pub(super) fn one_line(text: &str) -> String {
    text.split_whitespace().map(printable::line).collect::<Vec<_>>().join(" ")
}

/// A checkout may change line endings, so none of ours may matter.
pub(super) fn lines(text: &str) -> String {
    printable::block(&text.replace("\r\n", "\n").replace('\r', "\n")).into_owned()
}

pub(super) fn html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// For the inside of a line; no caller starts a line with it.
pub(super) fn markdown(text: &str) -> String {
    let mut out = String::new();
    for c in text.chars() {
        match c {
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '&' | '$' => {
                out.extend(['\\', c]);
            }
            _ => out.push(c),
        }
    }
    out
}

/// Escapes the text, and makes its unresolved markers stand out.
pub(super) fn marked(mut text: &str, escape: fn(&str) -> String) -> String {
    let mut out = String::new();
    while let Some(start) = text.find(UNRESOLVED_MARKER) {
        let (before, rest) = text.split_at(start);
        let (marker, after) = rest.split_at(rest.find('>').map_or(rest.len(), |end| end + 1));
        // The sign survives where a Markdown viewer drops the tag.
        out += &format!("{}<mark>⚠ {}</mark>", escape(before), escape(marker));
        text = after;
    }
    out + &escape(text)
}

/// A guess at the room it takes, in average letters; no font is at hand.
pub(super) fn width(text: &str) -> usize {
    let tenths = |c: char| match c {
        '\u{2e80}'.. => 20,
        'm' | 'w' | 'M' | 'W' => 16,
        _ if c.is_uppercase() => 13,
        _ => 10,
    };
    text.chars().map(tenths).sum::<usize>().div_ceil(10)
}

/// At most `most` lines of about `room` letters, ending in `…` if something was cut.
pub(super) fn wrap(text: &str, room: usize, most: usize) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for c in one_line(text).chars() {
        line.push(c);
        if width(&line) > room {
            let rest = line.split_off(line.rfind(' ').unwrap_or(line.len() - c.len_utf8()));
            if lines.len() + 1 == most {
                line.push('…');
                break;
            }
            lines.push(std::mem::replace(&mut line, rest.trim_start().to_owned()));
        }
    }
    lines.extend((!line.is_empty()).then_some(line));
    lines
}
