//! How much a run reads like a procedure, by its shape, its words and its headings.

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

/// How much a run reads like a procedure. `None` if it cannot be one.
pub(super) fn weight(nodes: &[Node], actions: &[usize], run: &Run) -> Option<i32> {
    let (first, count) = (run.first(), run.starts.len());
    let percent = |test: &dyn Fn(usize) -> bool| {
        (100 * run.starts.iter().filter(|at| test(**at)).count() / count) as i32
    };
    let commands = percent(&|at| vocabulary::is_command(nodes[at].wording()));
    let with_actions = percent(&|at| actions[nodes[at].end] > actions[at + 1]);
    let topic = topic(nodes, first);
    let shape = match run.shape {
        Shape::LabelledHeadings => 85,
        Shape::LabelledText => 70,
        Shape::NumberedHeadings => 48 + with_actions / 8,
        Shape::Numbered => 28,
        Shape::Checklist => 32,
        Shape::Headings if count > 1 => {
            // Among many sections with things to do, no single list is the procedure.
            let busy_sections = with_actions * count.min(100) as i32 / 100;
            5 + with_actions * 55 / 100 + 12 * (busy_sections - 3).clamp(0, 3)
        }
        Shape::Bullets if topic == Topic::Procedure || commands > 0 || count > 2 => 0,
        Shape::Paragraphs if topic == Topic::Procedure || commands >= 50 => -25,
        Shape::Headings if holds_form_or_flowchart(nodes, first) => 0,
        _ => return None,
    };
    let heading = match topic {
        Topic::Procedure => 30,
        Topic::Surrounding if run.shape == Shape::LabelledText => -10,
        Topic::Surrounding => -35,
        Topic::Unknown => 0,
    };
    let outer = nodes::ancestors(nodes, first).skip(1).filter(|node| !is_title(nodes, node));
    let context = outer
        .map(|node| match vocabulary::topic(&node.text) {
            Topic::Procedure if node.level().is_some() && topic == Topic::Unknown => 12,
            Topic::Surrounding => -25,
            _ => 0,
        })
        .find(|weight| *weight != 0);
    let is_announced = topic != Topic::Procedure
        && nodes[..first].last().is_some_and(|lead| {
            matches!(lead.kind, Kind::Paragraph) && vocabulary::announces_steps(&lead.text)
        });
    // A sibling that is called "Procedure" holds the steps, and is not one of them.
    let holds_procedure = run.starts.iter().any(|at| {
        let (node, text) = (&nodes[*at], nodes[*at].wording());
        node.end > at + 1
            && vocabulary::names_section(text)
            && vocabulary::topic(text) == Topic::Procedure
    });
    let links_to_sections =
        percent(&|at| nodes[at].markdown.starts_with('[') && nodes[at].markdown.contains("](#"));
    let size = if count == 1 { -35 } else { count.min(10) as i32 };
    Some(
        shape + heading + context.unwrap_or(0) + size + commands / 6 - links_to_sections / 2
            + 12 * i32::from(is_announced)
            - 45 * i32::from(holds_procedure),
    )
}

fn holds_form_or_flowchart(nodes: &[Node], heading: usize) -> bool {
    let is_flowchart = |node: &Node| node.markdown.starts_with("```mermaid");
    let section = &nodes[heading..nodes[heading].end];
    section.iter().any(|node| {
        is_flowchart(node) || node.level().is_none() && !super::fields::of(node).is_empty()
    })
}
