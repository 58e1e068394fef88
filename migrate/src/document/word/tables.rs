//! Tells tables of data from tables that only lay out a page.

use std::ops::Range;

use super::grid;
use super::piece::{Piece, Role};
use crate::document::outline::{Block, Content};
use crate::report::Place;

/// In characters.
pub(crate) const LONGEST_LABEL: usize = 40;

pub(crate) struct Cell {
    pub(crate) pieces: Vec<Piece>,
    /// Those of the grid that it covers.
    pub(crate) columns: Range<usize>,
    pub(crate) merge: Merge,
}

/// Whether a cell is one with the cells above or below it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Merge {
    Alone,
    Starts,
    Continues,
}

pub(crate) struct Row {
    pub(crate) cells: Vec<Cell>,
    /// Word repeats it on every page.
    pub(crate) is_header: bool,
}

impl Row {
    /// The cell that starts in this column.
    pub(crate) fn cell_at(&self, column: usize) -> Option<&Cell> {
        let at = self.cells.binary_search_by_key(&column, |cell| cell.columns.start).ok()?;
        self.cells.get(at)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.cells.iter().all(|cell| cell.pieces.is_empty())
    }
}

/// `widths` are those of the columns of the grid, in twips.
pub(crate) fn pieces(place: Place, rows: Vec<Row>, widths: &[Option<i32>]) -> Vec<Piece> {
    let filled: Vec<&[Cell]> =
        rows.iter().filter(|row| !row.is_empty()).map(|row| &row.cells[..]).collect();
    if is_layout(&filled) {
        return rows.into_iter().flat_map(|row| row.cells).flat_map(|cell| cell.pieces).collect();
    }
    vec![Piece::Block(Block { place, content: Content::Table(grid::laid_out(rows, widths)) })]
}

fn is_layout(rows: &[&[Cell]]) -> bool {
    let is_one_column = rows.iter().all(|row| row.len() < 2);
    is_one_column
        || (!has_header(rows)
            && !has_two_headers(rows)
            && rows.iter().copied().flatten().any(holds_structure))
}

/// Its first row of several cells holds only labels, and most of the rows are as wide.
fn has_header(rows: &[&[Cell]]) -> bool {
    let label = |cell: &Cell| {
        let lines = cell.pieces.iter().filter_map(Piece::paragraph);
        lines.map(|line| line.text.raw()).collect::<String>()
    };
    let is_label =
        |text: String| text.chars().count() <= LONGEST_LABEL && !text.trim().ends_with(':');
    rows.iter().find(|row| row.len() > 1).is_some_and(|header| {
        // The corner above the names of the rows may have no cell.
        let corner = usize::from(header[0].columns.start > 0);
        let widths = header.len()..=header.len() + corner;
        let as_wide = rows.iter().filter(|row| widths.contains(&row.len())).count();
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

/// Its second row divides a column of the first, whose other cells reach down into it.
fn has_two_headers(rows: &[&[Cell]]) -> bool {
    let [first, second, ..] = rows else { return false };
    second.len() > first.len()
        && second.iter().any(|cell| cell.merge == Merge::Continues)
        && !first.iter().chain(*second).any(holds_structure)
        && has_header(&rows[1..])
}

fn holds_structure(cell: &Cell) -> bool {
    const MOST_LINES: usize = 8;
    let paragraphs = || cell.pieces.iter().filter_map(Piece::paragraph);
    cell.pieces.len() > MOST_LINES
        || cell.pieces.iter().any(Piece::is_table)
        || paragraphs().any(|it| matches!(it.role, Role::Heading(_) | Role::Title))
        || paragraphs().filter(|it| it.marker.is_some()).count() > 1
}
