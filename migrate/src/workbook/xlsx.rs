//! Excel workbooks, cell by cell, so that declared dimensions cost nothing.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::Arc;

use calamine::{Reader, Xlsx};

use super::budget::Budget;
use super::sheet::{Grid, Note, Sheet};
use super::xlsx_parts::{self, Parts, Validation};
use super::{Values, binary};
use crate::refusal::Refusal;

pub(super) fn sheet_names(bytes: &[u8]) -> Vec<String> {
    Xlsx::new(Cursor::new(bytes)).map(|book| book.sheet_names()).unwrap_or_default()
}

pub(super) fn read(
    bytes: &[u8],
    values: Values,
    budget: &mut Budget,
) -> Result<Vec<Sheet>, Refusal> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(Refusal::damaged)?;
    let parts = Parts::of(bytes)?;
    let (mut sheets, mut validations) = (Vec::new(), Vec::new());
    for (name, is_hidden) in binary::worksheets(book.sheets_metadata()) {
        let mut grid = Grid::new(budget);
        fill(&mut grid, &mut book, &name, values)?;
        for merged in book.merge_cells_by_sheet_name(&name).map_err(Refusal::damaged)? {
            if values == Values::Shown {
                grid.merge(binary::area(merged));
            }
        }
        for link in book.hyperlinks_by_sheet_name(&name).map_err(Refusal::damaged)? {
            if let Some(target) = link.target {
                grid.annotate(link.range.start.0 as usize + 1, Note::Link(target))?;
            }
        }
        for (row, comment) in parts.comments(&name)? {
            grid.annotate(row, Note::Comment(comment))?;
        }
        validations.extend(parts.validations(&name)?.into_iter().map(|each| (sheets.len(), each)));
        sheets.push(grid.finish(Some(name), is_hidden)?);
    }

    let names: HashMap<&str, &str> =
        book.defined_names().iter().map(|(name, formula)| (&**name, &**formula)).collect();
    let mut known: HashMap<_, Arc<[String]>> = HashMap::new();
    for (index, Validation { areas, formula }) in &validations {
        let formula = names.get(formula.as_str()).copied().unwrap_or(formula);
        let list = match known.get(&(index, formula)) {
            Some(list) => list.clone(),
            None => choices(formula, &sheets[*index], &sheets, budget)?.into(),
        };
        for area in areas.iter().filter(|_| !list.is_empty()) {
            for column in area.columns.clone().take(MOST_LIST_COLUMNS) {
                budget.spend(1, 0)?;
                let entry = (*area.rows.end(), list.clone());
                sheets[*index].lists.insert((column, *area.rows.start()), entry);
            }
        }
        known.insert((index, formula), list);
    }
    Ok(sheets)
}

/// A list that was applied to whole rows matters only where the table is.
const MOST_LIST_COLUMNS: usize = 256;

fn fill(
    grid: &mut Grid<'_>,
    book: &mut Xlsx<Cursor<&[u8]>>,
    name: &str,
    values: Values,
) -> Result<(), Refusal> {
    let mut cells = book.worksheet_cells_reader(name).map_err(Refusal::damaged)?;
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(Refusal::damaged)? {
        let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
        let format = format.map_or("", |format| &format.format_code);
        let (row, column) = cell.get_position();
        let text = binary::text(&cell.get_value().clone().into(), format, values);
        grid.fill(row as usize + 1, column as usize, &text)?;
    }
    Ok(())
}

/// What `"Yes,No"` or `Lists!$A$1:$A$3` offers. Other formulas are never evaluated.
fn choices(
    formula: &str,
    own: &Sheet,
    all: &[Sheet],
    budget: &mut Budget,
) -> Result<Vec<String>, Refusal> {
    if let Some(list) = formula.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        let choices = list.split(',').map(|choice| choice.trim().replace("\"\"", "\""));
        return Ok(choices.filter(|choice| !choice.is_empty()).collect());
    }
    let (sheet, reference) =
        formula.rsplit_once('!').map_or((Some(own), formula), |(name, cells)| {
            let name = Some(name.trim_matches('\'').replace("''", "'"));
            (all.iter().find(|sheet| sheet.name == name), cells)
        });
    let mut choices = Vec::new();
    if let Some((sheet, area)) = sheet.zip(xlsx_parts::area(reference)) {
        for cell in sheet.rows_in(&area).flat_map(|row| &row.cells) {
            budget.spend(1, cell.text.len())?;
            choices.extend(area.columns.contains(&cell.column).then(|| cell.text.clone()));
        }
    }
    Ok(choices)
}
