//! The fields as questions, for the analysis. Each has its Rust name as its id.

use std::collections::BTreeSet;

use cuddler_rules::flow::view::{self, Operand, Test};
use cuddler_rules::flow::{Analysed, Flow};
use cuddler_rules::{AnswerType, Comparison, value_comparison};
use syn::ext::IdentExt;

use super::field::Field;
use super::route::Arm;
use crate::pattern::{Alternative, Pattern};

/// One rule of a field's question.
pub(super) struct Rule<'a> {
    tests: Vec<Test<'static>>,
    /// `None` for one that a range stands for.
    pub(super) written: Option<(&'a Alternative, &'a Arm)>,
}

/// Those of its range, and then one for each literal pattern of its route.
pub(super) fn rules<'a>(field: &'a Field<'_>) -> Vec<Rule<'a>> {
    let Some(answer) = field.route.answer else { return Vec::new() };
    let select = value_comparison(answer);
    let mut rules = Vec::new();
    for bound in field.range.iter().flat_map(|range| range.pattern.tests(select)) {
        if let Some(comparison) =
            view::beyond(bound.comparison).filter(|_| bound.applies_to(answer))
        {
            rules.push(Rule { tests: vec![Test { comparison, ..bound }], written: None });
        }
    }
    for written @ (Alternative { pattern, .. }, _) in field.route.alternatives() {
        if !matches!(pattern, Pattern::Wildcard | Pattern::Constants(_)) {
            rules.push(Rule { tests: pattern.tests(select), written: Some(written) });
        }
    }
    rules
}

fn id(field: &Field<'_>) -> String {
    field.name.unraw().to_string()
}

fn named(field: &Field<'_>, answer: AnswerType) -> view::Question<'static> {
    let mut question = view::Question::new(id(field).into(), answer);
    // A group has no output of its own, and no key can have a space.
    let suffix = if field.group.is_some() { " group" } else { "" };
    question.output_key = format!("{}{suffix}", field.output_key.text).into();
    question
}

fn analysed<'a>(fields: &[Field<'_>], questions: Vec<view::Question<'a>>) -> Analysed<'a> {
    Analysed::new(view::Step::new("".into(), id(&fields[0]).into(), questions))
}

/// With the routes whose patterns the macro can read.
pub(super) fn of_routes(fields: &[Field<'_>]) -> Analysed<'static> {
    let mut questions = Vec::new();
    for (index, field) in fields.iter().enumerate() {
        let mut question = named(field, field.route.answer.unwrap_or(AnswerType::ShortText));
        for Rule { tests, written } in rules(field) {
            let target = written.map_or(Some(id(field)), |(_, arm)| arm.field());
            question.rules.push(view::Rule { tests, target: target.map(Into::into) });
        }
        let patterns = field.route.alternatives().map(|(each, _)| &each.pattern);
        let mut options: BTreeSet<_> = patterns.filter_map(Pattern::option).collect();
        if field.route.wildcard().is_some() {
            // The options that no arm names are one unknown option; a constant confirms it.
            options.insert("_".to_owned());
        }
        question.options.extend(options.into_iter().map(option));
        let default =
            field.route.arms.last().map_or_else(|| fields.get(index + 1).map(id), Arm::field);
        question.default = default.map(Into::into);
        questions.push(question);
    }
    analysed(fields, questions)
}

fn option(value: String) -> view::Choice<'static> {
    view::Choice { value: value.into(), label: "".into() }
}

/// `None` if there are no paths but those of `routes`.
///
/// Here each field is a choice of where to go. Any condition can fail, which leads to the next field,
/// and any constant can match.
pub(super) fn with_hidden_paths(fields: &[Field<'_>], routes: &Flow) -> Option<Analysed<'static>> {
    if !fields.iter().any(|field| field.is_guarded || field.has_constant()) {
        return None;
    }
    let mut questions = Vec::new();
    for (index, field) in fields.iter().enumerate() {
        let mut nodes = Vec::from_iter(routes.next_nodes(index));
        if field.is_guarded {
            nodes.push(index + 1);
        }
        let mut targets: BTreeSet<_> =
            nodes.into_iter().map(|node| fields.get(node).map(id)).collect();
        for (alternative, arm) in field.route.alternatives() {
            if alternative.pattern.has_constant() {
                targets.insert(arm.field());
            }
        }
        let mut question = named(field, AnswerType::SelectOne);
        question.options.extend((0..targets.len()).map(|number| option(number.to_string())));
        question.default = targets.pop_last().flatten().map(Into::into);
        for (number, target) in targets.into_iter().enumerate() {
            let test = Test {
                comparison: Comparison::Equals,
                operand: Operand::Text(number.to_string().into()),
            };
            question.rules.push(view::Rule { tests: vec![test], target: target.map(Into::into) });
        }
        questions.push(question);
    }
    Some(analysed(fields, questions))
}
