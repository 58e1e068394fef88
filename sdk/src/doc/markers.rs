//! The `<UNRESOLVED…>` markers that a reader must settle before signing.

use std::collections::HashSet;

use cuddler_rules::syntax::{UNRESOLVED_MARKER, unresolved_marker};

use super::names::Names;
use super::writer::Writer;
use crate::error::counted;
use crate::{Catalog, Question, Step, Workflow};

/// More would push the overview out of sight.
const MOST_UNFOLDED: usize = 8;

/// Lists them, each with a link to where it stands.
pub(super) fn write(w: &mut Writer, catalog: &Catalog, names: &Names<'_>) {
    let mut items = Vec::new();
    let mut add = |place: &dyn Fn() -> _, markers: Vec<String>| {
        for marker in markers {
            let line = names.line().words("In ").then(&place());
            items.push(line.words(": ").verbatim(point(&marker)));
        }
    };
    add(&|| names.line().words("the catalog"), in_texts([catalog.name(), catalog.description()]));
    add(&|| names.line().words("the introduction"), in_header(names.workflow));
    for (index, step) in names.workflow.steps().iter().enumerate() {
        add(&|| names.step(index), in_step(step));
        let mut seen = HashSet::new();
        for (node, question) in step.questions().iter().enumerate() {
            let row = names.outlines[index].row_of(node);
            let mut markers = in_question(question);
            markers.retain(|marker| seen.insert((row, marker.clone())));
            add(&|| row.map_or_else(|| names.step(index), |row| names.row(index, row)), markers);
        }
    }
    if items.is_empty() {
        return;
    }
    w.frame("<section class=\"markers\">");
    let title = format!("{} to settle before approval", counted(items.len(), "unresolved point"));
    w.heading(2, "_markers", &w.line().words(&title));
    let (first, rest) = items.split_at(items.len().min(MOST_UNFOLDED));
    w.list("points", first);
    if !rest.is_empty() {
        w.folded(&format!("{} more", rest.len()), |w| w.list("points", rest));
    }
    w.frame("</section>");
}

/// What a marker says, without its brackets.
fn point(marker: &str) -> &str {
    let inside = marker.strip_prefix(UNRESOLVED_MARKER).and_then(|rest| rest.strip_prefix(':'));
    inside.map(|it| it.trim_end_matches('>').trim()).filter(|it| !it.is_empty()).unwrap_or(marker)
}

pub(super) fn has_any(workflow: &Workflow) -> bool {
    let is_marked = |step: &Step| {
        !in_step(step).is_empty() || step.questions().iter().any(|it| !in_question(it).is_empty())
    };
    !in_header(workflow).is_empty() || workflow.steps().iter().any(is_marked)
}

fn in_header(workflow: &Workflow) -> Vec<String> {
    in_texts([workflow.name(), workflow.description()])
}

fn in_step(step: &Step) -> Vec<String> {
    let titles = [Some(step.title()), Some(step.manifest_title())];
    let texts = [step.summary(), step.manifest_summary(), step.instructions()];
    in_texts(titles.into_iter().chain(texts).flatten())
}

fn in_question(question: &Question) -> Vec<String> {
    // The words of our own gates only quote the question that they read.
    if crate::builder::gate::has_our_guidance(question) {
        return Vec::new();
    }
    let mut texts = vec![question.title()];
    texts.extend(question.options().iter().map(|option| option.label()));
    texts.extend(question.for_ai.as_deref().into_iter().chain(question.unit()));
    texts.extend(question.hints().iter().map(String::as_str));
    texts.extend(question.conversations.iter().flatten().map(|message| message.content()));
    for entry in &question.guidance {
        texts.extend([entry.instruction(), entry.input(), entry.output()]);
    }
    in_texts(texts)
}

/// Each once.
fn in_texts<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let (mut markers, mut seen) = (Vec::new(), HashSet::new());
    for mut text in texts {
        while let Some(marker) = unresolved_marker(text)
            && let Some((_, rest)) = text.split_once(marker)
        {
            if seen.insert(marker) {
                markers.push(marker.to_owned());
            }
            text = rest;
        }
    }
    markers
}
