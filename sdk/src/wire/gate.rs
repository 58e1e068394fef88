//! The JSON that a gate keeps in its `for-ai` input.

use serde::{Deserialize, Serialize};

use super::generated::questionnaire as q;
use super::write;
use crate::{Comparison, Condition, Gate, Id};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Input {
    only_if: Reference,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Reference {
    step_id: Id,
    question_id: Id,
    any_of: Vec<q::Condition>,
}

/// How every gate's input starts.
pub(crate) const PREFIX: &str = r#"{"onlyIf":"#;

/// `None` if a condition cannot be written, as with NaN.
pub(crate) fn to_input(gate: &Gate) -> Option<String> {
    let any_of = gate.any_of.iter().map(write::condition).collect();
    let only_if =
        Reference { step_id: gate.step.clone(), question_id: gate.question.clone(), any_of };
    serde_json::to_string(&Input { only_if }).ok()
}

/// The gate that [`to_input`] writes as exactly this text.
pub(crate) fn from_input(text: &str) -> Option<Gate> {
    if !text.starts_with(PREFIX) {
        return None;
    }
    let Input { only_if } = serde_json::from_str(text).ok()?;
    let gate = Gate {
        step: only_if.step_id,
        question: only_if.question_id,
        any_of: only_if.any_of.into_iter().map(condition).collect(),
        wording: None,
        is_bound: false,
    };
    (to_input(&gate)? == text).then_some(gate)
}

pub(super) fn condition(when: q::Condition) -> Condition {
    let bounds = [
        (Comparison::GreaterThan, when.greater_than),
        (Comparison::AtLeast, when.at_least),
        (Comparison::LessThan, when.less_than),
        (Comparison::AtMost, when.at_most),
    ];
    let includes = when.includes.into_iter().flat_map(|values| values.0);
    let tests = (when.equals.map(|operand| (Comparison::Equals, operand.0)).into_iter())
        .chain(includes.map(|value| (Comparison::Includes, value.0.into())))
        .chain(bounds.into_iter().filter_map(|(comparison, bound)| Some((comparison, bound?.0.0))));
    Condition { tests: tests.collect() }
}
