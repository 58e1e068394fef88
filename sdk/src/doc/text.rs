//! Users' plain text, made harmless for each place where it is shown.

use cuddler_rules::printable;
use cuddler_rules::syntax::UNRESOLVED_MARKER;

use super::prose::tags::{self, Token, without_entities};

/// Tags that only format a label, in the forms that titles and labels are imported from.
const FORMATTING: &[&str] = &[
    "a", "b", "big", "center", "code", "div", "em", "font", "h1", "h2", "h3", "h4", "h5", "h6",
    "i", "li", "mark", "ol", "p", "small", "span", "strong", "sub", "sup", "u", "ul",
];

pub(super) fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if !line.is_empty() {
            line.push(' ');
        }
        line += word;
    }
    if line.contains(char::is_control) { printable::line(&line).into_owned() } else { line }
}

/// A checkout may change line endings, so none of ours may matter.
pub(super) fn lines(text: &str) -> String {
    printable::block(&text.replace("\r\n", "\n").replace('\r', "\n")).into_owned()
}

/// A title or a label on one line, without its formatting. A tag that is never closed, such as the
/// one in "Type <b> first", is part of the words.
pub(super) fn label(text: &str) -> String {
    if !text.contains(['<', '*', '[', '&']) {
        return one_line(text);
    }
    let mut open: Vec<(String, usize)> = Vec::new();
    let mut parts = Vec::new();
    for (token, source) in tags::tokens(text) {
        parts.push(source);
        let last = parts.len() - 1;
        match token {
            Token::Open(tag) if tag.name == "br" => parts[last] = " ",
            Token::Open(tag) if FORMATTING.contains(&tag.name.as_str()) => {
                open.push((tag.name, last));
            }
            Token::Close(name) if open.last().is_some_and(|(inner, _)| *inner == name) => {
                let Some((_, first)) = open.pop() else { continue };
                (parts[first], parts[last]) = match name.as_str() {
                    // 10<sup>6</sup> is not 106.
                    "sup" => ("^", ""),
                    "div" | "li" | "p" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => (" ", " "),
                    _ => ("", ""),
                };
            }
            _ => {}
        }
    }
    let mut label = without_link_signs(&without_bold(&parts.concat()));
    // Words that spell out `&lt;` or `&amp;` are about those very signs.
    if !["&lt;", "&gt;", "&amp;"].iter().any(|entity| label.contains(entity)) {
        label = without_entities(&label);
    }
    let label = one_line(&label);
    if label.is_empty() { one_line(text) } else { label }
}

/// Drops the stars of `**words**`, but not those of `2**8` or `a ** b`.
fn without_bold(mut text: &str) -> String {
    let mut out = String::new();
    while let Some((before, rest)) = text.split_once("**")
        && let Some((inside, after)) = rest.split_once("**")
    {
        let is_word = |c: char| c.is_ascii_alphanumeric() || c == '/';
        let stands_apart = !before.ends_with(is_word) && !after.starts_with(is_word);
        if stands_apart && inside.trim() == inside && inside.contains(char::is_alphanumeric) {
            out.extend([before, inside]);
            text = after;
        } else {
            out.extend([before, "**"]);
            text = rest;
        }
    }
    out + text
}

/// `[the form](https://…)` becomes `the form (https://…)`.
fn without_link_signs(mut text: &str) -> String {
    let mut out = String::new();
    while let Some((before, address)) = text.split_once("](http")
        && let Some((before, words)) = before.rsplit_once('[')
    {
        out.extend([before, words, " (http"]);
        text = address;
    }
    out + text
}

/// At most about `most` characters, ending in `…` if something was cut.
pub(super) fn cut(text: &str, most: usize) -> String {
    let Some((end, _)) = text.char_indices().nth(most) else { return text.to_owned() };
    let end = text[..end].rfind(' ').filter(|&space| space > end / 2).unwrap_or(end);
    format!("{}…", &text[..end])
}

/// Whether the two say the same, whatever their case and their signs.
pub(super) fn is_same(one: &str, other: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    letters(one).next().is_some() && letters(one).eq(letters(other))
}

pub(super) fn html(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' => out.push_str("&quot;"),
            _ => out.push(c),
        }
    }
    out
}

/// For anywhere in a line, so nothing at its start may begin a list or a rule.
pub(super) fn markdown(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let after_number = text.find(|c: char| !c.is_ascii_digit()).filter(|&at| at > 0);
    for (at, c) in text.char_indices() {
        let ends_number = Some(at) == after_number
            && matches!(c, '.' | ')')
            && text[at + 1..].chars().next().is_none_or(|next| next == ' ');
        match c {
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '&' | '$' => {
                out.extend(['\\', c]);
            }
            '-' | '+' | '=' if at == 0 => out.extend(['\\', c]),
            _ if ends_number => out.extend(['\\', c]),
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
