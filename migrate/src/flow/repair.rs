//! Takes back the jumps that would leave a question unasked or a loop without an end.

use cuddler_rules::flow::Graph;

use super::Passage;
use super::clause::Test;
use super::goal::Goal;
use super::program::{Origin, Program, Route};
use super::reading::Said;
use super::wording::Case;
use crate::procedure::Ask;

/// Taking one jump back can cut off something else. After so many rounds, all are taken back.
const MOST_ROUNDS: usize = 8;

/// Takes back the jumps that would merge steps.
pub(super) fn keep_steps_apart(program: &mut Program, passages: &[Passage<'_>], said: &mut [Said]) {
    for slot in &mut program.slots {
        let (Origin::Jump(clause), Some(to)) = (&slot.origin, slot.goto) else { continue };
        let (from, Some(target)) = (slot.position.passage, passages.get(to)) else { continue };
        if target.step != passages[from].step && (to < from || to != target.step) {
            said[*clause].mark("is no route, since the steps are kept apart; merge them, or say what to do instead");
            slot.goto = None;
        }
    }
}

pub(super) fn all(program: &mut Program, passages: &[Passage<'_>], said: &mut [Said]) {
    for _ in 0..MOST_ROUNDS {
        let has_opened = open_loops(program, passages, said);
        if !reach_questions(program, passages, said) && !has_opened {
            return;
        }
    }
    for slot in &mut program.slots {
        if let Origin::Jump(clause) = slot.origin {
            said[clause]
                .mark("is one of many jumps that contradict each other; say where it leads");
            (slot.goto, slot.item, slot.routes) = (None, None, Vec::new());
        }
    }
}

pub(super) fn graph(program: &Program) -> Graph {
    Graph::new(program.slots.len(), |slot| program.after(slot))
}

/// Whether it changed anything.
fn open_loops(program: &mut Program, passages: &[Passage<'_>], said: &[Said]) -> bool {
    let can_end = graph(program).reversed().reachable(program.slots.len() - 1);
    let mut has_changed = false;
    for index in (0..can_end.len()).filter(|index| !can_end[*index]) {
        if let Origin::Jump(clause) = program.slots[index].origin
            && leads_back(program, index)
        {
            ask_first(program, index, passages, &said[clause]);
            has_changed = true;
        }
    }
    has_changed
}

fn leads_back(program: &Program, slot: usize) -> bool {
    program.slots[slot].goto.is_some_and(|label| program.labels[label] < slot)
}

/// Asks whether to take the jump.
fn ask_first(program: &mut Program, slot: usize, passages: &[Passage<'_>], said: &Said) {
    let slot = &mut program.slots[slot];
    slot.routes.extend(slot.goto.take().map(|label| Route::on("yes", label)));
    slot.set_question(Ask::yes_no(Case::asking(&said.clause.quote).question), passages);
}

/// Whether it changed anything.
fn reach_questions(program: &mut Program, passages: &[Passage<'_>], said: &mut [Said]) -> bool {
    let graph = graph(program);
    let mut is_reached = graph.reachable(0);
    let (mut jumps, mut has_changed) = (Vec::new(), false);
    for index in 0..is_reached.len() {
        let slot = &program.slots[index];
        match slot.origin {
            Origin::Jump(clause) if is_reached[index] && slot.goto.is_some() => {
                jumps.push((index, clause))
            }
            Origin::Given { .. } if slot.ask().is_some() => {
                while !is_reached[index]
                    && let Some((jump, clause)) = jumps.pop()
                {
                    take_back(program, jump, index, passages, &mut said[clause]);
                    if !is_reached[jump + 1] {
                        graph.flood(jump + 1, &mut is_reached);
                    }
                    has_changed = true;
                }
            }
            _ => {}
        }
    }
    has_changed
}

fn take_back(
    program: &mut Program,
    jump: usize,
    unasked: usize,
    passages: &[Passage<'_>],
    said: &mut Said,
) {
    if leads_back(program, jump) {
        return ask_first(program, jump, passages, said);
    }
    let (step, unasked) = (passages[said.passage].step, program.slots[unasked].position.passage);
    let to = program.slots[jump].goto.take();
    // "Then go to the next step" and "this ends the procedure" may come ahead of a step's last words.
    let is_early = passages[unasked].step == step && to.is_some_and(|to| to >= passages[step].end);
    let leads_on = to.is_some_and(|to| passages[to - 1].step == step);
    let is_remark = matches!(said.clause.test, Test::Always)
        && said.clause.goal == Some(Goal::Stop)
        && said.sentence > 0
        && is_early;
    if !(is_early && leads_on || is_remark) {
        said.mark("is no route, since what follows it would never be asked; say when it applies");
    }
}
