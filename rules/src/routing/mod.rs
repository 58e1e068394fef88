//! What can be proved about the questions and routes of one step.

mod condition;
mod coverage;
mod graph;
mod output_keys;

use std::borrow::Cow;
use std::collections::HashMap;

pub use condition::{Misfit, matches_nothing, misfit};
pub use graph::Graph;

use crate::{AnswerType, Comparison, Rule, suggest};

/// A question, reduced to what routing depends on.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct Question<'a> {
    pub id: Cow<'a, str>,
    pub answer: AnswerType,
    pub output_key: Cow<'a, str>,
    pub options: Vec<Cow<'a, str>>,
    pub rules: Vec<(Vec<Test<'a>>, Target<'a>)>,
    pub default: Target<'a>,
}

/// The id of the next question, or `None` to complete the step.
pub type Target<'a> = Option<Cow<'a, str>>;

/// One part of a condition.
pub type Test<'a> = (Comparison, Value<'a>);

/// An operand.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs)]
pub enum Value<'a> {
    Text(Cow<'a, str>),
    Number(f64),
}

/// A place in a step. The first index is always the question's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spot {
    /// The name of the entry question.
    Entry,
    /// A question's id.
    Question(usize),
    /// A question's output key.
    OutputKey(usize),
    /// An option's value.
    Option(usize, usize),
    /// A rule's condition.
    Condition(usize, usize),
    /// The target of a rule, or of the default.
    Target(usize, Option<usize>),
}

/// A broken rule.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct Finding {
    pub rule: Rule,
    pub spot: Spot,
    /// For a repeat, the first occurrence.
    pub first: Option<Spot>,
    pub message: String,
    pub help: String,
}

impl Finding {
    fn new(rule: Rule, spot: Spot, message: String, help: impl Into<String>) -> Self {
        Self { rule, spot, first: None, message, help: help.into() }
    }

    fn first_at(self, first: Spot) -> Self {
        Self { first: Some(first), ..self }
    }
}

/// What [`analyse`] found.
#[derive(Debug)]
pub struct Analysis {
    /// Every fault, without those that only follow from another.
    pub findings: Vec<Finding>,
    /// The routes that some answer can take, unless an id is repeated or unknown.
    pub graph: Option<Graph>,
}

/// Checks a step in time near to linear, without recursion.
pub fn analyse(entry: &str, questions: &[Question<'_>]) -> Analysis {
    let mut findings = Vec::new();
    let mut positions = HashMap::with_capacity(questions.len());
    for (index, question) in questions.iter().enumerate() {
        let first = *positions.entry(&*question.id).or_insert(index);
        if first != index {
            let message = format!("two questions have the id `{}`", question.id);
            let help = "give one of them another id";
            let finding =
                Finding::new(Rule::DuplicateQuestion, Spot::Question(index), message, help);
            findings.push(finding.first_at(Spot::Question(first)));
        }
    }
    let advice = |id: &str| suggest::advice(id, questions.iter().map(|question| &*question.id));
    let start = positions.get(entry).copied();
    if start.is_none() {
        let message = format!("the entry question `{entry}` is not a question of this step");
        findings.push(Finding::new(Rule::UnknownEntry, Spot::Entry, message, advice(entry)));
    }

    let mut graph = Graph::starting_at(start.unwrap_or(0));
    let mut resolved = findings.is_empty();
    for (index, question) in questions.iter().enumerate() {
        let default_is_live = coverage::check(index, question, &mut findings);
        let rules = question.rules.iter().enumerate().map(|(n, (_, target))| (Some(n), target));
        for (rule, target) in rules.chain([(None, &question.default)]) {
            let next = match target.as_deref().map(|id| positions.get(id).ok_or(id)) {
                None => questions.len(),
                Some(Ok(&next)) => next,
                Some(Err(id)) => {
                    let message = format!(
                        "`{}` routes to `{id}`, which is not a question of this step",
                        question.id
                    );
                    let spot = Spot::Target(index, rule);
                    findings.push(Finding::new(Rule::DanglingRoute, spot, message, advice(id)));
                    resolved = false;
                    continue;
                }
            };
            // A dead rule keeps its edge: it is reported already, and its target need not be.
            if rule.is_some() || default_is_live {
                graph.add_edge(next);
            }
        }
        graph.end_question(default_is_live);
    }
    if resolved {
        graph.check_paths(questions, &mut findings);
        output_keys::check(&graph, questions, &mut findings);
    }
    Analysis { findings, graph: resolved.then_some(graph) }
}
