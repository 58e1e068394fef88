//! Documentation and annotations, which may be HTML.

use pulldown_cmark::{Event, Parser};
use regex::Captures;

use super::element::{Element, non_empty};
use super::notes::Note;
use crate::markdown_text::one_line;
use crate::pattern::{Pattern, compiled};
use crate::report::Place;

/// Tags whose loss changes nothing that a text says.
static PLAIN_TAG: Pattern = Pattern::new(|| {
    compiled(r"(?i)</?(?:p|br|div|span|b|i|u|em|strong|font|ul|ol|li)(?:\s[^<>]*)?/?>")
});
static ANY_TAG: Pattern = Pattern::new(|| compiled(r"</?[a-zA-Z][^<>]*>"));
/// A style that strikes, raises, lowers or hides text.
static TELLING_STYLE: Pattern = Pattern::new(|| {
    compiled(r"(?i)<[^<>]*(?:line-through|vertical-align:\s*su|display:\s*none|\bhidden\b)")
});
static ENTITY: Pattern = Pattern::new(|| compiled(r"&#?[a-zA-Z0-9]+;"));

pub(super) fn documentation(element: Element<'_>) -> impl Iterator<Item = Note> {
    element.children("documentation").filter_map(move |each| note(each, element.place()))
}

pub(super) fn annotation(element: Element<'_>) -> Option<Note> {
    note(element, element.place())
}

fn note(element: Element<'_>, place: Place) -> Option<Note> {
    let text = non_empty(element.text())?;
    if element.0.attribute("textFormat") != Some("text/html") {
        return Some(Note::kept(place, text));
    }
    let bare =
        if TELLING_STYLE.is_match(&text) { text } else { PLAIN_TAG.replace_all(&text, " ").into() };
    let has_tags = ANY_TAG.is_match(&bare);
    let text = non_empty(one_line(&ENTITY.replace_all(&bare, character)))?;
    Some(if has_tags {
        Note::approximated(place, text, "HTML that could change its meaning is kept as written")
    } else {
        Note::kept(place, text)
    })
}

/// CommonMark has the same entities as HTML.
fn character(entity: &Captures<'_>) -> String {
    let mut text = String::new();
    for event in Parser::new(&entity[0]) {
        if let Event::Text(part) = event {
            text.push_str(&part);
        }
    }
    text
}
