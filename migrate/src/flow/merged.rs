//! Keeps each source step recognisable where several have become one.

use std::ops::Range;

use super::Passage;
use super::emit::Emitted;
use super::program::Origin;
use super::reading::Said;
use crate::procedure::{self, Ask, Name, Target};

/// Gives the first question of each source step that step's title.
pub(super) fn name_steps(emitted: &mut Emitted, passages: &[Passage<'_>], said: &[Said]) {
    for step in procedure::steps(&emitted.items) {
        let starts: Vec<usize> =
            step.clone().filter(|at| emitted.items[*at].heading.is_some()).collect();
        if starts.len() < 2 {
            continue;
        }
        for (position, &start) in starts.iter().enumerate() {
            let end = starts.get(position + 1).copied().unwrap_or(step.end);
            name_step(emitted, start..end, position == 0, passages, said);
        }
    }
}

fn name_step(
    emitted: &mut Emitted,
    own: Range<usize>,
    is_first: bool,
    passages: &[Passage<'_>],
    said: &[Said],
) {
    let Emitted { items, origins, .. } = emitted;
    // A row is a question under its own title already.
    let (Some(heading), None) = (&items[own.start].heading, &items[own.start].ask) else { return };
    let title = heading.title.clone();
    let mut hints = Vec::new();
    if !is_first {
        hints.extend(heading.owner.iter().map(|owner| format!("Owner: {owner}")));
        hints.extend(heading.due.iter().map(|due| format!("Due: {due}")));
    }
    // What is asked ahead of the procedure is no part of its first step.
    let is_own = |at: &usize| {
        items[*at].ask.is_some() && items[*at].passage.is_none_or(|it| it >= passages[it].step)
    };
    let mut first = own.clone().find(is_own).unwrap_or(own.start);
    // A step that is a question needs no confirmation under the same title.
    if let [confirmation, question, ..] = &mut items[first..own.end]
        && confirmation.ask.as_ref().is_some_and(|ask| is_named(ask, "done"))
        && confirmation.then == Target::Next
        && question.ask.as_ref().is_some_and(|ask| ask.title == title)
    {
        confirmation.ask = None;
        first += 1;
    }
    let mut named = first;
    let is_request = |at: usize| {
        let is_added = matches!(items[at].ask, Some(Ask { name: Name::Added(_), .. }));
        is_added && items[at].passage.is_some_and(|it| it == passages[it].step)
    };
    let is_lone_request = is_request(first)
        && items[first].passage.is_some_and(|it| passages[it].text == title)
        && !(first + 1..own.end)
            .any(|at| is_request(at) && matches!(origins[at], Origin::Given { .. }));
    // "This step" would now be all of them.
    let action = match &origins[first] {
        Origin::Question { said: clauses, opening: Some(_) } => {
            let first = &said[clauses[0]];
            first.clause.action.as_ref().filter(|_| clauses.len() == 1 && !first.has_work_after)
        }
        _ => None,
    };
    let task = action.unwrap_or(&title).trim_end_matches('.');
    for ask in items[first + 1..own.end].iter_mut().filter_map(|item| item.ask.as_mut()) {
        if is_named(ask, "done") {
            ask.title = format!("Is this done: {task}?");
        }
    }
    match (&mut items[first].ask, &origins[first]) {
        (Some(ask), _) if letters(&ask.title).eq(letters(&title)) => ask.title = title,
        (Some(ask), Origin::Question { opening: Some(yes), .. }) => {
            if let ([if_yes, if_no], false) = (&mut ask.options[..], yes.is_empty()) {
                (if_yes.label, if_no.label) = (yes.clone(), "That is not so".into());
            }
            hints.push(std::mem::replace(&mut ask.title, title));
        }
        (Some(ask), _) if is_named(ask, "done") || is_named(ask, "applies") => {
            if !is_first {
                ask.name = Name::Added(title.clone());
            }
            hints.push(std::mem::replace(&mut ask.title, title));
        }
        // The title of a step such as "Record the reading" is that of its one reading.
        (Some(ask), Origin::Given { .. }) if is_lone_request => ask.title = title,
        _ => {
            items[own.start].ask = Some(Ask::yes_no(&title).named(Name::Added(title)));
            named = own.start;
        }
    }
    if let Some(ask) = &mut items[named].ask {
        ask.hints.append(&mut hints);
    }
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| c.is_alphanumeric())
}

fn is_named(ask: &Ask, id: &str) -> bool {
    matches!(&ask.name, Name::Exact(name) if name == id)
}
