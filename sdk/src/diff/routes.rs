//! Walks two versions of a step side by side, so that how their routes are written does not matter.

use std::collections::{BTreeSet, HashSet};

use cuddler_rules::flow::{Gate, Place, Router, Source};

use super::assumptions::{self, Assumption};
use super::gates::{Age, Steps};
use super::pairing::{Pair, Pairing};
use crate::words::Range;

/// Gates that differ can be taken in exponentially many ways, and each way costs as much as it
/// assumes. Once a step's allowance is spent, they count as changed.
const ALLOWANCE: usize = 100_000;
/// What each question adds to that, so that time grows in line with the step.
const ALLOWANCE_PER_QUESTION: usize = 128;

/// Where the same answers lead the two versions apart. Questions are counted in the new one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Parting {
    /// The step is skipped where it ran.
    RunsLess,
    /// The step runs where it was skipped.
    RunsMore,
    /// Another question comes first.
    Entry,
    /// Answers to this question lead elsewhere.
    Answers(usize),
    /// Gates decide otherwise whether this question is asked.
    Condition(usize),
}

impl Parting {
    /// Whether it is about the step as a whole.
    pub(super) fn is_of_step(self) -> bool {
        matches!(self, Self::RunsLess | Self::RunsMore)
    }
}

/// What a walk came through last.
#[derive(Clone, Copy, PartialEq, Eq)]
enum After {
    /// Nothing but gates at the start of the step.
    Start,
    Question(usize),
    Gate,
}

struct Way {
    at: Pair,
    after: After,
    assumed: Vec<Assumption>,
}

struct Walk<'w, 'a> {
    steps: &'w Steps<'a>,
    step: usize,
    pairing: &'w Pairing<'a>,
    /// The originals of the questions that a gate of their own step reads.
    read: HashSet<(Age, usize)>,
    /// A run that these hold for ever asks one of them instead, which no way shows.
    in_circles: HashSet<(Age, usize)>,
    open: Vec<Way>,
    /// With whether nothing had been asked yet.
    seen: HashSet<(Pair, bool, Vec<Assumption>)>,
    /// The old questions whose answers have been followed.
    visited: HashSet<usize>,
    /// The added questions that have been passed.
    passed: HashSet<usize>,
    /// What is left to spend on gates that differ.
    allowance: usize,
    partings: BTreeSet<Parting>,
}

pub(super) fn compare(steps: &Steps<'_>, step: usize) -> BTreeSet<Parting> {
    let pairing = &steps.pairings[step];
    let (mut read, mut in_circles) = (HashSet::new(), HashSet::new());
    for age in [Age::Old, Age::New] {
        let circling = steps.side(age, step).gates_in_circles();
        in_circles.extend(circling.into_iter().map(|gate| (age, gate)));
        let flow = steps.side(age, step).flow;
        for (_, gate) in flow.gates() {
            if let Source::Own(source) = gate.source {
                read.insert((age, flow.original(source)));
            }
        }
    }
    let mut walk = Walk {
        steps,
        step,
        pairing,
        read,
        in_circles,
        open: Vec::new(),
        seen: HashSet::new(),
        visited: HashSet::new(),
        passed: HashSet::new(),
        allowance: ALLOWANCE,
        partings: BTreeSet::new(),
    };
    walk.run_from(Pair { old: pairing.old.flow.entry(), new: pairing.new.flow.entry() });
    // What lies behind a parting, or behind a removed question, may have changed as well.
    for &pair in &pairing.questions {
        if !walk.visited.contains(&pair.old) {
            walk.run_from(pair);
        }
    }
    walk.partings
}

impl Walk<'_, '_> {
    fn run_from(&mut self, at: Pair) {
        self.open.push(Way { at, after: After::Start, assumed: Vec::new() });
        while let Some(mut way) = self.open.pop() {
            // Once the ways out of a new gate have joined again, its outcome says nothing.
            let paths = self.pairing.new.flow.paths();
            while let Some(&Assumption { age: Age::New, from, .. }) = way.assumed.last()
                && self.pairing.new.flow.gate(from).is_some()
                && paths.always_follows(way.at.new, from)
            {
                way.assumed.pop();
            }
            if self.are_in_step(way.at) {
                way.assumed.clear();
            }
            if self.seen.insert((way.at, way.after == After::Start, way.assumed.clone())) {
                self.advance(way);
            }
        }
    }

    fn advance(&mut self, way: Way) {
        let Pairing { old, new, .. } = self.pairing;
        let at = way.at;
        let (old_has_ended, new_has_ended) = (at.old == old.flow.end(), at.new == new.flow.end());
        match (old.flow.gate(at.old), new.flow.gate(at.new)) {
            (Some(before), Some(after)) if self.are_in_step(at) => {
                for holds in [true, false] {
                    let at = Pair { old: before.target(holds), new: after.target(holds) };
                    self.open.push(Way { at, after: past_a_gate(way.after), assumed: Vec::new() });
                }
            }
            (Some(gate), _) => self.try_both_outcomes(&way, Age::Old, gate),
            (None, Some(gate)) => self.try_both_outcomes(&way, Age::New, gate),
            _ if old_has_ended && new_has_ended => {}
            _ if way.after == After::Start && (old_has_ended || new_has_ended) => self.part(&way),
            // A route into a question that went is part of that change.
            _ if !old_has_ended && self.pairing.is_removed(at.old) => {}
            _ if !new_has_ended && self.pairing.is_added(at.new) => self.pass_added_question(&way),
            _ if self.pairing.ask_the_same(at) => self.try_answers(at),
            _ => self.part(&way),
        }
    }

    /// Whether what comes next can be compared without regard to the way here.
    fn are_in_step(&self, at: Pair) -> bool {
        let Pairing { old, new, .. } = self.pairing;
        let (Some(before), Some(after)) = (old.flow.gate(at.old), new.flow.gate(at.new)) else {
            return self.pairing.ask_the_same(at);
        };
        let is_alike = |pair: Pair| {
            (pair.old == old.flow.end() && pair.new == new.flow.end())
                || self.pairing.ask_the_same(pair)
                || self.steps.say_the_same(self.step, pair)
        };
        self.steps.say_the_same(self.step, at)
            && is_alike(Pair { old: before.yes, new: after.yes })
            && is_alike(Pair { old: before.no, new: after.no })
    }

    fn try_both_outcomes(&mut self, way: &Way, age: Age, gate: Gate) {
        let question = match age {
            Age::Old => way.at.old,
            Age::New => way.at.new,
        };
        // To a gate that reads this one, it matters whether this one was passed at all.
        if self.steps.is_read_by_both(age, Place { step: self.step, question }) {
            let last = self.pairing.new.flow.end() - 1;
            self.partings.insert(Parting::Condition(way.at.new.min(last)));
            return;
        }
        if self.in_circles.contains(&(age, question)) {
            return self.part(way);
        }
        let Some(left) = self.allowance.checked_sub(1 + way.assumed.len()) else {
            return self.part(way);
        };
        self.allowance = left;
        for to in [gate.yes, gate.no] {
            let at = match age {
                Age::Old => Pair { old: to, ..way.at },
                Age::New => Pair { new: to, ..way.at },
            };
            let assumption = Assumption { age, from: question, to };
            let mut assumed = way.assumed.clone();
            if gate.yes != gate.no && !assumed.contains(&assumption) {
                assumed.push(assumption);
            }
            if assumptions::can_be_true(self.steps, self.step, &assumed) {
                self.open.push(Way { at, after: past_a_gate(way.after), assumed });
            }
        }
    }

    fn pass_added_question(&mut self, way: &Way) {
        if self.passed.insert(way.at.new) {
            self.allowance += ALLOWANCE_PER_QUESTION;
        }
        let (flow, added) = (self.pairing.new.flow, way.at.new);
        // A new way to go back and correct an answer changes no result.
        let goes_back = |next: usize| flow.paths().always_precedes(next, added);
        let only_goes_back = flow.next_nodes(added).all(goes_back);
        let is_fork = flow.next_nodes(added).count() > 1;
        let after = if is_fork { After::Question(added) } else { way.after };
        for new in flow.next_nodes(added) {
            if only_goes_back || !goes_back(new) {
                let at = Pair { new, ..way.at };
                self.open.push(Way { at, after, assumed: way.assumed.clone() });
            }
        }
    }

    fn try_answers(&mut self, at: Pair) {
        let Pairing { old, new, .. } = self.pairing;
        if self.visited.insert(at.old) {
            self.allowance += ALLOWANCE_PER_QUESTION;
        }
        let (before, after) = (old.question(at.old), new.question(at.new));
        if before.answer_type != after.answer_type {
            return;
        }
        let (old_routes, new_routes) = (old.flow.routes(at.old), new.flow.routes(at.new));
        let mut targets = BTreeSet::new();
        let tests = [before, after].map(|question| question.rules.iter().map(|rule| &rule.tests));
        let [old_tests, new_tests] = tests;
        let has_same_tests = old_tests.eq(new_tests);
        let new_values: HashSet<&str> = after.values().collect();
        if has_same_tests && before.values().all(|value| new_values.contains(value)) {
            for edge in old.flow.edges(at.old) {
                targets.insert(Pair { old: edge.target, new: new_routes[edge.route].target });
            }
        } else {
            let (old_router, new_router) = (Router::of(before), Router::of(after));
            let samples = Router::samples(&[&old_router, &new_router]);
            if !samples.is_complete {
                self.partings.insert(Parting::Answers(at.new));
            }
            // Another range is a change of its own, so only answers that both take are followed.
            let written = [&old.step.questions[at.old], &new.step.questions[at.new]];
            let is_same_range = Range::of(written[0]) == Range::of(written[1]);
            let [old_bounds, new_bounds] = written.map(Range::route_count);
            for answer in samples.answers {
                let (old, new) = (old_router.route(&answer), new_router.route(&answer));
                if is_same_range || (old >= old_bounds && new >= new_bounds) {
                    targets
                        .insert(Pair { old: old_routes[old].target, new: new_routes[new].target });
                }
            }
        }
        let is_read = self.read.contains(&(Age::Old, old.flow.original(at.old)))
            || self.read.contains(&(Age::New, new.flow.original(at.new)));
        for next in targets {
            let mut assumed = Vec::new();
            if is_read {
                assumed.push(Assumption { age: Age::Old, from: at.old, to: next.old });
                assumed.push(Assumption { age: Age::New, from: at.new, to: next.new });
            }
            self.open.push(Way { at: next, after: After::Question(at.new), assumed });
        }
    }

    fn part(&mut self, way: &Way) {
        let Pairing { old, new, .. } = self.pairing;
        let parting = match way.after {
            After::Start if way.at.old == old.flow.end() => Parting::RunsMore,
            After::Start if way.at.new == new.flow.end() => Parting::RunsLess,
            After::Start => Parting::Entry,
            After::Question(question) => Parting::Answers(question),
            After::Gate => {
                // Of the two questions that the gates lead to, the earlier is the one they guard.
                let expected = self.pairing.successor(way.at.old).unwrap_or(new.flow.end());
                Parting::Condition(expected.min(way.at.new).min(new.flow.end() - 1))
            }
        };
        self.partings.insert(parting);
    }
}

fn past_a_gate(after: After) -> After {
    if after == After::Start { After::Start } else { After::Gate }
}
