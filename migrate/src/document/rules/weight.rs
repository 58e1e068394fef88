//! How much a run reads like a procedure, by its shape, its words and its headings.

use super::evidence::Evidence;
use super::marker;
use super::nodes::{self, Kind, Node};
use super::runs::{Run, Shape};
use super::vocabulary::{self, Topic};

/// What the heading above a node says. A document's title says nothing of its sections.
pub(super) fn topic(nodes: &[Node], index: usize) -> Topic {
    match nodes[index].parent.map(|at| &nodes[at]) {
        Some(parent) if nodes[index].level().is_none() || !is_title(nodes, parent) => {
            vocabulary::topic(&parent.text)
        }
        _ => Topic::Unknown,
    }
}

pub(super) fn is_title(nodes: &[Node], node: &Node) -> bool {
    node.parent.is_none() && node.end == nodes.len() && !vocabulary::names_section(node.wording())
}

/// Weighs the runs of one document.
pub(super) struct Scales<'a> {
    nodes: &'a [Node],
    /// How many nodes before each index are things to do.
    actions: Vec<usize>,
    /// The document numbers sections such as "1. Purpose", so a numbered heading is not a step.
    numbers_sections: bool,
}

impl<'a> Scales<'a> {
    pub(super) fn new(nodes: &'a [Node]) -> Self {
        let (mut actions, mut count, mut numbers_sections) = (vec![0], 0, false);
        for node in nodes {
            let (is_heading, is_numbered) = (node.level().is_some(), node.number().is_some());
            let is_listed = !is_heading && (node.is_item() || is_numbered);
            if node.has_box() || is_listed && vocabulary::is_command(node.wording()) {
                count += 1;
            }
            actions.push(count);
            numbers_sections |=
                is_heading && is_numbered && vocabulary::names_section(node.wording());
        }
        Self { nodes, actions, numbers_sections }
    }

    /// How much a run reads like a procedure. `None` if it cannot be one.
    pub(super) fn weight(&self, run: &Run) -> Option<i32> {
        let mut evidence = self.of_items(run)?;
        evidence.append(&mut self.of_place(run));
        Some(evidence.into_iter().map(Evidence::points).sum())
    }

    fn of_items(&self, run: &Run) -> Option<Vec<Evidence>> {
        let (nodes, count) = (self.nodes, run.starts.len());
        let (mut commands, mut with_actions, mut links, mut holds_procedure) = (0, 0, 0, false);
        for &at in &run.starts {
            let (node, text) = (&nodes[at], nodes[at].wording());
            commands += usize::from(vocabulary::is_command(text));
            with_actions += usize::from(self.actions[node.end] > self.actions[at + 1]);
            links += usize::from(node.markdown.starts_with('[') && node.markdown.contains("](#"));
            holds_procedure |= node.end > at + 1
                && vocabulary::names_section(text)
                && vocabulary::topic(text) == Topic::Procedure;
        }
        let percent = |part: usize| (100 * part / count) as i32;
        let is_named = topic(nodes, run.first()) == Topic::Procedure;
        let can_be = match run.shape {
            Shape::Headings => count > 1 || holds_form_or_flowchart(nodes, run.first()),
            Shape::Bullets => is_named || percent(commands) > 0 || count > 2,
            Shape::Paragraphs => is_named || 2 * commands >= count,
            Shape::LabelledHeadings
            | Shape::LabelledText
            | Shape::NumberedHeadings
            | Shape::Numbered
            | Shape::Checklist => true,
        };
        if !can_be {
            return None;
        }

        let mut evidence = vec![
            Evidence::Commands { percent: percent(commands) },
            Evidence::LinksToSections { percent: percent(links) },
            if count == 1 { Evidence::Single } else { Evidence::Length { count } },
        ];
        let percent = percent(with_actions);
        if run.shape != Shape::Headings || count > 1 {
            evidence.push(Evidence::Shape(run.shape));
        }
        if run.shape == Shape::NumberedHeadings {
            evidence.push(Evidence::NumberedSectionsWithActions { percent });
        } else if run.shape == Shape::Headings && count > 1 {
            evidence.push(Evidence::PlainSectionsWithActions { percent });
            evidence.push(Evidence::BusySections { count: percent * count.min(100) as i32 / 100 });
        }
        if holds_procedure {
            evidence.push(Evidence::HoldsProcedure);
        }
        Some(evidence)
    }

    fn of_place(&self, run: &Run) -> Vec<Evidence> {
        let (nodes, first) = (self.nodes, run.first());
        let mut evidence = Vec::new();
        let topic = topic(nodes, first);
        match topic {
            Topic::Procedure => evidence.push(Evidence::ProcedureHeading),
            Topic::Surrounding if run.shape == Shape::LabelledText => {
                evidence.push(Evidence::SurroundingHeadingOverLabels);
            }
            Topic::Surrounding => evidence.push(Evidence::SurroundingHeading),
            Topic::Unknown => {}
        }
        for outer in nodes::ancestors(nodes, first).skip(1).filter(|node| !is_title(nodes, node)) {
            match vocabulary::topic(&outer.text) {
                Topic::Procedure if outer.level().is_some() && topic == Topic::Unknown => {
                    evidence.push(Evidence::ProcedureFurtherOut);
                }
                Topic::Surrounding => evidence.push(Evidence::SurroundingFurtherOut),
                Topic::Procedure | Topic::Unknown => continue,
            }
            break;
        }
        if topic != Topic::Procedure
            && let Some(lead) = nodes[..first].last()
            && matches!(lead.kind, Kind::Paragraph)
            && vocabulary::announces_steps(&lead.text)
        {
            evidence.push(Evidence::Announced);
        }
        if nodes::ancestors(nodes, first).any(|outer| self.is_step(outer)) {
            evidence.push(Evidence::InsideStep);
        }
        evidence
    }

    fn is_step(&self, node: &Node) -> bool {
        let is_numbered_heading = node.level().is_some() && node.number().is_some();
        !is_title(self.nodes, node)
            && (marker::labelled(&node.text).is_some()
                || is_numbered_heading && !self.numbers_sections)
    }
}

fn holds_form_or_flowchart(nodes: &[Node], heading: usize) -> bool {
    let is_flowchart = |node: &Node| node.markdown.starts_with("```mermaid");
    let section = &nodes[heading..nodes[heading].end];
    section.iter().any(|node| {
        is_flowchart(node) || node.level().is_none() && !super::fields::of(node).is_empty()
    })
}
