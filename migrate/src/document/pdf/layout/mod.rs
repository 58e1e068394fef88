//! From positioned text to an outline: rows, then the order of reading, then paragraphs and tables,
//! then headings and lists.

mod columns;
mod contents;
mod furniture;
mod grid;
mod headings;
mod hyphens;
mod levels;
mod line;
mod paragraphs;
mod row;
mod ruled;
mod stacked;
mod style;
mod unread;

use self::columns::Part;
use self::paragraphs::Paragraphs;
use self::row::Row;
use self::style::Style;
use super::Reading;
use super::page::Page;
use crate::document::outline::Outline;
use crate::document::word::lists;
use crate::document::word::marker::TypedMarkers;
use crate::document::word::piece::Piece;
use crate::ledger::{Doubt, Ledger};
use crate::refusal::Refusal;

pub(super) fn read(mut pages: Vec<Page>, ledger: &mut Ledger) -> Result<Reading, Refusal> {
    let mut rows = Vec::new();
    for page in &mut pages {
        unread::set_garbled_text_aside(page);
        stacked::set_aside(page);
        rows.push(row::rows(std::mem::take(&mut page.spans)));
    }
    furniture::drop(&pages, &mut rows, ledger);
    unread::check_has_text(&pages, &rows)?;
    let faults: Vec<_> =
        pages.iter().zip(&rows).map(|(page, rows)| unread::of_page(page, rows, ledger)).collect();
    contents::drop(&pages, &mut rows, ledger);
    let style = Style::of(&pages, &rows);

    let mut parts: Vec<Part> = Vec::new();
    for ((page, rows), fault) in pages.iter().zip(rows).zip(&faults) {
        let mut own = parts_of(page, rows, &style).into_iter().peekable();
        if let Some(Part::Grid(before)) = parts.last_mut()
            && let Some(Part::Grid(next)) = own.peek_mut()
            && before.take_continuation(next)
        {
            own.next();
        }
        parts.extend(own);
        if let Some(fault) = fault {
            let doubt = Doubt::Unresolved(format!("{fault}; add any steps that it shows"));
            parts.push(Part::Note(Piece::doubt(page.place(), doubt)));
        }
    }
    let mut pieces = pieces(parts, &style);
    headings::infer(&mut pieces, &style);
    levels::assign(&mut pieces);
    pieces.extend(unread::side_text(&pages));
    let outline = Outline { blocks: lists::blocks(pieces), ..Outline::default() };
    Ok(Reading { outline, fault: faults.into_iter().flatten().next() })
}

/// The lines and tables of a page, in the order of reading.
fn parts_of(page: &Page, rows: Vec<Row>, style: &Style) -> Vec<Part> {
    let (tables, others) = ruled::tables(page, row::spans(rows));
    let mut rows = row::rows(others);
    let mut parts = Vec::new();
    for (top, table) in tables {
        let below = rows.split_off(rows.partition_point(|row| row.y > top));
        parts.extend(columns::parts(page, std::mem::replace(&mut rows, below), style));
        parts.push(Part::Grid(table));
    }
    parts.extend(columns::parts(page, rows, style));
    parts
}

fn pieces(parts: Vec<Part>, style: &Style) -> Vec<Piece> {
    let mut markers = TypedMarkers::default();
    let mut paragraphs = Paragraphs::new(style);
    for part in parts {
        match part {
            Part::Line(line) => paragraphs.add(line, &mut markers),
            Part::Grid(grid) => paragraphs.extend(grid.pieces(style, &mut markers)),
            Part::Note(piece) => paragraphs.extend(vec![piece]),
        }
    }
    paragraphs.finish()
}
