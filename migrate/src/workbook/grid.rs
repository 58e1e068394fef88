//! Collects cells in any order, then merges and hides them as a spreadsheet program does.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::area::{Area, Spans, column_letters};
use super::budget::Budget;
use super::content::Content;
use super::sheet::{Cause, Cell, Note, Row, Sheet, Visibility, Withheld};
use crate::ledger::Doubt;
use crate::refusal::Refusal;

/// What a sheet says about its cells, beyond their content.
#[derive(Default)]
pub(super) struct Layout {
    pub(super) merged: Vec<Area>,
    pub(super) hidden_rows: Vec<RangeInclusive<usize>>,
    /// Those of the hidden rows that a filter or a closed group hides.
    pub(super) folded_rows: Vec<RangeInclusive<usize>>,
    pub(super) hidden_columns: Vec<RangeInclusive<usize>>,
    /// A condition may strike their text or change its number format.
    pub(super) conditional_rows: Vec<RangeInclusive<usize>>,
}

pub(super) struct Grid<'a> {
    rows: BTreeMap<usize, Row>,
    /// A cell's doubt does not count if the cell turns out to be hidden.
    doubts: Vec<CellDoubt>,
    budget: &'a mut Budget,
}

struct CellDoubt {
    row: usize,
    column: usize,
    doubt: Doubt,
}

impl<'a> Grid<'a> {
    pub(super) fn new(budget: &'a mut Budget) -> Self {
        Self { rows: BTreeMap::new(), doubts: Vec::new(), budget }
    }

    pub(super) fn fill(&mut self, row: usize, column: usize, text: &str) -> Result<(), Refusal> {
        self.add(row, column, text, false)
    }

    pub(super) fn put(&mut self, row: usize, column: usize, it: &Content) -> Result<(), Refusal> {
        self.add(row, column, &it.text, it.is_bold)?;
        for (text, cause) in [(&it.struck, Cause::Struck), (&it.hidden, Cause::Hidden)] {
            if let Some(text) = tidy(text) {
                self.budget.spend(1, text.len())?;
                self.rows.entry(row).or_default().withheld.push(Withheld { column, text, cause });
            }
        }
        for doubt in &it.doubts {
            let cell = format!("{}{row}", column_letters(column));
            let doubt = match doubt {
                Doubt::Approximated(reason) => Doubt::Approximated(format!("{cell} {reason}")),
                Doubt::Unresolved(reason) => Doubt::Unresolved(format!("{cell} {reason}")),
            };
            self.doubts.push(CellDoubt { row, column, doubt });
        }
        Ok(())
    }

    fn add(&mut self, row: usize, column: usize, text: &str, is_bold: bool) -> Result<(), Refusal> {
        if let Some(text) = tidy(text) {
            self.budget.spend(1, text.len())?;
            let cell = Cell { is_bold, ..Cell::new(column, text) };
            self.rows.entry(row).or_default().cells.push(cell);
        }
        Ok(())
    }

    pub(super) fn annotate(&mut self, row: usize, note: Note) -> Result<(), Refusal> {
        let (Note::Comment(text) | Note::Link(text)) = &note;
        self.budget.spend(1, text.len())?;
        self.rows.entry(row).or_default().notes.push(note);
        Ok(())
    }

    pub(super) fn doubt(&mut self, row: usize, reason: &str) {
        self.rows.entry(row).or_default().doubts.push(Doubt::Approximated(reason.into()));
    }

    /// Keeps what floats over the cells with the row where it starts. A picture has no text.
    pub(super) fn float(
        &mut self,
        row: usize,
        text: &str,
        has_picture: bool,
    ) -> Result<(), Refusal> {
        if has_picture {
            self.doubt(row, "a picture, chart or object starts here, and is not read");
        }
        let Some(text) = tidy(text) else { return Ok(()) };
        self.doubt(row, "the text of a box or drawing is kept with the row where that starts");
        self.annotate(row, Note::Comment(text))
    }

    pub(super) fn finish(mut self, layout: Layout) -> Result<Sheet, Refusal> {
        let hidden_rows = Spans::new(layout.hidden_rows);
        let hidden_columns = Spans::new(layout.hidden_columns);
        let folded_rows = Spans::new(layout.folded_rows);
        let conditional_rows = Spans::new(layout.conditional_rows);
        for row in self.rows.values_mut() {
            row.cells.sort_by_key(|cell| cell.column);
        }
        for area in layout.merged.iter().filter(|area| !area.rows.is_empty()) {
            self.merge(area, &hidden_rows, &hidden_columns)?;
        }
        for CellDoubt { row, column, doubt } in self.doubts {
            if !hidden_rows.contains(row) && !hidden_columns.contains(column) {
                self.rows.entry(row).or_default().doubts.push(doubt);
            }
        }
        let mut rows = Vec::new();
        for (number, row) in self.rows {
            let mut row = Row { number, ..row };
            row.cells.dedup_by_key(|cell| cell.column);
            if hidden_rows.contains(number) {
                let is_folded = folded_rows.contains(number);
                row.visibility = if is_folded { Visibility::Folded } else { Visibility::Hidden };
                withhold(&mut row, Cause::Hidden, |_| true);
            } else {
                withhold(&mut row, Cause::HiddenColumn, |column| hidden_columns.contains(column));
            }
            if conditional_rows.contains(number) {
                let reason = "conditional formatting may strike its text or change its numbers";
                row.doubts.push(Doubt::Approximated(reason.into()));
            }
            row.withheld.sort_by_key(|each| each.column);
            if row.cells.len() + row.withheld.len() + row.notes.len() + row.doubts.len() > 0 {
                rows.push(row);
            }
        }
        Ok(Sheet { rows, ..Sheet::default() })
    }

    /// Shows the first cell of `area` in each of its rows, and hides the cells that it covers.
    fn merge(&mut self, area: &Area, rows: &Spans, columns: &Spans) -> Result<(), Refusal> {
        let (top, left) = (*area.rows.start(), *area.columns.start());
        let Some(first) = self.rows.get(&top).and_then(|row| row.cell(left)) else { return Ok(()) };
        // It shows for as long as any part of it does.
        let shown_top = Some(rows.first_outside(top)).filter(|it| area.rows.contains(it));
        let shown_left = Some(columns.first_outside(left)).filter(|it| area.columns.contains(it));
        let (top, column) = (shown_top.unwrap_or(top), shown_left.unwrap_or(left));
        let merged = Cell { column, last_column: *area.columns.end(), ..first.clone() };
        self.rows.entry(top).or_default();
        for (&number, row) in self.rows.range_mut(area.rows.clone()) {
            self.budget.spend(1, merged.text.len())?;
            let start = row.cells.partition_point(|cell| cell.column < left);
            let end = row.cells.partition_point(|cell| cell.column <= merged.last_column);
            let copy = Cell { is_continued: number != top, ..merged.clone() };
            for Cell { column, text, .. } in row.cells.splice(start..end.max(start), [copy]) {
                if text != merged.text {
                    row.withheld.push(Withheld { column, text, cause: Cause::Hidden });
                }
            }
        }
        Ok(())
    }
}

fn withhold(row: &mut Row, cause: Cause, is_hidden: impl Fn(usize) -> bool) {
    for cell in row.cells.extract_if(.., |cell| is_hidden(cell.column)) {
        if !cell.is_continued {
            row.withheld.push(Withheld { column: cell.column, text: cell.text, cause });
        }
    }
}

/// Trimmed and with LF line ends, unless it is blank.
fn tidy(text: &str) -> Option<String> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || "\u{200b}\u{feff}".contains(c));
    (!text.is_empty()).then(|| text.replace("\r\n", "\n").replace('\r', "\n"))
}
