//! Whether a derive can say exactly what a step or a workflow says.

use cuddler::Gate;
use cuddler::prelude::*;

use super::defaults::{Overrides, bare};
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
        && needs_nothing_allowed(step)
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
        && overrides.guidance.iter().all(|each| !each.input().starts_with("{\"onlyIf\":"))
        && !texts.any(text::is_verbatim)
}

fn has_pattern(question: &Question, condition: &Condition) -> bool {
    pattern::option(question, condition).is_some()
        || pattern::range(question.answer_type(), condition, |date| date).is_some()
}

/// Builds the step afresh, without what its original was allowed.
fn needs_nothing_allowed(step: &Step) -> bool {
    let question = |question: &Question| {
        let overrides = Overrides::of(question);
        // The derive also refuses an input that is blank, so each text is tried as a message.
        let texts =
            overrides.texts().filter(|text| !text.is_empty()).chain(["-"]).map(Message::user);
        let start = bare(question)
            .output_key(question.output_key())
            .conversation(texts)
            .otherwise(question.default_route().clone());
        question
            .routes()
            .iter()
            .fold(start, |draft, route| draft.when(route.condition().clone(), route.next().clone()))
    };
    let [summary, instructions] =
        [step.summary(), step.instructions()].map(|text| text.unwrap_or("-"));
    let fresh = Step::builder(step.id().clone())
        .title(step.title())
        .summary(summary)
        .instructions(instructions);
    fresh.ask_all(step.questions().iter().map(question)).build().is_ok()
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
