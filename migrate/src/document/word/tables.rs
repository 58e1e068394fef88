//! Tells tables of data from tables that only lay out a page.

use super::piece::{Piece, Role};
use super::wrapping;
use crate::document::outline::{Block, Content, Inline};
use crate::report::Place;

pub(super) struct Cell {
    pub(super) pieces: Vec<Piece>,
    /// How many columns it covers.
    pub(super) span: usize,
}

pub(super) type Row = Vec<Cell>;

pub(super) fn pieces(place: Place, mut rows: Vec<Row>) -> Vec<Piece> {
    rows.retain(|row| row.iter().any(|cell| !cell.pieces.is_empty()));
    if is_layout(&rows) {
        return rows.into_iter().flatten().flat_map(|cell| cell.pieces).collect();
    }
    // Where all rows have as many cells, spans only make their widths differ.
    let is_even = rows.windows(2).all(|pair| pair[0].len() == pair[1].len());
    let cells = |cell: Cell| {
        let covered =
            std::iter::repeat_n(Inline::default(), if is_even { 0 } else { cell.span - 1 });
        std::iter::once(Piece::flattened(wrapping::joined(cell.pieces))).chain(covered)
    };
    let rows = rows.into_iter().map(|row| row.into_iter().flat_map(cells).collect());
    vec![Piece::Block(Block { place, content: Content::Table(rows.collect()) })]
}

fn is_layout(rows: &[Row]) -> bool {
    let is_one_column = rows.iter().all(|row| row.len() < 2);
    is_one_column || (!has_header(rows) && rows.iter().flatten().any(holds_structure))
}

/// Its first row of several cells holds only labels, and most of the rows are as wide.
fn has_header(rows: &[Row]) -> bool {
    const LONGEST_LABEL: usize = 40;
    let label = |cell: &Cell| {
        let lines = cell.pieces.iter().filter_map(Piece::paragraph);
        lines.map(|line| line.text.raw()).collect::<String>()
    };
    let is_label =
        |text: String| text.chars().count() <= LONGEST_LABEL && !text.trim().ends_with(':');
    rows.iter().find(|row| row.len() > 1).is_some_and(|header| {
        let as_wide = rows.iter().filter(|row| row.len() == header.len()).count();
        let is_named_row = header.len() == 2 && {
            // A bold label beside a plain value names its row, not a column.
            let is_bold = |cell: &Cell| {
                let first = cell.pieces.first().and_then(Piece::paragraph);
                first.is_some_and(|it| it.text.bold_length() > 0)
            };
            is_bold(&header[0]) && !is_bold(&header[1])
        };
        !is_named_row
            && as_wide > 1
            && as_wide * 2 > rows.len()
            && header.iter().map(label).all(is_label)
    })
}

fn holds_structure(cell: &Cell) -> bool {
    const MOST_LINES: usize = 8;
    let paragraphs = || cell.pieces.iter().filter_map(Piece::paragraph);
    let is_table =
        |piece: &Piece| matches!(piece, Piece::Block(Block { content: Content::Table(_), .. }));
    cell.pieces.len() > MOST_LINES
        || cell.pieces.iter().any(is_table)
        || paragraphs().any(|it| matches!(it.role, Role::Heading(_) | Role::Title))
        || paragraphs().filter(|it| it.marker.is_some()).count() > 1
}
