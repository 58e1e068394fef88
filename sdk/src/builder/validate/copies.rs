//! A gate reads its question or any copy of it, so editing the options of only some of the copies
//! changes when the gate holds. Only a draft knows that they were copies.

use std::collections::HashMap;

use super::faults::{Faults, Part};
use crate::builder::notes::OptionEdits;
use crate::{Catalog, Diagnostic, Id, Question, Rule, SelectOption, Step, Workflow};

/// A former copy of a question, and the edit that parted the two.
struct Parted<'a> {
    copy: &'a Question,
    edits: &'a OptionEdits,
}

pub(super) fn check(workflow: &Workflow, part: Part, faults: &mut Faults) {
    let mut parted = HashMap::new();
    for step in &workflow.steps {
        if step.questions.iter().any(|question| question.notes.option_edits.is_some()) {
            find_parted(step, &mut parted);
        }
    }
    if parted.is_empty() {
        return;
    }
    for (step_index, step) in workflow.steps.iter().enumerate() {
        for (index, question) in step.questions.iter().enumerate() {
            let Some(gate) = question.gate() else { continue };
            let Some(Parted { copy, edits }) = parted.remove(&(&gate.step, &gate.question)) else {
                continue;
            };
            let message = format!(
                "a condition reads `{}` in `{}`, and no longer reads its copy `{}`: their options \
                 now differ",
                gate.question, gate.step, copy.id
            );
            let diagnostic = Diagnostic::new(Rule::BrokenGate, edits.origin.clone(), message)
                .with_help("make the same change to every copy, as in a loop over `questions_mut`")
                .with_related(&question.origin);
            let part = Part { step: Some(step_index), question: Some(index), ..part };
            faults.add(part, edits.level, diagnostic);
        }
    }
}

/// From here on, the catalog means what it says.
pub(super) fn forget_edits(catalog: &mut Catalog) {
    for step in catalog.workflows.iter_mut().flat_map(|workflow| &mut workflow.steps) {
        for question in &mut step.questions {
            question.notes.option_edits = None;
        }
    }
}

/// Adds each question that has lost a copy, by its step's id and its own.
fn find_parted<'a>(step: &'a Step, parted: &mut HashMap<(&'a Id, &'a Id), Parted<'a>>) {
    let mut former_copies: HashMap<_, Vec<&Question>> = HashMap::new();
    for question in &step.questions {
        let edits = question.notes.option_edits.as_ref();
        let options = texts(edits.map_or(&question.options, |edits| &edits.before));
        let likeness = (question.output_key(), &question.title, question.answer_type, options);
        former_copies.entry(likeness).or_default().push(question);
    }
    for copies in former_copies.into_values() {
        let first = copies[0];
        let first_options = texts(&first.options);
        let is_like_first = |other: &Question| texts(&other.options) == first_options;
        let Some(unlike) = copies.iter().copied().find(|other| !is_like_first(other)) else {
            continue;
        };
        for question in copies {
            let copy = if is_like_first(question) { unlike } else { first };
            let edits = question.notes.option_edits.as_ref().or(copy.notes.option_edits.as_ref());
            if let Some(edits) = edits {
                parted.insert((&step.id, &question.id), Parted { copy, edits });
            }
        }
    }
}

fn texts(options: &[SelectOption]) -> Vec<(&str, &str)> {
    options.iter().map(|option| (option.value(), option.label())).collect()
}
