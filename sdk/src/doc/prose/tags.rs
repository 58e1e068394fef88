//! Finds the tags in users' HTML. Nothing of a tag is ever copied to a page, so a misreading can
//! only show the wrong words.

use pulldown_cmark::{Event, Parser};

/// No tag that we know needs more, and looking further for a `>` would take quadratic time.
const LONGEST_TAG: usize = 4096;

pub(in crate::doc) enum Token<'a> {
    Text,
    Comment,
    Open(Tag<'a>),
    /// With its name in lower case.
    Close(String),
}

pub(in crate::doc) struct Tag<'a> {
    /// In lower case.
    pub(in crate::doc) name: String,
    attributes: &'a str,
}

impl<'a> Tag<'a> {
    pub(super) fn attribute(&self, wanted: &str) -> Option<&'a str> {
        let mut rest = self.attributes;
        while let Some((before, after)) = rest.split_once('=') {
            let after = after.trim_start();
            let (value, later) = match after.chars().next()? {
                quote @ ('"' | '\'') => after[1..].split_once(quote)?,
                _ => after.split_once(char::is_whitespace).unwrap_or((after, "")),
            };
            if before.split_whitespace().last()?.eq_ignore_ascii_case(wanted) {
                return Some(value);
            }
            rest = later;
        }
        None
    }
}

/// Each token with its text. Together those are the whole of `html`.
pub(in crate::doc) fn tokens(mut html: &str) -> Vec<(Token<'_>, &str)> {
    let (mut tokens, mut has_comment_end) = (Vec::new(), true);
    while let Some(first) = html.chars().next() {
        let mut found = None;
        if has_comment_end && html.starts_with("<!--") {
            found = html[2..].find("-->").map(|end| (Token::Comment, end + 5));
            has_comment_end = found.is_some();
        } else if first == '<' {
            found = tag(html);
        }
        let (token, length) = found.unwrap_or_else(|| {
            let after = first.len_utf8();
            (Token::Text, html[after..].find('<').map_or(html.len(), |next| after + next))
        });
        tokens.push((token, &html[..length]));
        html = &html[length..];
    }
    tokens
}

/// The tag that `html` starts with, and its length.
fn tag(html: &str) -> Option<(Token<'_>, usize)> {
    let start = if html.starts_with("</") { 2 } else { 1 };
    let name_end = start + html[start..].find(|c: char| !c.is_ascii_alphanumeric())?;
    if name_end == start || !html[name_end..].starts_with([' ', '\t', '\n', '/', '>']) {
        return None;
    }
    let name = html[start..name_end].to_ascii_lowercase();
    let mut quote = None;
    for (at, byte) in html.bytes().enumerate().take(LONGEST_TAG).skip(name_end) {
        match (quote, byte) {
            (None, b'>') if start == 2 => return Some((Token::Close(name), at + 1)),
            (None, b'>') => {
                return Some((Token::Open(Tag { name, attributes: &html[name_end..at] }), at + 1));
            }
            (None, b'<') => return None,
            (None, b'"' | b'\'') => quote = Some(byte),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
    }
    None
}

/// `&amp;` becomes `&`. The Markdown parser has the table of names.
pub(in crate::doc) fn without_entities(text: &str) -> String {
    let mut parts = text.split('&');
    let mut out = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let is_name = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '#');
        let Some((name, rest)) = part.split_once(';').filter(|(name, _)| is_name(name)) else {
            out.extend(["&", part]);
            continue;
        };
        for event in Parser::new(&format!("&{name};")) {
            if let Event::Text(text) = event {
                out += &text;
            }
        }
        out += rest;
    }
    out
}
