//! Whether the flowcharts of a document are its procedure, or only illustrate it.

use std::collections::HashSet;

use super::commands;
use super::nodes::{self, Kind, Node, Standing};
use super::runs::{Run, Shape};
use super::vocabulary::{self, Topic};
use crate::mermaid::{self, Chart};
use crate::report::Place;

/// Headings that announce a drawing of the work.
const FLOW_WORDS: [&str; 7] =
    ["flow", "decision tree", "diagram", "chart", "cycle", "流程", "フロー"];
/// Headings over a drawing of things.
const STRUCTURE_WORDS: [&str; 8] = [
    "architecture",
    "component",
    "data flow",
    "dataflow",
    "dependenc",
    "structure",
    "topology",
    "架构",
];
/// Each is compared with all the written steps.
const MOST_CHARTS: usize = 100;

pub(super) struct Drawn {
    /// The node that holds it.
    pub(super) at: usize,
    pub(super) chart: Chart,
    /// Why a person has to confirm that it is the procedure.
    pub(super) doubt: Option<&'static str>,
}

/// The charts that are the procedures, if the `written` ones are no better. `wanted` has the
/// headings that the user has named, and is empty for the whole document.
pub(super) fn procedures(nodes: &[Node], written: &[Run], wanted: Option<&[usize]>) -> Vec<Drawn> {
    let is_wanted = |at: usize| match wanted {
        Some([]) => true,
        Some(headings) => headings.iter().any(|it| (*it..nodes[*it].end).contains(&at)),
        None => written.is_empty() || !is_aside(nodes, at),
    };
    let mut charts = Vec::new();
    if nodes.iter().any(|node| node.starts_step) {
        return charts;
    }
    for (at, node) in nodes.iter().enumerate() {
        if let Some(chart) = flowchart(node)
            && is_wanted(at)
        {
            charts.push(Drawn { at, chart, doubt: None });
        }
    }
    if charts.len() > MOST_CHARTS {
        return Vec::new();
    }
    if charts.is_empty() {
        return charts;
    }
    // The choice may have fallen on the sections, and passed over a list in one of them.
    let list = first_numbered_list(nodes, is_wanted);
    for drawn in &mut charts {
        if !drawn.chart.has_decision() && !is_announced(nodes, drawn.at) {
            drawn.doubt =
                Some("nothing clearly marks this chart as a procedure; confirm that it is one");
        }
        for run in written.iter().chain(&list) {
            match compare(nodes, run, drawn) {
                Verdict::Written => return Vec::new(),
                Verdict::Close => {
                    drawn.doubt = Some(
                        "this chart was taken for the procedure, but the text has steps too; \
                         confirm it, or name their heading with --section",
                    );
                }
                Verdict::Chart => {}
            }
        }
        drawn.doubt.take_if(|_| wanted.is_some());
    }
    charts
}

fn first_numbered_list(nodes: &[Node], is_wanted: impl Fn(usize) -> bool) -> Option<Run> {
    let is_step = |at: &usize| {
        let node = &nodes[*at];
        node.depth == 0
            && node.is_item()
            && node.number().is_some()
            && node.standing == Standing::Live
    };
    let is_under_own_heading =
        |at: &usize| vocabulary::topic(&heading(nodes, *at)) != Topic::Surrounding;
    let mut items = (0..nodes.len()).filter(is_step).filter(|at| is_wanted(*at));
    let first = items.find(is_under_own_heading)?;
    let mut starts = vec![first];
    starts.extend(items.take_while(|at| nodes[*at].parent == nodes[first].parent));
    (starts.len() > 1).then_some(Run { shape: Shape::Numbered, starts })
}

fn flowchart(node: &Node) -> Option<Chart> {
    if !matches!(node.kind, Kind::Verbatim) || node.depth > 0 || node.standing != Standing::Live {
        return None;
    }
    let (fence, rest) = node.markdown.split_once('\n')?;
    let language = fence.strip_prefix("```")?.trim_start_matches(['`', '{', '.', ' ']);
    if !language.to_ascii_lowercase().starts_with("mermaid") {
        return None;
    }
    let first_line = if let Place::Line { line } = node.place { line + 1 } else { 1 };
    mermaid::chart(rest.trim_end_matches('`'), first_line).ok().filter(Chart::has_arrows)
}

fn heading(nodes: &[Node], at: usize) -> String {
    nodes[at].parent.map(|parent| nodes[parent].wording().to_lowercase()).unwrap_or_default()
}

fn is_aside(nodes: &[Node], at: usize) -> bool {
    let heading = heading(nodes, at);
    heading.starts_with("example") || STRUCTURE_WORDS.iter().any(|word| heading.contains(word))
}

fn is_announced(nodes: &[Node], at: usize) -> bool {
    let heading = heading(nodes, at);
    vocabulary::topic(&heading) == Topic::Procedure
        || FLOW_WORDS.iter().any(|it| heading.contains(it))
}

enum Verdict {
    Written,
    Close,
    Chart,
}

fn compare(nodes: &[Node], run: &Run, drawn: &Drawn) -> Verdict {
    let steps = || run.starts.iter().map(|at| &nodes[*at]);
    let count = run.starts.len();
    let commands = steps().filter(|step| commands::is_command(step.wording())).count();
    let topic = nodes::ancestors(nodes, run.first()).next().map(|it| vocabulary::topic(&it.text));
    let is_named = topic == Some(Topic::Procedure);
    let is_drawn_too = draws(&drawn.chart, steps().map(Node::wording));
    let is_action = |node: &Node| {
        node.level().is_none() && (node.has_box() || node.number().is_some())
            || node.is_item() && vocabulary::is_command(node.wording())
    };
    let busy =
        run.starts.iter().filter(|at| nodes[**at + 1..nodes[**at].end].iter().any(is_action));
    let is_own_section = nodes[drawn.at].parent.is_some_and(|it| run.starts.contains(&it));
    let is_procedure = match run.shape {
        Shape::Headings | Shape::NumberedHeadings if count == 1 => false,
        Shape::NumberedHeadings if !is_own_section || !is_announced(nodes, drawn.at) => true,
        Shape::Headings | Shape::NumberedHeadings if is_own_section => {
            commands * 2 > count || busy.count() > 1
        }
        Shape::Headings => is_drawn_too || is_named || commands * 2 >= count || busy.count() > 1,
        Shape::Bullets => {
            is_drawn_too && topic != Some(Topic::Surrounding) || commands * 2 >= count
        }
        Shape::Paragraphs => count > 1 && commands * 2 >= count,
        Shape::Numbered | Shape::Checklist => {
            is_named || is_drawn_too || commands > 0 || topic != Some(Topic::Surrounding)
        }
        _ => true,
    };
    if !is_procedure {
        return Verdict::Chart;
    }
    // A list elsewhere that the chart does not draw may be a side matter.
    let is_named_alike = vocabulary::topic(&heading(nodes, drawn.at)) == Topic::Procedure
        && !vocabulary::names_section(&heading(nodes, run.first()));
    let is_plain =
        matches!(run.shape, Shape::Bullets | Shape::Checklist | Shape::Headings | Shape::Numbered);
    let is_rival = is_plain
        && (!is_named || is_named_alike)
        && !(run.first()..run.end(nodes)).contains(&drawn.at)
        && !is_drawn_too
        && nodes[run.first()].parent != nodes[drawn.at].parent
        && drawn.chart.has_decision()
        && is_announced(nodes, drawn.at);
    if is_rival { Verdict::Close } else { Verdict::Written }
}

/// Whether half of the steps, and enough to fill a quarter of the chart, read like one of its nodes.
fn draws<'a>(chart: &Chart, steps: impl Iterator<Item = &'a str>) -> bool {
    const MOST_COMPARED: usize = 60;
    let texts: Vec<HashSet<String>> = chart.texts().take(MOST_COMPARED).map(stems).collect();
    let (mut count, mut drawn) = (0, 0);
    for step in steps.take(MOST_COMPARED).map(stems) {
        let is_alike = |text: &HashSet<String>| {
            let shared = text.intersection(&step).count();
            shared > 0 && shared * 2 >= text.len().min(step.len())
        };
        count += 1;
        drawn += usize::from(texts.iter().any(is_alike));
    }
    drawn > 1 && drawn * 2 >= count && drawn * 4 >= texts.len()
}

/// The starts of its longer words, so that "approve" meets "approval".
fn stems(text: &str) -> HashSet<String> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| word.len() > 3);
    words.take(30).map(|word| word.to_lowercase().chars().take(5).collect()).collect()
}
