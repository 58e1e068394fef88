//! Weighs the runs of a document, and picks its procedures.

use super::nodes::{self, Kind, Node};
use super::runs::{self, Run, Shape};
use super::vocabulary::{self, Topic};

/// From this weight on, a run is taken for a procedure without a doubt.
const CONVINCING: i32 = 40;
/// From this weight on, a run that was not picked is reported.
const PLAUSIBLE: i32 = 33;

pub(super) struct Choice {
    /// In reading order, and not empty.
    pub(super) procedures: Vec<Run>,
    pub(super) is_doubtful: bool,
    /// The first nodes of the other runs that read like procedures, sorted.
    pub(super) rivals: Vec<usize>,
}

pub(super) fn procedures(nodes: &[Node]) -> Option<Choice> {
    // How many nodes before each index are things to do.
    let mut actions = vec![0];
    for node in nodes {
        let is_action = node.has_box()
            || node.level().is_none()
                && (node.is_item() || node.number().is_some())
                && vocabulary::is_command(node.wording());
        actions.push(actions[actions.len() - 1] + usize::from(is_action));
    }
    let weighed: Vec<(i32, Run)> = runs::all(nodes)
        .into_iter()
        .filter_map(|run| without_surroundings(nodes, run))
        .filter_map(|run| Some((weight(nodes, &actions, &run)?, run)))
        .collect();
    let (best_weight, best) = weighed.iter().rev().max_by_key(|(weight, _)| *weight)?;
    let (best_weight, best_shape, best_first) = (*best_weight, best.shape, best.first());
    let (best_span, best_title) = (best_first..best.end(nodes), nodes[best_first].wording());
    let section =
        |first: usize| nodes[first].parent.map(|at| (nodes[at].parent, nodes[at].level()));

    let mut choice = Choice {
        procedures: Vec::new(),
        is_doubtful: best_weight < CONVINCING,
        rivals: Vec::new(),
    };
    let mut taken_until = 0;
    for (weight, run) in weighed {
        let (first, end) = (run.first(), run.end(nodes));
        let is_apart = first >= taken_until && (end <= best_span.start || first >= best_span.end);
        let is_peer = is_apart
            && run.shape == best_shape
            && run.starts.len() > 1
            && weight >= CONVINCING.max(best_weight - 12)
            && section(first) == section(best_first)
            && (nodes[first].parent != nodes[best_first].parent
                || run.shape == Shape::LabelledHeadings && nodes[first].wording() != best_title);
        if first == best_first || is_peer {
            taken_until = end;
            choice.procedures.push(run);
        } else if is_apart && weight >= PLAUSIBLE {
            choice.rivals.push(first);
        }
    }
    Some(choice)
}

/// Drops the sections such as "Purpose" from the ends of a run that is a document's outline.
fn without_surroundings(nodes: &[Node], mut run: Run) -> Option<Run> {
    let is_surrounding = |at: &usize| {
        let text = nodes[*at].wording();
        vocabulary::topic(text) == Topic::Surrounding
            && (run.shape == Shape::Headings || vocabulary::names_section(name(text)))
    };
    let is_outline = match run.shape {
        Shape::Headings => true,
        Shape::NumberedHeadings | Shape::Numbered => {
            topic(nodes, run.first()) != Topic::Procedure
                && run.starts.iter().filter(|at| is_surrounding(at)).count() >= 2
        }
        _ => false,
    };
    if is_outline {
        let first = run.starts.iter().position(|at| !is_surrounding(at))?;
        let last = run.starts.iter().rposition(|at| !is_surrounding(at))?;
        run.starts = run.starts[first..=last].to_vec();
    }
    Some(run)
}

/// `Scope` in `Scope: all sites`.
fn name(text: &str) -> &str {
    text.split(':').next().unwrap_or(text)
}

/// What the heading above a node says. A document's title says nothing of its sections.
fn topic(nodes: &[Node], index: usize) -> Topic {
    match nodes[index].parent.map(|at| &nodes[at]) {
        Some(parent) if nodes[index].level().is_none() || !is_title(nodes, parent) => {
            vocabulary::topic(&parent.text)
        }
        _ => Topic::Unknown,
    }
}

fn is_title(nodes: &[Node], node: &Node) -> bool {
    node.parent.is_none() && node.end == nodes.len() && !vocabulary::names_section(node.wording())
}

/// How much a run reads like a procedure. `None` if it cannot be one.
fn weight(nodes: &[Node], actions: &[usize], run: &Run) -> Option<i32> {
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
            // The list is the inside of one step.
            _ if super::marker::labelled(&node.text).is_some() => -30,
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
