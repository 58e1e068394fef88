//! For each question, the outputs that show that a run came to it.

use std::collections::{HashMap, HashSet};

use cuddler_rules::flow::{Flow, Gate, Paths, Source};
use serde_json::{Value, json};

use super::claim::{Claim, Definitions, any_of, object};
use super::routes::{self, Routes};
use crate::Step;
use crate::answers::value;

struct Way {
    from: usize,
    taken: Claim,
}

pub(super) struct Reach<'a> {
    step: &'a Step,
    flow: &'a Flow,
    paths: &'a Paths,
    pub(super) definitions: Definitions,
    /// The questions whose key another reachable question has too.
    shared: HashSet<usize>,
    /// The gates that a gate of this step reads.
    read_gates: HashSet<usize>,
    ways_in: Vec<Vec<Way>>,
    /// That a run came to a question, for those that no key of their own shows it of.
    keyless: HashMap<usize, Claim>,
    /// That the condition of a gate holds, for those in `read_gates`.
    holding: HashMap<usize, Claim>,
}

impl<'a> Reach<'a> {
    pub(super) fn of(step: &'a Step) -> Self {
        let (flow, paths) = (&*step.flow, step.flow.paths());
        let mut shared = HashSet::new();
        for sharers in flow.sharers() {
            let reachable = sharers.iter().filter(|&&question| paths.is_reachable(question));
            if reachable.clone().count() > 1 {
                shared.extend(reachable);
            }
        }
        let mut read_gates = HashSet::new();
        for (_, gate) in flow.gates() {
            if let Source::Own(source) = gate.source {
                read_gates.extend(flow.copies(source));
            }
        }
        let mut reach = Self {
            ways_in: (0..flow.end()).map(|_| Vec::new()).collect(),
            definitions: Definitions::default(),
            keyless: HashMap::new(),
            holding: HashMap::new(),
            step,
            flow,
            paths,
            shared,
            read_gates,
        };
        for node in paths.graph().order(flow.entry()) {
            match flow.gate(node) {
                Some(gate) => reach.add_gate(node, gate),
                None if node != flow.end() => reach.add_question(node),
                None => {}
            }
        }
        reach
    }

    pub(super) fn is_shared(&self, question: usize) -> bool {
        self.shared.contains(&question)
    }

    /// That a run came to this node, as the answers before it show.
    pub(super) fn arrival(&mut self, node: usize) -> Claim {
        if node == self.flow.entry() || self.paths.is_always_asked(node) {
            return Claim::TRUE;
        }
        // Where the ways out of a gate meet again, it does not matter which was taken. Saying so
        // keeps a long run of gates from making a validator try every combination.
        if self.ways_in[node].iter().any(|way| self.flow.gate(way.from).is_some())
            && let Some(before) = self.paths.last_before(node)
            && self.paths.always_follows(node, before)
        {
            return self.asked(before);
        }
        self.ways_in[node].sort_by_key(|way| way.from);
        Claim::any(self.ways_in[node].iter().map(|way| way.taken.clone()).collect())
    }

    /// That a run came to this node, as its own answer shows if it can.
    fn asked(&self, node: usize) -> Claim {
        if let Some(arrival) = self.keyless.get(&node) {
            return arrival.clone();
        }
        let answered = json!({"required": [self.step.questions[node].output_key()]});
        if self.is_shared(node) { Claim::at_most(answered) } else { Claim::Exact(answered) }
    }

    /// Whether the node is in a loop with others. Asking one question again hides nothing.
    fn is_in_long_loop(&self, node: usize) -> bool {
        self.paths.loop_around(node).len() > 1
    }

    fn add_question(&mut self, node: usize) {
        let question = &self.step.questions[node];
        if self.is_shared(node) && !self.is_in_long_loop(node) {
            let arrival = self.arrival(node);
            self.keyless.insert(node, self.definitions.define(question.id.as_str(), arrival));
        }
        let routes = Routes::of(question);
        for edge in self.flow.edges(node) {
            if !self.leads_on(node, edge.target) {
                continue;
            }
            // Within a loop, the last answer does not show where earlier ones led.
            let taken = if self.paths.share_a_loop(node, edge.target) {
                self.answered(node, true.into()).and(Claim::UNKNOWN)
            } else {
                let test = routes.taking(edge, &mut self.definitions);
                self.answered(node, test)
            };
            self.ways_in[edge.target].push(Way { from: node, taken });
        }
    }

    /// Whether an edge can be the first way into a question.
    fn leads_on(&self, from: usize, to: usize) -> bool {
        to != self.flow.end() && !self.paths.always_precedes(to, from)
    }

    /// That the question was asked, and that its last answer fits `test`.
    fn answered(&self, question: usize, test: Value) -> Claim {
        let key = self.step.questions[question].output_key();
        let this_one = match self.keyless.get(&question) {
            Some(arrival) => arrival.clone(),
            None if self.is_shared(question) => Claim::UNKNOWN,
            None => Claim::TRUE,
        };
        this_one.map(|arrival| {
            let mut schema = json!({"required": [key]});
            match arrival {
                Value::Bool(false) => return arrival,
                Value::Object(mut reference) => schema["$ref"] = reference["$ref"].take(),
                _ => {}
            }
            if test != true {
                schema["properties"] = object(&key, test.clone());
            }
            schema
        })
    }

    fn add_gate(&mut self, node: usize, gate: Gate) {
        let id = self.step.questions[node].id.as_str();
        let is_in_loop = self.paths.is_in_loop(node);
        let arrival = match self.paths.last_before(node) {
            Some(before) if is_in_loop && !self.paths.is_always_asked(node) => {
                let asked = self.asked(before);
                if self.paths.always_follows(node, before) {
                    asked
                } else {
                    asked.and(Claim::UNKNOWN)
                }
            }
            _ => self.arrival(node),
        };
        let arrival = self.definitions.define(id, arrival);
        self.keyless.insert(node, arrival.clone());

        let mut holds = if is_in_loop { Claim::UNKNOWN } else { self.holds(node, gate) };
        if self.read_gates.contains(&node) {
            holds = self.definitions.define(&format!("{id}.holds"), holds);
            self.holding.insert(node, holds.clone());
        }
        for (target, outcome) in [(gate.yes, holds.clone()), (gate.no, holds.negated())] {
            if self.leads_on(node, target) {
                self.ways_in[target].push(Way { from: node, taken: arrival.clone().and(outcome) });
            }
        }
    }

    /// That the condition of a gate outside any loop holds.
    fn holds(&self, node: usize, gate: Gate) -> Claim {
        let (Source::Own(source), Some(written)) = (gate.source, self.step.questions[node].gate())
        else {
            return Claim::UNKNOWN;
        };
        let question = &self.step.questions[source];
        let mut by_copy = Vec::new();
        for copy in self.flow.copies(source) {
            if !self.paths.is_reachable(copy) || self.paths.stage(copy) >= self.paths.stage(node) {
                continue;
            }
            if self.flow.gate(copy).is_none() {
                let tests =
                    written.any_of.iter().map(|condition| routes::meets(question, condition));
                by_copy.push(self.answered(copy, any_of(tests.collect())));
                continue;
            }
            let (Some(arrival), Some(holds)) = (self.keyless.get(&copy), self.holding.get(&copy))
            else {
                by_copy.push(if self.paths.is_in_loop(copy) {
                    Claim::UNKNOWN
                } else {
                    Claim::FALSE
                });
                continue;
            };
            for (outcome, claim) in [(true, holds.clone()), (false, holds.clone().negated())] {
                if value::opens(written, question, &value::of_gate(outcome)) {
                    by_copy.push(arrival.clone().and(claim));
                }
            }
        }
        Claim::any(by_copy)
    }
}
