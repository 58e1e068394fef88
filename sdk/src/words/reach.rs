//! What the answers must be for a run to come to a question, whether routes or gates decide it.
//!
//! It is read from the flow, so it holds whoever wrote the gates. An answer that leads back is
//! given again, so a formula speaks of the answers that stand in the end.

use std::collections::{HashMap, HashSet};

use cuddler_rules::flow::Place;
use cuddler_rules::flow::logic::Logic;

use crate::builder::gate;
use crate::{AnswerType, Condition, Step};

/// Past either of these, nobody could follow the words, and finding them would not take linear time.
const MOST_NODES: usize = 128;
const MOST_ROUTES: usize = 1024;

/// Tests joined by "and", "or" and "not".
pub(crate) type Formula<'a> = Logic<Test<'a>>;

/// The answer to one question meets one of some conditions.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Test<'a> {
    pub(crate) source: Place,
    pub(crate) any_of: Vec<&'a Condition>,
    pub(crate) by: TestedBy,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TestedBy {
    /// The question's own routes, so there is an answer.
    Routes,
    /// A gate, which fails if the question was not asked.
    Gate,
    /// A gate that `stop_if` wrote.
    Stop,
}

pub(crate) fn always<'a>() -> Formula<'a> {
    Logic::All(Vec::new())
}

pub(crate) fn is_always(formula: &Formula<'_>) -> bool {
    matches!(formula, Logic::All(parts) if parts.is_empty())
}

impl<'a> Test<'a> {
    /// What the gate at `node` tests, in the step that has this index in its workflow.
    pub(crate) fn of_gate(step: &'a Step, index: usize, node: usize) -> Option<Self> {
        let question = &step.questions[node];
        Some(Self {
            source: step.flow.gate(node)?.source.place(index)?,
            any_of: question.gate()?.conditions().iter().collect(),
            by: if gate::is_stop(question) { TestedBy::Stop } else { TestedBy::Gate },
        })
    }
}

/// What takes a run to `goal` from the nearest node that it cannot avoid. `None` if the ways
/// between the two are too many, or go round in a circle with several ways in, or need more than
/// `most_tests`.
pub(super) fn last_hop(
    step: &Step,
    index: usize,
    goal: usize,
    most_tests: usize,
) -> Option<Formula<'_>> {
    let paths = step.flow.paths();
    let Some(start) = paths.last_before(goal) else { return Some(always()) };
    if paths.always_follows(goal, start) {
        return Some(always());
    }
    let (mut between, mut open) = (HashSet::from([start]), vec![goal]);
    while let Some(node) = open.pop() {
        for &from in paths.previous(node) {
            let leads_on = paths.is_reachable(from) && !paths.always_precedes(node, from);
            if leads_on && between.insert(from) {
                open.push(from);
            }
            if between.len() > MOST_NODES {
                return None;
            }
        }
    }
    Hop { step, index, goal, most_tests, between, known: HashMap::new() }.onward(start)
}

struct Hop<'a> {
    step: &'a Step,
    index: usize,
    goal: usize,
    most_tests: usize,
    /// The nodes that lead on to the goal.
    between: HashSet<usize>,
    /// `None` while a node is being worked out.
    known: HashMap<usize, Option<Formula<'a>>>,
}

/// Some answers to a question, and what else must hold after them.
struct Branch<'a> {
    any_of: Vec<&'a Condition>,
    then: Formula<'a>,
}

impl<'a> Hop<'a> {
    /// What takes a run from this node to the goal.
    fn onward(&mut self, node: usize) -> Option<Formula<'a>> {
        if node == self.goal {
            return Some(always());
        }
        if !self.between.contains(&node) {
            return Some(always().negated());
        }
        if let Some(known) = self.known.get(&node) {
            return known.clone();
        }
        self.known.insert(node, None);
        let formula = match self.step.flow.gate(node) {
            Some(gate) if self.leads_back(node, gate.no) => self.onward(gate.yes)?,
            Some(gate) if self.leads_back(node, gate.yes) => self.onward(gate.no)?,
            Some(gate) => {
                let test = Test::of_gate(self.step, self.index, node)?;
                choose(test, self.onward(gate.yes)?, self.onward(gate.no)?)
            }
            None => self.through_routes(node)?,
        };
        if formula.tests().len() > self.most_tests {
            return None;
        }
        self.known.insert(node, Some(formula.clone()));
        Some(formula)
    }

    fn leads_back(&self, from: usize, to: usize) -> bool {
        self.step.flow.paths().always_precedes(to, from)
    }

    fn through_routes(&mut self, node: usize) -> Option<Formula<'a>> {
        let step = self.step;
        let question = &step.questions[node];
        if question.routes.len() > MOST_ROUTES {
            return None;
        }
        let mut branches = Vec::new();
        for edge in step.flow.edges(node) {
            if !self.leads_back(node, edge.target) {
                let condition = question.routes.get(edge.route).map(|route| route.condition());
                let then = self.onward(edge.target)?;
                branches.push(Branch { any_of: Vec::from_iter(condition), then });
            }
        }
        let mut formula = branches.pop()?.then;
        // The options of a select-one exclude each other, so no rule stands in another's way.
        if question.answer_type == AnswerType::SelectOne {
            branches.retain(|branch| branch.then != formula);
        }
        let source = Place { step: self.index, question: step.flow.original(node) };
        for alike in branches.chunk_by(|one, next| one.then == next.then).rev() {
            let any_of = alike.iter().flat_map(|branch| &branch.any_of).copied().collect();
            let test = Test { source, any_of, by: TestedBy::Routes };
            formula = choose(test, alike[0].then.clone(), formula);
            if formula.tests().len() > self.most_tests {
                return None;
            }
        }
        Some(formula)
    }
}

/// `yes` if the test holds and `no` otherwise, with what the two share said once.
fn choose<'a>(test: Test<'a>, yes: Formula<'a>, no: Formula<'a>) -> Formula<'a> {
    if yes == no {
        return yes;
    }
    if let Some(formula) = factored(&test, yes.clone(), no.clone()) {
        return formula;
    }
    if let Some(opposite) = factored(&test, yes.clone().negated(), no.clone().negated()) {
        return opposite.negated();
    }
    let holds = Logic::test(test);
    let fails = holds.clone().negated();
    if is_always(&yes) {
        Logic::any([holds, no])
    } else if is_always(&no) {
        Logic::any([fails, yes])
    } else {
        Logic::any([Logic::all([holds, yes]), Logic::all([fails, no])])
    }
}

/// `None` unless there is something that both require.
fn factored<'a>(test: &Test<'a>, yes: Formula<'a>, no: Formula<'a>) -> Option<Formula<'a>> {
    let mut no = no.into_parts();
    let (shared, yes): (Vec<_>, Vec<_>) =
        yes.into_parts().into_iter().partition(|part| no.contains(part));
    if shared.is_empty() {
        return None;
    }
    no.retain(|part| !shared.contains(part));
    let rest = choose(test.clone(), Logic::all(yes), Logic::all(no));
    Some(Logic::all([rest].into_iter().chain(shared)))
}
