//! Finds the guards that could be compiled, and says what keeps the others from it.

use std::ops::Range;

use super::explore::Form;
use super::{Domain, Formula, Item, Logic, Obstacle, branches};

pub(super) struct Candidate {
    pub(super) guard: usize,
    /// The items whose copies it can change.
    pub(super) span: Range<usize>,
    /// What it would have added when it was last tried.
    pub(super) price: usize,
}

/// What surrounds a position.
#[derive(Clone)]
pub(super) struct Nest {
    /// The end of its innermost loop.
    pub(super) inner_loop: Option<usize>,
    /// Just the position, if it is in no loop.
    outer_loop: Range<usize>,
    /// The innermost guard, up to where it skips to.
    pub(super) guard: Option<Range<usize>>,
}

/// The form with every guard a gate, and the guards that could be compiled.
pub(super) fn of<'a>(items: &'a [Item], logic: &'a Logic) -> (Form<'a>, Vec<Candidate>) {
    let nests = nests(items);
    let (reads, obstacles) = (vec![Vec::new(); items.len()], vec![None; items.len()]);
    let (mut form, mut candidates) = (Form { items, logic, reads, obstacles }, Vec::new());
    for (guard, item) in items.iter().enumerate() {
        let Item::Guard { condition, .. } = *item else { continue };
        let Some(condition) = condition else {
            form.obstacles[guard] = Some(Obstacle::Unknown);
            continue;
        };
        let turns = logic.turns(condition);
        let mut reads: Vec<usize> = turns.iter().map(|&(question, _)| question).collect();
        reads.dedup();
        // A lone option is a confirmation. It counts as given, as long as other answers still decide.
        let counts_as_given = |read: usize| {
            reads.len() > 1 && matches!(items[read].domain(), Domain::One { options: 1 })
        };
        let misses_empty = |&(read, left): &(usize, Formula)| {
            !counts_as_given(read) && needs_empty(items, logic, read, left)
        };
        form.obstacles[guard] = Some(if reads.last() > Some(&guard) {
            Obstacle::LooksAhead
        } else if reads.iter().any(|&read| nests[read].inner_loop != nests[guard].inner_loop) {
            Obstacle::CrossesLoop
        } else if turns.iter().any(misses_empty) {
            Obstacle::NeedsEmpty
        } else {
            let first = *reads.first().unwrap_or(&guard);
            let mut span = nests[first].outer_loop.start..nests[guard].outer_loop.end;
            // Nothing may skip into the middle of it.
            while let Some(around) = &nests[span.start].guard
                && around.end <= span.end
            {
                span.start = around.start;
            }
            candidates.push(Candidate { guard, span, price: 0 });
            Obstacle::OverBudget
        });
        form.reads[guard] = reads;
    }
    (form, candidates)
}

pub(super) fn nests(items: &[Item]) -> Vec<Nest> {
    let alone = |at| Nest { inner_loop: None, outer_loop: at..at + 1, guard: None };
    let mut nests: Vec<Nest> = (0..items.len()).map(alone).collect();
    for (position, item) in items.iter().enumerate() {
        match *item {
            Item::Again { start } => {
                for nest in &mut nests[start..=position] {
                    nest.inner_loop.get_or_insert(position);
                    nest.outer_loop = start..position + 1;
                }
            }
            Item::Guard { end, .. } => {
                for nest in &mut nests[position + 1..end] {
                    nest.guard = Some(position..end);
                }
            }
            Item::Ask { .. } => {}
        }
    }
    nests
}

/// Whether no answer does what leaving the question empty would. `formula` is what is left of a
/// condition there.
pub(super) fn needs_empty(
    items: &[Item],
    logic: &Logic,
    question: usize,
    formula: Formula,
) -> bool {
    let Item::Ask { domain, is_forced: true } = items[question] else { return false };
    let Some(branches) = branches::of(logic, question, domain, &[formula]) else {
        return true;
    };
    let if_empty = logic.if_empty(formula, question);
    branches.iter().all(|(_, left)| left[..] != [if_empty])
}
