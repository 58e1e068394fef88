//! The one lowering: from what an author means to the standard's questions and routes.
//!
//! The gates inside a step are numbered before those ahead of it, so that their ids are the same in
//! every workflow.

mod fold;
mod spans;

use std::collections::HashSet;

use cuddler_rules::flow::logic::{Exit, Logic};
use cuddler_rules::naming;

use super::gate::{self, Purpose};
use super::notes::Guard;
use super::when::Test;
use super::{bind, layout};
use crate::model::Target;
use crate::{Id, Next, Question, Step};

const ONLY_IF: &str = "only-if";
const STOP_IF: &str = "stop-if";

/// Turns the groups, optional questions and conditions of a step's questions into routes and gates.
pub(super) fn questions(step: &mut Step) {
    dissolve_groups(step);
    if step.questions.iter().any(|question| question.notes.guard.is_some()) {
        ask_first(step);
        let positions = bind::positions_in(step);
        bind::conditions(step, &positions);
        spans::lower(step, &positions);
    }
}

/// Puts gates ahead of the step, which skip it unless all the conditions hold.
pub(super) fn only_if(step: &mut Step, conditions: Vec<Logic<Test>>) {
    let mut purposes = Vec::new();
    for condition in &conditions {
        let is_plain = matches!(condition, Logic::Test { holds: true, .. });
        let purpose = if is_plain { Purpose::Precondition } else { Purpose::Step };
        purposes.resize(purposes.len() + condition.tests().len(), purpose);
    }
    prepend(step, &Logic::All(conditions), ONLY_IF, &purposes);
}

/// Puts gates ahead of all others, which skip the step unless the workflow is still going on.
pub(super) fn stop_if(step: &mut Step, going_on: Vec<Logic<Test>>) {
    let going_on = Logic::All(going_on);
    prepend(step, &going_on, STOP_IF, &vec![Purpose::Stop; going_on.tests().len()]);
}

fn prepend(step: &mut Step, condition: &Logic<Test>, stem: &str, purposes: &[Purpose]) {
    if purposes.is_empty() || step.questions.is_empty() {
        return;
    }
    let chain = Chain {
        ids: &free_ids(step, stem, purposes.len()),
        purposes,
        holds: Next::goto(step.entry().clone()).into(),
        fails: Next::Complete.into(),
    };
    step.entry = None;
    step.questions.splice(..0, chain.gates(condition, &step.id));
}

/// The gates of one condition, with an id and a purpose for each.
struct Chain<'a> {
    ids: &'a [Id],
    purposes: &'a [Purpose],
    holds: Target,
    fails: Target,
}

impl Chain<'_> {
    fn gates(&self, condition: &Logic<Test>, step: &Id) -> Vec<Question> {
        let target = |exit| match exit {
            Exit::Link(index) => Next::goto(self.ids[index].clone()).into(),
            Exit::Decided(true) => self.holds.clone(),
            Exit::Decided(false) => self.fails.clone(),
        };
        let mut gates = Vec::new();
        for (index, link) in condition.chain().into_iter().enumerate() {
            let (id, purpose) = (self.ids[index].clone(), self.purposes[index]);
            let (yes, no) = (target(link.yes), target(link.no));
            gates.push(gate::Draft { id, purpose, test: link.test, yes, no }.into_question(step));
        }
        gates
    }
}

/// `only-if`, `only-if-2` and so on, less those that a question has as its id or its key.
fn free_ids(step: &Step, stem: &str, count: usize) -> Vec<Id> {
    let keys: HashSet<_> = step.questions.iter().map(Question::output_key).collect();
    let taken: HashSet<_> = step.questions.iter().map(Question::id).collect();
    let (mut ids, mut number) = (Vec::new(), 1);
    while ids.len() < count {
        let id = if number == 1 { Id::slug(stem) } else { Id::slug(format!("{stem}-{number}")) };
        if !taken.contains(&id) && !keys.contains(naming::output_key(id.as_str()).as_str()) {
            ids.push(id);
        }
        number += 1;
    }
    ids
}

/// Gives the step what its groups bring besides their questions.
fn dissolve_groups(step: &mut Step) {
    let mut firsts = layout::Redirects::new();
    let mut joined = HashSet::new();
    for question in &mut step.questions {
        if let Some(gate) = &mut question.gate
            && std::mem::take(&mut question.notes.gate.reads_host)
        {
            gate.step = step.id.clone();
        }
        let Some(mut group) = question.notes.group.take() else { continue };
        firsts.insert(group.id, question.id.clone());
        step.notes.going_on.append(&mut group.going_on);
        if let Some(text) = group.instructions.filter(|text| joined.insert(text.clone())) {
            step.instructions = Some(match step.instructions.take() {
                Some(own) => format!("{}\n\n{text}", own.trim_end()),
                None => text,
            });
        }
    }
    if !firsts.is_empty() {
        for question in &step.questions {
            firsts.remove(&question.id);
        }
        layout::redirect_all(step, &firsts);
    }
}

/// Puts its yes/no question ahead of each optional one.
fn ask_first(step: &mut Step) {
    let mut firsts = layout::Redirects::new();
    for question in &step.questions {
        if question.notes.guard.as_ref().is_some_and(|guard| guard.optional.is_some()) {
            firsts.insert(question.id.clone(), has_id(&question.id));
        }
    }
    if firsts.is_empty() {
        return;
    }
    layout::redirect_all(step, &firsts);
    for mut question in std::mem::take(&mut step.questions) {
        if let Some(guard) = &mut question.notes.guard
            && let Some(title) = guard.optional.take()
        {
            let onward: Target = Next::goto(question.id.clone()).into();
            let mut first = yes_or_skip(has_id(&question.id), title, guard.skip.clone());
            first.default = onward.clone();
            first.origin = question.origin.clone();
            first.notes.is_placed = true;
            first.notes.allowed = question.notes.allowed;
            first.notes.guard = Some(Box::new(Guard { skip: onward, ..(**guard).clone() }));
            step.questions.push(first);
        }
        step.questions.push(question);
    }
}

pub(super) fn has_id(id: &Id) -> Id {
    Id::generated(naming::has_id(id.as_str()))
}

/// The question that `optional` and `repeat` ask.
#[track_caller]
pub(super) fn yes_or_skip(id: Id, title: String, skip: Target) -> Question {
    let mut question: Question = Question::yes_no(id, "").into();
    question.title = title;
    question.routes.push(gate::on_no(skip));
    question
}
