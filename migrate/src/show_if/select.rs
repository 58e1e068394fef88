//! Spends the budget of copies on the cheapest conditions first.

use std::collections::BTreeMap;
use std::ops::Range;

use super::explore::Form;
use super::{Item, Logic, Obstacle};

/// Each round takes the conditions that add at most this many nodes.
const PRICES: [usize; 11] = [0, 1, 2, 3, 5, 8, 12, 20, 40, 80, usize::MAX];
/// Bounds the time for any form. It counts steps, so that the result is the same on every machine.
const MAX_WORK: usize = 20_000_000;
/// Bounds the memory of one trial, as its states times their size.
const MAX_CELLS: usize = 20_000_000;

struct Candidate {
    guard: usize,
    /// The items whose copies it can change.
    span: Range<usize>,
    /// What it would have added when it was last tried.
    price: usize,
}

pub(super) fn cheapest<'a>(items: &'a [Item], logic: &'a Logic, budget: usize) -> Form<'a> {
    let (mut form, mut candidates) = candidates(items, logic);
    // Parts that do not affect each other, by their start: their end and their number of nodes.
    let mut parts: BTreeMap<usize, (usize, usize)> = BTreeMap::new();
    let (mut total, mut work) = (items.len(), 0);
    let mut gates = form.obstacles.iter().flatten().count();
    for limit in PRICES {
        candidates.sort_by_key(|each| (each.price, each.span.len(), each.guard));
        candidates.retain_mut(|Candidate { guard, span, price }| {
            // A price falls when another condition pays for the same copies.
            if *price / 4 > limit || work > MAX_WORK {
                return true;
            }
            let touched: Vec<_> = (parts.range(..span.end).rev())
                .map(|(&start, &(end, nodes))| (start..end, nodes))
                .take_while(|(part, _)| part.end > span.start)
                .collect();
            let whole = touched.iter().fold(span.clone(), |whole, (part, _)| {
                whole.start.min(part.start)..whole.end.max(part.end)
            });
            let before =
                touched.iter().fold(whole.len(), |sum, (part, nodes)| sum + nodes - part.len());
            let room = (budget + gates - 1).saturating_sub(total);
            let most_states = (3 * (before + room) + 64).min(MAX_CELLS / whole.len());

            form.obstacles[*guard] = None;
            let after = form.nodes(whole.clone(), most_states, &mut work).map(|nodes| nodes.len());
            *price = after.map_or(usize::MAX, |after| after.saturating_sub(before));
            match after {
                Ok(after) if *price <= limit.min(room) => {
                    touched.iter().for_each(|(part, _)| _ = parts.remove(&part.start));
                    parts.insert(whole.start, (whole.end, after));
                    (total, gates) = (total + after - before, gates - 1);
                }
                _ => form.obstacles[*guard] = after.err().or(Some(Obstacle::OverBudget)),
            }
            form.obstacles[*guard] == Some(Obstacle::OverBudget)
        });
    }
    form
}

/// The form with every guard a gate, and the guards that could be compiled.
fn candidates<'a>(items: &'a [Item], logic: &'a Logic) -> (Form<'a>, Vec<Candidate>) {
    // For each position: the end of its innermost loop, its outermost loop, and the first guard
    // that skips to just after it.
    let mut inner_loop = vec![None; items.len()];
    let mut outer_loop: Vec<Range<usize>> = (0..items.len()).map(|at| at..at + 1).collect();
    let mut skipped_from: Vec<usize> = (0..items.len()).collect();
    for (position, item) in items.iter().enumerate() {
        match *item {
            Item::Again { start } => (start..=position).for_each(|inside| {
                inner_loop[inside].get_or_insert(position);
                outer_loop[inside] = start..position + 1;
            }),
            Item::Guard { end, .. } => skipped_from[end - 1] = skipped_from[end - 1].min(position),
            Item::Ask(_) => {}
        }
    }

    let (reads, obstacles) = (vec![Vec::new(); items.len()], vec![None; items.len()]);
    let (mut form, mut candidates) = (Form { items, logic, reads, obstacles }, Vec::new());
    for (guard, item) in items.iter().enumerate() {
        let Item::Guard { condition, .. } = *item else { continue };
        let tests = logic.tests(condition.as_slice(), usize::MAX);
        let mut reads: Vec<usize> = tests.into_iter().map(|test| test.0).collect();
        reads.dedup();
        form.obstacles[guard] = Some(if condition.is_none() {
            Obstacle::Unknown
        } else if reads.last() > Some(&guard) {
            Obstacle::LooksAhead
        } else if reads.iter().any(|&question| inner_loop[question] != inner_loop[guard]) {
            Obstacle::CrossesLoop
        } else {
            let mut span =
                outer_loop[*reads.first().unwrap_or(&guard)].start..outer_loop[guard].end;
            // Nothing may skip into the middle of it.
            let mut position = span.end;
            while position > span.start {
                position -= 1;
                span.start = span.start.min(skipped_from[position]);
            }
            candidates.push(Candidate { guard, span, price: 0 });
            Obstacle::OverBudget
        });
        form.reads[guard] = reads;
    }
    (form, candidates)
}
