//! A step's routes as a graph, from the first question after its gates.

use std::collections::HashMap;

use cuddler_rules::routing::{self, Graph};

use super::answer;
use crate::{Id, Next, Question, Step};

pub(crate) struct Flow<'a> {
    positions: HashMap<&'a Id, usize>,
    questions: &'a [Question],
    pub(crate) graph: Graph,
    pub(crate) entry: usize,
    /// The reachable questions in loops or alone, each group before those that it leads to.
    pub(super) components: Vec<Vec<usize>>,
    /// For each question in a loop, the index of that component.
    loops: Vec<Option<usize>>,
    always_asked: Vec<bool>,
}

impl<'a> Flow<'a> {
    pub(crate) fn of(step: &'a Step) -> Self {
        let questions = step.questions.as_slice();
        let positions: HashMap<_, _> = questions.iter().map(Question::id).zip(0..).collect();
        // A finished step's gates were all passed, and are not among its outputs.
        let mut entry = positions[step.entry()];
        for _ in questions.iter().filter(|question| question.gate.is_some()) {
            let gate = Some(&questions[entry]).filter(|question| question.gate.is_some());
            entry = gate
                .and_then(|gate| answer::route(gate, &"yes".into()).id())
                .map_or(entry, |id| positions[id]);
        }
        let shapes: Vec<_> = questions.iter().map(Question::shape).collect();
        let graph = routing::analyse(questions[entry].id.as_str(), &shapes).graph;
        let graph = graph.expect("a built step has distinct ids and no dangling route");

        let components = graph.components();
        let mut loops = vec![None; questions.len() + 1];
        for (number, component) in components.iter().enumerate() {
            for &node in component {
                let is_loop = component.len() > 1 || graph.next(node).contains(&node);
                loops[node] = is_loop.then_some(number);
            }
        }
        let always_asked = graph.always_asked();
        Self { positions, questions, graph, entry, components, loops, always_asked }
    }

    /// The index of the question; one past the last for completion.
    pub(super) fn position(&self, next: &Next) -> usize {
        next.id().map_or(self.questions.len(), |id| self.positions[id])
    }

    pub(crate) fn is_always_asked(&self, index: usize) -> bool {
        self.always_asked.get(index) == Some(&true)
    }

    pub(super) fn is_in_loop(&self, index: usize) -> bool {
        self.loops[index].is_some()
    }

    pub(super) fn share_a_loop(&self, one: usize, other: usize) -> bool {
        self.is_in_loop(one) && self.loops[one] == self.loops[other]
    }

    /// Each way on from a question: the number of the rule, counting the default last, and its target.
    pub(super) fn edges(&self, index: usize) -> impl Iterator<Item = (usize, usize)> {
        self.graph.next(index).iter().copied().enumerate()
    }
}
