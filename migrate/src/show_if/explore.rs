//! Walks a part of a form with every kind of answer, and makes a node for each state it meets.

use std::collections::HashMap;
use std::ops::Range;

use super::states::{State, States};
use super::{Answers, Domain, Formula, Item, Logic, Node, Obstacle, Target, branches, merge};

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
    states: States,
    stops: Vec<Stop>,
    /// Where each stop is, and where some of the guards that were passed on the way led.
    known: HashMap<Stop, Target>,
    work: usize,
}

/// An item, with what is left of the conditions there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Stop {
    item: usize,
    state: State,
}

/// A walk that spends more than this on each state that it may have is given up.
const MAX_WORK_PER_STATE: usize = 200;
/// Where one in this many guards led is remembered. A long run of failing guards is then walked
/// once, and not once from each way into it.
const GUARDS_PER_SHORTCUT: usize = 8;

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
        let (work, states) = (part.len(), States::new(slots.len()));
        Self { form, part, slots, slots_at, states, stops: Vec::new(), known: HashMap::new(), work }
    }

    fn run(&mut self, most_states: usize) -> Result<Vec<Node>, Obstacle> {
        let (start, mut nodes) = (self.part.start, Vec::new());
        self.reset(self.part.clone());
        self.advance(start, start);
        while let Some(&stop) = self.stops.get(nodes.len()) {
            if self.stops.len() > most_states || self.work / MAX_WORK_PER_STATE > most_states {
                return Err(Obstacle::OverBudget);
            }
            nodes.push(self.node(stop).ok_or(Obstacle::OverBudget)?);
        }
        Ok(nodes)
    }

    fn node(&mut self, Stop { item, state }: Stop) -> Option<Node> {
        let (next, mut routes) = (item + 1, Vec::new());
        self.states.open(state);
        match self.form.items[item] {
            Item::Guard { end, .. } => routes.push((Answers::No, self.advance(next, end))),
            Item::Again { start } => {
                self.reset(start..item);
                routes.push((Answers::Yes, self.advance(start, start)));
            }
            Item::Ask { domain, .. } => {
                let mut readers = self.slots_at[item - self.part.start].clone();
                readers.retain(|&slot| self.form.logic.decision(self.states.get(slot)).is_some());
                if !readers.is_empty() {
                    return self.branching(Stop { item, state }, domain, &readers);
                }
            }
        }
        self.states.open(state);
        Some(Node { item, routes, default: self.advance(next, next) })
    }

    /// The node of a question whose answer these slots wait for.
    fn branching(&mut self, stop: Stop, domain: Domain, readers: &[usize]) -> Option<Node> {
        let (next, mut routes) = (stop.item + 1, Vec::new());
        let open: Vec<Formula> = readers.iter().map(|&slot| self.states.get(slot)).collect();
        for (answers, left) in branches::of(self.form.logic, stop.item, domain, &open)? {
            self.states.open(stop.state);
            // Backwards, so that a failed guard has the last word on those within it.
            for (&slot, left) in readers.iter().zip(left).rev() {
                self.set(slot, left);
            }
            self.work += 4 + readers.len();
            let target = self.advance(next, next);
            match answers {
                Some(answers) => routes.push((answers, target)),
                None => return Some(Node { item: stop.item, routes, default: target }),
            }
        }
        None
    }

    /// Gives the guards at these positions their whole conditions.
    fn reset(&mut self, positions: Range<usize>) {
        let first = self.slots.partition_point(|slot| slot.position < positions.start);
        let end = self.slots.partition_point(|slot| slot.position < positions.end);
        for slot in first..end {
            self.states.set(slot, self.slots[slot].condition);
        }
    }

    fn set(&mut self, slot: usize, left: Formula) {
        if left == Logic::FALSE && self.states.get(slot) != left {
            for inner in self.slots[slot].inner.clone() {
                self.states.set(inner, Logic::FALSE);
            }
        }
        self.states.set(slot, left);
    }

    /// Takes the open state from a position to the next that is asked, skipping all before `resume`.
    fn advance(&mut self, from: usize, mut resume: usize) -> Target {
        self.work += 4;
        let (mut passed, mut target) = (Vec::new(), None);
        for position in from..self.part.end {
            let at = position - self.part.start;
            self.work += 1;
            match (self.form.items[position], self.slots_at[at].first().copied()) {
                (Item::Guard { end, .. }, Some(slot)) => {
                    if position >= resume && position > from && slot % GUARDS_PER_SHORTCUT == 0 {
                        let stop = Stop { item: position, state: self.states.save() };
                        target = self.known.get(&stop).copied();
                        if target.is_some() {
                            break;
                        }
                        passed.push(stop);
                    }
                    if position >= resume && self.states.get(slot) == Logic::TRUE {
                        self.slots[slot].has_held = true;
                    } else {
                        resume = resume.max(end);
                    }
                    self.states.set(slot, Logic::FALSE);
                }
                _ if position < resume => self.skip(position),
                _ => {
                    target = Some(self.stop_at(position));
                    break;
                }
            }
        }
        let target = target.unwrap_or(Target::Exit(resume.max(self.part.end)));
        for stop in passed {
            self.known.insert(stop, target);
        }
        target
    }

    fn skip(&mut self, question: usize) {
        let at = question - self.part.start;
        for reader in 0..self.slots_at[at].len() {
            let slot = self.slots_at[at][reader];
            let left = self.form.logic.if_empty(self.states.get(slot), question);
            self.set(slot, left);
        }
    }

    fn stop_at(&mut self, item: usize) -> Target {
        let stop = Stop { item, state: self.states.save() };
        let fresh = Target::Node(self.stops.len());
        let target = *self.known.entry(stop).or_insert(fresh);
        if target == fresh {
            self.stops.push(stop);
        }
        target
    }
}
