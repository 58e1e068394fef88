//! Whether a derive can say exactly what a step or a workflow says.

use cuddler::__meaning::{looks_like_a_gate, needs_a_rule_allowed};
use cuddler::Gate;
use cuddler::prelude::*;

use super::defaults::Overrides;
use super::plan::{Plan, WorkflowItem};
use super::{pattern, text};

/// A derived step is one expression, which an unoptimised build gives stack for all at once.
const MOST_FIELDS: usize = 150;

pub(super) fn step(step: &Step) -> bool {
    let is_usual = step.entry() == step.questions()[0].id()
        && (step.manifest_title(), step.manifest_summary()) == (step.title(), step.summary())
        && !step.writes_format()
        && step.questionnaire_path().or(step.script_path()).is_none();
    let texts = [step.title()].into_iter().chain(step.summary()).chain(step.instructions());
    is_usual
        && step.questions().len() <= MOST_FIELDS
        && !texts.into_iter().any(text::is_verbatim)
        && step.questions().iter().all(can_say)
        && !needs_a_rule_allowed(step)
}

fn can_say(question: &Question) -> bool {
    let overrides = Overrides::of(question);
    let mut texts = overrides
        .texts()
        .chain([question.title()])
        .chain(question.options().iter().map(|option| option.label()));
    let routes = question.routes();
    // The derive leaves out last rules that lead where the default does, and needs a live default.
    let keeps_all_rules = routes.last().is_none_or(|last| last.next() != question.default_route())
        && (question.answer_type() != AnswerType::SelectOne
            || routes.len() < question.options().len());
    !question.writes_empty_rules()
        && keeps_all_rules
        && routes.iter().all(|route| has_pattern(question, route.condition()))
        && overrides.guidance.iter().all(|each| is_plain_input(each.input()))
        && !texts.any(text::is_verbatim)
}

fn has_pattern(question: &Question, condition: &Condition) -> bool {
    pattern::option(question, condition).is_some()
        || pattern::range(question.answer_type(), condition, |date| date).is_some()
}

/// The derive refuses an input that is blank, or that would make a gate.
fn is_plain_input(input: &str) -> bool {
    input.is_empty() || !(input.trim().is_empty() || looks_like_a_gate(input))
}

pub(super) fn workflow(plan: &Plan<'_>, item: &WorkflowItem<'_>) -> bool {
    let can_say = |gate: &Gate| {
        plan.source(item, gate).is_some_and(|(_, question)| {
            gate.conditions().iter().all(|each| has_pattern(question, each))
        })
    };
    plan.allowed.is_empty()
        && item.workflow.path().is_none()
        && header(item.workflow.name(), item.workflow.description(), item.workflow.version())
        && item
            .steps
            .iter()
            .all(|(index, gates)| plan.steps[*index].is_derived && gates.iter().all(can_say))
}

/// Of a workflow or a catalog.
pub(super) fn header(name: &str, description: &str, version: Version) -> bool {
    !version.is_integer() && !text::is_verbatim(name) && !text::is_verbatim(description)
}
