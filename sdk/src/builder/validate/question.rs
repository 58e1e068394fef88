//! What can be wrong with one question, apart from where it leads.

use cuddler_rules::lint::{self, Fault, Level};
use cuddler_rules::syntax;

use super::faults::Reporter;
use crate::builder::gate::{self, Purpose};
use crate::wire::gate::Reading;
use crate::{AnswerType, Condition, Question, Route, Rule};

pub(super) fn check(question: &Question, reporter: &mut Reporter<'_>) {
    reporter.text(format_args!("the title of `{}`", question.id), &question.title);
    reporter.syntax(question.output_key.as_deref().and_then(syntax::output_key_fault));
    check_options(question, reporter);
    check_prompts(question, reporter);
    check_gate(question, reporter);
    check_measure(question, reporter);
    check_routes(question, reporter);
    reporter.refusals(&question.notes.refusals);
}

fn check_measure(question: &Question, reporter: &mut Reporter<'_>) {
    let (id, measure, answer_type) = (question.id(), &question.measure, question.answer_type);
    reporter.text(format_args!("the unit of `{id}`"), &measure.unit);
    let is_counted = matches!(answer_type, AnswerType::Number | AnswerType::Percentage);
    if !is_counted && (measure.unit.is_some() || measure.is_whole) {
        let message = format!("`{id}` is a {answer_type}, so it cannot have a unit or be whole");
        reporter.fail(Rule::UnfitCondition, message, "only a number or a percentage can");
    }
}

fn check_options(question: &Question, reporter: &mut Reporter<'_>) {
    let (id, answer_type) = (question.id(), question.answer_type);
    if answer_type.has_options() && question.options.is_empty() {
        let message = format!("the {answer_type} `{id}` has no options");
        reporter.fail(Rule::SchemaViolation, message, "add one");
    } else if !answer_type.has_options() && !question.options.is_empty() {
        let message = format!("`{id}` has options, but its answer type is {answer_type}");
        reporter.fail(
            Rule::SchemaViolation,
            message,
            "only select-one and select-many have options",
        );
    }
    for option in &question.options {
        if option.value.is_empty() {
            let message = format!("an option of `{id}` has an empty value");
            reporter.fail(Rule::SchemaViolation, message, "give it one");
        }
        reporter.marker(format_args!("an option of `{id}`"), &option.value);
        reporter.text(format_args!("the label of {:?} in `{id}`", option.value), &option.label);
    }
}

fn check_prompts(question: &Question, reporter: &mut Reporter<'_>) {
    let id = question.id();
    for conversation in &question.conversations {
        if conversation.is_empty() {
            let message = format!("a conversation of `{id}` has no messages");
            reporter.fail(Rule::SchemaViolation, message, "add one");
        }
        for message in conversation {
            reporter.text(format_args!("a message of `{id}`"), &message.content);
        }
    }
    reporter.text(format_args!("the `for_ai` text of `{id}`"), &question.for_ai);
    for hint in &question.hints {
        reporter.text(format_args!("a hint of `{id}`"), hint);
    }
    for guidance in &question.guidance {
        reporter.text(format_args!("a guidance instruction of `{id}`"), &guidance.instruction);
        reporter.marker(format_args!("a guidance input of `{id}`"), &guidance.input);
        reporter.text(format_args!("a guidance output of `{id}`"), &guidance.output);
    }
}

fn check_gate(question: &Question, reporter: &mut Reporter<'_>) {
    let Some(gate) = question.gate() else {
        if let Reading::Malformed { flaw, .. } = gate::reading(question) {
            reporter.lint(Some(Fault::MalformedGate(flaw)));
        }
        return;
    };
    for cause in gate.any_of.iter().filter_map(unwritable) {
        reporter.syntax(Some(format!("its `only_if` cannot be written: {cause}")));
    }
    if gate.any_of.is_empty() {
        report_gate(question, &Fault::GateWithoutConditions, false, reporter);
    }
}

/// A condition on an earlier question that never leads to it is dead, and that is only a warning.
pub(super) fn report_gate(
    question: &Question,
    fault: &Fault,
    reads_other_branch: bool,
    reporter: &mut Reporter<'_>,
) {
    let is_dead = reads_other_branch && Purpose::of(question) == Some(Purpose::Question);
    let level = if gate::is_ours(question) && !is_dead { fault.level() } else { Level::Warning };
    reporter.lint_with(fault, level, None);
}

pub(super) fn has_writable_conditions(question: &Question) -> bool {
    let conditions = question.gate().map_or(&[][..], |gate| &gate.any_of);
    !conditions.is_empty() && conditions.iter().all(|condition| unwritable(condition).is_none())
}

fn check_routes(question: &Question, reporter: &mut Reporter<'_>) {
    let id = question.id();
    for route in &question.routes {
        let mut reporter = reporter.at(route.target.origin.as_ref());
        if let Some(cause) = unwritable(&route.condition) {
            reporter.syntax(Some(format!("a condition of `{id}` cannot be written: {cause}")));
        }
        // A marker in an option's value is reported there.
        if !question.answer_type.has_options() {
            for (_, operand) in route.condition.comparisons() {
                reporter.marker(format_args!("a condition of `{id}`"), &operand.text);
            }
        }
    }
    if let Some([first, second]) = rival_follow_ups(question) {
        let fault = Fault::TwoFollowUps { question: id.to_string() };
        let related = reporter.at(first.target.origin.as_ref()).into_origin();
        reporter.at(second.target.origin.as_ref()).lint_with(&fault, fault.level(), Some(related));
    }
}

/// Two routes of a select-many that were given different follow-ups.
pub(super) fn rival_follow_ups(question: &Question) -> Option<[&Route; 2]> {
    if question.answer_type != AnswerType::SelectMany {
        return None;
    }
    let mut routes = question.routes.iter().filter(|route| route.target.notes.leads_to_follow_up);
    let first = routes.next()?;
    Some([first, routes.find(|route| route.next() != first.next())?])
}

/// Why the schema would refuse a condition.
pub(in crate::builder) fn unwritable(condition: &Condition) -> Option<String> {
    for (_, operand) in condition.comparisons() {
        if !operand.is_json() {
            return Some(format!("{operand} is not a number that JSON can hold"));
        }
    }
    condition.view().iter().find_map(lint::unwritable)
}
