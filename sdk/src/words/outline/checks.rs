//! Chains of gates as single conditions, each on the question that it guards where there is one.

use std::collections::{BTreeMap, HashMap};

use cuddler_rules::flow::logic::Logic;

use super::copies::Groups;
use super::search::Search;
use super::size;
use crate::words::{Formula, Test};

/// A longer chain is said as several conditions.
const MOST_TESTS: usize = 32;

/// A fork that earlier answers decide.
pub(crate) struct Check<'a> {
    pub(crate) condition: Formula<'a>,
    pub(crate) yes: usize,
    pub(crate) no: usize,
}

impl Check<'_> {
    /// The same fork, put so that it leads to `target` if it holds.
    fn towards(self, target: usize) -> Self {
        if self.yes == target {
            return self;
        }
        Self { condition: self.condition.negated(), yes: self.no, no: self.yes }
    }
}

/// By the node of the first gate of each.
pub(super) struct Checks<'a> {
    alone: BTreeMap<usize, Check<'a>>,
    /// The checks that are the only way to a question, the nearest first.
    guards: HashMap<usize, Vec<(usize, Check<'a>)>>,
    /// How many ways lead to each node from another.
    ways_in: Vec<usize>,
}

impl<'a> Checks<'a> {
    pub(super) fn find(search: Search<'a>, start: usize, groups: &Groups<'a>) -> Self {
        let flow = &search.step.flow;
        let mut ways_in = vec![0; flow.end() + 1];
        ways_in[groups.leader(start)] = 1;
        let mut alone = BTreeMap::new();
        for (&node, group) in &groups.by_leader {
            let gate = flow.gate(node);
            for way in group.cases.iter().flat_map(|case| &case.ways) {
                ways_in[way.to] += usize::from(way.to != node || gate.is_some());
            }
            if let Some(gate) = gate
                && let Some(test) = Test::of_gate(search.step, search.index, node)
            {
                let (yes, no) = (groups.leader(gate.yes), groups.leader(gate.no));
                alone.insert(node, Check { condition: Logic::test(test), yes, no });
            }
        }
        let mut checks = Self { alone, guards: HashMap::new(), ways_in };
        let gates = Vec::from_iter(checks.alone.keys().rev().copied());
        for &node in &gates {
            checks.join(node);
        }

        // For each node, the question that comes next if all goes well.
        let mut guarded = HashMap::new();
        for &node in groups.by_leader.keys().filter(|&&node| flow.gate(node).is_none()) {
            guarded.insert(node, node);
        }
        for node in gates {
            let Some(check) = checks.alone.get(&node) else { continue };
            let target = check.yes.min(check.no);
            if target > node
                && checks.ways_in[target] == 1
                && let Some(&question) = guarded.get(&target)
                && let Some(check) = checks.alone.remove(&node)
            {
                guarded.insert(node, question);
                checks.guards.entry(question).or_default().push((node, check.towards(target)));
            }
        }
        checks
    }

    /// Takes in each check that only this one leads to, and that shares its other way out.
    fn join(&mut self, node: usize) {
        let Some(mut check) = self.alone.remove(&node) else { return };
        loop {
            let can_join = |&(next, other): &(usize, usize)| {
                self.alone.get(&next).is_some_and(|inner| {
                    self.ways_in[next] == 1
                        && (inner.yes == other) != (inner.no == other)
                        && size(&check.condition) + size(&inner.condition) <= MOST_TESTS
                })
            };
            let sides = [(check.yes, check.no), (check.no, check.yes)];
            let Some((next, other)) = sides.into_iter().find(can_join) else { break };
            let Some(inner) = self.alone.remove(&next) else { break };
            let onward = if inner.yes == other { inner.no } else { inner.yes };
            let parts = [check.towards(next).condition, inner.towards(onward).condition];
            check = Check { condition: Logic::all(parts), yes: onward, no: other };
            self.ways_in[other] -= 1;
        }
        self.alone.insert(node, check);
    }

    /// In the order they are tested, each with its node.
    pub(super) fn take_guards(&mut self, question: usize) -> Vec<(usize, Check<'a>)> {
        let mut guards = self.guards.remove(&question).unwrap_or_default();
        guards.reverse();
        guards
    }

    pub(super) fn take_alone(&mut self, node: usize) -> Option<Check<'a>> {
        let check = self.alone.remove(&node)?;
        let nearer = check.yes.min(check.no);
        Some(check.towards(nearer))
    }
}
