//! What it takes for one value to compare with another.

use cuddler::{AnswerType, Date};

use super::expression::{Operator, number};
use super::survey::Ask;
use crate::show_if::{Formula, Logic, Number, Test};

#[derive(Clone, Copy)]
pub(super) enum Value<'a> {
    Bool(bool),
    Number(f64),
    Text(&'a str),
    Date(&'a str),
    /// The answer to the question at a position.
    Answer(usize, &'a Ask),
}

impl Value<'_> {
    fn number(self) -> Option<f64> {
        match self {
            Self::Number(value) => Some(value),
            Self::Text(text) => number(text),
            _ => None,
        }
    }
}

/// `None` where routes cannot say it, or where form players disagree on it.
pub(super) fn compare(
    logic: &mut Logic,
    left: Value,
    operator: Operator,
    right: Value,
) -> Option<Formula> {
    use Value::{Answer, Bool};
    match (left, right) {
        _ if operator == Operator::UNEQUAL => {
            let equal = compare(logic, left, Operator::EQUAL, right)?;
            logic.not(equal)
        }
        (Bool(left), Bool(right)) if operator == Operator::EQUAL => Some((left == right).into()),
        (Bool(left), Value::Number(right @ (0.0 | 1.0))) if operator == Operator::EQUAL => {
            Some((f64::from(left) == right).into())
        }
        (Bool(_), _) | (_, Bool(_)) | (Answer(..), Answer(..)) => None,
        (_, Answer(..)) => compare(logic, right, operator.mirrored(), left),
        (Answer(question, ask), _) => answer(logic, question, ask, operator, right),
        (Value::Date(_), _) | (_, Value::Date(_)) => None,
        _ => Some(holds(left, operator, right).into()),
    }
}

fn holds(left: Value, operator: Operator, right: Value) -> bool {
    match (left, right, left.number().zip(right.number())) {
        (Value::Text(left), Value::Text(right), _) if operator == Operator::EQUAL => left == right,
        (.., Some((a, b))) => {
            operator.less && a < b || operator.equal && a == b || operator.greater && a > b
        }
        _ => false,
    }
}

fn answer(
    logic: &mut Logic,
    question: usize,
    ask: &Ask,
    operator: Operator,
    literal: Value,
) -> Option<Formula> {
    let answered = logic.test(question, Test::Answered)?;
    let mut matching = (0..ask.options().len())
        .filter(|&option| holds(Value::Text(&ask.options()[option].0), operator, literal));
    let (below, at_most) = match (ask.answer, literal) {
        (_, Value::Text("")) if operator == Operator::EQUAL => return logic.not(answered),
        (AnswerType::SelectOne, Value::Date(_)) => return None,
        (AnswerType::SelectOne, _) => return logic.test(question, Test::Among(matching.collect())),
        (AnswerType::SelectMany, _) if operator == Operator::EQUAL => {
            let (only, None) = (matching.next()?, matching.next()) else { return None };
            return (0..ask.options().len()).rev().try_fold(Logic::TRUE, |rest, option| {
                let included = logic.test(question, Test::Includes(option))?;
                let wanted = if option == only { included } else { logic.not(included)? };
                logic.and(wanted, rest)
            });
        }
        (AnswerType::ShortText | AnswerType::LongText, Value::Text(text))
            if operator == Operator::EQUAL && !text.trim().is_empty() =>
        {
            return logic.test(question, Test::Text(text.into()));
        }
        (AnswerType::Number, _) => {
            let bound = Number::new(literal.number()?)?;
            (Test::Below(bound), Test::AtMost(bound))
        }
        (AnswerType::Date, Value::Date(text) | Value::Text(text))
            if operator == Operator::EQUAL || matches!(literal, Value::Date(_)) =>
        {
            let day: u32 = text.parse::<Date>().ok().and(text.replace('-', "").parse().ok())?;
            // "Before the next day" leaves no range without a date in it.
            let after = [day + 1, day / 100 * 100 + 101, day / 10_000 * 10_000 + 10_101];
            let next = after.into_iter().find(|&day| date(day.into()).parse::<Date>().is_ok())?;
            (Test::Below(Number::new(day.into())?), Test::Below(Number::new(next.into())?))
        }
        _ => return None,
    };
    let (below, at_most) = (logic.test(question, below)?, logic.test(question, at_most)?);
    let (from, to) = match (operator.less, operator.equal, operator.greater) {
        (true, false, _) => return Some(below),
        (true, true, _) => return Some(at_most),
        (_, true, true) => (below, answered),
        (_, false, _) => (at_most, answered),
        _ => (below, at_most),
    };
    let from = logic.not(from)?;
    logic.and(from, to)
}

/// Dates are ordered as the number YYYYMMDD.
pub(super) fn date(number: f64) -> String {
    let digits = number as u32;
    format!("{:04}-{:02}-{:02}", digits / 10_000, digits / 100 % 100, digits % 100)
}

pub(super) fn selected(logic: &mut Logic, list: Value, choice: Value) -> Option<Formula> {
    let choice = match choice {
        Value::Text(text) => text.trim().to_owned(),
        Value::Number(number) => number.to_string(),
        _ => return None,
    };
    match list {
        _ if choice.is_empty() => None,
        Value::Text(text) => Some(text.split(' ').any(|each| each == choice).into()),
        Value::Answer(question, ask) => {
            match (ask.answer, ask.options().iter().position(|option| option.0 == choice)) {
                (AnswerType::SelectOne | AnswerType::SelectMany, None) => Some(Logic::FALSE),
                (AnswerType::SelectOne, Some(option)) => {
                    logic.test(question, Test::Among(vec![option]))
                }
                (_, option) => logic.test(question, Test::Includes(option?)),
            }
        }
        _ => None,
    }
}
