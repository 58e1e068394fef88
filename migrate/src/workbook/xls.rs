//! Excel's old binary workbooks, of which calamine gives the values and no formatting.

use std::io::Cursor;

use calamine::{Dimensions, Reader, SheetType, SheetVisible, Xls, XlsError, XlsOptions};

use super::area::Area;
use super::budget::{Budget, MAX_CELLS};
use super::grid::{Grid, Layout};
use super::sheet::Sheet;
use super::{Values, value};
use crate::ledger::Doubt;
use crate::refusal::Refusal;

const NO_FORMATTING: &str =
    "an xls file is read without its units, struck text and hidden cells; save it as .xlsx";

pub(super) fn read(
    bytes: &[u8],
    values: Values,
    budget: &mut Budget,
) -> Result<Vec<Sheet>, Refusal> {
    let mut options = XlsOptions::default();
    options.max_cells = MAX_CELLS;
    let mut book =
        Xls::new_with_options(Cursor::new(bytes), options).map_err(|cause| match cause {
            XlsError::Password => Refusal::encrypted(),
            _ if cause.to_string().contains(&MAX_CELLS.to_string()) => too_spread_out(),
            _ => Refusal::damaged(cause),
        })?;
    let text = if values == Values::Shown { value::general } else { value::stored };
    let mut sheets = Vec::new();
    for (name, is_hidden) in worksheets(book.sheets_metadata()) {
        let (mut grid, mut layout) = (Grid::new(budget), Layout::default());
        let range = book.worksheet_range(&name).map_err(Refusal::damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            grid.fill(top as usize + row + 1, left as usize + column, &text(value))?;
        }
        if values == Values::Shown {
            let merged = book.merge_cells_by_sheet_name(&name).map_err(Refusal::damaged)?;
            layout.merged = merged.into_iter().map(area).collect();
        }
        let mut sheet = Sheet { name: Some(name), is_hidden, ..grid.finish(layout)? };
        if values == Values::Shown {
            for row in &mut sheet.rows {
                row.doubts.push(Doubt::Approximated(NO_FORMATTING.into()));
            }
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}

/// calamine holds every cell between the first and the last of a sheet.
fn too_spread_out() -> Refusal {
    Refusal::new(
        "its filled cells span more than the limit of 10 million cells",
        "delete the stray cells far from the table, or save it as .xlsx",
    )
}

/// Each name, and whether that sheet is hidden. Charts and macros have no cells.
pub(super) fn worksheets(all: &[calamine::Sheet]) -> Vec<(String, bool)> {
    all.iter()
        .filter(|sheet| sheet.typ == SheetType::WorkSheet)
        .map(|sheet| (sheet.name.clone(), sheet.visible != SheetVisible::Visible))
        .collect()
}

fn area(Dimensions { start, end }: Dimensions) -> Area {
    Area {
        rows: start.0 as usize + 1..=end.0 as usize + 1,
        columns: start.1 as usize..=end.1 as usize,
    }
}
