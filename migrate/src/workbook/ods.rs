//! OpenDocument spreadsheets. calamine expands every repeat, so they are measured first.

use std::collections::HashMap;
use std::io::Cursor;

use calamine::{Ods, Reader};
use roxmltree::Node;

use super::budget::{Budget, MAX_CELLS};
use super::sheet::{Area, Grid, Note, Sheet};
use super::{Values, binary};
use crate::refusal::Refusal;
use crate::source::{archive, xml};

const TABLE: &str = "urn:oasis:names:tc:opendocument:xmlns:table:1.0";

/// What calamine leaves out of a sheet.
#[derive(Default)]
struct Survey {
    merged: Vec<Area>,
    notes: Vec<(usize, Note)>,
    /// The cells from the top left corner to the last filled one.
    span: usize,
}

pub(super) fn read(
    bytes: &[u8],
    values: Values,
    budget: &mut Budget,
) -> Result<Vec<Sheet>, Refusal> {
    let mut surveys = surveys(bytes)?;
    let mut book = Ods::new(Cursor::new(bytes)).map_err(Refusal::damaged)?;
    let mut sheets = Vec::new();
    for (name, is_hidden) in binary::worksheets(book.sheets_metadata()) {
        let (mut grid, survey) = (Grid::new(budget), surveys.remove(&name).unwrap_or_default());
        binary::fill(&mut grid, &book.worksheet_range(&name).map_err(Refusal::damaged)?, values)?;
        if values == Values::Shown {
            survey.merged.into_iter().for_each(|area| grid.merge(area));
        }
        survey.notes.into_iter().try_for_each(|(row, note)| grid.annotate(row, note))?;
        sheets.push(grid.finish(Some(name), is_hidden)?);
    }
    Ok(sheets)
}

fn surveys(bytes: &[u8]) -> Result<HashMap<String, Survey>, Refusal> {
    let part = |name| archive::entry(bytes, name).map(Option::unwrap_or_default);
    if String::from_utf8_lossy(&part("META-INF/manifest.xml")?).contains(":encryption-data") {
        return Err(Refusal::encrypted());
    }
    let content = String::from_utf8(part("content.xml")?).map_err(Refusal::damaged)?;
    let (mut surveys, mut budget, mut span) = (HashMap::new(), Budget::default(), 0_usize);
    for table in xml::parse(&content)?.descendants().filter(|node| is(node, "table")) {
        let survey = survey(table, &mut budget)?;
        span = span.saturating_add(survey.span);
        surveys.insert(table.attribute((TABLE, "name")).unwrap_or_default().into(), survey);
    }
    if span > MAX_CELLS { Err(binary::too_spread_out()) } else { Ok(surveys) }
}

fn survey(table: Node<'_, '_>, budget: &mut Budget) -> Result<Survey, Refusal> {
    let count = |node: Node<'_, '_>, name| {
        let count = node.attribute((TABLE, name)).and_then(|count| count.parse::<usize>().ok());
        count.unwrap_or(1).clamp(1, MAX_CELLS + 1)
    };
    let (mut survey, mut top, mut width) = (Survey::default(), 1_usize, 0);
    for row in table.descendants().filter(|node| is(node, "table-row")) {
        let (height, mut left) = (count(row, "number-rows-repeated"), 0_usize);
        for cell in row.children().filter(Node::is_element) {
            let repeats = count(cell, "number-columns-repeated");
            let has_value = |name: &str| name.ends_with("value") || name == "formula";
            if cell.first_element_child().is_some()
                || cell.attributes().any(|attribute| has_value(attribute.name()))
            {
                let bytes = if height.max(repeats) > 1 { cell.range().len() } else { 0 };
                budget.spend(height.saturating_mul(repeats), bytes)?;
                width = width.max(left + repeats);
                survey.span = (top + height).saturating_mul(width);
                let down = count(cell, "number-rows-spanned") - 1;
                let across = count(cell, "number-columns-spanned") - 1;
                if down + across > 0 {
                    survey
                        .merged
                        .push(Area { rows: top..=top + down, columns: left..=left + across });
                }
                survey.notes.extend(cell.descendants().filter_map(note).map(|note| (top, note)));
            }
            left += repeats;
        }
        top += height;
    }
    Ok(survey)
}

fn note(node: Node<'_, '_>) -> Option<Note> {
    if is(&node, "annotation") {
        let lines = node.children().filter(|child| is(child, "p")).map(xml::text_of);
        return Some(Note::Comment(lines.collect::<Vec<_>>().join("\n")));
    }
    node.attribute(("http://www.w3.org/1999/xlink", "href")).map(|url| Note::Link(url.into()))
}

fn is(node: &Node<'_, '_>, name: &str) -> bool {
    node.tag_name().name() == name
}
