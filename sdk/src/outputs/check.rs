//! Whether some path through a step gives a set of answers.

use std::collections::HashSet;

use cuddler_rules::suggest;
use serde_json::{Map, Value};

use super::answer;
use super::flow::Flow;
use super::input::{Outputs, Token};
use crate::{Error, Step};

/// Walks the step with these outputs, and returns the answers by question id.
pub(crate) fn check(step: &Step, outputs: impl Outputs) -> Result<Map<String, Value>, Error> {
    let outputs = outputs.to_map(Token)?;
    let fail = |cause: String| {
        Error::invalid(format!("these answers do not fit the step `{}`: {cause}", step.id))
    };
    let flow = Flow::of(step);
    let mut is_asked = vec![false; step.questions.len() + 1];
    is_asked[flow.entry] = true;
    let mut answers = Map::new();
    let mut used = HashSet::new();
    for component in &flow.components {
        if component.iter().all(|&index| !is_asked[index] && !flow.is_always_asked(index)) {
            continue;
        }
        for &index in component {
            let Some(question) = step.questions.get(index) else { continue };
            let key = question.output_key();
            let Some(value) = outputs.get(&*key) else {
                if is_asked[index] || flow.is_always_asked(index) {
                    return Err(fail(format!("`{key}` is missing")));
                }
                continue;
            };
            answer::check(question, value).map_err(|cause| fail(format!("`{key}` {cause}")))?;
            // Only the last round of a loop is on record, but that shows how the loop was left.
            let next = flow.position(answer::route(question, value));
            is_asked[next] |= !flow.share_a_loop(index, next);
            answers.insert(question.id.to_string(), value.clone());
            used.insert(key);
        }
    }
    // The least, so that the message does not depend on how serde_json orders keys.
    let Some(extra) = outputs.keys().filter(|key| !used.contains(key.as_str())).min() else {
        return Ok(answers);
    };
    let keys: Vec<_> = step.questions.iter().map(|question| question.output_key()).collect();
    Err(fail(if keys.iter().any(|key| key == extra) {
        format!("`{extra}` is not asked after the other answers; leave it out")
    } else {
        format!(
            "it has no output `{extra}`; {}",
            suggest::advice(extra, keys.iter().map(|key| &**key))
        )
    }))
}
