//! Comparisons that are left to gates. Copying questions for them would change the ids of forms that
//! were imported before.

use cuddler::AnswerType;

use super::compare::{self, Value};
use super::expression::{Operator, number};
use crate::show_if::{Formula, Logic, Test};

/// A select-many against a number, or an answer against a text that none of its type can be.
pub(super) fn compare(
    logic: &mut Logic,
    left: Value,
    operator: Operator,
    right: Value,
) -> Option<Formula> {
    let (question, ask) = match (left, right) {
        _ if operator == Operator::UNEQUAL => {
            let equal = compare(logic, left, Operator::EQUAL, right)?;
            return logic.not(equal);
        }
        (Value::Answer(question, ask), _) => (question, ask),
        (_, Value::Answer(..)) => return compare(logic, right, operator.mirrored(), left),
        _ => return None,
    };
    match (ask.answer, right) {
        (AnswerType::Number, Value::Text(text)) if !text.contains(|c: char| c.is_ascii_digit()) => {
            Some(Logic::FALSE)
        }
        (AnswerType::SelectMany, Value::Text(text)) if operator == Operator::EQUAL => {
            let is_unknown = |word| ask.options.position(word).is_none();
            (!text.is_empty() && text.split(' ').any(is_unknown)).then_some(Logic::FALSE)
        }
        // Only a selection of one option is a number.
        (AnswerType::SelectMany, Value::Number(_)) => {
            let passing = compare::matching(&ask.options, operator, right);
            let (mut none, mut one) = (Logic::TRUE, Logic::FALSE);
            for option in compare::options_to_route(ask)?.rev() {
                let included = logic.test(question, Test::Includes(option))?;
                let alone = if passing.contains(&option) { none } else { Logic::FALSE };
                one = logic.choose(included, alone, one)?;
                none = logic.choose(included, Logic::FALSE, none)?;
            }
            Some(one)
        }
        _ => None,
    }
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
    compare::compare(logic, list, Operator::EQUAL, Value::Number(whole.filter(|_| ask.is_whole)?))
}
