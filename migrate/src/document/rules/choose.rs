//! Weighs the runs of a document, and picks its procedures.

use super::evidence::{CONVINCING, PEER_MARGIN, PLAUSIBLE};
use super::nodes::Node;
use super::runs::{self, Run, Shape};
use super::vocabulary::{self, Topic};
use super::weight::{Scales, is_title, topic};

pub(super) struct Choice {
    /// In reading order, and not empty.
    pub(super) procedures: Vec<Run>,
    pub(super) is_doubtful: bool,
    /// The first nodes of the other runs that read like procedures, sorted.
    pub(super) rivals: Vec<usize>,
}

pub(super) fn procedures(nodes: &[Node]) -> Option<Choice> {
    let starts = Vec::from_iter((0..nodes.len()).filter(|&at| nodes[at].starts_step));
    if !starts.is_empty() {
        // Like "Step 3" paragraphs, the last that a script chose goes on to the next heading.
        let run = Run { shape: Shape::LabelledText, starts };
        return Some(Choice { procedures: vec![run], is_doubtful: false, rivals: Vec::new() });
    }
    let scales = Scales::new(nodes);
    let mut weighed = Vec::new();
    for run in runs::all(nodes) {
        if let Some(run) = without_surroundings(nodes, run)
            && let Some(weight) = scales.weight(&run)
        {
            weighed.push((weight, run));
        }
    }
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
            && weight >= CONVINCING.max(best_weight - PEER_MARGIN)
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
