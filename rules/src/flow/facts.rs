//! What the last answers of a run must be, for it to take a certain way out of a gate.
//!
//! Facts are gathered backwards, along the edges that no path can avoid. Leaving one out can hide a
//! conflict but never invent one, so the search stops after a fixed distance and stays linear.

use std::collections::{BTreeMap, VecDeque};

use super::view::{NO, YES};
use super::{Answer, Demand, Place, Router, Workflow};

/// How many questions are looked at, going back from a gate.
const FURTHEST: usize = 64;

/// How many verdicts are remembered at a time.
const MOST_VERDICTS: usize = 4_096;

/// Why a gate can never go one of its ways.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Conflict {
    /// No path asks the question that it reads.
    NeverAsked(Place),
    /// Each answer that would do leads back to that question, so none is the last.
    LoopsBack(Place),
    /// No answer to this question is all that the way requires.
    Contradiction(Place),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// The question was asked.
    Asked,
    /// Its last answer was one that leaves its loop or goes on in it.
    WentOn,
    /// The last answer to this copy of it led to a node.
    Led { copy: usize, to: usize },
    /// A gate on it had this outcome.
    Gate { gate: Place, holds: bool },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fact {
    /// The original of the question.
    subject: Place,
    claim: Claim,
}

pub(crate) struct Facts<'w, 'a> {
    workflow: &'w Workflow<'a>,
    facts: Vec<Fact>,
    /// Questions that were asked, and whose way in is still to be followed.
    open: VecDeque<Place>,
    /// Whether some facts can be true together. Gates that follow each other ask much the same.
    verdicts: BTreeMap<Vec<Fact>, bool>,
}

impl<'w, 'a> Facts<'w, 'a> {
    pub(crate) fn new(workflow: &'w Workflow<'a>) -> Self {
        Self { workflow, facts: Vec::new(), open: VecDeque::new(), verdicts: BTreeMap::new() }
    }

    /// Why no run can leave the gate with this outcome, if that can be shown.
    pub(crate) fn conflict(&mut self, gate: Place, holds: bool) -> Option<Conflict> {
        let workflow = self.workflow;
        let (_, source) = workflow.reading(gate)?;
        let flow = &workflow.step(source.step).flow;
        if holds && !flow.copies(source.question).any(|copy| flow.paths().is_reachable(copy)) {
            return Some(Conflict::NeverAsked(source));
        }
        self.facts.clear();
        self.open = VecDeque::from([gate]);
        self.add_gate(gate, holds);
        let own: Vec<Fact> = self.facts.iter().copied().take(2).collect();
        if holds && own.iter().any(|fact| fact.claim == Claim::WentOn) && !self.can_be_true(&own) {
            return Some(Conflict::LoopsBack(source));
        }
        for _ in 0..FURTHEST {
            let Some(place) = self.open.pop_front() else { break };
            self.add_way_in(place);
        }
        let mut facts = std::mem::take(&mut self.facts);
        facts.sort_unstable();
        facts.dedup();
        let mut by_subject = facts.chunk_by(|a, b| a.subject == b.subject);
        let impossible = by_subject.find(|about_one| !self.can_be_true(about_one))?;
        Some(Conflict::Contradiction(impossible[0].subject))
    }

    fn add(&mut self, place: Place, claim: Claim) {
        let question = self.workflow.step(place.step).flow.original(place.question);
        self.facts.push(Fact { subject: Place { question, ..place }, claim });
    }

    fn add_way_in(&mut self, place: Place) {
        let flow = &self.workflow.step(place.step).flow;
        let (paths, to) = (flow.paths(), place.question);
        let Some(question) = paths.last_before(to) else { return };
        let from = Place { question, ..place };
        self.open.push_back(from);
        if !paths.is_only_way_in(question, to) {
            return;
        }
        // Within a loop, a later round may give another answer.
        if !paths.share_a_loop(question, to) {
            self.add(from, Claim::Led { copy: question, to });
        }
        if let Some(gate) = flow.gate(question).filter(|gate| gate.yes != gate.no) {
            self.add_gate(from, to == gate.yes);
        }
    }

    fn add_gate(&mut self, gate: Place, holds: bool) {
        let Some((written, source)) = self.workflow.reading(gate) else { return };
        let flow = &self.workflow.step(source.step).flow;
        let paths = flow.paths();
        let mut reader = flow.end();
        if source.step == gate.step {
            reader = gate.question;
            let target = flow.gate(reader).map_or(reader, |gate| gate.target(holds));
            let may_change = |copy| {
                paths.share_a_loop(copy, target) || paths.stage(copy) > paths.stage(gate.question)
            };
            if flow.copies(source.question).any(may_change) {
                return;
            }
        }
        self.add(source, Claim::Gate { gate, holds });
        let is_asked = holds || paths.always_precedes(source.question, reader);
        if !is_asked || flow.copies(source.question).len() > 1 {
            return;
        }
        let is_in_loop = paths.is_in_loop(source.question);
        self.add(source, if is_in_loop { Claim::WentOn } else { Claim::Asked });
        self.open.push_back(source);

        // A gate on a gate pins that gate's outcome, and so the answer that it read.
        if flow.gate(source.question).is_some() && !is_in_loop && self.facts.len() < FURTHEST {
            let router = Router::of_gate(written, self.workflow.question(source));
            let on_yes = router.meets(&Answer::Text(YES));
            if on_yes != router.meets(&Answer::Text(NO)) {
                self.add_gate(source, on_yes == holds);
            }
        }
    }

    /// For facts about one question.
    fn can_be_true(&mut self, facts: &[Fact]) -> bool {
        let only_fails = |fact: &Fact| matches!(fact.claim, Claim::Gate { holds: false, .. });
        if facts.len() < 2 || facts.iter().all(only_fails) {
            return true;
        }
        if let Some(&verdict) = self.verdicts.get(facts) {
            return verdict;
        }
        if self.verdicts.len() == MOST_VERDICTS {
            self.verdicts.clear();
        }
        let verdict = self.has_an_answer(facts);
        self.verdicts.insert(facts.into(), verdict);
        verdict
    }

    /// Whether one answer to their question agrees with all the facts.
    fn has_an_answer(&self, facts: &[Fact]) -> bool {
        let subject = facts[0].subject;
        let step = self.workflow.step(subject.step);
        let question = self.workflow.question(subject);
        let target = |copy: usize, route: usize| step.flow.routes(copy)[route].target;
        let mut demands = Vec::new();
        for fact in facts {
            match fact.claim {
                Claim::Asked => {}
                Claim::WentOn => demands.push(Demand::on_routes(question, |route| {
                    step.flow.paths().can_be_last(subject.question, target(subject.question, route))
                })),
                Claim::Led { copy, to } => {
                    let leads_there = |route| target(copy, route) == to;
                    demands.push(Demand::on_routes(&step.view.questions[copy], leads_there));
                }
                Claim::Gate { gate, holds } => {
                    if let Some(written) = &self.workflow.question(gate).gate {
                        demands.push(Demand::on_gate(written, question, holds));
                    }
                }
            }
        }
        Demand::can_all_be_met(&demands)
    }
}
