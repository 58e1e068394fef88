//! `<table>`: the grid of one that holds data, and the content of one that lays out the page.

use std::collections::BTreeMap;
use std::ops::Range;

use super::tree::Node;
use super::typed;
use super::walk::{Context, Walker};
use crate::document::word::piece::{Piece, Role};
use crate::document::word::tables::{self, Cell, Merge, Row};
use crate::ledger::Doubt;

/// A cell that reaches down into later rows.
struct Tall {
    columns: Range<usize>,
    rows_left: usize,
}

impl Walker<'_> {
    pub(super) fn table(&mut self, table: Node<'_>, outer: &Context) {
        if is_layout(table) {
            return self.children(table, outer);
        }
        let context =
            Context { is_in_passage: true, is_in_cell: true, role: Role::Body, ..outer.clone() };
        let (mut rows, mut footer) = (Vec::new(), Vec::new());
        for part in table.children() {
            match part.name() {
                "caption" => self.node(part, outer),
                "tbody" | "thead" => rows.append(&mut self.rows(part, &context)),
                "tfoot" => footer.append(&mut self.rows(part, &context)),
                _ => {}
            }
        }
        rows.append(&mut footer);
        self.pieces.append(&mut tables::pieces(table.place(), rows, &[]));
    }

    fn rows(&mut self, group: Node<'_>, outer: &Context) -> Vec<Row> {
        let Some(style) = self.shown(group, outer) else { return Vec::new() };
        let (outer, mut rows) = (outer.within(&style), Vec::new());
        // By their first column.
        let mut tall = BTreeMap::new();
        for row in group.children().filter(|node| node.name() == "tr") {
            if let Some(style) = self.shown(row, &outer) {
                let cells = self.cells(row, &mut tall, &outer.within(&style));
                rows.push(Row { cells, is_header: group.name() == "thead" });
            }
        }
        rows
    }

    fn cells(
        &mut self,
        row: Node<'_>,
        tall: &mut BTreeMap<usize, Tall>,
        outer: &Context,
    ) -> Vec<Cell> {
        let (mut above, mut cells) = (std::mem::take(tall), Vec::<Cell>::new());
        let mut own = row.children().filter(|node| matches!(node.name(), "td" | "th"));
        let mut next_own = own.next();
        loop {
            let column = cells.last().map_or(0, |cell| cell.columns.end);
            let is_covered = |start: usize| start <= column || next_own.is_none();
            if let Some(entry) = above.first_entry().filter(|entry| is_covered(*entry.key())) {
                let Tall { columns, rows_left } = entry.remove();
                if columns.start >= column {
                    let (pieces, merge) = (Vec::new(), Merge::Continues);
                    cells.push(Cell { pieces, columns: columns.clone(), merge });
                    if rows_left > 1 {
                        tall.insert(columns.start, Tall { columns, rows_left: rows_left - 1 });
                    }
                }
                continue;
            }
            let Some(element) = next_own else { return cells };
            next_own = own.next();
            let Some(style) = self.shown(element, outer) else { continue };
            let context = outer.within(&style);
            let pieces = self.apart(&context, |walker| walker.children(element, &context));
            let mut pieces = typed::recovered(pieces);
            let (width, height) = self.extent(element, &mut pieces);
            let columns = column..column + width;
            if height > 1 {
                tall.insert(column, Tall { columns: columns.clone(), rows_left: height - 1 });
            }
            let merge = if height > 1 { Merge::Starts } else { Merge::Alone };
            cells.push(Cell { pieces, columns, merge });
        }
    }

    /// How many columns and rows a cell covers.
    fn extent(&mut self, cell: Node<'_>, pieces: &mut Vec<Piece>) -> (usize, usize) {
        const WIDEST: usize = 64;
        const TALLEST: usize = 1000;
        let width = cell.setting("colspan").parse().unwrap_or(1).clamp(1, WIDEST);
        // Zero stands for all the rows that are left.
        let height = match cell.setting("rowspan").parse().unwrap_or(1) {
            0 => TALLEST,
            height => TALLEST.min(height),
        };
        let Some(left) = self.cell_budget.checked_sub(width * height - 1) else {
            let reason =
                "its merged cells cover too much to be laid out; compare it with the source";
            pieces.push(Piece::doubt(cell.place(), Doubt::Unresolved(reason.into())));
            return (1, 1);
        };
        self.cell_budget = left;
        (width, height)
    }
}

/// Whether a table only places things on the page. Less plain cases are judged as Word's are.
fn is_layout(table: Node<'_>) -> bool {
    let rows = || table.children().flat_map(Node::children).filter(|node| node.name() == "tr");
    let is_filled = |cell: &Node<'_>| !cell.name().is_empty() && cell.amount().all > 0;
    let has_header = rows().flat_map(Node::children).any(|cell| cell.name() == "th");
    let is_one_column =
        rows().all(|row| row.children().filter(|it| !it.name().is_empty()).count() < 2);
    let is_numbered = rows().filter_map(|row| row.children().find(is_filled)).any(|cell| {
        cell.amount().all < 3 && cell.excerpt().starts_with(|c: char| c.is_ascii_digit())
    });
    let holds_document = || {
        let mut inner = table.descendants().skip(1);
        inner.any(|node| node.heading_level().is_some() || node.name() == "table")
            || rows().count() == 1
                && table.descendants().any(|node| matches!(node.name(), "ol" | "pre"))
    };
    matches!(table.setting("role"), "none" | "presentation")
        || is_one_column
        || !has_header && !is_numbered && holds_document()
}
