//! Every sequence of like nodes that could be the steps of a procedure.

use std::collections::HashMap;

use super::marker::{self, Style};
use super::nodes::{INFORMAL_LEVEL, Kind, Node, Standing};
use super::vocabulary::{self, Topic};

/// Bounds the searches within a step, which are made for every run.
const LONGEST_STEP: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    /// Headings that say "Step 1".
    LabelledHeadings,
    /// Paragraphs or items that say so.
    LabelledText,
    NumberedHeadings,
    Numbered,
    Checklist,
    Headings,
    Bullets,
    Paragraphs,
}

pub(super) struct Run {
    pub(super) shape: Shape,
    /// The node that starts each step. There is at least one.
    pub(super) starts: Vec<usize>,
}

impl Run {
    pub(super) fn first(&self) -> usize {
        self.starts[0]
    }

    pub(super) fn last(&self) -> usize {
        self.starts[self.starts.len() - 1]
    }

    /// The index after its last step. A "Step 3" paragraph goes on to the next heading.
    pub(super) fn end(&self, nodes: &[Node]) -> usize {
        let last = &nodes[self.last()];
        if self.shape != Shape::LabelledText {
            return last.end;
        }
        let is_inside = |node: &&Node| node.level().is_none() && node.depth >= last.depth;
        last.end + nodes[last.end..].iter().take(LONGEST_STEP).take_while(is_inside).count()
    }
}

pub(super) fn all(nodes: &[Node]) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    let mut latest: HashMap<_, usize> = HashMap::new();
    for (index, node) in nodes.iter().enumerate() {
        let Some(shape) = shape(nodes, node) else { continue };
        let style = node.number().map(Style::of).filter(|_| shape != Shape::Checklist);
        let label = matches!(shape, Shape::LabelledHeadings | Shape::LabelledText)
            .then(|| vocabulary::first_word(node.unboxed()))
            .filter(|word| word.is_ascii());
        let key = (shape, node.depth, node.level(), style, label);
        match latest.get(&key).map(|at| &mut runs[*at]).filter(|run| continues(nodes, run, index)) {
            Some(run) => run.starts.push(index),
            None => {
                latest.insert(key, runs.len());
                runs.push(Run { shape, starts: vec![index] });
            }
        }
    }
    runs
}

fn shape(nodes: &[Node], node: &Node) -> Option<Shape> {
    // A list inside an item holds sub-steps, unless that item serves as a heading.
    let is_top = node.depth == 0
        || node.parent.map(|at| &nodes[at]).is_some_and(|parent| {
            parent.text.len() < 50 && vocabulary::topic(&parent.text) == Topic::Procedure
        });
    if node.standing != Standing::Live {
        return None;
    }
    if node.is_quoted || !is_top || (node.text.is_empty() && !node.is_item()) {
        return None;
    }
    let is_labelled = marker::labelled(node.unboxed()).is_some();
    Some(match node.kind {
        Kind::Heading(_) if is_labelled => Shape::LabelledHeadings,
        Kind::Heading(_) if node.number().is_some() => Shape::NumberedHeadings,
        Kind::Heading(_) => Shape::Headings,
        Kind::Item { marker: Some(_), .. } => Shape::Numbered,
        _ if is_labelled => Shape::LabelledText,
        _ if node.has_box() => Shape::Checklist,
        _ if node.number().is_some() => Shape::Numbered,
        Kind::Item { .. } => Shape::Bullets,
        _ => Shape::Paragraphs,
    })
}

fn value(node: &Node) -> Option<u32> {
    marker::value(node.number().or_else(|| Some(marker::labelled(node.unboxed())?.0))?)
}

fn continues(nodes: &[Node], run: &Run, index: usize) -> bool {
    let (last, next) = (&nodes[run.last()], &nodes[index]);
    let is_sibling = last.parent == next.parent;
    let counts_on = value(last).is_some_and(|value_of_last| {
        // A step that is struck out leaves a gap in the numbers.
        let between = nodes[run.last()..index].iter().rev().take(LONGEST_STEP);
        let struck = between.filter(|node| node.standing == Standing::Struck).count() as u32;
        let rise = value(next).and_then(|value| value.checked_sub(value_of_last));
        rise.is_some_and(|rise| (1..=1 + struck).contains(&rise))
    });
    let restarts = value(next).is_some_and(|value| value <= 1) && value(last) > Some(1);
    let parent = |node: &Node| node.parent.map(|at| &nodes[at]);
    let topic = |node| parent(node).map_or(Topic::Unknown, |it| vocabulary::topic(&it.text));
    // One numbering may run through unrelated sections.
    let crosses_heading = || {
        let is_informal = parent(next).and_then(Node::level) >= Some(INFORMAL_LEVEL);
        counts_on
            && topic(last) != Topic::Surrounding
            && (topic(next) == Topic::Unknown || is_informal && topic(next) == topic(last))
    };
    match run.shape {
        Shape::LabelledHeadings | Shape::LabelledText => !restarts && (is_sibling || counts_on),
        Shape::NumberedHeadings => is_sibling && !restarts || crosses_heading(),
        Shape::Numbered => is_sibling && (last.end == index || !restarts) || crosses_heading(),
        _ => is_sibling,
    }
}
