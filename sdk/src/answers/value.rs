//! One answer, as JSON: whether it fits its question, and what routes make of it.

use std::collections::HashSet;

use cuddler_rules::flow::view::{NO, YES};
use cuddler_rules::flow::{Answer, Router};
use cuddler_rules::known::KnownType;
use cuddler_rules::{suggest, syntax};
use serde_json::{Value, json};

use super::schema::ANY_DATE;
use crate::{Gate, Question, Step};

/// Why `value` is no answer to `question`, as the rest of a sentence about its key.
pub(crate) fn check(question: &Question, value: &Value) -> Result<(), String> {
    let (fits, expected) = match question.answer_type.known() {
        KnownType::SelectOne => return check_option(question, value),
        KnownType::SelectMany => match value.as_array() {
            Some(values) => {
                for each in values {
                    check_option(question, each)?;
                }
                let distinct: HashSet<_> = values.iter().map(Value::as_str).collect();
                (distinct.len() == values.len(), "a list without repeats")
            }
            None => (false, "a list of option values"),
        },
        KnownType::Number => (value.as_f64().is_some(), "a number"),
        KnownType::Percentage => {
            (value.as_f64().is_some_and(|n| (0.0..=100.0).contains(&n)), "a number from 0 to 100")
        }
        KnownType::Date => {
            (value.as_str().is_some_and(syntax::is_date), "a real date, as YYYY-MM-DD")
        }
        KnownType::ShortText | KnownType::LongText => (value.is_string(), "text"),
    };
    if fits { Ok(()) } else { Err(format!("is {value}, but must be {expected}")) }
}

/// What a valid answer must be instead, if it is outside the question's range.
pub(crate) fn out_of_bounds(question: &Question, value: &Value) -> Option<String> {
    let (view, range) = (question.view(), question.range()?.view());
    let is_within = Router::new(&view, [&range[..]].into_iter()).meets(&as_answer(question, value));
    if is_within { None } else { question.measure.words(question.answer_type) }
}

fn check_option(question: &Question, value: &Value) -> Result<(), String> {
    let values = question.options.iter().map(|option| option.value());
    if values.clone().any(|option| value == option) {
        return Ok(());
    }
    Err(format!("has no option {value}; {}", suggest::advice(value.as_str().unwrap_or(""), values)))
}

/// The JSON Schema of exactly the values that [`check`] accepts.
pub(crate) fn schema(question: &Question) -> Value {
    let values: Vec<&str> = question.options.iter().map(|option| option.value()).collect();
    let option = json!({"type": "string", "enum": values});
    match question.answer_type.known() {
        KnownType::SelectOne => option,
        KnownType::SelectMany => json!({"type": "array", "items": option, "uniqueItems": true}),
        KnownType::Number => json!({"type": "number"}),
        KnownType::Percentage => json!({"type": "number", "minimum": 0, "maximum": 100}),
        KnownType::Date => json!({"type": "string", "format": "date", "pattern": ANY_DATE}),
        KnownType::ShortText | KnownType::LongText => json!({"type": "string"}),
    }
}

/// The answer of a gate.
pub(crate) fn of_gate(holds: bool) -> Value {
    if holds { YES } else { NO }.into()
}

/// The node that a valid answer to the question at `index` leads to.
pub(super) fn next(step: &Step, index: usize, value: &Value) -> usize {
    let question = &step.questions[index];
    if let [only] = step.flow.routes(index) {
        return only.target;
    }
    step.flow.next(index, &question.view(), &as_answer(question, value))
}

/// Whether a gate holds for a valid answer to its source.
pub(super) fn opens(gate: &Gate, source: &Question, value: &Value) -> bool {
    Router::of_gate(&gate.view(), &source.view()).meets(&as_answer(source, value))
}

fn as_answer<'a>(question: &Question, value: &'a Value) -> Answer<'a> {
    let answer = match question.answer_type.known() {
        KnownType::Number | KnownType::Percentage => value.as_f64().map(Answer::number),
        KnownType::Date => value.as_str().and_then(Answer::date),
        KnownType::SelectMany => value
            .as_array()
            .map(|values| Answer::selection(values.iter().filter_map(Value::as_str))),
        KnownType::SelectOne | KnownType::ShortText | KnownType::LongText => {
            value.as_str().map(Answer::Text)
        }
    };
    answer.unwrap_or(Answer::OtherText)
}
