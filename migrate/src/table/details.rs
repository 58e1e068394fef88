//! What a row says beside its question: who does it, by when, and what it asks to find out.

use cuddler::AnswerType;

use super::Role;
use super::answer::Answer;
use super::columns::{Columns, MOST_COLUMNS};
use super::entries::Entry;
use super::header::Frame;
use super::prose;
use crate::capture::{self, Gauge, Request, Wanted};
use crate::markdown_text::one_line;
use crate::procedure::{Assignment, Item, insert};

/// So many rows, from that of an approval, are searched for what follows a refusal.
const REACH_OF_REFUSAL: usize = 4;

#[derive(Default)]
pub(super) struct Details {
    pub(super) assignment: Assignment,
    /// Of the row's own question, if that asks for a number.
    pub(super) gauge: Gauge,
    /// They go ahead of the row's tick.
    requests: Vec<Request>,
    /// It asks for an approval, and the table does not say what follows a refusal.
    pub(super) has_open_approval: bool,
}

impl Details {
    /// Of the first of these `entries`.
    pub(super) fn of(
        frame: &Frame<'_>,
        columns: &Columns,
        entries: &[Entry<'_>],
        answer: &Answer,
    ) -> Self {
        let (entry, mut details) = (&entries[0], Self::default());
        let mut cells = Vec::new();
        for (column, header) in frame.headers().take(MOST_COLUMNS) {
            if let Some(cell) = entry.row.covering(column).filter(|_| column != columns.item) {
                details.assignment.read(header, &cell.text);
                cells.push((header, cell.text.as_str()));
            }
        }
        let (text, mut gauge) = (one_line(entry.text), Gauge::of_cells(cells));
        if answer.kind == AnswerType::Number {
            gauge
                .complete(Gauge::of_title(columns.text(entry.row, Role::Type).unwrap_or_default()));
            if let [Request { wanted: Wanted::Reading(stated), .. }] =
                &capture::requests(&text, "")[..]
            {
                gauge.complete(stated.clone());
            }
            gauge.complete(Gauge::of_title(&text));
            details.gauge = gauge;
        } else if answer.is_plain_tick {
            details.requests = capture::requests(&text, "");
            match &mut details.requests[..] {
                [Request { wanted: Wanted::Reading(stated), .. }] => stated.complete(gauge),
                [] if gauge.is_complete() => {
                    details.requests.push(Request::reading(&prose::title(&text), gauge));
                }
                _ => {}
            }
        }
        let mut near = entries.iter().take(REACH_OF_REFUSAL).flat_map(|entry| &entry.row.cells);
        details.has_open_approval =
            details.requests.iter().any(|request| matches!(request.wanted, Wanted::Approval))
                && !near.any(|cell| capture::covers_refusal(&cell.text));
        details
    }
}

/// The items of the rows with their owners and added questions, and the index at which each row
/// now starts.
pub(super) fn added_to(mut items: Vec<Item>, details: Vec<Details>) -> (Vec<Item>, Vec<usize>) {
    let mut rows = Vec::new();
    for (item, details) in items.iter_mut().zip(&details).rev() {
        rows.push(details.assignment.clone());
        if let Some(heading) = item.heading.take() {
            rows.reverse();
            item.heading = Some(heading.assigned(Assignment::shared(&rows)));
            rows.clear();
        }
    }
    let mut added = Vec::new();
    for (item, details) in items.iter().zip(details) {
        // A row that no route leads to asks nothing.
        let requests = details.requests.into_iter().filter(|_| item.ask.is_some());
        added.push(requests.map(Request::into_ask).collect());
    }
    insert::ahead(items, added)
}
