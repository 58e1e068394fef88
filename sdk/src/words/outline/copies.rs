//! Copies as one question, with the earlier answers that decide where it leads.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

use cuddler_rules::flow::Share;
use cuddler_rules::flow::logic::Logic;

use super::repeats::Repeats;
use super::search::Search;
use super::size;
use crate::words::routes::ways_from;
use crate::words::{Formula, Piece, Range, Test, Way, always, is_always, phrase};

/// Copies that only a longer condition tells apart are shown apart.
const MOST_TESTS: usize = 8;
/// The same for a plain list, such as "(A and B) or (C and D) or …".
const MOST_LISTED_TESTS: usize = 48;
/// One condition of a question may be longer than this, and is then "any other case".
const MOST_TESTS_IN_LAST: usize = 2;
/// Parting some copies can part those ahead of them. That settles in two passes unless they loop.
const MOST_PASSES: usize = 8;

/// Where a question leads after some earlier answers.
pub(crate) struct Case<'a> {
    /// `None` for all answers that no other case takes.
    pub(crate) earlier: Option<Formula<'a>>,
    pub(crate) ways: Vec<Way>,
    /// An answer can fit several of the ways, and takes the first.
    pub(crate) overlaps: bool,
}

/// Nodes that are shown as one.
pub(super) struct Group<'a> {
    pub(super) members: Vec<usize>,
    /// Their ways lead to leaders.
    pub(super) cases: Vec<Case<'a>>,
}

/// The nodes to show. The first of each group leads it.
pub(super) struct Groups<'a> {
    pub(super) by_leader: BTreeMap<usize, Group<'a>>,
    leaders: Vec<usize>,
    first_rounds: Vec<usize>,
}

impl<'a> Groups<'a> {
    pub(super) fn find(search: Search<'a>, start: usize, repeats: &Repeats) -> Self {
        let (step, flow) = (search.step, &*search.step.flow);
        let mut groups = Self {
            by_leader: BTreeMap::new(),
            leaders: Vec::from_iter(0..=flow.end()),
            first_rounds: Vec::from_iter((0..=flow.end()).map(|node| repeats.in_first_round(node))),
        };
        let is_reached = flow.paths().graph().reachable(start);
        let is_shown = |&node: &usize| {
            repeats.in_first_round(node) == node && (is_reached[node] || flow.gate(node).is_none())
        };
        // Gates are alike if they make the same test ahead of the same question.
        let mut ahead_of = Vec::from_iter((0..=flow.end()).map(|node| flow.original(node)));
        for (node, gate) in Vec::from_iter(flow.gates()).into_iter().rev() {
            ahead_of[node] = ahead_of[gate.yes.min(gate.no)];
        }
        let likeness = |node: usize| {
            let question = &step.questions[node];
            let test =
                Test::of_gate(step, search.index, node).map(|Test { source, any_of, .. }| {
                    let flow = &search.workflow.steps[source.step].flow;
                    (source.step, flow.original(source.question), any_of)
                });
            let bounds = Range::of(question).map(|range| range.to_string());
            let measure = (bounds, question.unit(), question.is_whole());
            (ahead_of[node], is_reached[node], test, measure)
        };
        for (_, members) in sorted_by((0..flow.end()).filter(is_shown), likeness) {
            if members.len() == 1 || search.fork(&members).is_some() {
                groups.add(members);
            } else {
                members.into_iter().for_each(|node| groups.add(vec![node]));
            }
        }
        for _ in 0..MOST_PASSES {
            if groups.settle(search) {
                return groups;
            }
        }
        for group in std::mem::take(&mut groups.by_leader).into_values() {
            group.members.into_iter().for_each(|node| groups.add(vec![node]));
        }
        groups.settle(search);
        groups
    }

    pub(super) fn leader(&self, node: usize) -> usize {
        self.leaders[self.first_rounds[node]]
    }

    fn add(&mut self, members: Vec<usize>) {
        for &node in &members {
            self.leaders[node] = members[0];
        }
        self.by_leader.insert(members[0], Group { members, cases: Vec::new() });
    }

    /// Gives each group its cases, or parts it if they cannot be said. True if none was parted.
    fn settle(&mut self, search: Search<'a>) -> bool {
        let mut is_settled = true;
        for leader in Vec::from_iter(self.by_leader.keys().rev().copied()) {
            let members = self.by_leader[&leader].members.clone();
            let alike = sorted_by(members.iter().copied(), |node| self.exits(search, node));
            if let Some(cases) = cases(search, &members, &alike) {
                self.by_leader.insert(leader, Group { members, cases });
            } else {
                alike.into_iter().for_each(|(_, members)| self.add(members));
                is_settled = false;
            }
        }
        is_settled
    }

    fn exits(&self, search: Search<'a>, node: usize) -> Exits {
        let (flow, question) = (&*search.step.flow, &search.step.questions[node]);
        if let Some(gate) = flow.gate(node) {
            let way = |to| Way { to: self.leader(to), label: String::new() };
            return Exits { ways: vec![way(gate.yes), way(gate.no)], overlaps: false };
        }
        let first = Range::route_count(question);
        let ways = ways_from(first, question, flow, node, |to| self.leader(to));
        let later_rules = first + 1..question.routes.len();
        let overlaps = ways.len() > 2
            && flow
                .edges(node)
                .any(|it| later_rules.contains(&it.route) && it.share == Share::Some);
        if overlaps && let Some(ways) = self.by_values(search, node, &ways) {
            return Exits { ways, overlaps: false };
        }
        Exits { ways, overlaps }
    }

    /// One way to each place, for a select-many that has several rules for some.
    fn by_values(&self, search: Search<'a>, node: usize, ways: &[Way]) -> Option<Vec<Way>> {
        let mut targets = Vec::from_iter(ways.iter().map(|way| way.to));
        targets.sort_unstable();
        targets.dedup();
        if targets.len() == ways.len() {
            return None;
        }
        let subsets = search.values.subsets(search.step, search.index, node)?;
        let mut ways = Vec::new();
        for to in targets {
            let leads_there = |target| self.leader(target) == to;
            let formula = subsets
                .formula(|it| Some(if leads_there(it) { always() } else { always().negated() }))?;
            if size(&formula) > MOST_TESTS {
                return None;
            }
            let mut pieces = phrase(search.workflow, &formula).into_iter();
            let mut label = String::new();
            while let Some(piece) = pieces.next() {
                match piece {
                    Piece::Question { .. } => drop(pieces.next()),
                    other => label += &other.to_string(),
                }
            }
            ways.push(Way { to, label });
        }
        Some(ways)
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Exits {
    ways: Vec<Way>,
    overlaps: bool,
}

/// `None` if no short conditions tell apart the copies that lead to different places.
fn cases<'a>(
    search: Search<'a>,
    members: &[usize],
    alike: &[(Exits, Vec<usize>)],
) -> Option<Vec<Case<'a>>> {
    let case = |earlier, exits: &Exits| Case {
        earlier,
        ways: exits.ways.clone(),
        overlaps: exits.overlaps,
    };
    if let [(exits, _)] = alike {
        return Some(vec![case(None, exits)]);
    }
    if alike.len() > MOST_TESTS {
        return None;
    }
    let (fork, mut cases) = (search.fork(members)?, Vec::new());
    for (exits, own) in alike {
        let mut rivals = members.to_vec();
        rivals.retain(|node| own.binary_search(node).is_err());
        let earlier = search.condition(&fork, own, &rivals);
        cases.push(case(earlier.filter(|it| !is_always(it) && !it.never_holds()), exits));
    }
    let length = |case: &Case<'_>| case.earlier.as_ref().map_or(usize::MAX, size);
    cases.sort_by_key(length);
    let (last, others) = cases.split_last_mut()?;
    if length(last) > MOST_TESTS_IN_LAST {
        last.earlier = None;
    }
    others.iter().all(|case| case.earlier.as_ref().is_some_and(is_readable)).then_some(cases)
}

fn is_readable(formula: &Formula<'_>) -> bool {
    size(formula) <= if depth(formula) <= 3 { MOST_LISTED_TESTS } else { MOST_TESTS }
}

fn depth(formula: &Formula<'_>) -> usize {
    match formula {
        Logic::Test { .. } => 0,
        Logic::All(parts) | Logic::Any(parts) => 1 + parts.iter().map(depth).max().unwrap_or(0),
    }
}

/// The nodes of each key, in the order that the keys first come.
fn sorted_by<K: Clone + Eq + Hash>(
    nodes: impl Iterator<Item = usize>,
    key_of: impl Fn(usize) -> K,
) -> Vec<(K, Vec<usize>)> {
    let (mut lists, mut places) = (Vec::new(), HashMap::new());
    for node in nodes {
        let key = key_of(node);
        let place = *places.entry(key.clone()).or_insert(lists.len());
        if place == lists.len() {
            lists.push((key, Vec::new()));
        }
        lists[place].1.push(node);
    }
    lists
}
