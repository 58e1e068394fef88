//! Compares two questions' routes by trying answers, so that how they are written does not matter.

use std::collections::{BTreeSet, HashMap};

use serde_json::{Value, json};

use crate::outputs::answer;
use crate::{AnswerType, Date, Next, Operand, Question};

/// Where each question leads, for enough of their common answers to show any difference.
pub(super) fn outcomes<'a>(
    old: &'a Question,
    new: &'a Question,
) -> Box<dyn Iterator<Item = (&'a Next, &'a Next)> + 'a> {
    let conditions = |question: &'a Question| question.routes.iter().map(|route| route.condition());
    if old.answer_type != new.answer_type {
        return Box::new(std::iter::empty());
    }
    if conditions(old).eq(conditions(new)) {
        let rules = old.routes.iter().zip(&new.routes).map(|(old, new)| (old.next(), new.next()));
        return Box::new(rules.chain([(old.default_route(), new.default_route())]));
    }
    if old.answer_type == AnswerType::SelectOne {
        let (before, after) = (routes_by_option(old), routes_by_option(new));
        return Box::new(
            before.into_iter().filter_map(move |(value, next)| Some((next, *after.get(value)?))),
        );
    }
    let tested = conditions(old).chain(conditions(new));
    let operands = tested.clone().flat_map(|condition| condition.comparisons().map(|test| test.1));
    let answers: Vec<Value> = match old.answer_type {
        AnswerType::SelectMany => selections(old, new),
        AnswerType::Number | AnswerType::Percentage => operands
            .filter_map(Operand::as_f64)
            .flat_map(|n| [n.next_down(), n, n.next_up()])
            .map(Value::from)
            .collect(),
        AnswerType::Date => operands
            .filter_map(|each| each.as_str()?.parse().ok())
            .flat_map(around)
            .map(|date| json!(date))
            .collect(),
        _ => operands.filter_map(Operand::as_str).chain(["\0"]).map(Value::from).collect(),
    };
    let is_common =
        move |value: &Value| answer::check(old, value).and(answer::check(new, value)).is_ok();
    Box::new(
        answers
            .into_iter()
            .filter(is_common)
            .map(move |value| (answer::route(old, &value), answer::route(new, &value))),
    )
}

/// Two first-match lists that differ do so on the values of one rule of each. Pairs grow with the
/// square, so rules past the first hundred are tried only alone.
fn selections(old: &Question, new: &Question) -> Vec<Value> {
    let [old, new] = [old, new].map(|question| {
        let rules = question.routes.iter().map(|route| route.condition().comparisons());
        rules
            .map(|tests| tests.map(|test| test.1.text.as_str()).collect())
            .collect::<Vec<BTreeSet<_>>>()
    });
    let pairs = old.iter().take(100).flat_map(|a| new.iter().take(100).map(move |b| json!(a | b)));
    pairs.chain(old.iter().chain(&new).map(|values| json!(values))).chain([json!([])]).collect()
}

/// In linear time, since a select can have thousands of options.
fn routes_by_option(question: &Question) -> HashMap<&str, &Next> {
    let mut routes: HashMap<_, _> =
        question.options.iter().map(|option| (option.value(), question.default_route())).collect();
    for route in question.routes.iter().rev() {
        let value = route.condition.tests[0].1.text.as_str();
        if let Some(next) = routes
            .get_mut(value)
            .filter(|_| answer::meets(question, &value.into(), &route.condition))
        {
            *next = route.next();
        }
    }
    routes
}

/// The day before, the day itself and the day after.
fn around(date: Date) -> impl Iterator<Item = Date> {
    let (year, month, day) = (date.year(), date.month(), date.day());
    let before = (Date::new(year, month, day - 1))
        .or_else(|| {
            Date::new(year, month - 1, cuddler_rules::syntax::days_in_month(year, month - 1))
        })
        .or_else(|| Date::new(year.checked_sub(1)?, 12, 31));
    let after = Date::new(year, month, day + 1).or(Date::new(year, month + 1, 1)).or(Date::new(
        year + 1,
        1,
        1,
    ));
    [before, Some(date), after].into_iter().flatten()
}
