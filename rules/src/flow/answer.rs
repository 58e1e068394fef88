//! Answers as routes see them. Numbers and dates are ranked consecutively, so that open and closed
//! bounds need no separate logic.

use std::ops::Range;

use super::view::{Operand, Test};
use crate::{AnswerType, Comparison, syntax};

/// One valid answer to a question.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answer<'a> {
    /// A number, a percentage or a date, by its place among all of them.
    Rank(i64),
    /// A text, or the value of the chosen option.
    Text(&'a str),
    /// Any text that no condition names.
    OtherText,
    /// The values of the chosen options, sorted and distinct.
    Selection(Vec<&'a str>),
}

impl<'a> Answer<'a> {
    /// The answer to a number or a percentage question.
    pub fn number(number: f64) -> Self {
        Self::Rank(number_rank(number))
    }

    /// The answer to a date question, if `text` is a date.
    pub fn date(text: &str) -> Option<Self> {
        Some(Self::Rank(date_rank(text)?))
    }

    /// The answer to a select-many.
    pub fn selection(values: impl IntoIterator<Item = &'a str>) -> Self {
        Self::Selection(sorted(values))
    }
}

pub(super) fn sorted<'a>(values: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let mut values = Vec::from_iter(values);
    values.sort_unstable();
    values.dedup();
    values
}

/// The ranks of all answers, for a type whose answers have an order.
pub(super) fn all_ranks(answer_type: AnswerType) -> Option<Range<i64>> {
    use AnswerType::{Date, LongText, Number, Percentage, SelectMany, SelectOne, ShortText};
    match answer_type {
        Number => Some(number_rank(f64::MIN)..number_rank(f64::INFINITY)),
        Percentage => Some(0..number_rank(100.0) + 1),
        Date => Some(date_rank("0000-01-01")?..date_rank("9999-12-31")? + 1),
        SelectOne | SelectMany | ShortText | LongText => None,
    }
}

/// The part of `ranks` that passes all the tests, unless that is nothing.
pub(super) fn narrow(mut ranks: Range<i64>, tests: &[Test<'_>]) -> Option<Range<i64>> {
    for test in tests {
        let rank = match &test.operand {
            Operand::Number(number) => number_rank(*number),
            Operand::Text(text) => date_rank(text)?,
        };
        let passing = match test.comparison {
            Comparison::GreaterThan => rank + 1..i64::MAX,
            Comparison::AtLeast => rank..i64::MAX,
            Comparison::LessThan => i64::MIN..rank,
            Comparison::AtMost => i64::MIN..rank + 1,
            Comparison::Equals => rank..rank + 1,
            Comparison::Includes => return None,
        };
        ranks = ranks.start.max(passing.start)..ranks.end.min(passing.end);
    }
    if ranks.is_empty() { None } else { Some(ranks) }
}

fn number_rank(number: f64) -> i64 {
    // `min` also turns NaN, which a builder may hold until `build()`, into a rank.
    let magnitude = number.abs().min(f64::INFINITY).to_bits().cast_signed();
    if number < 0.0 { -magnitude } else { magnitude }
}

fn date_rank(text: &str) -> Option<i64> {
    let (year, month, day) = syntax::parse_date(text).ok()?;
    let mut days = i64::from(day);
    for earlier in 1..month {
        days += i64::from(syntax::days_in_month(year, earlier));
    }
    let year = i64::from(year);
    let leap_days = (year + 3) / 4 - (year + 99) / 100 + (year + 399) / 400;
    Some(year * 365 + leap_days + days)
}
