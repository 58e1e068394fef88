//! Puts each cell of a table under its header, and a merged cell in all that it covers.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::marker::has_checkbox;
use super::piece::{Piece, append};
use super::tables::{LONGEST_LABEL, Merge, Row};
use super::wrapping;
use crate::document::outline::Inline;
use crate::ledger::Doubt;

struct Placed {
    text: Inline,
    columns: Range<usize>,
    /// It is the lower part of a merged cell.
    is_repeat: bool,
}

pub(super) fn laid_out(rows: Vec<Row>, widths: &[Option<i32>]) -> Vec<Vec<Inline>> {
    let repeats_second_row =
        rows.iter().filter(|row| !row.is_empty()).nth(1).is_some_and(|row| row.is_header);
    let mut rows = with_merges_repeated(rows);
    if is_even(&rows) {
        return rows
            .into_iter()
            .map(|row| row.into_iter().map(|cell| cell.text).collect())
            .collect();
    }
    close_slivers(&mut rows, widths);
    join_headers(&mut rows, repeats_second_row);
    spread(rows)
}

/// The rows that have text of their own.
fn with_merges_repeated(rows: Vec<Row>) -> Vec<Vec<Placed>> {
    let mut merged = HashMap::<usize, Inline>::new();
    let mut placed = Vec::new();
    for row in rows {
        let (is_empty, mut cells) = (row.is_empty(), Vec::new());
        for cell in row.cells {
            let mut text = Piece::flattened(wrapping::joined(cell.pieces));
            match cell.merge {
                Merge::Alone => {}
                Merge::Starts => drop(merged.insert(cell.columns.start, repeated(&text))),
                Merge::Continues => {
                    let above = merged.get(&cell.columns.start).cloned().unwrap_or_default();
                    let hidden = std::mem::replace(&mut text, above);
                    append(&mut text, " ", "", hidden);
                }
            }
            cells.push(Placed {
                text,
                columns: cell.columns,
                is_repeat: cell.merge == Merge::Continues,
            });
        }
        if !is_empty {
            unnumber_repeated_step(&mut cells);
            placed.push(cells);
        }
    }
    placed
}

/// What the lower parts of a merged cell say.
fn repeated(text: &Inline) -> Inline {
    // More would let a small file grow without bounds.
    const MOST_BYTES: usize = 1000;
    const MOST_DOUBTS: usize = 8;
    if text.markdown.len() > MOST_BYTES || text.doubts.len() > MOST_DOUBTS {
        let reason = "a merged cell is too long to repeat, and stands only in its first row";
        let doubts = vec![Doubt::Approximated(reason.into())];
        return Inline { markdown: "(as above)".into(), doubts, ..Inline::default() };
    }
    // One box or blank is asked once.
    let plain = if is_to_fill_in(text) { String::new() } else { text.plain.clone() };
    Inline { bold_prefix: text.bold_prefix.min(plain.len()), plain, ..text.clone() }
}

fn is_to_fill_in(text: &Inline) -> bool {
    has_checkbox(&text.plain) || text.plain.contains("___")
}

/// A row that shares its number and its main text with the row above is no step of its own.
fn unnumber_repeated_step(row: &mut [Placed]) {
    let repeats_text =
        row.iter().max_by_key(|it| it.text.plain.len()).is_some_and(|it| it.is_repeat);
    if let Some(Placed { text, is_repeat: true, .. }) = row.first_mut()
        && repeats_text
        && text.plain.ends_with(|c: char| c.is_ascii_digit() || ".)".contains(c))
        && text.plain.split(' ').next_back().is_some_and(|word| word.starts_with(char::is_numeric))
    {
        (text.plain, text.bold_prefix) = (String::new(), 0);
    }
}

/// All rows have as many cells, each under that of the first row, so only their widths differ.
fn is_even(rows: &[Vec<Placed>]) -> bool {
    let overlap = |(a, b): (&Placed, &Placed)| {
        a.columns.start < b.columns.end && b.columns.start < a.columns.end
    };
    rows.iter().all(|row| row.len() == rows[0].len() && row.iter().zip(&rows[0]).all(overlap))
}

/// Borders that miss each other by a hair leave columns in the grid that no reader sees.
fn close_slivers(rows: &mut [Vec<Placed>], widths: &[Option<i32>]) {
    const NARROWEST_TWIPS: i32 = 200;
    let mut is_sliver: Vec<bool> =
        widths.iter().map(|width| width.is_some_and(|it| it < NARROWEST_TWIPS)).collect();
    for cell in rows.iter().flatten() {
        if let Some(covered) = is_sliver.get_mut(cell.columns.clone())
            && covered.iter().all(|is_sliver| *is_sliver)
        {
            covered.fill(false);
        }
    }
    let slivers: Vec<usize> = (0..is_sliver.len()).filter(|at| is_sliver[*at]).collect();
    let closed = |column: usize| column - slivers.partition_point(|sliver| *sliver < column);
    for cell in rows.iter_mut().flatten() {
        cell.columns = closed(cell.columns.start)..closed(cell.columns.end);
    }
}

/// The cell that covers `column`.
fn covering(row: &[Placed], column: usize) -> Option<&Placed> {
    let cell = row.get(row.partition_point(|cell| cell.columns.end <= column))?;
    cell.columns.contains(&column).then_some(cell)
}

/// Makes `Limit` above `Min` and `Max` one row, of `Limit Min` and `Limit Max`.
fn join_headers(rows: &mut Vec<Vec<Placed>>, is_second_a_header: bool) {
    let [first, second, _, ..] = &mut rows[..] else { return };
    let is_label = |cell: &Placed| is_short(&cell.text) && !cell.text.plain.ends_with(':');
    let (mut divides, mut has_gap) = (false, is_second_a_header);
    for cell in second.iter() {
        let Some(above) = covering(first, cell.columns.start) else { return };
        if cell.is_repeat || cell.text.markdown.is_empty() {
            has_gap |= above.columns == cell.columns;
        } else if above.columns.len() > cell.columns.len() {
            divides = true;
        } else if !is_second_a_header && !above.text.markdown.is_empty() {
            return;
        }
    }
    let reaches_down = |cell: &Placed| {
        covering(second, cell.columns.start)
            .is_some_and(|it| it.columns.start == cell.columns.start)
    };
    let is_one_header = divides && has_gap && first.len() > 1 && first.iter().all(reaches_down);
    if !is_one_header || !first.iter().chain(second.iter()).all(is_label) {
        return;
    }
    for cell in second.iter_mut().filter(|cell| !cell.is_repeat) {
        let above = covering(first, cell.columns.start).map(|above| above.text.clone());
        let own = std::mem::replace(&mut cell.text, above.unwrap_or_default());
        append(&mut cell.text, " ", "", own);
    }
    rows.remove(0);
}

fn is_short(text: &Inline) -> bool {
    text.markdown.chars().count() <= LONGEST_LABEL + "****".len() && !is_to_fill_in(text)
}

/// Gives each row a cell for every column.
fn spread(rows: Vec<Vec<Placed>>) -> Vec<Vec<Inline>> {
    let header_at = rows.iter().position(|row| row.len() > 1).unwrap_or(0);
    let is_name = |cell: &Placed| is_short(&cell.text) && !cell.text.plain.ends_with([':', '?']);
    // A form has values beside its first labels, and its cells are wide only to make room.
    let has_header = rows.get(header_at).is_some_and(|header| {
        let mut labels = header.iter().filter(|cell| !cell.text.plain.is_empty());
        let is_bold = |cell: &Placed| cell.text.bold_prefix > 0;
        let is_first_bold = labels.next().is_some_and(is_bold);
        header.iter().all(is_name) && (!is_first_bold || labels.all(is_bold))
    });
    let starts = |rows: &[Vec<Placed>]| -> HashSet<usize> {
        let filled = rows.iter().flatten().filter(|cell| !cell.text.markdown.is_empty());
        filled.map(|cell| cell.columns.start).collect()
    };
    let named = starts(rows.get(header_at..=header_at).unwrap_or_default());
    let filled = starts(rows.get(header_at + 1..).unwrap_or_default());

    let mut table = Vec::new();
    for (index, row) in rows.into_iter().enumerate() {
        let (is_banner, mut cells) = (row.len() == 1, Vec::new());
        for (at, mut cell) in row.into_iter().enumerate() {
            cells.resize(cell.columns.start.max(cells.len()), Inline::default());
            let reached = if index == header_at { &filled } else { &named };
            let is_shared = has_header && !is_banner && at > 0 && !cell.text.markdown.is_empty();
            let others = cell.columns.clone().skip(1).map(|it| is_shared && reached.contains(&it));
            let copy = if is_name(&cell) { cell.text.clone() } else { Inline::default() };
            if copy.markdown.is_empty() && others.clone().any(|is_reached| is_reached) {
                let reason = "a cell covers several columns, and stands only under the first";
                cell.text.doubts.push(Doubt::Approximated(reason.into()));
            }
            cells.push(cell.text);
            cells.extend(others.map(|it| if it { copy.clone() } else { Inline::default() }));
        }
        table.push(cells);
    }
    table
}
