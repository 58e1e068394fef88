//! Turns `only_if` into a first question, and keeps that question in step with its source.

use std::collections::HashMap;

use cuddler_rules::naming;

use crate::{AnswerType, Comparison, Gate, Guidance, Id, Next, Origin, Question, Step, wire};

/// Puts one question for each gate ahead of the step's entry.
pub(super) fn prepend(step: &mut Step, gates: Vec<(Gate, Origin)>) {
    if gates.is_empty() || step.questions.is_empty() {
        return;
    }
    let is_free = |id: &Id| {
        let key = naming::output_key(id.as_str());
        step.questions.iter().all(|question| question.id != *id && question.output_key() != key)
    };
    let numbered = (2_u32..).map(|n| Id::slug(format!("only-if-{n}")));
    let ids = [Id::from_static("only-if")].into_iter().chain(numbered).filter(is_free);
    let gates: Vec<_> = gates.into_iter().zip(ids).collect();

    let mut next = step.entry().clone();
    step.entry = None;
    for ((gate, origin), id) in gates.into_iter().rev() {
        let words = gate.words(None);
        let mut question: Question = Question::yes_no(id.clone(), title(&words))
            .guidance(guidance(&words))
            .when(false, Next::Complete)
            .otherwise(Next::goto(std::mem::replace(&mut next, id)))
            .into();
        question.origin = origin;
        question.nesting.is_placed = true;
        question.gate = Some(Box::new(Gate { wording: Some(words.clone()), ..gate }));
        reword(&mut question, words);
        step.questions.insert(0, question);
    }
}

/// Marks the questions that are written as gates, whoever wrote them.
pub(super) fn recognise(step: &mut Step) {
    for question in &mut step.questions {
        let entry = question.guidance.first().filter(|entry| {
            question.for_ai.is_none() && entry.input.starts_with(wire::gate::PREFIX)
        });
        if question.gate.is_none() && entry.is_none() {
            continue;
        }
        // An edit to its routes can also make it an ordinary question again.
        let written = || wire::gate::from_input(&entry?.input).map(Box::new);
        let has_shape = cuddler_rules::gate::has_gate_shape(&question.shape());
        question.gate = question.gate.take().or_else(written).filter(|_| has_shape);
    }
}

/// Points each gate at its source's current names, and words it with their titles.
pub(super) fn bind(steps: &mut [Step]) {
    let mut positions = HashMap::new();
    for index in 0..steps.len() {
        let (earlier, [step, ..]) = steps.split_at_mut(index) else { break };
        for question in &mut step.questions {
            let Some(gate) = &mut question.gate else { continue };
            let source: Option<&Step> = positions.get(&gate.step).map(|&at| &earlier[at]);
            let asked =
                source.and_then(|source| Some((source.title(), follow_renames(gate, source)?)));
            let words = gate.words(asked);
            gate.is_bound = asked.is_some();
            reword(question, words);
        }
        positions.entry(step.id.clone()).or_insert(index);
    }
    for step in steps {
        step.renamed_questions.clear();
        step.questions.iter_mut().for_each(|question| question.renamed_options.clear());
    }
}

/// A gate that was bound follows every rename. A new one may use the old names or the new.
fn follow_renames<'a>(gate: &mut Gate, source: &'a Step) -> Option<&'a Question> {
    if gate.is_bound || source.question(&gate.question).is_none() {
        for (old, new) in &source.renamed_questions {
            if gate.question == *old {
                gate.question = new.clone();
            }
        }
    }
    let question = source.question(&gate.question)?;
    for (old, new) in &question.renamed_options {
        if gate.is_bound || question.options.iter().all(|option| option.value != *old) {
            gate.any_of.iter_mut().for_each(|condition| condition.rename_text(old, new));
        }
    }
    // `only_if` could not know that a plain value was meant for a select-many.
    if question.answer_type == AnswerType::SelectMany && gate.wording.is_some() && !gate.is_bound {
        let tests = gate.any_of.iter_mut().flat_map(|condition| &mut condition.tests);
        tests
            .filter(|test| test.0 == Comparison::Equals)
            .for_each(|test| test.0 = Comparison::Includes);
    }
    Some(question)
}

/// Brings the generated texts up to date, and leaves any that someone wrote.
fn reword(question: &mut Question, words: String) {
    let (Some(gate), Some(entry)) = (&mut question.gate, question.guidance.first_mut()) else {
        return;
    };
    if let Some(old) = &gate.wording {
        if question.title == title(old) {
            question.title = title(&words);
        }
        if entry.instruction == guidance(old).instruction {
            entry.instruction = guidance(&words).instruction;
        }
    }
    entry.input = wire::gate::to_input(gate).unwrap_or_default();
    gate.wording = Some(words);
}

fn title(words: &str) -> String {
    format!("Does this step apply? It does only if {words}.")
}

fn guidance(words: &str) -> Guidance {
    Guidance {
        instruction: format!(
            "Do not ask the user. This step applies only if {words}. The input states that as \
             JSON; it does not hold if that question was not asked."
        ),
        input: String::new(),
        output: "Return \"yes\" if the condition holds, and \"no\" if it does not.".into(),
    }
}
