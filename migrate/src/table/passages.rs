//! A workflow's rows as the passages that jumps and conditions are read from.

use super::Role;
use super::columns::Columns;
use super::entries::Entry;
use super::routes::Exits;
use crate::flow::{self, Passage};
use crate::markdown_text::one_line;
use crate::report::Place;

pub(super) fn of<'a>(
    entries: &'a [Entry<'a>],
    places: &'a [Place],
    exits: &[Exits],
    columns: &Columns,
) -> Vec<Passage<'a>> {
    let mut passages = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let is_prose = |column: usize| match columns.role_of(column) {
            Some(Role::Next) => exits[index].has_conditional_next,
            Some(Role::Notes) | None => {
                column != columns.item && !columns.answers.contains(&column)
            }
            Some(_) => false,
        };
        // One word, such as "Stop" or "End", is a value and no sentence.
        let cells =
            entry.row.own_cells().filter(|cell| is_prose(cell.column) && cell.text.contains(' '));
        let typed = entry.text.split_once(' ').filter(|(first, _)| {
            first.starts_with(|c: char| c.is_ascii_digit()) && first.ends_with(['.', ')'])
        });
        passages.push(Passage {
            place: &places[index],
            excerpt: entry.text,
            text: one_line(typed.map_or(entry.text, |(_, text)| text)).into(),
            cells: cells.map(|cell| one_line(&cell.text)).collect(),
            number: columns.text(entry.row, Role::Id).or(typed.map(|(number, _)| number)),
            says_step: false,
            role: if exits[index].is_reached { flow::Role::Row } else { flow::Role::Unread },
            step: index,
            parent: None,
            end: index + 1,
            if_unrouted: None,
        });
    }
    passages
}
