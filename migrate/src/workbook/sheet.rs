//! One sheet. Rows count from 1, as people see them, and columns from 0.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::budget::Budget;
use crate::refusal::Refusal;
use crate::report::Place;

/// A list's last row, and its entries.
type DropDown = (usize, Arc<[String]>);

#[derive(Debug, Default)]
pub(crate) struct Sheet {
    pub(crate) name: Option<String>,
    pub(crate) is_hidden: bool,
    /// The rows that hold something, in order.
    pub(crate) rows: Vec<Row>,
    /// Drop-down lists, by column and first row, each with its last row.
    pub(super) lists: BTreeMap<(usize, usize), DropDown>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Row {
    pub(crate) number: usize,
    /// The filled cells, in order.
    pub(crate) cells: Vec<Cell>,
    pub(crate) notes: Vec<Note>,
}

#[derive(Debug, Clone)]
pub(crate) struct Cell {
    pub(crate) column: usize,
    /// Trimmed, and never empty.
    pub(crate) text: String,
    /// It is merged with cells to its right.
    pub(crate) is_wide: bool,
    /// It is the lower part of a merged cell, and repeats its text.
    pub(crate) is_continued: bool,
}

/// What hangs on a cell without being its text.
#[derive(Debug, Clone)]
pub(crate) enum Note {
    Comment(String),
    Link(String),
}

pub(super) struct Area {
    pub(super) rows: RangeInclusive<usize>,
    pub(super) columns: RangeInclusive<usize>,
}

impl Sheet {
    pub(crate) fn place(&self, row: &Row) -> Place {
        Place::Row { sheet: self.name.clone(), row: row.number }
    }

    /// The choices of a cell's drop-down list.
    pub(crate) fn list(&self, row: usize, column: usize) -> Option<&[String]> {
        let (_, (last, choices)) = self.lists.range((column, 0)..=(column, row)).next_back()?;
        (row <= *last).then_some(choices)
    }

    pub(super) fn rows_in(&self, area: &Area) -> impl Iterator<Item = &Row> {
        let first = self.rows.partition_point(|row| row.number < *area.rows.start());
        self.rows[first..].iter().take_while(|row| area.rows.contains(&row.number))
    }
}

impl Row {
    pub(crate) fn cell(&self, column: usize) -> Option<&Cell> {
        self.cells.get(self.cells.binary_search_by_key(&column, |cell| cell.column).ok()?)
    }

    pub(crate) fn text(&self, column: usize) -> Option<&str> {
        self.cell(column).map(|cell| cell.text.as_str())
    }

    /// The cells that were written in this row, not merged into it from above.
    pub(crate) fn own_cells(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| !cell.is_continued)
    }
}

/// Collects cells in any order.
pub(super) struct Grid<'a> {
    rows: BTreeMap<usize, Row>,
    merged: Vec<Area>,
    budget: &'a mut Budget,
}

impl<'a> Grid<'a> {
    pub(super) fn new(budget: &'a mut Budget) -> Self {
        Self { rows: BTreeMap::new(), merged: Vec::new(), budget }
    }

    pub(super) fn fill(&mut self, row: usize, column: usize, text: &str) -> Result<(), Refusal> {
        let text = text.trim_matches(|c: char| c.is_whitespace() || "\u{200b}\u{feff}".contains(c));
        if !text.is_empty() {
            self.budget.spend(1, text.len())?;
            let text = text.replace("\r\n", "\n").replace('\r', "\n");
            let cell = Cell { column, text, is_wide: false, is_continued: false };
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

    pub(super) fn merge(&mut self, area: Area) {
        self.merged.push(area);
    }

    pub(super) fn finish(
        mut self,
        name: Option<String>,
        is_hidden: bool,
    ) -> Result<Sheet, Refusal> {
        self.rows.values_mut().for_each(|row| row.cells.sort_by_key(|cell| cell.column));
        let mut continued = Vec::new();
        for Area { rows, columns } in self.merged.iter().filter(|area| !area.rows.is_empty()) {
            let Some(top) = self.rows.get_mut(rows.start()) else { continue };
            let found = top.cells.binary_search_by_key(columns.start(), |cell| cell.column);
            let Ok(index) = found else { continue };
            top.cells[index].is_wide = columns.end() > columns.start();
            let copy = Cell { is_continued: true, ..top.cells[index].clone() };
            for (&number, _) in self.rows.range(rows.clone()).skip(1) {
                self.budget.spend(1, copy.text.len())?;
                continued.push((number, copy.clone()));
            }
        }
        for (number, cell) in continued {
            self.rows.entry(number).or_default().cells.push(cell);
        }
        let rows = self.rows.into_iter().map(|(number, mut row)| {
            row.cells.sort_by_key(|cell| cell.column);
            row.cells.dedup_by_key(|cell| cell.column);
            Row { number, ..row }
        });
        Ok(Sheet { name, is_hidden, rows: rows.collect(), lists: BTreeMap::new() })
    }
}

/// `A` is 0, and `AA` is 26.
pub(crate) fn column_index(letters: &str) -> Option<usize> {
    let is_column = letters.len() <= 3 && letters.bytes().all(|byte| byte.is_ascii_uppercase());
    let number = || letters.bytes().fold(0, |sum, byte| sum * 26 + usize::from(byte - b'A') + 1);
    is_column.then(number)?.checked_sub(1)
}

pub(crate) fn column_letters(column: usize) -> String {
    let places = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1));
    let letters: Vec<char> = places.map(|rest| char::from(b'A' + (rest % 26) as u8)).collect();
    letters.into_iter().rev().collect()
}
