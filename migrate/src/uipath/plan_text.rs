//! The parts of a case plan that are kept as text.

use serde_json::Value;

use super::known::{LAYOUT, lists};
use super::model::{Note, Standing};
use crate::markdown_text::{escaped, one_line};
use crate::report::Place;

/// A note for each member of `object` but those `taken`. It is in doubt unless its key is `known`.
pub(super) fn notes(owner: &str, object: &Value, taken: &[&str], known: &str) -> Vec<Note> {
    let members = object.as_object().into_iter().flatten();
    let mut notes: Vec<Note> = members
        .filter(|(key, _)| !taken.contains(&key.as_str()) && !lists(LAYOUT, key))
        .filter_map(|(key, value)| {
            let text = Some(prose(value)).filter(|text| !text.trim().is_empty())?;
            let markdown = match key.as_str() {
                "description" => escaped(&text),
                _ => bullet(key, &text),
            };
            let place = Place::Element { element: format!("{owner}.{key}") };
            let topic = if value.get("variables").is_some() { "variables" } else { key };
            let unknown = Vec::from_iter((!lists(known, key)).then(|| key.clone()));
            Some(Note { place, markdown, standing: Standing::under(topic).with_unknown(unknown) })
        })
        .collect();
    notes.sort_by_key(|note| note.markdown.starts_with("- "));
    notes
}

pub(super) fn bullet(label: &str, text: &str) -> String {
    format!("- {}", escaped(&one_line(&format!("{label}: {text}"))))
}

/// Its depth is within the JSON parser's limit.
pub(super) fn prose(value: &Value) -> String {
    let nested = |value: &Value| match prose(value) {
        text if value.is_object() && !text.is_empty() => format!("({text})"),
        text => text,
    };
    let parts: Vec<String> = match value {
        Value::Null => Vec::new(),
        Value::String(text) => vec![text.clone()],
        Value::Bool(_) | Value::Number(_) => vec![value.to_string()],
        Value::Array(elements) => elements.iter().map(nested).collect(),
        Value::Object(members) => {
            let duration = duration(value);
            let is_kept = |key: &str| {
                key != "elementId" && (duration.is_none() || !["count", "unit"].contains(&key))
            };
            let members =
                members.iter().filter(|(key, _)| is_kept(key)).filter_map(|(key, value)| {
                    Some(nested(value))
                        .filter(|text| !text.is_empty())
                        .map(|text| format!("{key}: {text}"))
                });
            duration.clone().into_iter().chain(members).collect()
        }
    };
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

/// An SLA's length in words, since `m` is months and is easily taken for minutes.
pub(super) fn duration(sla: &Value) -> Option<String> {
    let count = sla["count"].as_f64().or_else(|| sla["count"].as_str()?.trim().parse().ok())?;
    spelled(count, sla["unit"].as_str()?)
}

pub(super) fn spelled(count: f64, unit: &str) -> Option<String> {
    let unit = unit_name(unit)?;
    Some(format!("{count} {unit}{}", if count == 1.0 { "" } else { "s" }))
}

fn unit_name(unit: &str) -> Option<&'static str> {
    let names = [("min", "minute"), ("h", "hour"), ("d", "day"), ("w", "week"), ("m", "month")];
    names.into_iter().find(|(short, _)| *short == unit).map(|(_, name)| name)
}
