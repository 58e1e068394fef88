//! Reads the rows and cells of a table, each at its place on the grid.

use roxmltree::Node;

use super::body::Body;
use super::element::{Element, characters, content, twips};
use super::known;
use super::piece::Piece;
use super::runs::Surround;
use super::styles::Styles;
use super::table_look::{Position, TableLook};
use super::tables::{self, Cell, Merge, Row};
use crate::ledger::Doubt;

/// Word has no wider table.
const MOST_COLUMNS: usize = 63;

impl Body<'_> {
    pub(super) fn table(&mut self, table: Node<'_, '_>, outer: &Surround) -> Vec<Piece> {
        let (place, look) = (self.next_place(), TableLook::of(table));
        let mut own = self.styles.own(table);
        own.fill = own.fill.or(outer.properties.fill);
        let mut unknown = None;
        let nodes = within(table, "tr", &mut unknown);
        let (mut rows, mut hidden) = (Vec::<Row>::new(), Vec::new());
        for (index, node) in nodes.iter().enumerate() {
            let has = |name| node.child("trPr").and_then(|it| it.switch(name)) == Some(true);
            if has("del") {
                self.note_deleted(&characters(*node));
                continue;
            }
            let properties = self.styles.own(*node).over(&own);
            let surround = Surround {
                properties,
                is_hidden: outer.is_hidden || has("hidden"),
                is_in_header: outer.is_in_header || (index == 0 && nodes.len() > 1),
            };
            let position = Position { index, count: nodes.len() };
            let hidden_before = self.hidden_passages;
            let cells = within(*node, "tc", &mut unknown);
            let row = self.row(*node, &cells, rows.last(), |styles, column| Surround {
                properties: surround.properties.over(&styles.cell(&look, position, column)),
                ..surround
            });
            let is_shown = |piece: &Piece| piece.paragraph().is_some() || piece.is_table();
            let shows_text = row.cells.iter().flat_map(|cell| &cell.pieces).any(is_shown);
            if self.hidden_passages > hidden_before && !shows_text {
                hidden.extend(row.cells.into_iter().flat_map(|cell| cell.pieces));
            } else {
                rows.push(row);
            }
        }
        let grid = table.child("tblGrid").into_iter().flat_map(content);
        let width = |column: Node<'_, '_>| twips(column.attr("w")?, 1.0);
        let widths: Vec<_> = grid.filter(|it| it.is("gridCol")).map(width).collect();
        let mut pieces = tables::pieces(place.clone(), rows, &widths);
        if let Some(doubt) = unknown.map(Doubt::Approximated) {
            pieces.iter_mut().for_each(|piece| piece.add_doubt(doubt.clone()));
            if pieces.is_empty() {
                pieces.push(Piece::doubt(place, doubt));
            }
        }
        pieces.append(&mut hidden);
        pieces
    }

    fn row(
        &mut self,
        row: Node<'_, '_>,
        nodes: &[Node<'_, '_>],
        above: Option<&Row>,
        surround_at: impl Fn(&Styles, Position) -> Surround,
    ) -> Row {
        let settings = row.child("trPr");
        let mut start =
            settings.and_then(|it| it.number("gridBefore")).unwrap_or(0).min(MOST_COLUMNS);
        let mut cells: Vec<Cell> = Vec::new();
        for (index, node) in nodes.iter().enumerate() {
            let setting = |name| node.child("tcPr")?.child(name);
            let span = setting("gridSpan").and_then(|it| it.attr("val")?.parse::<usize>().ok());
            let end = start + span.unwrap_or(1).clamp(1, MOST_COLUMNS);
            let columns = std::mem::replace(&mut start, end)..end;
            if setting("cellDel").is_some() {
                self.note_deleted(&characters(*node));
                cells.push(Cell { pieces: Vec::new(), columns, merge: Merge::Alone });
                continue;
            }
            let tracked = setting("cellMerge").and_then(|it| it.attr("vMerge"));
            let vertical =
                tracked.or(setting("vMerge").map(|it| it.attr("val").unwrap_or("continue")));
            let is_open =
                |row: &Row| row.cell_at(columns.start).is_some_and(|it| it.merge != Merge::Alone);
            let merge = match vertical {
                None => Merge::Alone,
                Some("continue" | "cont") if above.is_some_and(is_open) => Merge::Continues,
                Some(_) => Merge::Starts,
            };
            let joins_left = !cells.is_empty()
                && setting("hMerge").is_some_and(|it| it.attr("val") != Some("restart"));

            let mut surround = surround_at(self.styles, Position { index, count: nodes.len() });
            surround.properties = self.styles.own(*node).over(&surround.properties);
            // Word shows only the first of the cells that are merged.
            surround.is_hidden |= joins_left || merge == Merge::Continues;
            let mut pieces = self.pieces(*node, &surround);
            match cells.last_mut().filter(|_| joins_left) {
                Some(left) => {
                    left.columns.end = end;
                    left.pieces.append(&mut pieces);
                }
                None => cells.push(Cell { pieces, columns, merge }),
            }
        }
        Row { cells, is_header: settings.and_then(|it| it.switch("tblHeader")) == Some(true) }
    }
}

/// The rows of a table or the cells of a row, which content controls may wrap. `unknown` is
/// given the reason to doubt anything else.
fn within<'a, 'x>(
    parent: Node<'a, 'x>,
    name: &str,
    unknown: &mut Option<String>,
) -> Vec<Node<'a, 'x>> {
    let mut found = Vec::new();
    for node in content(parent) {
        if node.is(name) {
            found.push(node);
        } else if !known::is_silent(node) {
            *unknown = unknown.take().or_else(|| known::unknown_element(node));
            found.append(&mut within(node, name, unknown));
        }
    }
    found
}
