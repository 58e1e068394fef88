//! The rules inside one `*.process.json`.

use std::borrow::Cow;
use std::collections::HashMap;

use cuddler_rules::flow::Analysed;
use cuddler_rules::json::Node;
use cuddler_rules::lint::{self, Fault, Finding, Spot};

use super::fault::linted;
use super::file::File;
use super::schema::guess;
use crate::Rule;
use crate::wire::view::Questionnaire;

/// What the workflow needs to know of a questionnaire.
#[derive(Default)]
pub(super) struct Summary {
    /// Unless it is missing or malformed.
    pub(super) id: Option<String>,
    pub(super) has_our_shape: bool,
    /// The step that each of its gates names.
    pub(super) gate_steps: Vec<String>,
}

impl Summary {
    pub(super) fn has_gates(&self) -> bool {
        !self.gate_steps.is_empty()
    }
}

pub(super) fn check(file: &mut File<'_>) -> Summary {
    let questionnaire = Questionnaire::new(file.root);
    let mut summary = Summary {
        id: file.sound_text(questionnaire.id()).map(Cow::into_owned),
        has_our_shape: file.has_our_shape,
        gate_steps: Vec::new(),
    };
    if !file.has_our_shape {
        let findings = references(file, &questionnaire);
        report(file, &questionnaire, findings);
        return summary;
    }
    let mut malformed = Vec::new();
    let step = Analysed::new(questionnaire.step(&mut malformed));
    report(file, &questionnaire, lint::step(&step));
    for gate in malformed {
        file.add(gate.input, linted(&Fault::MalformedGate(gate.flaw)));
    }
    for gate in step.view.questions.into_iter().filter_map(|question| question.gate) {
        summary.gate_steps.push(gate.step.into_owned());
    }
    summary
}

/// The standard's three rules, for a file of any shape.
fn references(file: &File<'_>, questionnaire: &Questionnaire<'_>) -> Vec<Finding<Spot>> {
    let mut findings = lint::references(&questionnaire.references());
    // With an id missing or malformed, a route that seems to dangle may well mean that question.
    let mut ids = questionnaire.question_ids().peekable();
    if ids.peek().is_none() || ids.any(|id| file.sound_text(id).is_none()) {
        findings.retain(|finding| finding.fault.rule() == Rule::DuplicateQuestion);
    }
    findings
}

fn report<'a>(
    file: &mut File<'a>,
    questionnaire: &Questionnaire<'a>,
    findings: Vec<Finding<Spot>>,
) {
    let has_our_shape = file.has_our_shape;
    let mut places = HashMap::new();
    let mut node = |spot: Spot| -> Option<Node<'a>> {
        let Some(index) = spot.question() else { return questionnaire.entry() };
        places.entry(index).or_insert_with(|| questionnaire.places(index, has_our_shape)).node(spot)
    };
    for Finding { fault, at, related } in findings {
        // A value that is missing or no text is the schema's to report.
        if let Some(at) = node(at).filter(|at| has_our_shape || at.as_str().is_some()) {
            let mut fault = linted(&fault);
            if fault.rule == Rule::DanglingRoute
                && file.explains_guesses
                && guess::may_mark_completion(at)
            {
                guess::admit(&mut fault);
            }
            file.add_related(at, related.and_then(&mut node), fault);
        }
    }
}
