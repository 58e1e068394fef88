//! Accounts for what a page shows and its lines do not say.

use std::collections::HashSet;

use super::row::Row;
use crate::document::outline::Inline;
use crate::document::pdf::page::Page;
use crate::document::word::piece::Piece;
use crate::document::word::symbols::UNKNOWN;
use crate::ledger::{Doubt, Ledger};
use crate::markdown_text::escaped;
use crate::refusal::Refusal;

/// A page whose fonts mostly do not say what their letters are gives no text.
pub(super) fn set_garbled_text_aside(page: &mut Page) {
    let (mut unknown, mut known) = (0, 0);
    for span in &page.spans {
        unknown += span.text.matches(UNKNOWN).count();
        known += span.text.matches(char::is_alphanumeric).count();
    }
    if unknown > known {
        page.spans.clear();
        page.is_painted = true;
    }
    page.has_text = !page.spans.is_empty();
}

pub(super) fn check_has_text(pages: &[Page], rows: &[Vec<Row>]) -> Result<(), Refusal> {
    if rows.iter().any(|rows| !rows.is_empty()) {
        return Ok(());
    }
    let which = match pages.len() {
        1 => "its page gives no text".into(),
        count => format!("none of its {count} pages gives text of its own"),
    };
    if let Some(page) = pages.iter().find(|page| page.is_damaged) {
        return Err(Refusal::damaged(which).at(page.place()));
    }
    let why = if pages.iter().any(is_pictured) {
        "it is a scan or a picture"
    } else if pages.iter().any(|page| page.is_painted) {
        "its letters are drawn as shapes, or are in fonts that do not say what they are"
    } else {
        "it is blank"
    };
    Err(Refusal::new(
        format!("{why}: {which}"),
        "import the document that it was made from, or have an OCR program save it as .docx or text",
    ))
}

/// Reports what is left out of a page. Returns what is wrong with it, if steps may be missing.
pub(super) fn of_page(page: &Page, rows: &[Row], ledger: &mut Ledger) -> Option<String> {
    let number = page.number;
    if !page.watermarks.is_empty() {
        ledger.dropped(
            page.place(),
            &page.watermarks.join(" "),
            "it is set at a slant, as a watermark is",
        );
    }
    for target in &page.loose_links {
        ledger.dropped(page.place(), target, "the link's words are kept, but not its target");
    }
    let fault = if page.is_damaged {
        "is damaged, and some of its text may be missing"
    } else if rows.len() <= 2 && is_pictured(page) && (rows.is_empty() || number > 1) {
        "is a scan or a picture, whose text is not read"
    } else if !page.has_text && page.is_painted {
        "gives no text"
    } else {
        if rows.is_empty() {
            ledger.dropped(page.place(), &format!("page {number}"), "it has no text of its own");
        } else if !page.pictures.is_empty() {
            ledger.dropped(page.place(), "pictures", "pictures are not imported");
        }
        return None;
    };
    Some(format!("page {number} {fault}"))
}

/// Whether pictures cover most of it.
fn is_pictured(page: &Page) -> bool {
    let covered: f32 = page.pictures.iter().map(|area| area.width() * area.height()).sum();
    covered > 0.6 * page.bounds.width() * page.bounds.height()
}

/// What has no place in the order of reading, each text once.
pub(super) fn side_text(pages: &[Page]) -> Vec<Piece> {
    let (mut pieces, mut seen) = (Vec::new(), HashSet::new());
    for page in pages {
        let new: Vec<&str> =
            page.side_text.iter().map(|it| it.trim()).filter(|it| seen.insert(*it)).collect();
        if new.is_empty() {
            continue;
        }
        let reason = "it is set sideways or typed into a field, and is kept after the last step";
        let text = Inline {
            markdown: escaped(&new.join(" / ")),
            doubts: vec![Doubt::Approximated(reason.into())],
            ..Inline::default()
        };
        let place = page.place();
        pieces.extend(Piece::aside(place.clone(), &format!("Also on {place}: "), text));
    }
    pieces
}
