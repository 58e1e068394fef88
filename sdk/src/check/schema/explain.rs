//! A validator's error in plain words, with the fix.

use std::collections::HashSet;

use cuddler_rules::json::{Kind, Node};
use cuddler_rules::{path, suggest, syntax};
use jsonschema::ValidationError;
use jsonschema::error::ValidationErrorKind as Problem;
use serde_json::Value;

use super::trail::{Trail, strings};
use super::{Faults, guess};
use crate::check::fault::{fault, quoted};
use crate::{Diagnostic, Rule};

fn say(message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
    fault(Rule::SchemaViolation, message, help)
}

pub(super) fn error<'a>(
    error: &ValidationError<'_>,
    node: Node<'a>,
    trail: &Trail<'_>,
) -> Faults<'a> {
    let because: String = (trail.condition_keys())
        .filter_map(|key| Some(format!(" when `{key}` is {}", shown(node.get(key)?))))
        .collect();
    match error.kind() {
        Problem::AdditionalProperties { unexpected }
        | Problem::UnevaluatedProperties { unexpected } => {
            let unexpected: HashSet<&str> = unexpected.iter().map(String::as_str).collect();
            let keys = node.members().filter_map(|(key, _)| Some((key, key.as_str()?)));
            let unknown = |(key, name): (Node<'a>, std::borrow::Cow<'_, str>)| {
                let help = match trail.meant_key(&name, node) {
                    Some(meant) if !guess::is_our_word(meant, trail) => {
                        format!("did you mean `{meant}`?")
                    }
                    _ => suggest::expected(trail.keys().into_iter()),
                };
                (key, say(format!("unknown key {}", quoted(&name)), help))
            };
            keys.filter(|(_, name)| unexpected.contains(&**name))
                .take(super::MOST_ERRORS)
                .map(unknown)
                .collect()
        }
        Problem::Required { property } => {
            let key = property.as_str().unwrap_or_default();
            if is_misspelled(key, node, trail) {
                return Vec::new();
            }
            let mut fault = say(format!("the key `{key}` is required{because}"), "add it");
            fault.details().expected = Some(trail.schema["required"].clone());
            vec![(node, fault)]
        }
        Problem::Not { schema }
            if let [key] = strings(&schema["required"]).collect::<Vec<_>>()[..] =>
        {
            let at = node.members().find(|member| member.0.is(key)).map_or(node, |member| member.0);
            vec![(at, say(format!("the key `{key}` is not allowed{because}"), "remove it"))]
        }
        Problem::AnyOf { context }
        | Problem::OneOfNotValid { context }
        | Problem::OneOfMultipleValid { context } => alternatives(error, context, node, trail)
            .map(|fault| (node, fault))
            .into_iter()
            .collect(),
        _ => vec![(node, value(error, node, trail))],
    }
}

/// Whether a closed object has an unknown key that is reported as a misspelling of `key`.
fn is_misspelled(key: &str, object: Node<'_>, trail: &Trail<'_>) -> bool {
    let (owner, declared) = (trail.owner(), trail.keys());
    owner["additionalProperties"] == false
        && (object.members().take(100).filter_map(|(name, _)| name.as_str())).any(|name| {
            name != key && suggest::closest(&name, declared.iter().copied()) == Some(key)
        })
}

fn alternatives(
    error: &ValidationError<'_>,
    branches: &[Vec<ValidationError<'_>>],
    node: Node<'_>,
    trail: &Trail<'_>,
) -> Option<Diagnostic> {
    let schemas = trail.schema[error.kind().keyword()].as_array().map_or(&[][..], Vec::as_slice);
    let keys: Vec<&str> = schemas.iter().flat_map(|schema| strings(&schema["required"])).collect();
    if !keys.is_empty()
        && keys.len() == schemas.len()
        && schemas.iter().all(|s| s.as_object().is_some_and(|s| s.len() == 1))
    {
        let is_news =
            node.kind() == Kind::Object && !keys.iter().any(|key| is_misspelled(key, node, trail));
        let help = if keys.iter().any(|key| node.get(key).is_some()) {
            "keep only one"
        } else {
            "add one"
        };
        return is_news
            .then(|| say(format!("this needs exactly one of `{}`", keys.join("` and `")), help));
    }
    // The branch that the author meant is one for this type of value, with the fewest errors.
    let is_own_type = |error: &ValidationError<'_>| matches!(error.kind(), Problem::Type { .. });
    let is_other_type = |inner: &ValidationError<'_>| {
        is_own_type(inner) && inner.instance_path() == error.instance_path()
    };
    let meant = branches
        .iter()
        .filter(|errors| !errors.iter().any(is_other_type))
        .min_by_key(|errors| errors.len());
    let description = trail.schema["description"].as_str().unwrap_or_default();
    Some(match meant.map(|errors| errors.first()) {
        Some(Some(inner)) if inner.instance_path() == error.instance_path() => {
            value(inner, node, trail)
        }
        Some(Some(inner)) => {
            say(format!("at {}: {}", inner.instance_path(), inner.masked()), description)
        }
        Some(None) => say("this fits more than one of the shapes allowed here", description),
        None => {
            let types: Vec<&str> =
                schemas.iter().filter_map(|schema| schema["type"].as_str()).collect();
            let expected =
                if types.is_empty() { "another type".into() } else { types.join(" or ") };
            say(format!("expected {expected}, found {}", node.kind()), description)
        }
    })
}

fn value(error: &ValidationError<'_>, node: Node<'_>, trail: &Trail<'_>) -> Diagnostic {
    let schema = trail.schema;
    let (text, found) = (node.as_str().unwrap_or_default(), shown(node));
    let description = schema["description"].as_str().unwrap_or_default();
    let mut fault = match error.kind() {
        Problem::Type { .. } => {
            let types: Vec<&str> =
                strings(&schema["type"]).chain(schema["type"].as_str()).collect();
            let help = if node.kind() == Kind::Null {
                "give a value, or leave the key out if it is optional"
            } else {
                description
            };
            let expected = types.join(" or ");
            say(format!("expected {expected}, found {}", node.kind()), help)
                .with_values(expected, Value::Null)
        }
        Problem::Enum { options } => {
            let advice = if strings(options).next().is_none() {
                format!("expected one of {options}")
            } else if trail.is_provisional {
                suggest::expected(strings(options))
            } else {
                suggest::advice(&text, strings(options))
            };
            say(format!("{found} is not allowed here"), advice)
                .with_values((**options).clone(), Value::Null)
        }
        Problem::Constant { expected_value } => {
            say(format!("{found} is not allowed here"), format!("write {expected_value}"))
                .with_values((**expected_value).clone(), Value::Null)
        }
        Problem::Pattern { pattern } => {
            pattern_fault(pattern, &text, trail).with_values(pattern.as_str(), Value::Null)
        }
        Problem::Format { format } => {
            let example = match format.as_str() {
                "date" => "write a real date, like \"2026-01-31\"",
                "date-time" => "write an RFC 3339 time, like \"2026-01-31T09:00:00Z\"",
                "uri" => "write it with its scheme, like \"https://example.com/sops\"",
                "uri-reference" => "write a space as %20",
                _ => description,
            };
            say(format!("{found} is not a valid {format}"), example)
        }
        Problem::MinLength { limit: 1 } => {
            say("this text is empty", "write something there, or leave it out if it is optional")
        }
        Problem::MinItems { limit: 1 } => say("this list is empty", "add at least one entry"),
        Problem::MinProperties { limit: 1 } => say("this object is empty", "add at least one key"),
        _ => say(error.masked_with(&found).to_string(), description),
    };
    fault.details().actual = match node.kind() {
        Kind::String => Some(text[..text.floor_char_boundary(1000)].into()),
        Kind::Object | Kind::Array => None,
        _ => serde_json::from_str(node.spelling()).ok(),
    };
    fault
}

fn pattern_fault(pattern: &str, text: &str, trail: &Trail<'_>) -> Diagnostic {
    let description = trail.schema["description"].as_str().unwrap_or_default();
    let known = match pattern {
        _ if text.len() > 200 => None,
        "^[a-z][a-z0-9]*(?:-[a-z0-9]+)*$" => syntax::id_fault(text),
        _ if pattern.starts_with(r"^(?:0|[1-9][0-9]*)\.") && !syntax::is_version(text) => {
            Some(syntax::version_fault(text))
        }
        _ if description.contains(" path ") => {
            let cause = if trail.is_ours {
                path::syntax_fault(text)
            } else {
                path::confinement_fault(text)
            };
            cause.map(|cause| format!("{text:?} is not a valid path: {cause}"))
        }
        _ => None,
    };
    let help = if description.is_empty() {
        format!("it must match {pattern}")
    } else {
        format!("expected: {description}")
    };
    known.map_or_else(
        || say(format!("{} does not have the right form", quoted(text)), help),
        |message| say(message, ""),
    )
}

fn shown(node: Node<'_>) -> String {
    match node.kind() {
        Kind::Object | Kind::Array => node.kind().to_string(),
        _ => quoted(&node.as_str().unwrap_or(node.spelling().into())),
    }
}
