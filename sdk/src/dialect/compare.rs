//! What became of a document on its way through both functions.

use cuddler_rules::json::pointer_child;
use serde_json::Value;

/// One function's mistake tends to repeat in every question.
const MOST_LOSSES: usize = 20;

/// A part that did not come back as it was.
pub(super) struct Loss {
    pub(super) pointer: String,
    /// The end of a sentence about it, such as `is dropped`.
    pub(super) fate: String,
}

/// The first few differences, in an order that does not depend on the features of `serde_json`.
pub(super) fn losses(before: &Value, after: &Value) -> Vec<Loss> {
    let mut losses = Vec::new();
    if before != after {
        compare(String::new(), Some(before), Some(after), &mut losses);
    }
    losses
}

fn compare(pointer: String, before: Option<&Value>, after: Option<&Value>, losses: &mut Vec<Loss>) {
    if losses.len() == MOST_LOSSES {
        return;
    }
    let fate = match (before, after) {
        (Some(Value::Object(before)), Some(Value::Object(after))) => {
            let mut keys: Vec<&String> = before.keys().chain(after.keys()).collect();
            keys.sort_unstable();
            keys.dedup();
            for key in keys {
                compare(pointer_child(&pointer, key), before.get(key), after.get(key), losses);
            }
            return;
        }
        (Some(Value::Array(before)), Some(Value::Array(after))) => {
            for index in 0..before.len().max(after.len()) {
                let pointer = pointer_child(&pointer, index);
                compare(pointer, before.get(index), after.get(index), losses);
            }
            return;
        }
        _ if before == after => return,
        (Some(before), Some(after)) => {
            format!("changes from {} to {}", brief(before), brief(after))
        }
        (Some(before), None) => format!("is dropped; it is {}", brief(before)),
        (None, Some(after)) => format!("is added, as {}", brief(after)),
        (None, None) => return,
    };
    losses.push(Loss { pointer, fate });
}

fn brief(value: &Value) -> String {
    const LONGEST: usize = 80;
    let text = match value {
        Value::Object(_) => return "an object".into(),
        Value::Array(_) => return "an array".into(),
        _ => value.to_string(),
    };
    if text.len() > LONGEST {
        format!("{}…", &text[..text.floor_char_boundary(LONGEST)])
    } else {
        text
    }
}
