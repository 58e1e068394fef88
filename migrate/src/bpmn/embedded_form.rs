//! The JSON forms that Camunda 8 embeds in a model.

use cuddler::AnswerType;
use serde_json::Value;

use super::element::non_empty;
use super::form::Field;
use super::notes::Note;
use crate::ledger::Ledger;
use crate::markdown_text::one_line;
use crate::report::Place;
use crate::source::json;

/// What a question holds, and the form's drawing.
const TAKEN: [&str; 10] = [
    "id",
    "type",
    "subtype",
    "key",
    "label",
    "dateLabel",
    "values",
    "components",
    "layout",
    "text",
];

pub(super) fn fields(text: &str, task: &str, notes: &mut Vec<Note>) -> Vec<Field> {
    let form = json::parse(text, &mut Ledger::default()).unwrap_or_default();
    if !form["components"].is_array() {
        let doubt = "its embedded form is damaged; list its fields";
        notes.push(Note::unresolved(Place::Element { element: task.into() }, doubt));
    }
    let (mut fields, mut open) = (Vec::new(), Vec::from_iter(parts(&form)));
    while let Some(component) = open.pop() {
        open.extend(parts(component));
        let first_of = |keys: &[&str]| keys.iter().find_map(|key| words(&component[key]));
        let kind = first_of(&["subtype", "type"]).unwrap_or_default();
        let members = component.as_object().into_iter().flatten();
        let mut details: Vec<String> = members
            .filter(|(key, _)| !TAKEN.contains(&key.as_str()))
            .filter_map(|(key, value)| Some(format!("{key} {}", words(value)?)))
            .collect();
        let label = first_of(&["label", "dateLabel", "text"]);
        let Some(key) = first_of(&["key"]).filter(|_| kind != "button") else {
            let place = Place::Element { element: task.into() };
            let text = label.into_iter().chain(details).collect::<Vec<_>>().join("; ");
            notes.extend(non_empty(text).map(|text| match kind.as_str() {
                "dynamiclist" => Note::approximated(place, text, "its fields are asked only once"),
                _ => Note::kept(place, text),
            }));
            continue;
        };
        let mut field = Field::new(key, label);
        for option in json::list(&component["values"]) {
            let value = words(option.get("value").unwrap_or(option));
            value.into_iter().for_each(|value| field.offer(value, words(&option["label"])));
        }
        let answer = match kind.as_str() {
            "checklist" | "taglist" if field.has_options() => Some(AnswerType::SelectMany),
            "checkbox" => field.answer_for("boolean"),
            "textfield" => field.answer_for("string"),
            other => field.answer_for(other),
        };
        details.extend(answer.is_none().then(|| format!("type {kind}")));
        fields.push(field.finish(answer, task, &details, notes));
    }
    fields
}

/// Last first, for a stack.
fn parts(owner: &Value) -> impl Iterator<Item = &Value> {
    json::list(&owner["components"]).iter().rev()
}

/// On one line, unless it says nothing.
fn words(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => non_empty(one_line(text)),
        _ => Some(value.to_string()).filter(|text| !["{}", "[]"].contains(&text.as_str())),
    }
}
