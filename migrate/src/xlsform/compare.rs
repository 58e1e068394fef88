//! What it takes for one value to compare with another.

use std::ops::Range;

use cuddler::{AnswerType, Date};

use super::choices::Options;
use super::expression::{Operator, number};
use super::field::Ask;
use crate::show_if::{Formula, Logic, MAX_SUBSETS, Number, Test};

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
    pub(super) fn may_have_fraction(self) -> bool {
        match self {
            Self::Answer(_, ask) => ask.answer == AnswerType::Number,
            _ => self.number().is_some_and(|number| number.fract() != 0.0),
        }
    }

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

/// The question was asked, and was not left empty.
pub(super) fn answered(logic: &mut Logic, question: usize, ask: &Ask) -> Option<Formula> {
    let asked = logic.test(question, Test::Answered)?;
    if !ask.is_optional || !ask.takes_empty() {
        return Some(asked);
    }
    if ask.answer != AnswerType::SelectMany {
        let blank = logic.test(question, Test::Text(String::new()))?;
        let filled = logic.not(blank)?;
        return logic.and(asked, filled);
    }
    let mut any = Logic::FALSE;
    for option in options_to_route(ask)?.rev() {
        let included = logic.test(question, Test::Includes(option))?;
        any = logic.or(included, any)?;
    }
    Some(any)
}

/// All options of a select-many, unless they are too many for each to have a route.
pub(super) fn options_to_route(ask: &Ask) -> Option<Range<usize>> {
    let count = ask.options.all().len();
    if count <= MAX_SUBSETS { Some(0..count) } else { None }
}

/// The positions of the options whose values pass the comparison.
pub(super) fn matching(options: &Options, operator: Operator, literal: Value) -> Vec<usize> {
    match literal {
        Value::Text(text) if operator == Operator::EQUAL => Vec::from_iter(options.position(text)),
        Value::Number(number) if operator == Operator::EQUAL => {
            Number::new(number).map_or_else(Vec::new, |number| options.equal_to(number))
        }
        _ => positions(options, |value| holds(Value::Text(value), operator, literal)),
    }
}

fn positions(options: &Options, passes: impl Fn(&str) -> bool) -> Vec<usize> {
    (0..options.all().len()).filter(|&position| passes(&options.all()[position].value)).collect()
}

fn answer(
    logic: &mut Logic,
    question: usize,
    ask: &Ask,
    operator: Operator,
    literal: Value,
) -> Option<Formula> {
    let (below, at_most) = match (ask.answer, literal) {
        (_, Value::Text("")) if operator == Operator::EQUAL => {
            let answered = answered(logic, question, ask)?;
            return logic.not(answered);
        }
        (AnswerType::SelectOne, Value::Date(_)) => return None,
        (AnswerType::SelectOne, _) => {
            return logic.test(question, Test::Among(matching(&ask.options, operator, literal)));
        }
        (AnswerType::SelectMany, _) if operator == Operator::EQUAL => {
            let [only] = matching(&ask.options, operator, literal)[..] else { return None };
            let mut all = Logic::TRUE;
            for option in options_to_route(ask)?.rev() {
                let included = logic.test(question, Test::Includes(option))?;
                let wanted = if option == only { included } else { logic.not(included)? };
                all = logic.and(wanted, all)?;
            }
            return Some(all);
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
    let answered = answered(logic, question, ask)?;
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

/// What `selected` looks for.
pub(super) fn choice_name(choice: Value) -> Option<String> {
    match choice {
        Value::Text(text) if !text.trim().is_empty() => Some(text.trim().to_owned()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

pub(super) fn selected(logic: &mut Logic, list: Value, choice: Value) -> Option<Formula> {
    let choice = choice_name(choice)?;
    // A player looks for the choice between spaces, whatever it is that holds them.
    let has_choice = |text: &str| format!(" {text} ").contains(&format!(" {choice} "));
    match list {
        Value::Text(text) => Some(has_choice(text).into()),
        Value::Answer(question, Ask { answer: AnswerType::SelectOne, options, .. }) => {
            let among = if options.has_spaces() {
                positions(options, has_choice)
            } else {
                Vec::from_iter(options.position(&choice))
            };
            logic.test(question, Test::Among(among))
        }
        Value::Answer(question, Ask { answer: AnswerType::SelectMany, options, .. })
            if !choice.contains(' ') =>
        {
            match options.position(&choice) {
                Some(option) => logic.test(question, Test::Includes(option)),
                None => Some(Logic::FALSE),
            }
        }
        _ => None,
    }
}
