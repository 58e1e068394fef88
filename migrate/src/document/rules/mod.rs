//! The rules that find the procedures in an outline, whatever its format was.

mod cases;
mod chart_choice;
mod charts;
mod choose;
mod commands;
mod control;
mod details;
mod doubt;
mod either;
mod evidence;
mod fields;
mod flow;
mod labels;
mod lists;
pub(super) mod marker;
mod named;
mod nodes;
mod owners;
mod questions;
mod render;
mod reshape;
mod runs;
mod sections;
mod serial;
mod step;
mod step_table;
mod summary;
mod surroundings;
mod survey;
mod titles;
pub(super) mod vocabulary;
mod weight;

use std::ops::Range;

use self::control::Control;
use self::nodes::{INFORMAL_LEVEL, Kind, Node};
use self::step::{Document, Extent};
pub(crate) use self::titles::first_sentence;
use super::outline::Outline;
use crate::formats::Options;
use crate::markdown_text::one_line;
use crate::procedure::Procedure;
use crate::refusal::Refusal;
use crate::{ids::Ids, ledger::Ledger};

const NAME_CHARS: usize = 160;
const DESCRIPTION_CHARS: usize = 300;

pub(crate) fn procedures(
    outline: Outline,
    options: &Options,
    ledger: &mut Ledger,
) -> Result<Vec<Procedure>, Refusal> {
    let mut nodes = reshape::all(nodes::flatten(outline.blocks));
    let (title, section) = (outline.title.as_deref(), options.section.as_deref());
    let choice = choose::procedures(&nodes, title, section);
    let written = choice.as_ref().map_or(&[][..], |choice| &choice.procedures);
    let wanted = section.map(|section| named::find(&nodes, title, section)).transpose()?;
    let drawn = chart_choice::procedures(&nodes, written, wanted.as_deref());
    if !drawn.is_empty() {
        return charts::procedures(&nodes, drawn, title, ledger);
    }
    let choice = choice?;
    let runs = &choice.procedures;
    let first_step = runs.first().map_or(0, |run| run.first());
    let heading = title_heading(&nodes[..first_step]).filter(|_| outline.title.is_none());
    let title = outline.title.as_deref().or(heading.map(|at| nodes[at].text.as_str()));
    let title = one_line(title.unwrap_or_default());
    let is_title_a_section = heading.is_some() && heading == choice.headings[0];

    let mut control = Control::take(&mut nodes, runs, heading, ledger);
    let mut procedures = Vec::new();
    let mut start = 0;
    for (index, run) in runs.iter().enumerate() {
        // The next procedure begins at its heading.
        let own_end = run.end(&nodes);
        let end = runs.get(index + 1).map_or(nodes.len(), |next| {
            choice.headings[index + 1].filter(|at| *at >= own_end).unwrap_or(next.first())
        });
        let introduction = introduction(&nodes, start..run.first());
        let description =
            introduction.map(|at| titles::shortened(&nodes[at].text, DESCRIPTION_CHARS));
        let is_whole = |at: &usize, text: &str| {
            nodes[*at].doubts.is_empty() && nodes[*at].markdown.trim().replace('\n', " ") == text
        };
        let used = [
            heading.filter(|at| runs.len() == 1 && is_whole(at, &title)),
            introduction.filter(|at| description.as_ref().is_some_and(|text| is_whole(at, text))),
        ];
        ledger.enter(index, None);
        for node in used.iter().flatten().map(|at| &nodes[*at]) {
            ledger.mapped(node.place.clone(), &node.text);
        }

        let document = Document { nodes: &nodes, choice: &choice, used };
        let (mut items, since) = (Vec::new(), ledger.entries.len());
        for (position, &first) in run.starts.iter().enumerate() {
            let next = run.starts.get(position + 1).copied();
            let own = first..next.unwrap_or(own_end.min(end));
            let all = if position == 0 { start } else { first }..next.unwrap_or(end);
            ledger.enter(index, Some(items.len()));
            items.extend(document.step(Extent { own, all }, ledger));
        }
        let own_end = own_end.min(end);
        let span = flow::Span { nodes: &nodes, all: start..end, starts: &run.starts, own_end };
        let passages = span.passages(&mut items);
        crate::flow::route(&mut items, &passages, options.keep_steps_apart, ledger, since);
        let section = choice.headings[index].filter(|_| runs.len() > 1);
        let section = section.map(|at| titles::shortened(nodes[at].wording(), NAME_CHARS));
        let section = section.filter(|section| !section.is_empty());
        let id = section.as_ref().map(|section| Ids::default().claim(section).to_string());
        let name = match &section {
            None => title.clone(),
            Some(section) if title.is_empty() || is_title_a_section => section.clone(),
            Some(section) => format!("{title}: {section}"),
        };
        let description = control.after(description, &name);
        let version = control.version;
        procedures.push(Procedure {
            id,
            name,
            description,
            version,
            items,
            ..Procedure::default()
        });
        start = end;
    }
    Ok(procedures)
}

/// The heading that names the document, among the nodes before its first step.
fn title_heading(nodes: &[Node]) -> Option<usize> {
    let (index, first) = nodes.iter().enumerate().find(|(_, node)| !node.text.is_empty())?;
    let is_name = |node: &Node| !node.text.is_empty() && !vocabulary::names_section(node.wording());
    let leads = first.level().is_some_and(|level| {
        level >= INFORMAL_LEVEL
            || first.end > nodes.len()
            || first.text == first.text.to_uppercase()
    });
    let top = nodes.iter().position(|node| node.level() == Some(1) && is_name(node));
    top.or((leads && is_name(first)).then_some(index))
}

/// The first paragraph of prose in `range`.
fn introduction(nodes: &[Node], mut range: Range<usize>) -> Option<usize> {
    range.find(|at| {
        let node = &nodes[*at];
        matches!(node.kind, Kind::Paragraph)
            && node.depth == 0
            && node.text.len() >= 20
            && node.text.ends_with(['.', '。', '!'])
            && !node.has_box()
            && !node.text.starts_with('{')
            && !vocabulary::is_aside(&node.text)
            && !warns(nodes, node)
            && fields::of(node).is_empty()
    })
}

/// A warning belongs in the step, where whoever does the work sees it.
fn warns(nodes: &[Node], node: &Node) -> bool {
    const HEADINGS: [&str; 6] = ["safety", "hazard", "precaution", "warning", "caution", "danger"];
    let section =
        node.parent.map(|at| &nodes[at]).filter(|it| it.parent.is_some() || it.end < nodes.len());
    let heading = section.map(|it| it.text.to_lowercase()).unwrap_or_default();
    vocabulary::is_prohibition(&node.text) || HEADINGS.iter().any(|word| heading.contains(word))
}
