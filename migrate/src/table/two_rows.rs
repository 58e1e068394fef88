//! Joins a header of two rows, such as "Limit" over "Min" and "Max", into one.

use super::{Role, answer_words, names};
use crate::workbook::{Cause, Cell, Note, Row, Sheet};

const LONGEST_HEADER: usize = 60;

/// `header` is the index of either row.
pub(super) fn join(sheet: &mut Sheet, header: usize) {
    if has_units_below(&sheet.rows[header..]) {
        let mut units = sheet.rows.remove(header + 1);
        units.cells.retain(|cell| !is_dash(cell));
        sheet.rows[header] = joined(std::mem::take(&mut sheet.rows[header]), units);
        return;
    }
    let rows = &sheet.rows;
    let touch =
        |upper: usize| rows.get(upper + 1).is_some_and(|it| it.number == rows[upper].number + 1);
    let upper = if touch(header) && has_parts_below(&rows[header], &rows[header + 1]) {
        header
    } else if header > 0 && touch(header - 1) && has_groups_above(&rows[header - 1], &rows[header])
    {
        header - 1
    } else {
        return;
    };
    let texts = |row: &Row| row.own_cells().map(|cell| cell.text.clone()).collect::<Vec<_>>();
    let (upper_texts, lower_texts) = (texts(&rows[upper]), texts(&rows[upper + 1]));
    // A printed list repeats both rows on each page.
    let mut rest = sheet.rows.split_off(upper).into_iter().peekable();
    while let Some(row) = rest.next() {
        match rest.next_if(|next| texts(&row) == upper_texts && texts(next) == lower_texts) {
            Some(lower) => sheet.rows.push(joined(row, lower)),
            None => sheet.rows.push(row),
        }
    }
}

/// The cells of `lower` under a cell of `upper`. CSV has no merged cells, so blanks count as its own.
fn under<'a>(upper: &Row, index: usize, lower: &'a Row) -> Vec<&'a Cell> {
    let cell = &upper.cells[index];
    let next = upper.cells.get(index + 1).map_or(usize::MAX, |next| next.column);
    let end = if cell.is_wide() { cell.last_column.saturating_add(1) } else { next };
    let start = lower.cells.partition_point(|it| it.column < cell.column);
    let below = lower.cells[start..].iter().take_while(|it| it.column < end);
    below.filter(|it| !it.is_continued).collect()
}

/// Whether the second of `rows` has only dashes, and words such as "kg" over numbers.
fn has_units_below(rows: &[Row]) -> bool {
    const LONGEST_UNIT: usize = 10;
    let [header, units, first, ..] = rows else { return false };
    let is_unit = |cell: &Cell| {
        let name = header.text(cell.column);
        let is_measure =
            name.is_some_and(|name| !names::is_usual(name)) && cell.column > header.cells[0].column;
        let is_number = |text: &str| text.trim_start_matches('-').starts_with(char::is_numeric);
        is_measure
            && cell.text.len() <= LONGEST_UNIT
            && !is_number(&cell.text)
            && first.text(cell.column).is_some_and(is_number)
    };
    units.number == header.number + 1
        && units.own_cells().next().is_some()
        && units.withheld.is_empty()
        && units.own_cells().all(|cell| is_dash(cell) || is_unit(cell))
}

fn is_dash(cell: &Cell) -> bool {
    matches!(&*cell.text, "-" | "–" | "—")
}

fn has_parts_below(header: &Row, lower: &Row) -> bool {
    let is_name = |cell: &Cell| {
        // "Min." is an abbreviation.
        let is_sentence = cell.text.ends_with(['?', '.']) && cell.text.contains(' ');
        cell.text.len() <= LONGEST_HEADER && !is_sentence || names::is_usual(&cell.text)
    };
    // A row whose task is struck or hidden is still no header.
    if lower.withheld.iter().any(|each| each.cause != Cause::HiddenColumn) {
        return false;
    }
    let has_words = lower.own_cells().any(|cell| cell.text.contains(char::is_alphabetic));
    let is_beside_merged = lower.cells.iter().any(|cell| cell.is_continued);
    if !lower.own_cells().all(is_name) || !has_words && !is_beside_merged {
        return false;
    }
    let mut has_group = false;
    for (index, cell) in header.cells.iter().enumerate() {
        let parts = under(header, index, lower).len();
        let is_group = parts > 1;
        // Text under the header of the tasks is a task, unless that header is clearly a group.
        let holds_items = index == 0 || names::item(&cell.text).is_some();
        if parts > 0 && holds_items && !(is_group && cell.is_wide() && is_beside_merged) {
            return false;
        }
        has_group |= is_group;
    }
    has_group
}

fn has_groups_above(upper: &Row, header: &Row) -> bool {
    let mut has_group = false;
    for (index, cell) in upper.cells.iter().enumerate() {
        let parts = under(upper, index, header);
        let spans_items = parts.iter().any(|part| names::item(&part.text).is_some());
        let is_field = cell.text.contains(':') || cell.text.len() > LONGEST_HEADER;
        if !parts.is_empty() && (spans_items || is_field || !cell.is_wide()) {
            return false;
        }
        has_group |= parts.len() > 1;
    }
    has_group
}

fn joined(mut upper: Row, mut lower: Row) -> Row {
    let (mut cells, mut notes) = (Vec::new(), Vec::new());
    for (index, group) in upper.cells.iter().enumerate() {
        let parts = under(&upper, index, &lower);
        if parts.first().is_none_or(|part| part.column > group.column) {
            let last_column = if parts.is_empty() { group.last_column } else { group.column };
            cells.push(Cell { last_column, ..group.clone() });
        }
        // "If yes", or "Pass" beside "Fail", would lose its role behind the name of its group.
        let are_verdicts = parts.iter().all(|part| answer_words::is_verdict(&part.text));
        let stands_alone = |part: &Cell| {
            let role = names::role(&part.text);
            are_verdicts
                || matches!(role, Some(Role::IfYes | Role::IfNo | Role::Next | Role::Options))
        };
        if !parts.is_empty() && parts.iter().all(|part| stands_alone(part)) {
            notes.push(Note::Comment(group.text.clone()));
        }
        let name = &group.text[..group.text.floor_char_boundary(super::prose::LONGEST_LABEL)];
        if name.len() < group.text.len() {
            notes.push(Note::Comment(group.text.clone()));
        }
        for part in parts.into_iter().filter(|part| !stands_alone(part)) {
            cells.push(Cell { text: format!("{name} {}", part.text), ..part.clone() });
        }
    }
    cells.extend(lower.own_cells().cloned());
    cells.sort_by_key(|cell| cell.column);
    cells.dedup_by_key(|cell| cell.column);
    upper.notes.extend(notes.into_iter().chain(lower.notes));
    upper.doubts.append(&mut lower.doubts);
    lower.withheld.append(&mut upper.withheld);
    lower.withheld.sort_by_key(|each| each.column);
    Row { cells, withheld: lower.withheld, is_joined: true, ..upper }
}
