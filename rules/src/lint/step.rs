//! The rules inside one step.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Fault, Finding, Misfit, Part, QuestionIds, follow_ups, output_keys, repeated_ids, routes,
};
use crate::flow::view::{Question, Step};
use crate::flow::{Analysed, Edge, Share};
use crate::suggest;

/// A place in a step. Questions, options and rules are counted from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Spot {
    /// The name of the entry question.
    Entry,
    /// A question's id.
    Question(usize),
    /// A question's output key.
    OutputKey(usize),
    /// An option's value.
    Option { question: usize, option: usize },
    /// A rule's condition.
    Condition { question: usize, rule: usize },
    /// The target of a rule, or of the default, which comes after the last rule.
    Target { question: usize, route: usize },
}

impl Spot {
    /// The question that it is in.
    pub fn question(self) -> Option<usize> {
        match self {
            Self::Entry => None,
            Self::Question(question)
            | Self::OutputKey(question)
            | Self::Option { question, .. }
            | Self::Condition { question, .. }
            | Self::Target { question, .. } => Some(question),
        }
    }
}

/// Every fault of a step but those of its gates, less any that only follows from another.
pub fn step(step: &Analysed<'_>) -> Vec<Finding<Spot>> {
    let mut findings = if step.flow.is_whole() { Vec::new() } else { references(&step.view) };
    let mut has_unfit_rule = BTreeSet::new();
    for (index, question) in step.view.questions.iter().enumerate() {
        let options = options(index, question, &mut findings);
        if !rules(index, question, &options, step.flow.routes(index), &mut findings) {
            has_unfit_rule.insert(index);
        }
    }
    if step.flow.is_whole() {
        let graph = routes::as_written(&step.flow, &has_unfit_rule);
        routes::check(step, &graph, &mut findings);
        output_keys::check(step, &graph, &mut findings);
        follow_ups::check(step, &mut findings);
    }
    findings
}

/// The standard's own three rules, which need only the ids and where routes lead.
pub fn references(step: &Step<'_>) -> Vec<Finding<Spot>> {
    let mut findings = Vec::new();
    repeated_ids(Part::Question, step.ids().zip((0..).map(Spot::Question)), &mut findings);
    if step.position(&step.entry).is_none() {
        let advice = suggest::advice(&step.entry, step.ids());
        let ids = question_ids(step, findings.len());
        let fault = Fault::UnknownEntry { entry: step.entry.to_string(), ids, advice };
        findings.push(Finding::new(fault, Spot::Entry));
    }
    for (index, question) in step.questions.iter().enumerate() {
        for (route, target) in question.targets().enumerate() {
            if let Some(target) = target
                && step.position(target).is_none()
            {
                let fault = Fault::DanglingRoute {
                    question: question.id.to_string(),
                    target: target.into(),
                    ids: question_ids(step, findings.len()),
                    advice: suggest::advice(target, step.ids()),
                };
                findings.push(Finding::new(fault, Spot::Target { question: index, route }));
            }
        }
    }
    findings
}

fn question_ids(step: &Step<'_>, earlier_faults: usize) -> QuestionIds {
    const MOST_IDS: usize = 100;
    const MOST_LISTS: usize = 100;
    const LONGEST_ID: usize = 255;
    let count = step.questions.len();
    if count > MOST_IDS
        || earlier_faults >= MOST_LISTS
        || step.ids().any(|id| id.len() > LONGEST_ID)
    {
        return QuestionIds::Counted(count);
    }
    QuestionIds::Listed(step.ids().map(String::from).collect())
}

/// Reports repeated values, and returns the distinct ones.
fn options<'a>(
    index: usize,
    question: &'a Question<'_>,
    findings: &mut Vec<Finding<Spot>>,
) -> BTreeSet<&'a str> {
    let mut first_uses = BTreeMap::new();
    for (option, value) in question.values().enumerate() {
        let first = *first_uses.entry(value).or_insert(option);
        if first != option {
            let fault =
                Fault::RepeatedOption { question: question.id.to_string(), value: value.into() };
            let spot = |option| Spot::Option { question: index, option };
            findings.push(Finding::between(fault, spot(option), spot(first)));
        }
    }
    if question.rules.is_empty() { BTreeSet::new() } else { first_uses.into_keys().collect() }
}

/// Reports the rules that no answer takes, and returns whether all of them fit the question.
fn rules(
    index: usize,
    question: &Question<'_>,
    options: &BTreeSet<&str>,
    edges: &[Edge],
    findings: &mut Vec<Finding<Spot>>,
) -> bool {
    let mut all_fit = true;
    for (rule, edge) in question.rules.iter().zip(edges) {
        let id = || question.id.to_string();
        let fault = match (Misfit::find(&rule.tests, question, options), edge.share) {
            (Some(misfit), _) => {
                all_fit = false;
                Fault::UnfitCondition { question: id(), misfit }
            }
            (None, Share::Empty) => Fault::EmptyRange { question: id() },
            (None, Share::Shadowed) if all_fit => Fault::ShadowedRoute { question: id() },
            (None, Share::All | Share::Some | Share::Shadowed) => continue,
        };
        findings.push(Finding::new(fault, Spot::Condition { question: index, rule: edge.route }));
    }
    all_fit
}
