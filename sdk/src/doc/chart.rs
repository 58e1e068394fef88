//! A step's routing as a reader sees it: each question once, and its ways out in words.

use std::collections::HashMap;

use crate::words::{Way, ways_out};
use crate::{Question, Step};

pub(super) struct Chart<'a> {
    /// In written order. The index one past the last stands for the end of the step.
    pub(super) nodes: Vec<Node<'a>>,
    pub(super) entry: usize,
}

pub(super) struct Node<'a> {
    pub(super) question: &'a Question,
    /// The question and its copies.
    pub(super) copies: Vec<&'a Question>,
    /// Whether nobody is asked it, because an earlier answer decides.
    pub(super) is_gate: bool,
    pub(super) edges: Vec<Edge>,
}

pub(super) struct Edge {
    pub(super) to: usize,
    /// Empty if any answer leads there.
    pub(super) label: String,
    /// Only some of the copies have it, so earlier answers decide.
    pub(super) is_partial: bool,
}

impl<'a> Chart<'a> {
    pub(super) fn of(step: &'a Step) -> Self {
        let (flow, questions) = (&*step.flow, step.questions());
        let originals = Vec::from_iter((0..flow.end()).filter(|&n| flow.original(n) == n));
        let node_of = |question| originals.partition_point(|&n| n < flow.original(question));

        let mut nodes = Vec::new();
        for &original in &originals {
            let mut ways = Vec::new();
            for copy in flow.copies(original) {
                ways.extend(ways_out(&questions[copy], flow, copy, node_of));
            }
            let copies = Vec::from_iter(flow.copies(original).map(|copy| &questions[copy]));
            nodes.push(Node {
                question: &questions[original],
                is_gate: flow.gate(original).is_some(),
                edges: merge(&ways, copies.len()),
                copies,
            });
        }
        Self { entry: node_of(flow.entry()), nodes }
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

/// Each way once. One that not all the copies have is partial.
fn merge(ways: &[Way], copies: usize) -> Vec<Edge> {
    let mut counts = HashMap::new();
    for way in ways {
        *counts.entry(way).or_insert(0) += 1;
    }
    let mut edges = Vec::new();
    for way in ways {
        if let Some(count) = counts.remove(way) {
            edges.push(Edge { to: way.to, label: way.label.clone(), is_partial: count < copies });
        }
    }
    edges
}
