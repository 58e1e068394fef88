//! A workflow as an author would write it, for `to-rust`.

use std::sync::Arc;

use cuddler_rules::flow::logic::Logic;
use cuddler_rules::flow::{Demand, Flow};

use super::{in_full, is_faithful, skip_in_written_order, stops};
use crate::builder::notes::GateNotes;
use crate::builder::when::{self, Test};
use crate::builder::{StepBuilder, bind, gate, layout, lower};
use crate::model::{Assignment, Target};
use crate::{Next, Question, Step, Workflow};

/// A route that passes over more questions than this reads better than a condition on each.
const MOST_FOLDED: usize = 4;

/// One use of a step.
#[derive(Debug)]
pub struct StepSource {
    /// Without the gates ahead of it.
    pub step: Step,
    /// Its questions, less those that conditions and `optional` generate.
    pub fields: Vec<Field>,
    /// All must hold for it to run.
    pub only_if: Vec<Logic<Test>>,
    /// Any ends the workflow after it.
    pub stop_if: Vec<Logic<Test>>,
}

/// One question, with what decides whether it is asked.
#[derive(Debug)]
pub struct Field {
    /// Its routes lead to other fields.
    pub question: Question,
    /// All must hold for it to be asked.
    pub only_if: Vec<Logic<Test>>,
    /// The title of the yes/no question ahead of it.
    pub optional: Option<String>,
    /// Some path through the step does not ask it.
    pub is_skippable: bool,
}

/// Its steps. Building them again gives the same workflow.
pub fn source(workflow: &Workflow) -> Vec<StepSource> {
    let has_gates = |step: &Step| step.questions.iter().any(|question| question.gate.is_some());
    let mut drafts = Vec::new();
    for step in workflow.steps.iter().cloned() {
        drafts.push(if has_gates(&step) { in_full(step) } else { StepBuilder::around(step) });
    }
    if workflow.steps.iter().any(has_gates) {
        keep_what_is_faithful(&mut drafts, workflow);
    }
    drafts.into_iter().map(StepSource::of).collect()
}

/// A program's conditions are bound afresh, which may word or correct them otherwise than the files do.
fn keep_what_is_faithful(drafts: &mut [StepBuilder], workflow: &Workflow) {
    let mut rebuilt = Vec::new();
    for draft in &*drafts {
        let mut fresh = draft.clone();
        let guards = fresh.step.questions.iter_mut().map(Question::conditions_mut);
        for list in guards.chain([&mut fresh.gates[..], &mut fresh.still_going]) {
            when::tests(list).for_each(|test| test.notes = GateNotes::default());
        }
        rebuilt.push(fresh.assemble());
    }
    bind::across(&mut rebuilt);
    let as_written = |index: usize| StepBuilder::around(workflow.steps[index].clone());
    for (index, step) in rebuilt.iter().enumerate() {
        if *step != workflow.steps[index] {
            drafts[index] = as_written(index);
        }
    }
    stops(drafts);
    for (index, draft) in drafts.iter_mut().enumerate() {
        if !draft.still_going.is_empty() {
            *draft = as_written(index);
        }
    }
}

impl StepSource {
    fn of(mut draft: StepBuilder) -> Self {
        let only_if = std::mem::take(&mut draft.gates);
        let going_on = std::mem::take(&mut draft.step.notes.going_on);
        let mut step = draft.clone().assemble();
        step.flow = Arc::new(Flow::new(&step.view()));

        let mut shorter = draft.clone();
        let is_usual = step.entry.is_none() && step.flow.sharers().is_empty();
        if is_usual && shorten(&mut shorter.step) && is_faithful(&shorter, &step) {
            draft = shorter;
        }
        let positions = bind::positions_in(&step);
        let mut fields = Vec::new();
        for mut question in draft.step.questions {
            let guard = question.notes.guard.take();
            let is_skippable = guard.is_some()
                || !step.flow.paths().always_precedes(positions[&question.id], step.flow.end());
            let guard = guard.unwrap_or_default();
            fields.push(Field { question, only_if: guard.conditions, optional: guard.optional, is_skippable });
        }
        Self { step, fields, only_if, stop_if: going_on.into_iter().map(Logic::negated).collect() }
    }

    /// The settings that give it its instructions, by name: `owner`, `due` and `instructions`.
    pub fn assignment(&self) -> Vec<(&'static str, &str)> {
        let Assignment { owner, due, rest } = self.step.assignment();
        let is_one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ") == text;
        let is_plain = |rest: &str| {
            Assignment::read(rest).rest == Some(rest) && !cuddler_rules::syntax::is_blank(rest)
        };
        let are_lines_plain = owner.into_iter().chain(due).all(|text| is_one_line(text) && is_plain(text));
        let settings = if are_lines_plain && rest.is_none_or(is_plain) {
            [("owner", owner), ("due", due), ("instructions", rest)]
        } else {
            [("owner", None), ("due", None), ("instructions", self.step.instructions())]
        };
        settings.into_iter().filter_map(|(name, text)| Some((name, text?))).collect()
    }

    /// Whether a derive would refuse these conditions, for tests of one field that exclude each other.
    pub fn is_contradictory(&self, conditions: &[Logic<Test>]) -> bool {
        for tests in Logic::All(conditions.to_vec()).conjunctions() {
            for (first, _) in tests.iter().filter(|(test, _)| test.step.is_none()) {
                let Some(source) = self.step.question(&first.question) else { continue };
                let is_rival = |test: &Test| test.step.is_none() && test.question == first.question;
                let rivals = tests.iter().filter(|(test, _)| is_rival(test));
                let gates = Vec::from_iter(rivals.map(|(test, holds)| (test.gate(&self.step.id), *holds)));
                let outcomes = Vec::from_iter(gates.iter().map(|(gate, holds)| (gate.view(), *holds)));
                if Demand::contradict(&source.view(), &outcomes) {
                    return true;
                }
            }
        }
        false
    }
}

/// Reads `optional`, and conditions on the question just before, out of the routes. Says whether
/// it found any.
fn shorten(step: &mut Step) -> bool {
    let count = step.questions.len();
    find_optional(step);
    let has_folded = find_folded(step);
    skip_in_written_order(&mut step.questions);
    has_folded || step.questions.len() < count
}

fn next_after(questions: &[Question], index: usize) -> Target {
    questions.get(index + 1).map_or(Next::Complete.into(), layout::leading_to)
}

/// For each question, the questions that lead or skip to it, apart from its own bounds.
fn sources(step: &Step) -> Vec<Vec<usize>> {
    let positions = bind::positions_in(step);
    let mut sources = vec![Vec::new(); step.questions.len()];
    for (from, question) in step.questions.iter().enumerate() {
        let routes = question.routes[question.measure.route_count()..].iter().map(|route| route.next());
        for next in routes.chain([question.default_route()]) {
            if let Some(&to) = next.id().and_then(|id| positions.get(id)) {
                sources[to].push(from);
            }
        }
    }
    sources
}

fn find_optional(step: &mut Step) {
    let (sources, mut redirects) = (sources(step), layout::Redirects::new());
    for (index, sources) in sources.iter().enumerate().skip(1) {
        let [first, question] = &step.questions[index - 1..=index] else { continue };
        let skip = gate::on_no(next_after(&step.questions, index));
        let usual = lower::yes_or_skip(lower::has_id(&question.id), first.title.clone(), skip.target);
        let is_generated = first.id == usual.id
            && *sources == [index - 1]
            && first.default_route().id() == Some(&question.id)
            && first.conditions() == question.conditions()
            && matches!(&first.routes[..], [route] if route.condition == skip.condition && route.next() == usual.routes[0].next())
            && (first.output_key(), first.conversations(), first.guidance())
                == (usual.output_key(), usual.conversations(), usual.guidance());
        if is_generated {
            redirects.insert(first.id.clone(), question.id.clone());
            step.questions[index].guard_mut().optional = Some(usual.title);
        }
    }
    step.questions.retain(|question| !redirects.contains_key(&question.id));
    layout::redirect_all(step, &redirects);
}

fn find_folded(step: &mut Step) -> bool {
    let (sources, positions) = (sources(step), bind::positions_in(step));
    let mut has_found = false;
    for start in 1..step.questions.len() {
        let (before, first) = (&step.questions[start - 1], &step.questions[start]);
        let end = match before.default_route().id() {
            Some(id) => positions.get(id).copied().unwrap_or_default(),
            None => step.questions.len(),
        };
        let is_member = |index: usize| {
            let member = &step.questions[index];
            let has_route = member.routes.len() > member.measure.route_count()
                || *member.default_route() != next_after(&step.questions, index).next;
            member.conditions() == before.conditions()
                && sources[index].iter().all(|&from| from + 1 == index)
                && (end == start + 1 || !has_route)
        };
        let is_folded = before.gate.is_none()
            && before.notes.guard.as_ref().is_none_or(|guard| guard.optional.is_none())
            && !before.routes.is_empty()
            && before.routes.iter().all(|route| route.next().id() == Some(&first.id))
            && (start + 1..=start + MOST_FOLDED).contains(&end)
            && (start..end).all(is_member)
            && (before.conditions().is_empty()
                || end == step.questions.len()
                || step.questions[end].conditions().starts_with(before.conditions()));
        if !is_folded {
            continue;
        }
        let onward = layout::leading_to(first);
        let before = &mut step.questions[start - 1];
        let any_of = Vec::from_iter(before.routes.drain(..).map(|route| route.condition));
        before.default = onward;
        let condition = crate::When::answer(before.id.clone(), any_of).0;
        for member in &mut step.questions[start..end] {
            member.guard_mut().conditions.push(condition.clone());
        }
        has_found = true;
    }
    has_found
}
