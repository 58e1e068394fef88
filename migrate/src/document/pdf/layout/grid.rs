//! The cells of a table, with or without borders, and what they become.

use super::line::Line;
use super::paragraphs::{Paragraphs, is_bold};
use super::style::Style;
use crate::document::word::marker::TypedMarkers;
use crate::document::word::piece::{Paragraph, Piece};
use crate::document::word::tables::{self, Merge};
use crate::document::word::text::Text;
use crate::report::Place;

/// Borders that are closer than this, in points, are one.
pub(super) const NARROWEST: f32 = 7.0;

pub(super) struct Grid {
    pub(super) page: usize,
    pub(super) rows: Vec<Vec<Cell>>,
}

pub(super) struct Cell {
    pub(super) left: f32,
    pub(super) right: f32,
    pub(super) lines: Vec<Line>,
    /// No border parts it from the cell above, which has its text.
    pub(super) is_merged: bool,
}

impl Grid {
    /// Takes the rows of a table on the next page, if that is the rest of this one.
    pub(super) fn take_continuation(&mut self, next: &mut Self) -> bool {
        let (Some(last), Some(first)) = (self.rows.last(), next.rows.first()) else { return false };
        let is_under = |(a, b): (&Cell, &Cell)| a.left < b.right && b.left < a.right;
        if last.len() != first.len() || !last.iter().zip(first).all(is_under) {
            return false;
        }
        for row in next.rows.iter_mut().filter(|row| row.len() == last.len()) {
            for (cell, above) in row.iter_mut().zip(last) {
                (cell.left, cell.right) = (above.left, above.right);
            }
        }
        let mut rows = std::mem::take(&mut next.rows).into_iter().peekable();
        rows.next_if(|row| texts(row) == texts(&self.rows[0]));
        // A row that the page's end has cut in two starts with an empty cell.
        if let Some(last) = self.rows.last_mut()
            && let Some(rest) =
                rows.next_if(|row| row.len() == last.len() && row[0].lines.is_empty())
        {
            last.iter_mut().zip(rest).for_each(|(cell, rest)| cell.lines.extend(rest.lines));
        }
        self.rows.extend(rows);
        true
    }

    pub(super) fn pieces(self, style: &Style, markers: &mut TypedMarkers) -> Vec<Piece> {
        let mut edges: Vec<f32> =
            self.rows.iter().flatten().flat_map(|cell| [cell.left, cell.right]).collect();
        edges.sort_by(f32::total_cmp);
        edges.dedup_by(|next, last| *next - *last < NARROWEST);
        let column = |x: f32| edges.partition_point(|edge| *edge <= x).saturating_sub(1);

        let mut rows = Vec::new();
        for row in self.rows {
            let mut cells = Vec::new();
            for cell in row {
                let mut paragraphs = Paragraphs::new(style);
                cell.lines.into_iter().for_each(|line| paragraphs.add(line, markers));
                let first = column(cell.left);
                cells.push(tables::Cell {
                    pieces: paragraphs.finish(),
                    columns: first..column(cell.right).max(first + 1),
                    merge: if cell.is_merged { Merge::Continues } else { Merge::Starts },
                });
            }
            rows.push(tables::Row { cells, is_header: false });
        }
        if rows.iter().any(holds_lists) && !rows.iter().any(is_numbered) {
            return lists_in_turn(rows);
        }
        if has_numbers_in_cells(&rows) {
            rows.iter_mut().for_each(give_number_a_cell);
        }
        tables::pieces(Place::Page { page: self.page }, rows, &vec![None; edges.len() + 1])
    }
}

fn texts(row: &[Cell]) -> Vec<String> {
    row.iter().map(|cell| cell.lines.iter().map(|line| line.text.raw()).collect()).collect()
}

/// The number of the item that a cell starts with.
fn ordinal(cell: &tables::Cell) -> Option<u32> {
    let marker = cell.pieces.first()?.paragraph()?.marker.as_ref()?;
    marker.is_ordered().then_some(marker.ordinal)
}

/// Whether each cell of a row is a numbered list.
fn holds_lists(row: &tables::Row) -> bool {
    row.cells.len() > 1 && row.cells.iter().all(|cell| ordinal(cell) == Some(1))
}

/// Whether most rows under a header start as `2. Close the valve` does.
fn has_numbers_in_cells(rows: &[tables::Row]) -> bool {
    let is_item = |row: &&tables::Row| row.cells.len() > 1 && ordinal(&row.cells[0]).is_some();
    let items = rows.iter().filter(is_item).count();
    items >= 2 && items * 2 > rows.len() && !is_item(&&rows[0])
}

/// The rules for tables look for a column of numbers.
fn give_number_a_cell(row: &mut tables::Row) {
    let mut pieces = Vec::new();
    if let Some(Piece::Paragraph(first)) =
        row.cells.first_mut().and_then(|it| it.pieces.first_mut())
        && let Some(number) = first.marker.take_if(|it| it.is_ordered()).and_then(|it| it.shown)
    {
        let (text, place) = (Text::plain(&number), first.place.clone());
        pieces.push(Piece::Paragraph(Paragraph { text, place, marker: None, ..*first }));
    }
    for cell in &mut row.cells {
        cell.columns = cell.columns.start + 1..cell.columns.end + 1;
    }
    row.cells.insert(0, tables::Cell { pieces, columns: 0..1, merge: Merge::Alone });
}

fn is_numbered(row: &tables::Row) -> bool {
    let first = row.cells.first().and_then(|cell| cell.pieces.first()?.paragraph());
    first.is_some_and(|it| it.text.raw().trim().trim_end_matches('.').parse::<u16>().is_ok())
}

/// A grid of lists, one after the other, each under the bold label of its cell.
fn lists_in_turn(rows: Vec<tables::Row>) -> Vec<Piece> {
    let is_label = |cell: &tables::Cell| matches!(&cell.pieces[..], [Piece::Paragraph(label)] if is_bold(&label.text));
    let (mut pieces, mut rows) = (Vec::new(), rows.into_iter().peekable());
    while let Some(row) = rows.next() {
        let are_labels = row.cells.iter().all(is_label);
        let below = rows.next_if(|next| are_labels && next.cells.len() == row.cells.len());
        let mut below = below.into_iter().flat_map(|row| row.cells);
        for cell in row.cells {
            pieces.extend(cell.pieces);
            pieces.extend(below.next().into_iter().flat_map(|cell| cell.pieces));
        }
    }
    pieces
}
