//! One sheet. Rows count from 1, as people see them, and columns from 0.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::area::Area;
use super::validation::Input;
use crate::ledger::Doubt;
use crate::report::Place;

#[derive(Debug, Default)]
pub(crate) struct Sheet {
    pub(crate) name: Option<String>,
    pub(crate) is_hidden: bool,
    /// The rows that hold something, in order.
    pub(crate) rows: Vec<Row>,
    /// What is printed above and below each page.
    pub(crate) margins: Vec<String>,
    /// The names of the parts of the sheet that we do not read.
    pub(crate) unread: Vec<String>,
    /// By column and first row, each with its last row.
    pub(super) inputs: BTreeMap<(usize, usize), (usize, Arc<Input>)>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Row {
    pub(crate) number: usize,
    /// The filled cells that are in force, in order.
    pub(crate) cells: Vec<Cell>,
    /// What is written in it and is not in force, in order.
    pub(crate) withheld: Vec<Withheld>,
    pub(crate) notes: Vec<Note>,
    pub(crate) doubts: Vec<Doubt>,
    pub(crate) visibility: Visibility,
    /// It is a header that also holds the row below it.
    pub(crate) is_joined: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Visibility {
    #[default]
    Shown,
    Hidden,
    /// By a filter or a closed group, which says nothing of whether it applies.
    Folded,
}

#[derive(Debug, Clone)]
pub(crate) struct Cell {
    pub(crate) column: usize,
    /// Past `column` if it is merged with cells to its right.
    pub(crate) last_column: usize,
    /// Trimmed, and never empty.
    pub(crate) text: String,
    pub(crate) is_bold: bool,
    /// It is the lower part of a merged cell, and repeats its text.
    pub(crate) is_continued: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Withheld {
    pub(crate) column: usize,
    pub(crate) text: String,
    pub(crate) cause: Cause,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cause {
    Struck,
    HiddenColumn,
    /// By its row, by its format, or by a merged cell on top of it.
    Hidden,
}

/// What hangs on a cell without being its text.
#[derive(Debug, Clone)]
pub(crate) enum Note {
    Comment(String),
    Link(String),
}

impl Sheet {
    pub(crate) fn place(&self, row: &Row) -> Place {
        Place::Row { sheet: self.name.clone(), row: row.number }
    }

    /// What may be entered in a cell, if the sheet says.
    pub(crate) fn input(&self, row: usize, column: usize) -> Option<&Input> {
        let (_, (last, input)) = self.inputs.range((column, 0)..=(column, row)).next_back()?;
        (row <= *last).then_some(input)
    }

    pub(crate) fn has_inputs(&self) -> bool {
        !self.inputs.is_empty()
    }

    /// Puts a hidden column in force.
    pub(crate) fn reveal(&mut self, column: usize) {
        let is_meant = |it: &mut Withheld| it.column == column && it.cause == Cause::HiddenColumn;
        for row in &mut self.rows {
            for hidden in row.withheld.extract_if(.., is_meant) {
                row.cells.push(Cell::new(column, hidden.text));
            }
            row.cells.sort_by_key(|cell| cell.column);
        }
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

    /// The cell in this column, or the merged one that reaches into it from the left.
    pub(crate) fn covering(&self, column: usize) -> Option<&Cell> {
        let after = self.cells.partition_point(|cell| cell.column <= column);
        self.cells[..after].last().filter(|cell| column <= cell.last_column)
    }

    pub(crate) fn text(&self, column: usize) -> Option<&str> {
        self.cell(column).map(|cell| cell.text.as_str())
    }

    /// The cells that were written in this row, not merged into it from above.
    pub(crate) fn own_cells(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| !cell.is_continued)
    }

    pub(crate) fn withheld_in(&self, column: usize) -> Option<&Withheld> {
        let index = self.withheld.partition_point(|each| each.column < column);
        self.withheld.get(index).filter(|each| each.column == column)
    }

    /// Whether all the text of a cell is struck through.
    pub(crate) fn is_struck(&self, column: usize) -> bool {
        self.cell(column).is_none()
            && self.withheld_in(column).is_some_and(|each| each.cause == Cause::Struck)
    }
}

impl Cell {
    pub(crate) fn new(column: usize, text: String) -> Self {
        Self { column, last_column: column, text, is_bold: false, is_continued: false }
    }

    pub(crate) fn is_wide(&self) -> bool {
        self.last_column > self.column
    }
}
