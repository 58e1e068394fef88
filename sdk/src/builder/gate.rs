//! Turns `only_if` into questions, and tells which written questions are gates.

use cuddler_rules::naming;

use super::notes::GateNotes;
use crate::wire::gate::Reading;
use crate::{Comparison, Condition, Gate, Guidance, Id, Next, Origin, Question, Step, wire};

/// A call of `only_if`, before it has a question.
#[derive(Debug, Clone)]
pub(super) struct OnlyIf {
    pub(super) gate: Gate,
    pub(super) origin: Origin,
}

/// Puts one question for each condition ahead of the step's entry.
pub(super) fn prepend(step: &mut Step, conditions: Vec<OnlyIf>) {
    if conditions.is_empty() || step.questions.is_empty() {
        return;
    }
    let ids = free_ids(step, conditions.len());
    let mut next = step.entry().clone();
    step.entry = None;
    for (OnlyIf { gate, origin }, id) in conditions.into_iter().zip(ids).rev() {
        let words = gate.words(None);
        let input = wire::gate::to_input(&gate).unwrap_or_default();
        let mut question: Question = Question::yes_no(id.clone(), title(&words))
            .guidance(Guidance { input, ..guidance(&words) })
            .when(false, Next::Complete)
            .otherwise(Next::goto(std::mem::replace(&mut next, id)))
            .into();
        question.origin = origin;
        question.gate = Some(Box::new(gate));
        question.notes.is_placed = true;
        question.notes.gate = GateNotes { wording: Some(words), is_bound: false };
        step.questions.insert(0, question);
    }
}

fn free_ids(step: &Step, count: usize) -> Vec<Id> {
    let mut ids = Vec::new();
    let mut number = 1;
    while ids.len() < count {
        let id =
            if number == 1 { Id::slug("only-if") } else { Id::slug(format!("only-if-{number}")) };
        let key = naming::output_key(id.as_str());
        if step.questions.iter().all(|question| question.id != id && question.output_key() != key) {
            ids.push(id);
        }
        number += 1;
    }
    ids
}

/// Marks the questions that are written as gates, whoever wrote them.
pub(super) fn recognise(step: &mut Step) {
    for question in &mut step.questions {
        if question.gate.is_some() {
            // An edit can make it an ordinary question again.
            if question.for_ai.is_some() || !question.view().is_yes_no() {
                question.gate = None;
                question.notes.gate = GateNotes::default();
            }
        } else if let Reading::Gate(gate) = reading(question) {
            question.gate = Some(Box::new(gate));
        }
    }
}

/// What its `for-ai` entries make of a question.
pub(super) fn reading(question: &Question) -> Reading {
    // `for_ai` puts a generated entry, which has no input, ahead of the written ones.
    let generated = question.for_ai.as_ref().map(|_| "");
    let inputs = generated.into_iter().chain(question.guidance.iter().map(Guidance::input));
    wire::gate::read(inputs, || question.view().is_yes_no())
}

/// Whether it is a gate whose rules end the step, and whose default goes on.
pub(super) fn skips_step(question: &Question) -> bool {
    question.gate.is_some()
        && !question.routes.is_empty()
        && question.routes.iter().all(|route| *route.next() == Next::Complete)
        && question.default_route().id().is_some()
}

/// Whether it is exactly what `only_if` on a step writes. Release 0.1.0 took nothing else for a
/// gate, so a fault in any other is only a warning.
pub(super) fn is_as_only_if_writes(question: &Question) -> bool {
    let (Some(gate), [route]) = (question.gate(), question.routes()) else { return false };
    skips_step(question)
        && route.condition == Condition::new(Comparison::Equals, "no")
        && question.options[0].value == "yes"
        && wire::gate::to_input(gate).as_deref() == question.guidance.first().map(Guidance::input)
}

pub(super) fn title(words: &str) -> String {
    format!("Does this step apply? It does only if {words}.")
}

pub(super) fn guidance(words: &str) -> Guidance {
    Guidance {
        instruction: format!(
            "Do not ask the user. This step applies only if {words}. The input states that as \
             JSON; it does not hold if that question was not asked."
        ),
        input: String::new(),
        output: "Return \"yes\" if the condition holds, and \"no\" if it does not.".into(),
    }
}
