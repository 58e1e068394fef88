//! Comparisons that are left to gates. Copying questions for them would change the ids of forms that
//! were imported before.

use cuddler::AnswerType;

use super::compare::{self, Value};
use super::expression::{Operator, number};
use crate::show_if::{Formula, Logic, Test};

/// A comparison of an answer with a literal that no answer of its type can be.
pub(super) fn compare(left: Value, operator: Operator, right: Value) -> Option<Formula> {
    let ((Value::Answer(_, ask), literal) | (literal, Value::Answer(_, ask))) = (left, right)
    else {
        return None;
    };
    let is_equality = operator == Operator::EQUAL || operator == Operator::UNEQUAL;
    let is_impossible = match (ask.answer, literal) {
        (AnswerType::Number, Value::Text(text)) => !text.contains(|c: char| c.is_ascii_digit()),
        (AnswerType::SelectMany, Value::Text(text)) => {
            is_equality
                && !text.is_empty()
                && text.split(' ').any(|word| ask.options.position(word).is_none())
        }
        _ => false,
    };
    is_impossible.then_some((operator == Operator::UNEQUAL).into())
}

/// `selected` on an answer that is one word: a number, or the name of a choice from a file.
pub(super) fn selected(logic: &mut Logic, list: Value, choice: Value) -> Option<Formula> {
    let (Value::Answer(question, ask), choice) = (list, compare::choice_name(choice)?) else {
        return None;
    };
    if ask.is_one_name {
        return logic.test(question, Test::Text(choice));
    }
    // Players differ in how they write a fraction or a decimal, but not a whole number.
    let whole = number(&choice).filter(|value| value.fract() == 0.0 && value.to_string() == choice);
    if !ask.is_whole {
        return None;
    }
    compare::compare(logic, list, Operator::EQUAL, Value::Number(whole?))
}
