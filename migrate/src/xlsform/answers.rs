//! The compiler's answers as the conditions of routes and gates.

use std::ops::Bound::{Excluded, Included, Unbounded};

use cuddler::{AnswerType, Comparison, Condition, Operand};

use super::compare::date;
use crate::procedure::Ask;
use crate::show_if::{Answers, Number};

/// An answer to `ask` is among `answers` if it meets one of these.
pub(super) fn conditions(answers: &Answers, ask: &Ask) -> Vec<Condition> {
    let value = |option: &usize| Operand::from(ask.options[*option].value.as_str());
    let operand = |number: &Number| match ask.answer {
        AnswerType::Date => Operand::from(date(number.get()).as_str()),
        _ => Operand::from(number.get()),
    };
    let tests: Vec<(Comparison, Operand)> = match answers {
        Answers::Yes => vec![(Comparison::Equals, "yes".into())],
        Answers::No => vec![(Comparison::Equals, "no".into())],
        Answers::Text(text) => vec![(Comparison::Equals, text.as_str().into())],
        Answers::Option(option) => vec![(Comparison::Equals, value(option))],
        Answers::Including(all) => {
            all.iter().map(|option| (Comparison::Includes, value(option))).collect()
        }
        Answers::Between(Unbounded, Unbounded) => return any_answer(ask.answer),
        Answers::Between(Included(from), Included(to)) if from == to => {
            vec![(Comparison::Equals, operand(from))]
        }
        Answers::Between(from, to) => {
            let test = |bound: &_, inclusive, exclusive| match bound {
                Included(number) => Some((inclusive, operand(number))),
                Excluded(number) => Some((exclusive, operand(number))),
                Unbounded => None,
            };
            let from = test(from, Comparison::AtLeast, Comparison::GreaterThan);
            from.into_iter().chain(test(to, Comparison::AtMost, Comparison::LessThan)).collect()
        }
    };
    let mut tests = tests.into_iter();
    let Some((comparison, operand)) = tests.next() else { return Vec::new() };
    let first = Condition::new(comparison, operand);
    vec![tests.fold(first, |all, (comparison, operand)| all.and(comparison, operand))]
}

/// A condition must test something, so this takes both sides of one value.
fn any_answer(answer: AnswerType) -> Vec<Condition> {
    let middle =
        if answer == AnswerType::Date { Operand::from("2000-01-01") } else { Operand::from(0.0) };
    vec![
        Condition::new(Comparison::LessThan, middle.clone()),
        Condition::new(Comparison::AtLeast, middle),
    ]
}
