//! Keeps each gate in step with the question that it reads: its names, and its title in the words.

use std::collections::HashMap;

use super::gate::{self, Purpose};
use super::notes::{GateNotes, Renames};
use super::when;
use crate::wire::gate::Reading;
use crate::{AnswerType, Comparison, Gate, Id, Question, Step, wire};

pub(super) type Positions = HashMap<Id, usize>;

/// A gate as it should now be.
struct Update {
    gate: Gate,
    words: String,
    is_bound: bool,
}

/// Brings the conditions that read their own step up to date, before they become routes or gates.
pub(super) fn conditions(step: &mut Step, positions: &Positions) {
    for index in 0..step.questions.len() {
        let Some(mut guard) = step.questions[index].notes.guard.take() else { continue };
        for test in when::tests(&mut guard.conditions) {
            if test.step.as_ref().is_none_or(|id| *id == step.id) {
                test.notes.wording.get_or_insert_default();
                let Update { gate, .. } = follow(&test.gate(&step.id), &test.notes, step, positions, true);
                (test.step, test.question, test.any_of) = (None, gate.question, gate.any_of);
                test.notes = GateNotes::default();
            }
        }
        step.questions[index].notes.guard = Some(guard);
    }
}

/// Binds the gates that read their own step.
pub(super) fn within(step: &mut Step) {
    let mut positions = None;
    for index in 0..step.questions.len() {
        let question = &step.questions[index];
        if let Some(gate) = question.gate().filter(|gate| gate.step == step.id) {
            let positions = positions.get_or_insert_with(|| positions_in(step));
            let update = follow(gate, &question.notes.gate, step, positions, true);
            apply(&mut step.questions[index], update);
        }
    }
    step.notes.renamed_questions.mark_followed_in_step();
    for question in &mut step.questions {
        question.notes.renamed_options.mark_followed_in_step();
    }
}

/// Binds the gates that read an earlier step.
pub(super) fn across(steps: &mut [Step]) {
    let mut step_indices = HashMap::new();
    let mut positions = HashMap::new();
    for index in 0..steps.len() {
        let (earlier, [step, ..]) = steps.split_at_mut(index) else { break };
        for question in &mut step.questions {
            let Some(gate) = question.gate().filter(|gate| gate.step != step.id) else { continue };
            let update = match step_indices.get(&gate.step) {
                Some(&at) => {
                    let positions =
                        positions.entry(at).or_insert_with(|| positions_in(&earlier[at]));
                    follow(gate, &question.notes.gate, &earlier[at], positions, false)
                }
                None => Update { gate: gate.clone(), words: gate.words(None), is_bound: false },
            };
            apply(question, update);
        }
        step_indices.entry(step.id.clone()).or_insert(index);
    }
    for step in steps {
        step.notes.renamed_questions = Renames::default();
        for question in &mut step.questions {
            question.notes.renamed_options = Renames::default();
        }
    }
}

pub(super) fn positions_in(step: &Step) -> Positions {
    let mut positions = HashMap::new();
    for (index, question) in step.questions.iter().enumerate() {
        positions.entry(question.id.clone()).or_insert(index);
    }
    positions
}

/// A gate that was bound follows every rename. A new one may use the old names or the new.
fn follow(
    gate: &Gate,
    notes: &GateNotes,
    source: &Step,
    positions: &Positions,
    is_own_step: bool,
) -> Update {
    let mut gate = gate.clone();
    if notes.is_bound || !positions.contains_key(&gate.question) {
        for rename in source.notes.renamed_questions.pending(is_own_step) {
            if gate.question == rename.old {
                gate.question = rename.new.clone();
            }
        }
    }
    let Some(&position) = positions.get(&gate.question) else {
        return Update { words: gate.words(None), gate, is_bound: false };
    };
    let question = &source.questions[position];
    for rename in question.notes.renamed_options.pending(is_own_step) {
        if notes.is_bound || question.options.iter().all(|option| option.value != rename.old) {
            for condition in &mut gate.any_of {
                condition.rename_text(&rename.old, &rename.new);
            }
        }
    }
    // `only_if` could not know that a plain value was meant for a select-many.
    if question.answer_type == AnswerType::SelectMany && notes.wording.is_some() && !notes.is_bound
    {
        for (comparison, _) in gate.any_of.iter_mut().flat_map(|condition| &mut condition.tests) {
            if *comparison == Comparison::Equals {
                *comparison = Comparison::Includes;
            }
        }
    }
    Update { words: gate.words(Some((source.title(), question))), gate, is_bound: true }
}

/// Brings the generated texts up to date, and leaves any that someone wrote.
fn apply(question: &mut Question, Update { gate, words, is_bound }: Update) {
    let is_written_so = matches!(gate::reading(question), Reading::Gate(old) if old.is_same(&gate));
    let Some(entry) = question.guidance.first_mut() else { return };
    if let Some(old) = question.notes.gate.wording.as_ref().filter(|old| **old != words) {
        for purpose in Purpose::ALL {
            if question.title == purpose.title(old) {
                question.title = purpose.title(&words);
            }
            if entry.instruction == purpose.instruction(old) {
                entry.instruction = purpose.instruction(&words);
            }
        }
    }
    if !is_written_so {
        entry.input = wire::gate::to_input(&gate).unwrap_or_default();
    }
    question.gate = Some(Box::new(gate));
    question.notes.gate = GateNotes { wording: Some(words), is_bound, reads_host: false };
}
