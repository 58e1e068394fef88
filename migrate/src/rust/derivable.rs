//! Whether a derive can say exactly what a step or a workflow says.

use cuddler::__meaning::{Field, Logic, Test, flow, looks_like_a_gate, needs_a_rule_allowed};
use cuddler::prelude::*;

use super::defaults::{self, Overrides};
use super::plan::{Plan, Read, StepItem, WorkflowItem};
use super::{pattern, text};

/// A derived step is one expression, which an unoptimised build gives stack for all at once.
const MOST_FIELDS: usize = 150;

pub(super) fn step(plan: &Plan<'_>, item: &StepItem) -> bool {
    let (step, fields) = (&item.source.step, &item.source.fields);
    let is_usual = step.entry() == step.questions()[0].id()
        && (step.manifest_title(), step.manifest_summary()) == (step.title(), step.summary())
        && !step.writes_format()
        && step.questionnaire_path().or(step.script_path()).is_none();
    let texts = [step.title()].into_iter().chain(step.summary()).chain(step.instructions());
    // The derive takes any condition to go both ways, which can put two sharers of a key on one path.
    let has_guard = fields.iter().any(|field| !field.only_if.is_empty() || field.optional.is_some());
    is_usual
        && fields.len() <= MOST_FIELDS
        && !texts.into_iter().any(text::is_verbatim)
        && fields.iter().all(|field| can_say(&field.question))
        && (!has_guard || flow(step).sharers().is_empty())
        && (0..fields.len()).all(|index| can_say_guard(plan, item, index))
        && !needs_a_rule_allowed(step)
}

fn can_say_guard(plan: &Plan<'_>, item: &StepItem, index: usize) -> bool {
    let (earlier, [Field { only_if, optional, .. }, ..]) = item.source.fields.split_at(index) else {
        return false;
    };
    let can_name = |test: &Test| {
        let read = plan.read_by_field(item, test)?;
        let is_known = match test.step {
            Some(_) => read.step.is_derived,
            None => earlier.iter().any(|field| *field.question.id() == test.question),
        };
        is_known.then_some(read)
    };
    can_say_all(only_if, can_name)
        && !item.source.is_contradictory(only_if)
        && !optional.as_deref().is_some_and(text::is_verbatim)
}

fn can_say_all<'a>(conditions: &[Logic<Test>], read: impl Fn(&Test) -> Option<Read<'a>>) -> bool {
    let can_say = |test: &Test| {
        read(test).is_some_and(|read| test.any_of.iter().all(|each| can_be_met(read.question, each)))
    };
    conditions.iter().flat_map(Logic::tests).all(can_say)
}

/// The derive checks each pattern of a condition by itself, where `build()` checks them together.
fn can_be_met(question: &Question, condition: &Condition) -> bool {
    let alone = defaults::bare(question).title("Question").when(condition.clone(), Next::Complete);
    let step = Step::builder(id!("step")).title("Step").ask(alone);
    has_pattern(question, condition) && step.allow(Rule::BlankText).build().is_ok()
}

fn can_say(question: &Question) -> bool {
    let overrides = Overrides::of(question);
    let mut texts = overrides
        .texts()
        .chain([question.title()])
        .chain(question.unit())
        .chain(question.hints().iter().map(String::as_str))
        .chain(question.options().iter().map(|option| option.label()));
    let routes = defaults::own_routes(question);
    // Only an integer field with a range or a unit asks for a whole number.
    let can_be_integer = question.answer_type() == AnswerType::Number
        && (question.range().is_some() || question.unit().is_some());
    // The derive leaves out last rules that lead where the default does, and needs a live default.
    let keeps_all_rules = routes.last().is_none_or(|last| last.next() != question.default_route())
        && (question.answer_type() != AnswerType::SelectOne
            || routes.len() < question.options().len());
    !question.writes_empty_rules()
        && keeps_all_rules
        && (can_be_integer || !question.is_whole())
        && question.range().is_none_or(|range| has_pattern(question, range))
        && routes.iter().all(|route| has_pattern(question, route.condition()))
        && overrides.guidance.iter().all(|each| is_plain_input(each.input()))
        && !texts.any(text::is_verbatim)
}

fn has_pattern(question: &Question, condition: &Condition) -> bool {
    let has_fraction = condition.comparisons().any(|(_, limit)| limit.as_f64().is_some_and(|n| n.fract() != 0.0));
    let range = pattern::range(question.answer_type(), condition, |date| date);
    pattern::option(question, condition).is_some() || (range.is_some() && !(has_fraction && question.is_whole()))
}

/// The derive refuses an input that is blank, or that would make a gate.
fn is_plain_input(input: &str) -> bool {
    input.is_empty() || !(input.trim().is_empty() || looks_like_a_gate(input))
}

pub(super) fn workflow(plan: &Plan<'_>, item: &WorkflowItem<'_>) -> bool {
    let can_say = |index: usize| {
        let step = &item.steps[index];
        plan.steps[step.item].is_derived
            && can_say_all(&step.only_if, |test| plan.read_in(&item.steps[..index], test))
            && can_say_all(&step.stop_if, |test| plan.read_in(&item.steps[..=index], test))
    };
    plan.allowed.is_empty()
        && item.workflow.path().is_none()
        && header(item.workflow.name(), item.workflow.description(), item.workflow.version())
        && (0..item.steps.len()).all(can_say)
}

/// Of a workflow or a catalog.
pub(super) fn header(name: &str, description: &str, version: Version) -> bool {
    !version.is_integer() && !text::is_verbatim(name) && !text::is_verbatim(description)
}
