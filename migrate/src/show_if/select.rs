//! Spends the budget of copies on the cheapest conditions first.
//!
//! The price of a condition is found by walking all that it affects. Doing that for each condition
//! of a long stretch would take quadratic time, so there they are tried in bundles.

use std::collections::BTreeMap;
use std::ops::Range;

use super::candidates::{self, Candidate};
use super::explore::Form;
use super::{Item, Logic, Obstacle};

/// Each round takes the conditions that add at most this many nodes.
const PRICES: [usize; 11] = [0, 1, 2, 3, 5, 8, 12, 20, 40, 80, usize::MAX];
/// The most items that are walked to price one condition.
const LONGEST_STRETCH: usize = 800;
/// These bound the time. They count steps, so that the result is the same on every machine.
const MAX_WORK_SINGLY: usize = 20_000_000;
const MAX_WORK_IN_BUNDLES_PER_ITEM: usize = 500;

struct Selection<'a> {
    form: Form<'a>,
    /// Those that have compiled guards, by their start. They do not affect each other.
    parts: BTreeMap<usize, Part>,
    /// The nodes that may still be added, before any further gate is compiled.
    room: usize,
    work: usize,
}

struct Part {
    end: usize,
    nodes: usize,
}

/// What came of trying to compile some guards.
struct Trial {
    price: usize,
    obstacle: Option<Obstacle>,
}

/// `budget` is the most nodes that the form may have, besides its gates.
pub(super) fn cheapest<'a>(items: &'a [Item], logic: &'a Logic, budget: usize) -> Form<'a> {
    let (form, mut candidates) = candidates::of(items, logic);
    let gates = form.obstacles.iter().flatten().count();
    let room = (budget + gates).saturating_sub(items.len());
    let mut selection = Selection { form, parts: BTreeMap::new(), room, work: 0 };
    if items.len() <= LONGEST_STRETCH {
        selection.take_singly(&mut candidates);
    } else if selection.attempt(&candidates, 0..items.len(), usize::MAX).obstacle.is_some() {
        selection.take_singly(&mut candidates);
        selection.take_in_bundles(candidates);
    }
    selection.form
}

impl Selection<'_> {
    /// Leaves the candidates that are over the budget, or that were not tried.
    fn take_singly(&mut self, candidates: &mut Vec<Candidate>) {
        for limit in PRICES {
            sort_by_price(candidates);
            candidates.retain_mut(|candidate| {
                // A price falls when another condition pays for the same copies.
                if candidate.price / 4 > limit
                    || self.work > MAX_WORK_SINGLY
                    || self.is_long(candidate)
                {
                    return true;
                }
                let stretch = self.stretch(&candidate.span);
                let trial = self.attempt(std::slice::from_ref(candidate), stretch, limit);
                candidate.price = trial.price;
                trial.obstacle == Some(Obstacle::OverBudget)
            });
        }
    }

    /// Tries all that affect each other at once, and where that fails each half, the cheaper first.
    fn take_in_bundles(&mut self, mut candidates: Vec<Candidate>) {
        let most_work = self.work + MAX_WORK_IN_BUNDLES_PER_ITEM * self.form.items.len();
        candidates.retain(|candidate| candidate.price == 0 || self.is_long(candidate));
        let mut waiting = vec![candidates];
        while let Some(candidates) = waiting.pop() {
            for (stretch, mut bundle) in self.bundles(candidates) {
                if self.work > most_work {
                    return;
                }
                let trial = self.attempt(&bundle, stretch, usize::MAX);
                if trial.obstacle.is_some() && bundle.len() > 1 {
                    sort_by_price(&mut bundle);
                    let dearer = bundle.split_off(bundle.len() / 2);
                    waiting.extend([dearer, bundle]);
                }
            }
        }
    }

    fn is_long(&self, candidate: &Candidate) -> bool {
        self.stretch(&candidate.span).len() > LONGEST_STRETCH
    }

    /// Groups the candidates whose stretches overlap.
    fn bundles(&self, mut candidates: Vec<Candidate>) -> Vec<(Range<usize>, Vec<Candidate>)> {
        candidates.sort_by_key(|candidate| candidate.span.start);
        let mut bundles: Vec<(Range<usize>, Vec<Candidate>)> = Vec::new();
        for candidate in candidates {
            let own = self.stretch(&candidate.span);
            match bundles.last_mut() {
                Some((stretch, bundle)) if own.start < stretch.end => {
                    stretch.end = stretch.end.max(own.end);
                    bundle.push(candidate);
                }
                _ => bundles.push((own, vec![candidate])),
            }
        }
        bundles
    }

    /// A span, with the parts that it reaches into.
    fn stretch(&self, span: &Range<usize>) -> Range<usize> {
        let mut stretch = span.clone();
        if let Some((&start, part)) = self.parts.range(..span.start).next_back()
            && part.end > span.start
        {
            stretch.start = start;
        }
        if let Some((_, part)) = self.parts.range(..span.end).next_back() {
            stretch.end = stretch.end.max(part.end);
        }
        stretch
    }

    /// Compiles all of the bundle, if that adds at most `limit` nodes, or else none of it.
    fn attempt(&mut self, bundle: &[Candidate], stretch: Range<usize>, limit: usize) -> Trial {
        let mut before = stretch.len();
        for (start, part) in self.parts.range(stretch.clone()) {
            before = before + part.nodes - (part.end - start);
        }
        // A guard that is compiled loses the node that it had as a gate.
        let room = self.room.saturating_sub(bundle.len());
        let most_states = 3 * (before + room) + 64;
        self.mark(bundle, None);
        let nodes = match self.form.nodes(stretch.clone(), most_states, &mut self.work) {
            Ok(nodes) => nodes.len(),
            Err(obstacle) => return self.refuse(bundle, obstacle, usize::MAX),
        };
        let price = nodes.saturating_sub(before);
        if price > limit.min(room) {
            return self.refuse(bundle, Obstacle::OverBudget, price);
        }
        while let Some((&start, _)) = self.parts.range(stretch.clone()).next() {
            self.parts.remove(&start);
        }
        self.parts.insert(stretch.start, Part { end: stretch.end, nodes });
        self.room = (self.room + before).saturating_sub(nodes + bundle.len());
        Trial { price, obstacle: None }
    }

    fn refuse(&mut self, bundle: &[Candidate], obstacle: Obstacle, price: usize) -> Trial {
        // Which of several guards met the obstacle is not known.
        self.mark(bundle, Some(if bundle.len() == 1 { obstacle } else { Obstacle::OverBudget }));
        Trial { price, obstacle: Some(obstacle) }
    }

    fn mark(&mut self, bundle: &[Candidate], obstacle: Option<Obstacle>) {
        for candidate in bundle {
            self.form.obstacles[candidate.guard] = obstacle;
        }
    }
}

fn sort_by_price(candidates: &mut [Candidate]) {
    candidates.sort_by_key(|each| (each.price, each.span.len(), each.guard));
}
