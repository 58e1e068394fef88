//! Every sequence of like nodes that could be the steps of a procedure.

use std::collections::HashMap;
use std::ops::Range;

use super::marker::{self, Style};
use super::nodes::{INFORMAL_LEVEL, Kind, Node, Standing};
use super::sections::{self, Role};
use super::serial::{self, Serial};
use super::survey::Survey;
use super::vocabulary;

/// Bounds the searches within a step, which are made for every run.
const LONGEST_STEP: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    /// Headings that say "Step 1".
    LabelledHeadings,
    /// Paragraphs or items that say so.
    LabelledText,
    NumberedHeadings,
    /// Headings that say "MO1" or "Day 1".
    CodedHeadings,
    Numbered,
    Checklist,
    Headings,
    Bullets,
    Paragraphs,
}

#[derive(Clone)]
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
        let is_labelled = matches!(self.shape, Shape::LabelledHeadings | Shape::LabelledText);
        if !is_labelled || last.level().is_some() {
            return last.end;
        }
        let is_inside = |node: &&Node| node.level().is_none() && node.depth >= last.depth;
        last.end + nodes[last.end..].iter().take(LONGEST_STEP).take_while(is_inside).count()
    }

    pub(super) fn span(&self, nodes: &[Node]) -> Range<usize> {
        self.first()..self.end(nodes)
    }

    /// Its items stand under more than one heading.
    pub(super) fn crosses_headings(&self, nodes: &[Node]) -> bool {
        nodes[self.first()].parent != nodes[self.last()].parent
    }
}

pub(super) fn all(survey: &Survey) -> Vec<Run> {
    let nodes = survey.nodes;
    let mut runs: Vec<Run> = Vec::new();
    let mut latest: HashMap<_, usize> = HashMap::new();
    // The run whose last step has this label and number.
    let mut ending_at: HashMap<(Option<String>, u32), usize> = HashMap::new();
    for (index, node) in nodes.iter().enumerate() {
        let Some(shape) = shape(survey, node) else { continue };
        let style = node.number().map(Style::of).filter(|_| shape != Shape::Checklist);
        let is_labelled = matches!(shape, Shape::LabelledHeadings | Shape::LabelledText);
        let label = is_labelled
            .then(|| vocabulary::first_word(node.unboxed()))
            .filter(|word| word.is_ascii());
        let may_slip = is_labelled || style.is_some() && !node.is_item();
        let count = if may_slip { whole_number(node) } else { None };
        let key = (shape, node.depth, node.level(), style, label.clone());
        let alike = latest.get(&key).copied().filter(|at| continues(survey, &runs[*at], index));
        // Authors slip: "Step 3" may have another level of heading than "Step 2", or none.
        let slipped = || {
            let before = count.filter(|count| *count > 1)? - 1;
            let at = *ending_at.get(&(label.clone(), before))?;
            let last = &nodes[runs[at].last()];
            (whole_number(last) == Some(before) && last.level() != node.level()).then_some(at)
        };
        let at = alike.or_else(slipped).unwrap_or_else(|| {
            runs.push(Run { shape, starts: Vec::new() });
            runs.len() - 1
        });
        runs[at].starts.push(index);
        latest.insert(key, at);
        if let Some(count) = count {
            ending_at.insert((label, count), at);
        }
    }
    let coded: Vec<Run> = runs.iter().flat_map(|run| coded(nodes, run)).collect();
    runs.extend(coded);
    runs
}

/// The headings among plain ones that count up by a code, such as `MO1` and `MO2`.
pub(super) fn coded(nodes: &[Node], plain: &Run) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    let mut latest: HashMap<&str, (usize, u32)> = HashMap::new();
    for &index in plain.starts.iter().filter(|_| plain.shape == Shape::Headings) {
        let Some(Serial { prefix, value, .. }) = serial::of(&nodes[index].text) else { continue };
        let at = match latest.get(prefix) {
            Some(&(at, last)) if value > last => at,
            _ if value > 1 => continue,
            _ => {
                runs.push(Run { shape: Shape::CodedHeadings, starts: Vec::new() });
                runs.len() - 1
            }
        };
        runs[at].starts.push(index);
        latest.insert(prefix, (at, value));
    }
    runs.retain(|run| run.starts.len() > 1);
    runs
}

fn shape(survey: &Survey, node: &Node) -> Option<Shape> {
    // A list inside an item holds sub-steps, unless that item serves as a heading.
    let is_top = node.depth == 0
        || node.parent.is_some_and(|at| {
            survey.is_named(at)
                || survey.nodes[at].depth < 2
                    && survey.nodes[at].text.len() < 50
                    && survey.role(at) == Role::Procedure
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

fn written_number(node: &Node) -> Option<&str> {
    node.number().or_else(|| Some(marker::labelled(node.unboxed())?.0))
}

pub(super) fn value(node: &Node) -> Option<u32> {
    marker::value(written_number(node)?)
}

/// 3 for `3.` and "Step 3", and none for `2.3` or `c)`.
pub(super) fn whole_number(node: &Node) -> Option<u32> {
    marker::value(written_number(node).filter(|it| Style::of(it) == Style::Decimal(1))?)
}

fn continues(survey: &Survey, run: &Run, index: usize) -> bool {
    let nodes = survey.nodes;
    let (last, next) = (&nodes[run.last()], &nodes[index]);
    let is_sibling = last.parent == next.parent;
    if matches!(run.shape, Shape::Checklist | Shape::Headings | Shape::Bullets | Shape::Paragraphs)
    {
        return is_sibling;
    }
    let counts_on = value(last).is_some_and(|value_of_last| {
        // A step that is struck out leaves a gap in the numbers.
        let between = nodes[run.last()..index].iter().rev().take(LONGEST_STEP);
        let struck = between.filter(|node| node.standing == Standing::Struck).count() as u32;
        let rise = value(next).and_then(|value| value.checked_sub(value_of_last));
        rise.is_some_and(|rise| (1..=1 + struck).contains(&rise))
    });
    // Where every item is written "1.", only the words before a list tell that it is a new one.
    let lead = &nodes[index - 1];
    let is_announced = !lead.is_item() && lead.depth == 0 && sections::states_aim(&lead.text);
    let restarts = value(next).is_some_and(|value| value <= 1)
        && (value(last) > Some(1) || is_announced && run.shape == Shape::Numbered);
    let parent = |node: &Node| node.parent.map(|at| &nodes[at]);
    let role = |node: &Node| node.parent.map_or(Role::Unknown, |at| survey.role(at));
    // "Washing steps" goes on with what "Procedure" would begin.
    let is_part = |node| parent(node).is_some_and(|it| !vocabulary::names_section(it.wording()));
    // One numbering may run through unrelated sections.
    let crosses_heading = || {
        let is_informal = parent(next).and_then(Node::level) >= Some(INFORMAL_LEVEL);
        counts_on
            && role(last) != Role::Background
            && match role(next) {
                Role::Background => false,
                Role::Procedure if role(last) == Role::Procedure => is_informal || is_part(next),
                Role::Procedure => is_part(next),
                Role::Remedy | Role::Side { .. } | Role::Unknown => true,
            }
    };
    match run.shape {
        Shape::LabelledHeadings | Shape::LabelledText => !restarts && (is_sibling || counts_on),
        Shape::NumberedHeadings => is_sibling && !restarts || crosses_heading(),
        _ => is_sibling && (last.end == index || !restarts) || crosses_heading(),
    }
}
