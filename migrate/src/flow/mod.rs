//! Jumps, stops, loops and conditional actions in prose, whatever the format.
//!
//! Each sentence is read for a [clause](clause). Clauses that belong together make a
//! [decision](decisions), and the decisions are set among a procedure's items as a
//! [program](program), from which the items get their routes. A condition is asked, never evaluated.

mod clause;
mod decisions;
mod emit;
mod goal;
mod later_skips;
mod merged;
mod numbers;
mod position;
mod program;
mod reading;
mod repair;
mod requests;
mod sentence;
mod targets;
mod wording;

use std::borrow::Cow;

use self::goal::{Goal, Step};
use self::numbers::Numbers;
use self::program::Program;
use self::reading::Said;
use crate::ledger::{Doubt, Ledger};
use crate::procedure::{self, Item};
use crate::report::Place;

/// A paragraph, heading, list item or row. The indices are those of the procedure's passages.
pub(crate) struct Passage<'a> {
    pub(crate) place: &'a Place,
    /// What the ledger knows it by.
    pub(crate) excerpt: &'a str,
    /// Without its number.
    pub(crate) text: Cow<'a, str>,
    /// Other cells or rows that belong to it. Only jumps are read from them.
    pub(crate) cells: Vec<String>,
    /// The number or letter that a reader sees.
    pub(crate) number: Option<&'a str>,
    /// It is called "Step 2", and not just numbered.
    pub(crate) says_step: bool,
    pub(crate) role: Role,
    /// The passage that starts its step.
    pub(crate) step: usize,
    pub(crate) parent: Option<usize>,
    /// The index after the last passage that it holds or introduces.
    pub(crate) end: usize,
    /// What to report if nothing in it becomes a route.
    pub(crate) if_unrouted: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Heading,
    Listed,
    Prose,
    /// A row of a table, in which only the first sentence can be a conditional action.
    Row,
    /// A note, from which only jumps are read.
    Aside,
    /// Just before or after the steps. Only jumps that name their steps are read from it.
    Margin,
    /// Other text around the procedure, or text that no longer holds.
    Unread,
}

/// Where a cell leads that says nothing but that.
pub(crate) enum Lead {
    Number(String),
    Relative(isize),
    End,
}

/// Adds the questions and routes that the passages call for. The ledger's entries from `since` on
/// are those of these items, and it has been told of their procedure.
pub(crate) fn route(
    items: &mut Vec<Item>,
    passages: &[Passage<'_>],
    keep_steps_apart: bool,
    ledger: &mut Ledger,
    since: usize,
) {
    let mut said = reading::all(passages);
    if said.is_empty() {
        requests::drop_unguarded(items, passages, &said, &[]);
    } else {
        let numbers = Numbers::of(passages);
        let mut decisions = decisions::all(passages, &numbers, &mut said);
        requests::drop_unguarded(items, passages, &said, &decisions);
        later_skips::ask_early(&mut decisions, items, passages, &said);
        let mut program = Program::new(std::mem::take(items), passages, &said, &decisions);
        if keep_steps_apart {
            repair::keep_steps_apart(&mut program, passages, &mut said);
        }
        repair::all(&mut program, passages, &mut said);
        let mut emitted = emit::items(program, passages, &mut said);
        later_skips::gate_steps(&mut emitted, &mut said);
        merged::name_steps(&mut emitted, passages, &said);
        ledger.renumber(since, &emitted.new_indices);
        *items = emitted.items;
    }
    account(items, passages, &said, ledger, since);
}

/// Tells the ledger what stays as text, and puts the markers into their steps.
fn account(
    items: &mut [Item],
    passages: &[Passage<'_>],
    said: &[Said],
    ledger: &mut Ledger,
    since: usize,
) {
    let mut homes = vec![None; passages.len()];
    for (index, item) in items.iter().enumerate() {
        if let Some(passage) = item.passage {
            homes[passages[passage].step].get_or_insert(index);
        }
    }
    let known = ledger.entries.len();
    let mut rest = said;
    for (index, passage) in passages.iter().enumerate() {
        let (own, later) = rest.split_at(rest.partition_point(|each| each.passage == index));
        rest = later;
        let mut doubts: Vec<Doubt> = own.iter().filter_map(|each| each.doubt.clone()).collect();
        if own.is_empty() || own.iter().any(|each| !each.is_routed && each.doubt.is_none()) {
            doubts.extend(passage.if_unrouted.map(|reason| Doubt::Approximated(reason.into())));
        }
        let Some(home) = homes[passage.step].filter(|_| !doubts.is_empty()) else { continue };
        ledger.enter_part(home);
        if let Some(marker) = ledger.judge(passage.place.clone(), passage.excerpt, &doubts) {
            let item = &mut items[home];
            let at = if item.ask.is_none() {
                item.passages.len().saturating_sub(1)
            } else {
                item.passages.len()
            };
            item.passages.insert(at, procedure::Passage::Markdown(marker));
        }
    }
    ledger.fold(since..known);
}

/// Whether the text holds a jump or a stop.
pub(crate) fn has_jump(text: &str) -> bool {
    sentence::may_branch(text)
        && sentence::split(text).iter().any(|sentence| goal::find(sentence).is_some())
}

/// Where a text such as "Repeat steps 2 to 4" or "Stop and call the lab" leads without a condition.
pub(crate) fn lead(text: &str) -> Option<Lead> {
    let sentences = sentence::split(text);
    let has_condition = |sentence: &sentence::Sentence<'_>| {
        sentence.find(0..sentence.len(), "if unless when until otherwise else or").is_some()
    };
    if sentences.iter().any(has_condition) {
        return None;
    }
    match sentences.iter().find_map(goal::find)?.goal {
        Goal::Stop => Some(Lead::End),
        Goal::Go(step) | Goal::Repeat { first: step, .. } => match step {
            Step::Number(number) => Some(Lead::Number(number)),
            Step::Relative(offset) => Some(Lead::Relative(offset)),
            Step::Position(_) | Step::Title(_) => None,
        },
        Goal::Skip { first: Step::Relative(1), last: Step::Relative(last) } => {
            Some(Lead::Relative(last + 1))
        }
        Goal::Skip { .. } | Goal::Perform { .. } | Goal::Unclear => None,
    }
}
