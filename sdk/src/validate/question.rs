//! What can be wrong with one question, apart from its routing.

use cuddler_rules::syntax;

use super::faults::Subject;
use crate::{AnswerType, Comparison, Condition, Diagnostic, Question, Rule};

pub(super) fn check(question: &Question, subject: &mut Subject<'_>) {
    let id = question.id();
    subject.text(format_args!("the title of `{id}`"), &question.title);
    subject.syntax(question.output_key.as_deref().and_then(syntax::output_key_fault));
    options(question, subject);
    prompts(question, subject);

    let gate_conditions = question.gate.iter().flat_map(|gate| &gate.any_of);
    for fault in gate_conditions.filter_map(unwritable) {
        subject.fail(
            Rule::SchemaViolation,
            format!("its `only_if` cannot be written: {fault}"),
            "",
        );
    }
    if question.gate().is_some_and(|gate| gate.any_of.is_empty()) {
        subject.fail(
            Rule::BrokenGate,
            "its `only_if` has an empty list of conditions",
            "name at least one answer",
        );
    }
    if let Some(origin) = &question.empty_when {
        let message =
            format!("a route of `{id}` has an empty list of conditions, so it can never be taken");
        subject.report(Diagnostic::new(
            Rule::DeadRule,
            subject.origin.of_part(Some(origin)),
            message,
        ));
    }
    let mut first_follow_up = None;
    for route in &question.routes {
        let origin = subject.origin.of_part(route.target.origin.as_ref());
        if let Some(fault) = unwritable(&route.condition) {
            let message = format!("a condition of `{id}` cannot be written: {fault}");
            subject.report(Diagnostic::new(Rule::SchemaViolation, origin.clone(), message));
        }
        if question.answer_type == AnswerType::SelectMany && route.leads_to_follow_up {
            let (first, first_origin) =
                first_follow_up.get_or_insert((route.next(), origin.clone()));
            if *first != route.next() {
                let message = format!(
                    "two follow-ups of the select-many `{id}` can both match, but only the first \
                     would be asked"
                );
                let fault = Diagnostic::new(Rule::OverlappingFollowUps, origin, message)
                    .with_related(first_origin.clone())
                    .with_help("ask one yes/no question for each, or rank them with `Next::goto`");
                subject.report(fault);
            }
        }
    }
}

/// Why the schema would refuse a condition.
pub(super) fn unwritable(condition: &Condition) -> Option<String> {
    condition.comparisons().find_map(|(comparison, operand)| match (comparison, operand.as_str()) {
        _ if !operand.is_json() => Some(format!("{operand} is not a number that JSON can hold")),
        (Comparison::Includes, None | Some("")) => Some(format!("{operand} is no option's value")),
        (Comparison::Equals | Comparison::Includes, _) | (_, None) => None,
        (_, Some(bound)) => syntax::parse_date(bound).err(),
    })
}

fn options(question: &Question, subject: &mut Subject<'_>) {
    let (id, answer_type) = (question.id(), question.answer_type);
    if answer_type.has_options() && question.options.is_empty() {
        subject.fail(
            Rule::SchemaViolation,
            format!("the {answer_type} `{id}` has no options"),
            "add one",
        );
    } else if !answer_type.has_options() && !question.options.is_empty() {
        let message = format!("`{id}` has options, but its answer type is {answer_type}");
        subject.fail(
            Rule::SchemaViolation,
            message,
            "only select-one and select-many have options",
        );
    }
    for option in &question.options {
        if option.value.is_empty() {
            subject.fail(
                Rule::SchemaViolation,
                format!("an option of `{id}` has an empty value"),
                "give it one",
            );
        }
        subject.marker(format_args!("an option of `{id}`"), &option.value);
        subject.text(format_args!("the label of {:?} in `{id}`", option.value), &option.label);
    }
}

fn prompts(question: &Question, subject: &mut Subject<'_>) {
    let id = question.id();
    for conversation in &question.conversations {
        if conversation.is_empty() {
            subject.fail(
                Rule::SchemaViolation,
                format!("a conversation of `{id}` has no messages"),
                "add one",
            );
        }
        for message in conversation {
            subject.text(format_args!("a message of `{id}`"), &message.content);
        }
    }
    subject.text(format_args!("the `for_ai` text of `{id}`"), &question.for_ai);
    for guidance in &question.guidance {
        subject.text(format_args!("a guidance instruction of `{id}`"), &guidance.instruction);
        subject.marker(format_args!("a guidance input of `{id}`"), &guidance.input);
        subject.text(format_args!("a guidance output of `{id}`"), &guidance.output);
    }
}
