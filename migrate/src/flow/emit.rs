//! From the program back to items, which lead straight to each other.

use cuddler::AnswerType;

use super::Passage;
use super::program::{Origin, Program};
use super::reading::Said;
use super::repair;
use crate::procedure::{Ask, Item, Jump, Target, Ticks};

pub(super) struct Emitted {
    pub(super) items: Vec<Item>,
    /// For each item, where it came from.
    pub(super) origins: Vec<Origin>,
    /// For each item that was given, the index that it has now.
    pub(super) new_indices: Vec<usize>,
}

/// Where one gets from a slot without meeting an item.
#[derive(Clone, Copy)]
struct Arrival {
    /// That of an item, the last one, or a label that a jump leads back to.
    slot: usize,
    joins: bool,
}

pub(super) fn items(mut program: Program, passages: &[Passage<'_>], said: &mut [Said]) -> Emitted {
    confirm_before_leaving(&mut program, passages, said);
    drop_unreached(&mut program, said);
    let arrivals = arrivals(&mut program, said);
    let Program { slots, labels, item_count } = program;
    let (mut indices, mut count) = (Vec::new(), 0);
    for slot in &slots {
        indices.push(count);
        count += usize::from(slot.item.is_some());
    }
    let target = |from: usize, slot: usize, joins: bool| {
        let mut arrival = Arrival { joins: joins || arrivals[slot].joins, ..arrivals[slot] };
        // Every loop holds a question, so this ends well before the count does.
        for _ in 0..arrivals.len() {
            let next = arrivals[arrival.slot];
            if next.slot == arrival.slot {
                break;
            }
            arrival = Arrival { joins: arrival.joins || next.joins, ..next };
        }
        match indices[arrival.slot] {
            to if to == from + 1 => Target::Next,
            to if to <= from || arrival.joins => Target::Item(to),
            to => Target::Ahead(to),
        }
    };

    let mut emitted =
        Emitted { items: Vec::new(), origins: Vec::new(), new_indices: vec![0; item_count] };
    let mut first_of_passage = (usize::MAX, 0);
    for (index, slot) in slots.into_iter().enumerate() {
        let Some(mut item) = slot.item else { continue };
        let own = emitted.items.len();
        let joins = matches!(slot.origin, Origin::Given { joins: true, .. });
        item.then = target(own, slot.goto.map_or(index + 1, |label| labels[label]), false);
        for route in slot.routes {
            let to = target(own, labels[route.label], joins);
            if to != item.then {
                item.jumps.push(Jump { when: route.when, to });
            }
        }
        if first_of_passage.0 != slot.position.passage {
            first_of_passage = (slot.position.passage, own);
        } else if item.heading.is_some() {
            // A row that starts a step starts it with the condition that is asked ahead of it.
            emitted.items[first_of_passage.1].heading = item.heading.take();
        }
        if let Origin::Given { index, .. } = slot.origin {
            emitted.new_indices[index] = own;
        }
        emitted.items.push(item);
        emitted.origins.push(slot.origin);
    }
    emitted
}

/// A gate cannot tell whether a text or a number was asked, so no jump leaves a step from one.
fn confirm_before_leaving(program: &mut Program, passages: &[Passage<'_>], said: &[Said]) {
    let mut follows_select = true;
    for slot in &mut program.slots {
        if let (Origin::Jump(clause), Some(to), false) = (&slot.origin, slot.goto, follows_select)
            && to > passages[passages[slot.position.passage].step].end
        {
            slot.set_question(Ask::task(&said[*clause].clause.quote, Ticks::Required), passages);
        }
        if let Some(ask) = slot.ask() {
            follows_select = ask.answer == AnswerType::SelectOne;
        }
    }
}

fn drop_unreached(program: &mut Program, said: &mut [Said]) {
    let is_reached = repair::graph(program).reachable(0);
    for (slot, is_reached) in program.slots.iter_mut().zip(is_reached) {
        match slot.origin {
            Origin::Given { .. } => {}
            Origin::Jump(clause) if is_reached => said[clause].is_routed = true,
            Origin::Jump(clause) => {
                said[clause].mark(
                    "is no route, since the step has always been left by then; say when it applies",
                );
                slot.item = None;
            }
            _ if is_reached => {}
            _ => slot.item = None,
        }
    }
}

/// It also drops each new question whose answer makes no difference.
fn arrivals(program: &mut Program, said: &mut [Said]) -> Vec<Arrival> {
    let count = program.slots.len();
    let mut arrivals: Vec<Arrival> =
        (0..count).map(|slot| Arrival { slot, joins: false }).collect();
    for index in (0..count - 1).rev() {
        let ways: Vec<Arrival> = program.after(index).map(|next| arrivals[next]).collect();
        let (slot, onward) = (&mut program.slots[index], ways[ways.len() - 1]);
        if let Origin::Question { said: clauses, .. } = &slot.origin {
            if slot.item.is_some() && ways.iter().all(|way| way.slot == onward.slot) {
                slot.item = None;
            } else {
                clauses.iter().for_each(|clause| said[*clause].is_routed = true);
            }
        }
        if slot.item.is_none() {
            let joins = onward.joins || matches!(slot.origin, Origin::Given { joins: true, .. });
            arrivals[index] = Arrival { joins, ..onward };
        }
    }
    arrivals
}
