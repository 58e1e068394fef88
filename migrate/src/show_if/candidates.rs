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
struct Nest {
    /// The end of its innermost loop.
    inner_loop: Option<usize>,
    /// Just the position, if it is in no loop.
    outer_loop: Range<usize>,
    /// The innermost guard, up to where it skips to.
    guard: Option<Range<usize>>,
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
        form.obstacles[guard] = Some(if reads.last() > Some(&guard) {
            Obstacle::LooksAhead
        } else if reads.iter().any(|&read| nests[read].inner_loop != nests[guard].inner_loop) {
            Obstacle::CrossesLoop
        } else if turns.iter().any(|&(read, left)| needs_empty(&form, read, left, reads.len())) {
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

fn nests(items: &[Item]) -> Vec<Nest> {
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

/// `formula` is what is left, at this question, of a condition that reads `reads` questions.
fn needs_empty(form: &Form<'_>, question: usize, formula: Formula, reads: usize) -> bool {
    let Item::Ask { domain, is_forced: true } = form.items[question] else { return false };
    // A lone option is a confirmation. It counts as given, as long as other answers still decide.
    if matches!(domain, Domain::One { options: 1 }) && reads > 1 {
        return false;
    }
    let Some(branches) = branches::of(form.logic, question, domain, &[formula]) else {
        return true;
    };
    let if_empty = form.logic.if_empty(formula, question);
    branches.iter().all(|(_, left)| left[..] != [if_empty])
}
