//! A step's routing as a reader sees it: each question once, and its ways out in words.

use std::collections::{HashMap, HashSet};

use crate::{AnswerType, Condition, Next, Question, Step};

pub(super) struct Flow<'a> {
    /// In written order. The index one past the last stands for the end of the step.
    pub(super) nodes: Vec<Node<'a>>,
    pub(super) entry: usize,
}

pub(super) struct Node<'a> {
    pub(super) question: &'a Question,
    /// All that have its output key, title and type, itself included.
    pub(super) copies: Vec<&'a Question>,
    pub(super) edges: Vec<Edge>,
}

pub(super) struct Edge {
    pub(super) to: usize,
    /// Empty if any answer leads there.
    pub(super) label: String,
    /// Only some of the copies have it, so earlier answers decide.
    pub(super) is_partial: bool,
}

impl<'a> Flow<'a> {
    pub(super) fn of(step: &'a Step) -> Self {
        let (mut nodes, mut by_key, mut by_id) = (Vec::new(), HashMap::new(), HashMap::new());
        for question in step.questions() {
            let key = (question.output_key(), question.title(), question.answer_type().as_str());
            let index = *by_key.entry(key).or_insert_with(|| {
                nodes.push(Node { question, copies: Vec::new(), edges: Vec::new() });
                nodes.len() - 1
            });
            nodes[index].copies.push(question);
            by_id.insert(question.id().as_str(), index);
        }
        let end = nodes.len();
        let place =
            |next: &Next| next.id().and_then(|id| by_id.get(id.as_str())).map_or(end, |&n| n);
        for node in &mut nodes {
            let ways: Vec<_> = node.copies.iter().flat_map(|copy| ways_out(copy, place)).collect();
            let mut counts = HashMap::new();
            ways.iter().for_each(|way| *counts.entry(way).or_insert(0) += 1);
            for way in &ways {
                if let Some(count) = counts.remove(way) {
                    let is_partial = count < node.copies.len();
                    node.edges.push(Edge { to: way.0, label: way.1.clone(), is_partial });
                }
            }
        }
        Self { entry: by_id.get(step.entry().as_str()).map_or(end, |&n| n), nodes }
    }

    /// The number and title of a question, or the end.
    pub(super) fn name(&self, index: usize) -> String {
        let numbered = |node: &Node<'_>| format!("{}. {}", index + 1, node.question.title());
        self.nodes.get(index).map_or("End of step".into(), numbered)
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = (usize, &Edge)> {
        let nodes = self.nodes.iter().enumerate();
        nodes.flat_map(|(from, node)| node.edges.iter().map(move |edge| (from, edge)))
    }
}

/// Targets and labels, in the order they are tried.
fn ways_out(question: &Question, place: impl Fn(&Next) -> usize) -> Vec<(usize, String)> {
    let default = place(question.default_route());
    let mut ways: Vec<(usize, String)> = Vec::new();
    let mut routed = HashSet::new();
    // The options of a select-one exclude each other. Other rules may overlap, so order matters.
    let is_choice = question.answer_type() == AnswerType::SelectOne;
    let mut add = |to: usize, label: String| {
        let skipped = if is_choice { 0 } else { ways.len().saturating_sub(1) };
        match ways.iter_mut().skip(skipped).find(|way| way.0 == to) {
            Some(way) => way.1 += &format!(" or {label}"),
            None => ways.push((to, label)),
        }
    };
    for route in question.routes() {
        let value = route.condition().comparisons().next().and_then(|test| test.1.as_str());
        if !is_choice || routed.insert(value) {
            add(place(route.next()), words(question, route.condition()));
        }
    }
    let rest: Vec<_> =
        question.options().iter().filter(|o| !routed.contains(&Some(o.value()))).collect();
    if is_choice && rest.len() <= 3 {
        rest.iter().for_each(|option| add(default, format!("“{}”", option.label())));
    } else {
        add(default, "otherwise".into());
    }
    match ways.first() {
        Some(&(to, _)) if ways.iter().all(|way| way.0 == to) => vec![(to, String::new())],
        _ => ways,
    }
}

fn words(question: &Question, condition: &Condition) -> String {
    let mut condition = condition.clone();
    for (_, operand) in &mut condition.tests {
        if let Some(option) =
            question.options().iter().find(|o| operand.as_str() == Some(o.value()))
        {
            if question.answer_type() == AnswerType::SelectOne {
                return format!("“{}”", option.label());
            }
            *operand = option.label().into();
        } else if question.answer_type() == AnswerType::Percentage {
            operand.text.push('%');
        }
    }
    let words = condition.to_string();
    words.strip_prefix("is ").unwrap_or(&words).to_owned()
}
