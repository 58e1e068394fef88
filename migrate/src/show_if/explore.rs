//! Walks a part of a form with every kind of answer, and makes a node for each state it meets.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use super::{Answers, Formula, Item, Logic, Node, Obstacle, Target, branches, merge};

/// A form, and which of its guards are compiled.
pub(super) struct Form<'a> {
    pub(super) items: &'a [Item],
    pub(super) logic: &'a Logic,
    /// For each guard, the questions that it reads, in order.
    pub(super) reads: Vec<Vec<usize>>,
    pub(super) obstacles: Vec<Option<Obstacle>>,
}

/// A compiled guard. A state holds what is left of the condition of each.
struct Slot {
    position: usize,
    end: usize,
    condition: Formula,
    /// The slots of the guards within it.
    inner: Range<usize>,
    has_held: bool,
}

struct Walk<'a> {
    form: &'a Form<'a>,
    part: Range<usize>,
    slots: Vec<Slot>,
    /// From the part's start: the slots that read a question, or a guard's own.
    slots_at: Vec<Vec<usize>>,
    states: Vec<(usize, Rc<[Formula]>)>,
    known: HashMap<(usize, Rc<[Formula]>), usize>,
    work: usize,
}

impl Form<'_> {
    /// The merged nodes of a part that no compiled condition reads into. Adds its effort to `work`.
    pub(super) fn nodes(
        &self,
        part: Range<usize>,
        most_states: usize,
        work: &mut usize,
    ) -> Result<Vec<Node>, Obstacle> {
        let mut walk = Walk::new(self, part);
        let nodes = walk.run(most_states);
        *work = work.saturating_add(walk.work);
        let nodes = merge::equal_futures(nodes?);
        if walk.slots.iter().any(|slot| !slot.has_held) {
            Err(Obstacle::NeverHolds)
        } else if merge::has_copies_in_a_loop(&nodes) {
            Err(Obstacle::CopiesInLoop)
        } else {
            Ok(nodes)
        }
    }
}

impl<'a> Walk<'a> {
    fn new(form: &'a Form<'a>, part: Range<usize>) -> Self {
        let (mut slots, mut slots_at) = (Vec::new(), vec![Vec::new(); part.len()]);
        for position in part.clone().filter(|&position| form.obstacles[position].is_none()) {
            if let Item::Guard { condition: Some(condition), end } = form.items[position] {
                for place in form.reads[position].iter().chain([&position]) {
                    slots_at[place - part.start].push(slots.len());
                }
                slots.push(Slot { position, end, condition, inner: 0..0, has_held: false });
            }
        }
        for index in 0..slots.len() {
            slots[index].inner =
                index + 1..slots.partition_point(|s| s.position < slots[index].end);
        }
        let work = part.len();
        Self { form, part, slots, slots_at, states: Vec::new(), known: HashMap::new(), work }
    }

    fn run(&mut self, most_states: usize) -> Result<Vec<Node>, Obstacle> {
        let (start, mut nodes) = (self.part.start, Vec::new());
        self.advance(start, start, self.slots.iter().map(|slot| slot.condition).collect());
        while let Some((item, state)) = self.states.get(nodes.len()).cloned() {
            if self.states.len() > most_states {
                return Err(Obstacle::OverBudget);
            }
            nodes.push(self.node(item, &state).ok_or(Obstacle::OverBudget)?);
        }
        Ok(nodes)
    }

    fn node(&mut self, item: usize, state: &[Formula]) -> Option<Node> {
        let (next, mut routes) = (item + 1, Vec::new());
        let mut onward = state.to_vec();
        match self.form.items[item] {
            Item::Guard { end, .. } => {
                routes.push((Answers::No, self.advance(next, end, state.into())))
            }
            Item::Again { start } => {
                let slots = self.slots.iter().zip(state);
                let afresh = slots.map(|(slot, &left)| {
                    if (start..item).contains(&slot.position) { slot.condition } else { left }
                });
                routes.push((Answers::Yes, self.advance(start, start, afresh.collect())));
            }
            Item::Ask(domain) => {
                let mut readers = self.slots_at[item - self.part.start].clone();
                readers.retain(|&slot| self.form.logic.decision(state[slot]).is_some());
                if !readers.is_empty() {
                    let open: Vec<Formula> = readers.iter().map(|&slot| state[slot]).collect();
                    for (answers, left) in branches::of(self.form.logic, item, domain, &open)? {
                        let mut state = state.to_vec();
                        // Backwards, so that a failed guard has the last word on those within it.
                        for (&slot, left) in readers.iter().zip(left).rev() {
                            self.set(&mut state, slot, left);
                        }
                        self.work += 4 + readers.len();
                        match answers {
                            Some(answers) => {
                                routes.push((answers, self.advance(next, next, state)))
                            }
                            None => onward = state,
                        }
                    }
                }
            }
        }
        Some(Node { item, routes, default: self.advance(next, next, onward) })
    }

    fn set(&self, state: &mut [Formula], slot: usize, left: Formula) {
        if left == Logic::FALSE && state[slot] != left {
            state[self.slots[slot].inner.clone()].fill(Logic::FALSE);
        }
        state[slot] = left;
    }

    /// Goes from a position to the next one that is asked, skipping all before `resume`.
    fn advance(&mut self, from: usize, mut resume: usize, mut state: Vec<Formula>) -> Target {
        self.work += 4 + state.len() / 32;
        for position in from..self.part.end {
            let slots = &self.slots_at[position - self.part.start];
            self.work += 1;
            match (self.form.items[position], slots.first()) {
                (Item::Guard { end, .. }, Some(&slot)) => {
                    if position >= resume && state[slot] == Logic::TRUE {
                        self.slots[slot].has_held = true;
                    } else {
                        resume = resume.max(end);
                    }
                    state[slot] = Logic::FALSE;
                }
                _ if position < resume => {
                    for &slot in slots {
                        let left = self.form.logic.given(state[slot], position, |_| false);
                        self.set(&mut state, slot, left);
                    }
                }
                _ => {
                    let key = (position, Rc::from(state));
                    let index = *self.known.entry(key.clone()).or_insert(self.states.len());
                    self.states.extend((index == self.states.len()).then_some(key));
                    return Target::Node(index);
                }
            }
        }
        Target::Exit(resume.max(self.part.end))
    }
}
