//! Sorts the rows under the headers into items, section titles and loose text.

use std::collections::HashMap;

use super::asides::{Aside, Kind};
use super::columns::Columns;
use super::header::Frame;
use super::{Role, names, other_tables};
use crate::workbook::{Cause, Row, Visibility};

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
    let mut other_kinds = other_kinds(frame);
    let text = |row| Aside { row, kind: Kind::Text };
    for (index, row) in frame.body.iter().enumerate() {
        if frame.is_repeated_header(row) {
            waiting.push(Aside { row, kind: Kind::RepeatedHeader });
            continue;
        }
        let other = other_kinds.remove(&index);
        // A blank in a grouping column means "as above".
        let grouping = |role| group(row, columns, role).filter(|_| other.is_none());
        let (named, own) = (grouping(Role::Workflow), grouping(Role::Section));
        if named.is_some() && named.map(names::key) != workflow.map(names::key) {
            (workflow, section) = (named, None);
        }
        let kind = other.or_else(|| withheld_kind(row, columns));
        if kind.is_none()
            && let Some(title) = section_title(row, columns, writes_lower_case)
        {
            waiting.extend(title_row.replace((row, title)).map(|(row, _)| text(row)));
            continue;
        }
        let Some(cell) = row.cell(columns.item).filter(|cell| !cell.is_continued && kind.is_none())
        else {
            let aside = Aside { row, kind: kind.unwrap_or(Kind::Text) };
            let last = current.and_then(|index| parts[index].entries.last_mut());
            match last.filter(|_| title_row.is_none()) {
                Some(entry) => entry.after.push(aside),
                None => waiting.push(aside),
            }
            section = own.or(section);
            continue;
        };
        let opens_section = title_row.is_some();
        if let Some((row, title)) = title_row.take() {
            let is_used = own.is_none_or(|own| own == title);
            waiting.push(Aside { row, kind: if is_used { Kind::Title } else { Kind::Text } });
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
    waiting.extend(title_row.map(|(row, _)| text(row)));
    if let Some(entry) = current.and_then(|index| parts[index].entries.last_mut()) {
        entry.after.append(&mut waiting);
    }
    parts
}

/// The rows of other tables, by their index in the body.
fn other_kinds<'a>(frame: &Frame<'a>) -> HashMap<usize, Kind<'a>> {
    let mut kinds = HashMap::new();
    for table in other_tables::find(frame) {
        let (start, header) = (table.rows.start, &frame.body[table.rows.start]);
        kinds.extend(table.rows.map(|index| (index, Kind::OtherRow { header })));
        kinds.insert(start, Kind::OtherHeader { is_sure: table.is_sure });
        // Its title is no task.
        if let [.., before, title] = &frame.body[..start]
            && title.cells.len() == 1
            && title.number > before.number + 1
        {
            kinds.insert(start - 1, Kind::Text);
        }
    }
    kinds
}

fn withheld_kind(row: &Row, columns: &Columns) -> Option<Kind<'static>> {
    let has_struck = row.withheld.iter().any(|each| each.cause == Cause::Struck);
    if row.visibility != Visibility::Shown {
        Some(Kind::Hidden)
    } else if row.is_struck(columns.item) || has_struck && row.own_cells().next().is_none() {
        Some(Kind::Struck)
    } else {
        None
    }
}

/// A row's workflow or section. That of a hidden row still holds for the rows below it.
fn group<'a>(row: &'a Row, columns: &Columns, role: Role) -> Option<&'a str> {
    let hidden = || row.withheld_in(columns.get(role)?).filter(|it| it.cause == Cause::Hidden);
    columns.text(row, role).or_else(|| Some(&hidden()?.text))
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
        cell.is_wide() && !columns.items_are_wide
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
