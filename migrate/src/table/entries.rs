//! Sorts the rows under the headers into items, section titles and loose text.

use std::collections::HashMap;

use super::columns::Columns;
use super::header::Frame;
use super::{Role, names};
use crate::workbook::Row;

/// A row that is a step or a question.
pub(super) struct Entry<'a> {
    pub(super) row: &'a Row,
    pub(super) text: &'a str,
    pub(super) section: Option<&'a str>,
    /// A new section starts here, even if it has the title of the last.
    pub(super) opens_section: bool,
    /// The rows that ask nothing and belong with it.
    pub(super) before: Vec<Aside<'a>>,
    pub(super) after: Vec<Aside<'a>>,
}

pub(super) enum Aside<'a> {
    /// The title of the entry's section.
    Title(&'a Row),
    RepeatedHeader(&'a Row),
    Text(&'a Row),
}

/// The rows of one workflow.
pub(super) struct Part<'a> {
    pub(super) name: Option<&'a str>,
    pub(super) entries: Vec<Entry<'a>>,
}

pub(super) fn parts<'a>(frame: &Frame<'a>, columns: &Columns) -> Vec<Part<'a>> {
    let (mut parts, mut indexes) = (Vec::<Part<'a>>::new(), HashMap::new());
    let (mut workflow, mut section, mut current) = (None, None, None::<usize>);
    let (mut waiting, mut title_row) = (Vec::new(), None::<(&Row, &str)>);
    let writes_lower_case =
        frame.sample(columns.item).iter().filter(|text| !is_capitals(text)).count() > 1;
    for row in frame.body {
        if frame.is_repeated_header(row) {
            waiting.push(Aside::RepeatedHeader(row));
            continue;
        }
        // A blank in a grouping column means "as above".
        let named = columns.text(row, Role::Workflow);
        if named.is_some() && named.map(names::key) != workflow.map(names::key) {
            (workflow, section) = (named, None);
        }
        if let Some(title) = section_title(row, columns, writes_lower_case) {
            waiting.extend(title_row.replace((row, title)).map(|(row, _)| Aside::Text(row)));
            continue;
        }
        let Some(cell) = row.cell(columns.item).filter(|cell| !cell.is_continued) else {
            let last = current.and_then(|index| parts[index].entries.last_mut());
            match last.filter(|_| title_row.is_none()) {
                Some(entry) => entry.after.push(Aside::Text(row)),
                None => waiting.push(Aside::Text(row)),
            }
            section = columns.text(row, Role::Section).or(section);
            continue;
        };
        let (own, opens_section) = (columns.text(row, Role::Section), title_row.is_some());
        if let Some((row, title)) = title_row.take() {
            let is_used = own.is_none_or(|own| own == title);
            waiting.push(if is_used { Aside::Title(row) } else { Aside::Text(row) });
            section = Some(title);
        }
        section = own.or(section);
        let index = *indexes.entry(workflow.map(names::key)).or_insert_with(|| {
            parts.push(Part { name: workflow, entries: Vec::new() });
            parts.len() - 1
        });
        let (before, after) = (std::mem::take(&mut waiting), Vec::new());
        parts[index].entries.push(Entry {
            row,
            text: &cell.text,
            section,
            opens_section,
            before,
            after,
        });
        current = Some(index);
    }
    waiting.extend(title_row.map(|(row, _)| Aside::Text(row)));
    if let Some(entry) = current.and_then(|index| parts[index].entries.last_mut()) {
        entry.after.append(&mut waiting);
    }
    parts
}

/// The text of a row that only heads the rows below it.
fn section_title<'a>(row: &'a Row, columns: &Columns, writes_lower_case: bool) -> Option<&'a str> {
    let mut cells = row.own_cells();
    let (Some(cell), None) = (cells.next(), cells.next()) else { return None };
    let text = cell.text.as_str();
    let is_title = if text.len() > 120 || names::is_label(text) || text.ends_with('?') {
        false
    } else if cell.column == columns.item {
        let is_numbered = matches!(&names::words(text)[..], [noun, number, ..]
            if names::is_among(noun, "section phase part stage") && names::is_label(number));
        cell.is_wide && !columns.items_are_wide
            || is_numbered
            || writes_lower_case && is_capitals(text)
    } else {
        let role = columns.role_of(cell.column);
        role == Some(Role::Section) || cell.column < columns.item && role != Some(Role::Workflow)
    };
    is_title.then_some(text)
}

fn is_capitals(text: &str) -> bool {
    text.contains(char::is_uppercase) && !text.contains(char::is_lowercase)
}
