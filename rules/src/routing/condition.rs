//! One condition against one answer type.

use std::borrow::Cow;

use super::{Test, Value};
use crate::{AnswerType, Comparison, suggest, syntax};

/// Why a condition does not fit its question.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct Misfit {
    pub cause: String,
    pub help: String,
}

/// The first test that does not fit an answer of this type with these options.
pub fn misfit(tests: &[Test<'_>], answer: AnswerType, options: &[Cow<'_, str>]) -> Option<Misfit> {
    misfit_among(tests, answer, options, |value| options.iter().any(|option| option == value))
}

pub(super) fn misfit_among(
    tests: &[Test<'_>],
    answer: AnswerType,
    options: &[Cow<'_, str>],
    is_option: impl Fn(&str) -> bool,
) -> Option<Misfit> {
    use AnswerType::{Date, Number, Percentage, SelectMany, SelectOne};
    let fault = |cause: String, help: &str| Some(Misfit { cause, help: help.into() });
    tests.iter().find_map(|(comparison, value)| {
        let (applies, help) = match answer {
            SelectMany => (*comparison == Comparison::Includes, "use `includes`"),
            Number | Percentage | Date => {
                (*comparison != Comparison::Includes, "use `equals` or a bound")
            }
            _ => (*comparison == Comparison::Equals, "use `equals`"),
        };
        match (answer, value) {
            _ if !applies => fault(format!("`{comparison}` cannot test a {answer} answer"), help),
            (Percentage, Value::Number(number)) if !(0.0..=100.0).contains(number) => {
                fault(format!("{number} is not a percentage"), "percentages run from 0 to 100")
            }
            (Number | Percentage, Value::Number(_)) => None,
            (Number | Percentage, Value::Text(text)) => fault(
                format!("a {answer} answer is compared with the text {text:?}"),
                "write a number, without quotes",
            ),
            (_, Value::Number(number)) => fault(
                format!("a {answer} answer is compared with the number {number}"),
                "write the value as text, in quotes",
            ),
            (Date, Value::Text(text)) => {
                fault(syntax::parse_date(text).err()?, "write a real date as YYYY-MM-DD")
            }
            (SelectOne | SelectMany, Value::Text(text)) if !is_option(text) => fault(
                format!("{text:?} is not one of its options"),
                &suggest::advice(text, options.iter().map(|option| &**option)),
            ),
            _ => None,
        }
    })
}

/// Whether no answer satisfies a condition that fits its question.
pub fn matches_nothing(tests: &[Test<'_>], answer: AnswerType) -> bool {
    interval(tests, answer).is_some_and(|(first, last)| first > last)
}

/// The first and the last answer that satisfy a fitting condition, for the ordered types.
///
/// Answers are numbered consecutively, so that open and closed bounds need no separate logic.
pub(super) fn interval(tests: &[Test<'_>], answer: AnswerType) -> Option<(i64, i64)> {
    let (mut first, mut last) = match answer {
        AnswerType::Number => (number_rank(f64::MIN), number_rank(f64::MAX)),
        AnswerType::Percentage => (number_rank(0.0), number_rank(100.0)),
        AnswerType::Date => (date_rank((0, 1, 1)), date_rank((9999, 12, 31))),
        _ => return None,
    };
    for (comparison, value) in tests {
        let rank = match value {
            Value::Number(number) => number_rank(*number),
            Value::Text(text) => date_rank(syntax::parse_date(text).ok()?),
        };
        match comparison {
            Comparison::GreaterThan => first = first.max(rank + 1),
            Comparison::AtLeast => first = first.max(rank),
            Comparison::LessThan => last = last.min(rank - 1),
            Comparison::AtMost => last = last.min(rank),
            Comparison::Equals | Comparison::Includes => {
                (first, last) = (first.max(rank), last.min(rank))
            }
        }
    }
    Some((first, last))
}

fn number_rank(number: f64) -> i64 {
    let magnitude = number.abs().min(f64::INFINITY).to_bits().cast_signed();
    if number < 0.0 { -magnitude } else { magnitude }
}

fn date_rank((year, month, day): (u16, u8, u8)) -> i64 {
    let days_this_year: i64 = (1..month).map(|m| i64::from(syntax::days_in_month(year, m))).sum();
    let year = i64::from(year);
    let leap_days = (year + 3) / 4 - (year + 99) / 100 + (year + 399) / 400;
    year * 365 + leap_days + days_this_year + i64::from(day)
}
