//! The JSON that a gate keeps in its `for-ai` input.
//!
//! It is our own format, so it has its own types and stays as it is whatever the schemas say.

use cuddler_rules::lint::{self, GateFlaw};
use serde::{Deserialize, Serialize};

use super::condition::Fields;
use super::scalar::Operand;
use crate::{Gate, Id};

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
    any_of: Vec<Alternative>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Alternative {
    #[serde(skip_serializing_if = "Option::is_none")]
    equals: Option<Operand>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    includes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    greater_than: Option<Operand>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<Operand>,
    #[serde(skip_serializing_if = "Option::is_none")]
    less_than: Option<Operand>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_most: Option<Operand>,
}

/// How every input that we write starts.
pub(crate) const PREFIX: &str = r#"{"onlyIf":"#;

/// What the inputs of its `for-ai` entries make of a question.
pub(crate) enum Reading {
    Ordinary,
    Gate(Gate),
    /// The entry with this index was meant to make it a gate.
    Malformed {
        #[cfg_attr(not(feature = "check"), allow(dead_code))]
        entry: usize,
        flaw: GateFlaw,
    },
}

pub(crate) fn read(
    inputs: impl Iterator<Item = impl AsRef<str>>,
    is_yes_no: impl FnOnce() -> bool,
) -> Reading {
    let Some((entry, input)) = inputs.enumerate().find(|(_, input)| looks_like_one(input.as_ref()))
    else {
        return Reading::Ordinary;
    };
    let flaw = match parse(input.as_ref()) {
        Err(cause) => GateFlaw::Unreadable(cause),
        Ok(_) if entry > 0 => GateFlaw::NotFirst,
        Ok(gate) if is_yes_no() => return Reading::Gate(gate),
        Ok(_) => GateFlaw::NotYesNo,
    };
    Reading::Malformed { entry, flaw }
}

/// Whether an input is a gate's JSON, or a damaged copy of one.
pub fn looks_like_one(input: &str) -> bool {
    if input.is_empty() {
        return false;
    }
    let start = input.trim_start_matches(|c: char| c.is_whitespace() || "[{\"'".contains(c));
    let name = start.split(['"', '\'', ':']).next().unwrap_or_default();
    if name.len() < start.len() && name.replace(['_', '-'], "").eq_ignore_ascii_case("onlyIf") {
        return true;
    }
    start.len() < input.len() && input.contains("\"stepId\"") && input.contains("\"anyOf\"")
}

fn parse(text: &str) -> Result<Gate, String> {
    let Input { only_if } = serde_json::from_str(text).map_err(|cause| cause.to_string())?;
    let mut any_of = Vec::new();
    for alternative in only_if.any_of {
        let Alternative { equals, includes, greater_than, at_least, less_than, at_most } =
            alternative;
        let fields = Fields { equals, includes, greater_than, at_least, less_than, at_most };
        let condition = fields.into_condition();
        if condition.tests.is_empty() {
            return Err("a condition tests nothing".into());
        } else if let Some(cause) = condition.view().iter().find_map(lint::unwritable) {
            return Err(cause);
        }
        any_of.push(condition);
    }
    Ok(Gate { step: only_if.step_id, question: only_if.question_id, any_of })
}

/// `None` if a condition cannot be written, as with NaN.
pub(crate) fn to_input(gate: &Gate) -> Option<String> {
    let mut any_of = Vec::new();
    for condition in &gate.any_of {
        let Fields { equals, includes, greater_than, at_least, less_than, at_most } =
            Fields::of(condition);
        any_of.push(Alternative { equals, includes, greater_than, at_least, less_than, at_most });
    }
    let only_if =
        Reference { step_id: gate.step.clone(), question_id: gate.question.clone(), any_of };
    serde_json::to_string(&Input { only_if }).ok()
}
