//! Forks that earlier answers decide, each on the question that it guards where there is one.
//!
//! They come from chains of gates, and from copies that differ only in where they lead. A check of
//! the second kind has no node, so it gets a number past the end of the step.

use std::collections::HashMap;

use cuddler_rules::flow::logic::Logic;

use super::copies::{Case, Groups};
use super::search::Search;
use super::size;
use super::tidy::tidy;
use crate::words::{Formula, Test, Way};

/// A longer chain is said as several conditions.
const MOST_TESTS: usize = 32;

/// A fork that earlier answers decide.
#[derive(PartialEq)]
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

/// Where a node stands on the page.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// The node itself, or the one that it stands just ahead of.
    node: usize,
    /// 0, or less for each check that is put ahead.
    offset: isize,
}

pub(super) struct Checks<'a> {
    /// By the node of the first gate of each.
    alone: HashMap<usize, Check<'a>>,
    /// The checks that are the only way to a question, the nearest first.
    guards: HashMap<usize, Vec<(usize, Check<'a>)>>,
    ranks: Vec<Rank>,
    /// The checks without a node, by where they lead.
    added: HashMap<(usize, usize), Vec<usize>>,
    /// How many ways lead to each node from another.
    ways_in: Vec<usize>,
}

impl<'a> Checks<'a> {
    /// Takes the cases from each group that can do without them.
    pub(super) fn find(search: Search<'a>, start: usize, groups: &mut Groups<'a>) -> Self {
        let flow = &search.step.flow;
        let ranks = Vec::from_iter((0..=flow.end()).map(|node| Rank { node, offset: 0 }));
        let (alone, guards, added, ways_in) = Default::default();
        let mut checks = Self { alone, guards, ranks, added, ways_in };
        let mut targets = vec![groups.leader(start)];
        let mut questions = Vec::new();
        for (&node, group) in &mut groups.by_leader {
            if let Some(test) = Test::of_gate(search.step, search.index, node) {
                let [yes, no] = [0, 1].map(|way| checks.target(&group.cases, way));
                checks.alone.insert(node, Check { condition: Logic::test(test), yes, no });
                continue;
            }
            if differ_only_ahead(&group.cases, node) {
                let mut ways = group.cases[0].ways.clone();
                for (index, way) in ways.iter_mut().enumerate() {
                    way.to = checks.target(&group.cases, index);
                }
                group.cases = vec![Case { earlier: None, ways, overlaps: group.cases[0].overlaps }];
            }
            let ways = group.cases.iter().flat_map(|case| &case.ways);
            targets.extend(ways.map(|way| way.to).filter(|&to| to != node));
            questions.push(node);
        }
        targets.extend(checks.alone.values().flat_map(|check| [check.yes, check.no]));
        checks.ways_in = vec![0; checks.ranks.len()];
        for target in targets {
            checks.ways_in[target] += 1;
        }

        let mut last_first = checks.in_order(checks.alone.keys().copied());
        last_first.reverse();
        for &node in &last_first {
            checks.join(node);
        }
        checks.find_guards(&last_first, &questions);
        checks
    }

    /// Where the way with this index leads: to one node in every case, or else to a check.
    fn target(&mut self, cases: &[Case<'a>], way: usize) -> usize {
        let mut cases = Vec::from_iter(cases.iter().map(|it| (&it.earlier, it.ways[way].to)));
        // The furthest needs no condition, unless another has none.
        cases.sort_by_key(|&(earlier, to)| (earlier.is_none(), to));
        let Some((_, last)) = cases.pop() else { return 0 };
        let mut target = last;
        for alike in cases.chunk_by(|one, next| one.1 == next.1).rev() {
            let (condition, yes) =
                (Logic::any(alike.iter().flat_map(|it| it.0.clone())), alike[0].1);
            if yes != last {
                target = self.add(Check { condition, yes, no: target });
            }
        }
        target
    }

    fn add(&mut self, check: Check<'a>) -> usize {
        let nearer = self.nearer(&check);
        let check = check.towards(nearer);
        let alike = self.added.entry((check.yes, check.no)).or_default();
        if let Some(&node) = alike.iter().find(|node| self.alone.get(node) == Some(&check)) {
            return node;
        }
        let node = self.ranks.len();
        alike.push(node);
        self.ranks.push(Rank { node: self.ranks[nearer].node, offset: -(node as isize) });
        self.alone.insert(node, check);
        node
    }

    fn nearer(&self, check: &Check<'_>) -> usize {
        if self.ranks[check.no] < self.ranks[check.yes] { check.no } else { check.yes }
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
            check = Check { condition: tidy(Logic::all(parts)), yes: onward, no: other };
            self.ways_in[other] -= 1;
        }
        self.alone.insert(node, check);
    }

    fn find_guards(&mut self, last_first: &[usize], questions: &[usize]) {
        // For a question and for each of its guards, that question.
        let mut guarded: HashMap<_, _> = questions.iter().map(|&node| (node, node)).collect();
        for &node in last_first {
            let Some(check) = self.alone.get(&node) else { continue };
            let target = self.nearer(check);
            if self.ranks[target] > self.ranks[node]
                && self.ways_in[target] == 1
                && let Some(&question) = guarded.get(&target)
                && let Some(check) = self.alone.remove(&node)
            {
                guarded.insert(node, question);
                self.guards.entry(question).or_default().push((node, check.towards(target)));
            }
        }
    }

    fn in_order(&self, nodes: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut nodes = Vec::from_iter(nodes);
        nodes.sort_unstable_by_key(|&node| self.ranks[node]);
        nodes
    }

    /// Every node, and every check that has none, as they stand on the page.
    pub(super) fn nodes(&self) -> Vec<usize> {
        self.in_order(0..self.ranks.len())
    }

    /// In the order they are tested, each with its node.
    pub(super) fn take_guards(&mut self, question: usize) -> Vec<(usize, Check<'a>)> {
        let mut guards = self.guards.remove(&question).unwrap_or_default();
        guards.reverse();
        guards
    }

    pub(super) fn take_alone(&mut self, node: usize) -> Option<Check<'a>> {
        let check = self.alone.remove(&node)?;
        let nearer = self.nearer(&check);
        Some(check.towards(nearer))
    }
}

/// Whether the cases divide the answers alike, and part only for later questions.
fn differ_only_ahead(cases: &[Case<'_>], node: usize) -> bool {
    let is_alike = |(one, other): (&Way, &Way)| {
        one.label == other.label && (one.to == other.to || one.to.min(other.to) > node)
    };
    let [first, others @ ..] = cases else { return false };
    others.iter().all(|other| {
        (first.overlaps, first.ways.len()) == (other.overlaps, other.ways.len())
            && first.ways.iter().zip(&other.ways).all(is_alike)
    })
}
