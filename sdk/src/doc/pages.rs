//! What the index and the page of a workflow say.

use std::collections::HashSet;
use std::hash::Hash;
use std::mem::take;

use cuddler_rules::flow::Precondition;
use rayon::prelude::*;

use super::chart::{Chart, Edge, Node};
use super::layout::Cache;
use super::writer::Writer;
use super::{Format, mermaid, svg};
use crate::error::counted;
use crate::words::{self, Prompt};
use crate::{Catalog, Question, Step, Workflow};

/// Past either of these, a diagram is harder to follow than a table.
const MOST_QUESTIONS: usize = 40;
const MOST_ROUTES: usize = 80;
/// Longer instructions would bury the questions, so they come after them.
const MOST_LEADING_LINES: usize = 60;

pub(super) fn path(folder: &str, workflow: &Workflow, format: Format) -> String {
    format!("{folder}/{}.{}", workflow.id(), format.extension())
}

pub(super) fn index(catalogs: &[(String, &Catalog)], format: Format) -> String {
    let mut w = Writer::new(format);
    w.heading(1, "_top", "Catalogs");
    for (folder, catalog) in catalogs {
        w.heading(2, folder, &w.text(catalog.name()));
        w.line("meta", &format!("Version {} · {}", catalog.version(), catalog.id()));
        w.prose(catalog.description());
        for workflow in catalog.workflows() {
            let anchor = format!("{folder}_{}", workflow.id());
            w.heading(3, &anchor, &w.link(workflow.name(), &path(folder, workflow, format)));
            let steps = counted(workflow.steps().len(), "step");
            w.line("meta", &format!("Version {} · {steps}", workflow.version()));
            w.prose(workflow.description());
        }
    }
    w.finish("Catalogs")
}

pub(super) fn workflow(
    catalog: &Catalog,
    workflow: &Workflow,
    format: Format,
    layouts: &Cache,
) -> String {
    let sections: Vec<String> = (workflow.steps().par_iter().enumerate())
        .map(|(index, each)| step(workflow, each, index + 1, format, layouts))
        .collect();
    let mut w = Writer::new(format);
    let home = w.link(catalog.name(), &format!("../index.{}", format.extension()));
    w.line("meta", &format!("Catalog: {home} {}", catalog.version()));
    w.heading(1, "_top", &w.text(workflow.name()));
    w.line("meta", &format!("Version {} · {}", workflow.version(), workflow.id()));
    w.prose(workflow.description());
    let mut rows = Vec::new();
    for (index, (step, section)) in workflow.steps().iter().zip(&sections).enumerate() {
        let mut notes = Vec::new();
        if !step.flow.preconditions().is_empty() {
            notes.push("conditional");
        }
        if step.script().is_some() {
            notes.push("has a script");
        }
        if section.contains("<mark>") {
            notes.push("<mark>⚠ unresolved</mark>");
        }
        let name = format!("{}. {}", index + 1, step.title());
        rows.push([w.link(&name, &format!("#{}", step.id())), notes.join(", ")]);
    }
    let has_notes = rows.iter().any(|row| !row[1].is_empty());
    w.table(["Step", if has_notes { "Notes" } else { "" }], &rows);
    w.out.extend(sections);
    w.finish(workflow.name())
}

fn step(
    workflow: &Workflow,
    step: &Step,
    number: usize,
    format: Format,
    layouts: &Cache,
) -> String {
    let (mut w, chart, anchor) = (Writer::new(format), Chart::of(step), step.id().as_str());
    w.heading(2, anchor, &format!("Step {number}: {}", w.text(step.title())));
    let mut stated = HashSet::new();
    for Precondition { gate, must_hold } in step.flow.preconditions() {
        let gate = &step.questions()[gate];
        let lead = w.strong(if must_hold { "Runs only if" } else { "Skipped if" });
        w.line("note", &format!("{lead} {}.", w.text(&condition(workflow, gate))));
        stated.insert(gate.id());
    }
    let long = step.instructions().filter(|text| text.lines().count() > MOST_LEADING_LINES);
    let short = step.instructions().filter(|_| long.is_none());
    let texts = [step.summary(), step.manifest_summary(), short];
    distinct(texts.into_iter().flatten()).for_each(|text| w.prose(text));
    if long.is_some() {
        let link = w.link("instructions", &format!("#{anchor}.instructions"));
        w.line("note", &format!("This step's {link} are long, and follow its questions."));
    }
    if step.script().is_some() {
        w.line("note", "This step has a PowerShell script.");
    }
    w.frame("<div class=\"step\"><figure>");
    routing(&mut w, &chart, anchor, layouts);
    w.frame("</figure><div class=\"questions\">");
    for (index, node) in chart.nodes.iter().enumerate() {
        w.frame("<article>");
        w.heading(3, &format!("{anchor}.{}", index + 1), &w.text(&chart.name(index)));
        if node.is_gate && !stated.contains(node.question.id()) {
            let words = w.text(&condition(workflow, node.question));
            w.line("note", &format!("{} The answer is “Yes” if {words}.", w.strong("Not asked.")));
        }
        question(&mut w, node);
        for edge in &node.edges {
            let (answer, next) = (answer(&w, edge), target(&w, &chart, anchor, edge.to));
            w.line("route", &format!("{} {answer} → {next}", w.strong("Next:")));
        }
        w.frame("</article>");
    }
    w.frame("</div></div>");
    if let Some(text) = long {
        w.heading(3, &format!("{anchor}.instructions"), "Instructions");
        w.prose(text);
    }
    w.out
}

/// What a gate tests, in words.
fn condition(workflow: &Workflow, question: &Question) -> String {
    let Some(gate) = question.gate() else { return String::new() };
    let step = workflow.step(gate.step());
    gate.words(step.and_then(|step| Some((step.title(), step.question(gate.question())?))))
}

fn routing(w: &mut Writer, chart: &Chart<'_>, anchor: &str, layouts: &Cache) {
    let (questions, routes) = (chart.nodes.len(), chart.edges().count());
    let is_large = questions > MOST_QUESTIONS || routes > MOST_ROUTES;
    let diagram = match (is_large, w.is_html()) {
        (true, _) => None,
        (false, true) => svg::draw(chart, anchor, layouts),
        (false, false) => Some(mermaid::draw(chart)),
    };
    if let Some(diagram) = diagram {
        w.block(&diagram);
        if chart.edges().any(|(_, edge)| edge.is_partial) {
            w.line("meta", "A dashed arrow also depends on earlier answers.");
        }
        return;
    }
    let why = if is_large { "is too large to draw" } else { "could not be drawn" };
    let size = format!("{}, {}", counted(questions, "question"), counted(routes, "route"));
    w.line("note", &format!("This step {why} ({size}), so its routing is a table."));
    let to = |index| target(w, chart, anchor, index);
    let mut rows = vec![["Start".into(), String::new(), to(chart.entry)]];
    for (from, node) in chart.nodes.iter().enumerate() {
        let mut name = to(from);
        rows.extend(node.edges.iter().map(|edge| [take(&mut name), answer(w, edge), to(edge.to)]));
    }
    w.table(["Question", "Answer", "Next"], &rows);
}

fn answer(w: &Writer, edge: &Edge) -> String {
    let label = w.text(if edge.label.is_empty() { "any answer" } else { &edge.label });
    label + if edge.is_partial { " (depending on earlier answers)" } else { "" }
}

fn target(w: &Writer, chart: &Chart<'_>, anchor: &str, index: usize) -> String {
    let name = super::text::wrap(&chart.name(index), 70, 1).concat();
    if index < chart.nodes.len() {
        w.link(&name, &format!("#{anchor}.{}", index + 1))
    } else {
        name
    }
}

fn question(w: &mut Writer, Node { question, copies, is_gate, .. }: &Node<'_>) {
    let kind = question.answer_type().as_str().replace('-', " ");
    let mut facts = format!("Answer: {kind} · recorded as {}", w.text(&question.output_key()));
    if copies.len() > 1 {
        facts += &format!(" · asked on {} paths", copies.len());
    }
    w.line("meta", &facts);
    let options = question.options().iter().map(|o| [w.text(o.label()), w.text(o.value())]);
    let options = Vec::from_iter(options);
    if !options.is_empty() {
        w.table(["Option", "Recorded as"], &options);
    }
    let mut notes = Vec::new();
    for copy in if *is_gate { &[] } else { &copies[..] } {
        notes.extend(words::own_messages(copy));
        notes.extend(words::own_guidance(copy, &copy.guidance()));
    }
    for Prompt { name, text } in distinct(&notes) {
        w.frame("<div class=\"guidance\">");
        w.line("meta", &w.strong(name));
        w.prose(text);
        w.frame("</div>");
    }
}

fn distinct<T: Copy + Eq + Hash>(items: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
    let mut seen = HashSet::new();
    items.into_iter().filter(move |item| seen.insert(*item))
}
