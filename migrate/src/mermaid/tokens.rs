//! The nodes and links of one statement. Each function takes text and returns what is left of it.

use super::chart::{Shape, Stroke};
use super::label;

/// How far the end of a text is looked for, so that one left open costs no more than this.
const LONGEST_TEXT_BYTES: usize = 2000;

/// An opener comes before any that it starts with.
const BRACKETS: [(&str, &str); 14] = [
    ("(((", ")))"),
    ("((", "))"),
    ("([", "])"),
    ("(", ")"),
    ("[[", "]]"),
    ("[(", ")]"),
    ("[/", "/]"),
    ("[/", "\\]"),
    ("[\\", "\\]"),
    ("[\\", "/]"),
    ("[", "]"),
    ("{{", "}}"),
    ("{", "}"),
    (">", "]"),
];

/// A node where a statement names it.
pub(super) struct Mention<'a> {
    pub(super) id: &'a str,
    pub(super) text: Option<String>,
    pub(super) shape: Option<Shape>,
}

pub(super) struct Link<'a> {
    pub(super) id: Option<&'a str>,
    pub(super) label: String,
    pub(super) stroke: Stroke,
}

pub(super) fn after_spaces(text: &str) -> &str {
    text.trim_start_matches(|c: char| c != '\n' && (c.is_whitespace() || c == '\u{200b}'))
}

fn reach(text: &str) -> &str {
    &text[..text.floor_char_boundary(LONGEST_TEXT_BYTES)]
}

pub(super) fn id(text: &str) -> Option<(&str, &str)> {
    let is_letter =
        |c: char| c.is_alphanumeric() || c == '_' || !c.is_ascii() && !c.is_whitespace();
    let goes_on = |(at, c): &(usize, char)| {
        is_letter(*c) || *at > 0 && "-./".contains(*c) && text[at + 1..].starts_with(is_letter)
    };
    let end = text.char_indices().find(|it| !goes_on(it)).map_or(text.len(), |(at, _)| at);
    (end > 0).then(|| text.split_at(end))
}

pub(super) fn node(text: &str) -> Option<(Mention<'_>, &str)> {
    let (id, rest) = id(after_spaces(text))?;
    let (mut mention, mut rest) = (Mention { id, text: None, shape: None }, after_class(rest));
    if let Some(settings) = rest.strip_prefix("@{") {
        let (settings, after) = up_to(settings, "}")?;
        mention.text = setting(settings, "label").map(label::shown);
        mention.shape = setting(settings, "shape").map(named_shape);
        rest = after;
    } else {
        let start = after_spaces(rest);
        let enclosed = BRACKETS.iter().find_map(|(opener, closer)| {
            let (inner, after) = up_to(start.strip_prefix(opener)?, closer)?;
            let is_whole = opener.len() == 1 || is_quoted(inner) || !inner.contains("--");
            is_whole.then_some((*opener, inner, after))
        });
        if let Some((opener, inner, after)) = enclosed {
            let shown = label::shown(inner);
            mention.shape = Some(match opener {
                "{" => Shape::Diamond,
                _ if shown.is_empty() => Shape::Point,
                _ => Shape::Box,
            });
            (mention.text, rest) = (Some(shown), after);
        }
    }
    Some((mention, after_class(rest)))
}

fn is_quoted(text: &str) -> bool {
    text.trim_start().starts_with('"')
}

fn after_class(text: &str) -> &str {
    text.strip_prefix(":::").and_then(id).map_or(text, |(_, rest)| rest)
}

/// The text before `closer`, which does not count within quotes, and the text after it.
pub(super) fn up_to<'a>(text: &'a str, closer: &str) -> Option<(&'a str, &'a str)> {
    let (mut in_quotes, mut has_break) = (false, false);
    for (at, c) in reach(text).char_indices() {
        // A quote within a word is a sign, as in `5" pipe`.
        let opens = c == '"' && !text[..at].ends_with(char::is_alphanumeric);
        if c == '"' && (in_quotes || opens) {
            in_quotes = !in_quotes;
        } else if in_quotes {
            continue;
        } else if let Some(after) = text[at..].strip_prefix(closer) {
            return Some((&text[..at], after));
        }
        has_break |= c == '\n';
        // A text that was left open must not swallow the statements after it.
        if has_break && ["--", "==", "[", "{"].iter().any(|sign| text[at..].starts_with(sign)) {
            return None;
        }
    }
    None
}

/// A value in `shape: diamond, label: "Ready?"`.
fn setting<'a>(settings: &'a str, key: &str) -> Option<&'a str> {
    let mut rest = settings;
    loop {
        let (name, after) = rest.split_once(':')?;
        let after = after.trim_start();
        let end = match after.strip_prefix('"') {
            Some(quoted) => quoted.find('"')? + 2,
            None => after.find([',', '\n']).unwrap_or(after.len()),
        };
        if name.trim_matches([',', ' ', '\t', '\n']) == key {
            return Some(after[..end].trim());
        }
        rest = &after[end..];
    }
}

fn named_shape(name: &str) -> Shape {
    match name.trim_matches('"') {
        "decision" | "diam" | "diamond" | "question" => Shape::Diamond,
        "fork" | "join" => Shape::Bar,
        "f-circ" | "filled-circle" | "fr-circ" | "framed-circle" | "junction" | "sm-circ"
        | "small-circle" | "start" | "stop" => Shape::Point,
        _ => Shape::Box,
    }
}

pub(super) fn link(text: &str) -> Option<(Link<'_>, &str)> {
    let text = after_spaces(text);
    let named = id(text).and_then(|(id, rest)| Some((id, rest.strip_prefix('@')?)));
    let text = named.map_or(text, |(_, rest)| rest);
    let after_tail = text.strip_prefix(['<', 'o', 'x']);
    let (opener, mut has_head, mut rest) = line(after_tail.unwrap_or(text))?;
    let mut label = "";
    if !has_head && matches!(opener, "--" | "==" | "-.") {
        let closer = if opener == "-." { ".-" } else { opener };
        label = up_to(rest, closer)?.0;
        (_, has_head, rest) = line(&rest[label.len()..])?;
        if label.trim().contains('\n') && !is_quoted(label) {
            return None;
        }
    }
    if let Some(piped) = after_spaces(rest).strip_prefix('|') {
        (label, rest) = up_to(piped, "|")?;
    }
    let stroke = match opener {
        _ if opener.starts_with('~') => Stroke::Invisible,
        _ if after_tail.is_some() && has_head => Stroke::BothWays,
        _ if opener.contains('.') || !has_head => Stroke::Faint,
        _ => Stroke::Plain,
    };
    Some((Link { id: named.map(|(id, _)| id), label: label::shown(label), stroke }, rest))
}

/// The dashes of a link, and whether a head follows them.
fn line(text: &str) -> Option<(&str, bool, &str)> {
    let rest = text.trim_start_matches(['-', '=', '.', '~']);
    let dashes = &text[..text.len() - rest.len()];
    let after_mark =
        rest.strip_prefix(['o', 'x']).filter(|it| !it.starts_with(char::is_alphanumeric));
    let after_head = rest.strip_prefix('>').or(after_mark);
    (dashes.len() > 1).then_some((dashes, after_head.is_some(), after_head.unwrap_or(rest)))
}
