//! Why a row, or a whole sheet, may not say in the catalog what it says in the source.

use std::collections::BTreeSet;

use super::columns::Columns;
use super::header::Frame;
use super::{Role, names};
use crate::ledger::{Doubt, Ledger};
use crate::report::Place;
use crate::workbook::{Cause, Row, Sheet, column_letters};

/// Enters a row in the ledger, and returns its marker if it needs one.
pub(super) fn judge(
    sheet: &Sheet,
    row: &Row,
    text: &str,
    doubts: &[Doubt],
    ledger: &mut Ledger,
) -> Option<String> {
    let marker = ledger.judge(sheet.place(row), text, doubts);
    if row.is_joined {
        ledger.mapped(Place::Row { sheet: sheet.name.clone(), row: row.number + 1 }, text);
    }
    marker
}

pub(super) fn of_row(row: &Row) -> Vec<Doubt> {
    let mut doubts = row.doubts.clone();
    for withheld in &row.withheld {
        let reason = match withheld.cause {
            Cause::Struck => "its struck text is shown, and is in no title",
            Cause::Hidden => "its hidden text is kept, and is in no title",
            // The column is reported once.
            Cause::HiddenColumn => continue,
        };
        doubts.push(Doubt::Approximated(reason.into()));
    }
    doubts
}

/// Of a row that is asked.
pub(super) fn of_entry(frame: &Frame<'_>, columns: &Columns, row: &Row) -> Vec<Doubt> {
    let mut doubts = of_row(row);
    for role in [Role::Workflow, Role::Section] {
        if columns.get(role).is_some_and(|column| row.is_struck(column)) {
            let reason = format!("its {role} is struck through, but it is not; say if it holds");
            doubts.push(Doubt::Unresolved(reason));
        }
    }
    let Some(last) = row.cells.last().map(|cell| cell.column) else { return doubts };
    let last_header = frame.header.and_then(|header| header.cells.last());
    if frame.sheet.name.is_none() && last_header.is_some_and(|header| last > header.column) {
        let reason =
            "it has more cells than there are headers; look for a separator that needs quotes";
        doubts.push(Doubt::Approximated(reason.into()));
    }
    if let Some(column) = columns.other_table.filter(|&column| last >= column) {
        let column = column_letters(column);
        let reason = format!("its cells from column {column} on may belong to another table");
        doubts.push(Doubt::Approximated(reason));
    }
    doubts
}

/// The hidden columns, and the parts that we do not read.
pub(super) fn of_sheet(frame: &Frame<'_>, columns: &Columns) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    let mut hidden = Vec::new();
    for column in hidden_columns(frame.sheet) {
        let header = frame.header.and_then(|header| header.withheld_in(column));
        let role = header.and_then(|header| names::role(&header.text));
        let letters = column_letters(column);
        if let Some(role @ (Role::IfYes | Role::IfNo | Role::Next)) = role
            && columns.get(role).is_none()
        {
            doubts.push(Doubt::Unresolved(format!(
                "column {letters} is hidden, so its routes are not followed; \
                 `--column {role}={letters}` follows them"
            )));
        }
        hidden.push(letters);
    }
    if !hidden.is_empty() {
        let reason = format!("hidden columns are only kept as text: {}", hidden.join(", "));
        doubts.push(Doubt::Approximated(reason));
    }
    for part in &frame.sheet.unread {
        doubts.push(Doubt::Approximated(format!("the sheet has `{part}`, which is not read")));
    }
    doubts
}

pub(super) fn hidden_columns(sheet: &Sheet) -> BTreeSet<usize> {
    let withheld = sheet.rows.iter().flat_map(|row| &row.withheld);
    withheld.filter(|each| each.cause == Cause::HiddenColumn).map(|each| each.column).collect()
}
