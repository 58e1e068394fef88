//! Weighs the runs of a document, and picks its procedures.

use super::nodes::{self, Node};
use super::runs::{self, Run, Shape};
use super::vocabulary::{self, Topic};
use super::weight::{is_title, topic, weight};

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
    let numbers_sections = nodes.iter().any(|node| {
        node.level().is_some()
            && node.number().is_some()
            && vocabulary::names_section(node.wording())
    });
    let weighed: Vec<(i32, Run)> = runs::all(nodes)
        .into_iter()
        .filter_map(|run| without_surroundings(nodes, run))
        .filter_map(|run| {
            let is_inner = is_inside_step(nodes, run.first(), numbers_sections);
            Some((weight(nodes, &actions, &run)? - 35 * i32::from(is_inner), run))
        })
        .collect();
    let (best_weight, best) = weighed.iter().rev().max_by_key(|(weight, _)| *weight)?;
    let (best_weight, best_shape, best_first) = (*best_weight, best.shape, best.first());
    let (best_span, best_title) = (best_first..best.end(nodes), nodes[best_first].wording());
    let section =
        |first: usize| nodes[first].parent.map(|at| (nodes[at].parent, nodes[at].level()));

    // A numbered list under nothing but a title can only be the procedure.
    let mut outside = nodes[..best_span.start].iter().chain(&nodes[best_span.end..]);
    let is_whole_body = nodes[best_first].number().is_some()
        && best_span.start <= 1
        && outside.all(|node| is_title(nodes, node));

    let mut choice = Choice {
        procedures: Vec::new(),
        is_doubtful: best_weight < CONVINCING && !is_whole_body,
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

/// A numbered heading is a step, unless the document numbers sections such as "1. Purpose".
fn is_inside_step(nodes: &[Node], index: usize, numbers_sections: bool) -> bool {
    nodes::ancestors(nodes, index).filter(|outer| !is_title(nodes, outer)).any(|outer| {
        super::marker::labelled(&outer.text).is_some()
            || !numbers_sections && outer.level().is_some() && outer.number().is_some()
    })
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
