//! One answer, as JSON: whether it fits its question, and where it leads.

use std::cmp::Ordering;
use std::collections::HashSet;

use cuddler_rules::{suggest, syntax};
use serde_json::{Value, json};

use super::dates;
use crate::{AnswerType, Comparison, Condition, Next, Operand, Question};

/// Why `value` is no answer to `question`, as the rest of a sentence about its key.
pub(crate) fn check(question: &Question, value: &Value) -> Result<(), String> {
    let must_be = |what: &str| format!("is {value}, but must be {what}");
    let option = |value: &Value| {
        let values = question.options.iter().map(|option| option.value());
        let advice = || suggest::advice(value.as_str().unwrap_or(""), values.clone());
        values
            .clone()
            .any(|option| value == option)
            .then_some(())
            .ok_or_else(|| format!("has no option {value}; {}", advice()))
    };
    match (question.answer_type, value) {
        (AnswerType::SelectOne, _) => option(value),
        (AnswerType::SelectMany, Value::Array(values)) => {
            values.iter().try_for_each(option)?;
            let distinct: HashSet<_> = values.iter().map(Value::as_str).collect();
            (distinct.len() == values.len())
                .then_some(())
                .ok_or_else(|| must_be("a list without repeats"))
        }
        (AnswerType::SelectMany, _) => Err(must_be("a list of option values")),
        (AnswerType::Number, _) => value.as_f64().map(drop).ok_or_else(|| must_be("a number")),
        (AnswerType::Percentage, _) => {
            (value.as_f64().filter(|n| (0.0..=100.0).contains(n)).map(drop))
                .ok_or_else(|| must_be("a number from 0 to 100"))
        }
        (AnswerType::Date, _) => (value.as_str().filter(|text| syntax::is_date(text)).map(drop))
            .ok_or_else(|| must_be("a real date, as YYYY-MM-DD")),
        (_, Value::String(_)) => Ok(()),
        _ => Err(must_be("text")),
    }
}

/// The JSON Schema of exactly the values that [`check`] accepts.
pub(crate) fn schema(question: &Question) -> Value {
    let values: Vec<&str> = question.options.iter().map(|option| option.value()).collect();
    let option = json!({"type": "string", "enum": values});
    match question.answer_type {
        AnswerType::SelectOne => option,
        AnswerType::SelectMany => json!({"type": "array", "items": option, "uniqueItems": true}),
        AnswerType::Number => json!({"type": "number"}),
        AnswerType::Percentage => json!({"type": "number", "minimum": 0, "maximum": 100}),
        AnswerType::Date => json!({"type": "string", "format": "date", "pattern": dates::ANY}),
        _ => json!({"type": "string"}),
    }
}

/// Where a valid answer leads.
pub(crate) fn route<'a>(question: &'a Question, value: &Value) -> &'a Next {
    let taken = question.routes.iter().find(|route| meets(question, value, &route.condition));
    taken.map_or(question.default_route(), |route| route.next())
}

/// Whether a valid answer meets a condition. One that does not fit the answer's type is never met.
pub(crate) fn meets(question: &Question, value: &Value, condition: &Condition) -> bool {
    condition.comparisons().all(|(comparison, operand)| {
        let order = match (value, operand.as_str(), operand.as_f64()) {
            (Value::String(text), Some(operand), _) => Some(text.as_str().cmp(operand)),
            (_, _, Some(operand)) => value.as_f64().and_then(|number| number.partial_cmp(&operand)),
            _ => None,
        };
        applies(question, comparison, operand)
            && match comparison {
                Comparison::Includes => {
                    value.as_array().is_some_and(|all| all.iter().any(|v| *v == operand.text))
                }
                Comparison::GreaterThan => order.is_some_and(Ordering::is_gt),
                Comparison::AtLeast => order.is_some_and(Ordering::is_ge),
                Comparison::LessThan => order.is_some_and(Ordering::is_lt),
                Comparison::AtMost => order.is_some_and(Ordering::is_le),
                _ => order.is_some_and(Ordering::is_eq),
            }
    })
}

/// Whether the comparison means anything for this type of answer.
pub(super) fn applies(question: &Question, comparison: Comparison, operand: &Operand) -> bool {
    match question.answer_type {
        AnswerType::SelectMany => comparison == Comparison::Includes,
        AnswerType::Number | AnswerType::Percentage => {
            comparison != Comparison::Includes && operand.is_number
        }
        AnswerType::Date => comparison != Comparison::Includes && !operand.is_number,
        _ => comparison == Comparison::Equals && !operand.is_number,
    }
}
