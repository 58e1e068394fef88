//! The JSON forms that Camunda 8 embeds in a model.

use cuddler::AnswerType;
use serde_json::Value;

use super::element::non_empty;
use super::extensions::NOT_RUN;
use super::form::{Field, Part, Section};
use super::notes::Note;
use crate::ledger::Ledger;
use crate::markdown_text::one_line;
use crate::report::Place;
use crate::source::json;

/// What a question or a route holds, and the form's drawing.
const TAKEN: [&str; 15] = [
    "id",
    "type",
    "subtype",
    "key",
    "label",
    "dateLabel",
    "timeLabel",
    "values",
    "components",
    "layout",
    "text",
    "conditional",
    "showOutline",
    "verticalAlignment",
    "height",
];
/// What a form says of itself and of the tool that saved it.
const ABOUT_FORM: [&str; 6] = [
    "$schema",
    "executionPlatform",
    "executionPlatformVersion",
    "exporter",
    "schemaVersion",
    "versionTag",
];
/// Components that only show their own words.
const STATIC: [&str; 6] = ["button", "default", "group", "separator", "spacer", "text"];

pub(super) fn parts(text: &str, task: &str, notes: &mut Vec<Note>) -> Vec<Part> {
    let form = json::parse(text, &mut Ledger::default()).unwrap_or_default();
    let mut reader = Reader { task, notes };
    if !form["components"].is_array() {
        let doubt = "its embedded form is damaged; list its fields";
        reader.notes.push(Note::unresolved(reader.place(), doubt));
        return Vec::new();
    }
    reader.component(&form, "", false)
}

/// It recurses, within the parser's limit on nesting.
struct Reader<'r> {
    task: &'r str,
    notes: &'r mut Vec<Note>,
}

impl Reader<'_> {
    fn place(&self) -> Place {
        Place::Element { element: self.task.into() }
    }

    /// `path` is what the groups around it put before its key.
    fn component(&mut self, component: &Value, path: &str, is_locked: bool) -> Vec<Part> {
        let first_of = |keys: &[&str]| keys.iter().find_map(|key| words(&component[key]));
        let kind = first_of(&["subtype", "type"]).unwrap_or_else(|| "default".into());
        let label = first_of(&["label", "dateLabel", "timeLabel", "text"]);
        let mut details = details(component);
        let mut hide =
            words(&component["conditional"]["hide"]).filter(|hide| constant(hide) != Some(false));
        let is_hidden = hide.take_if(|hide| constant(hide) == Some(true)).is_some();
        details.extend(is_hidden.then(|| "always hidden".into()));
        let is_set =
            |key: &str| words(&component[key]).is_some_and(|it| constant(&it) == Some(true));
        let is_locked = is_locked || is_hidden || is_set("readonly") || is_set("disabled");

        let mut parts = Vec::new();
        if let Some(key) = first_of(&["key"]).filter(|_| kind != "button") {
            let mut field = Field::new(key, label.clone());
            field.variable.insert_str(0, path);
            field.is_locked = is_locked || kind == "expression";
            parts.extend(self.field(field, component, &kind, details));
        } else {
            self.display(&kind, label.clone(), details);
        }
        let path = first_of(&["path"]).map_or(path.into(), |own| format!("{path}{own}."));
        for inner in json::list(&component["components"]) {
            parts.extend(self.component(inner, &path, is_locked));
        }
        let Some(hide) = hide else { return parts };
        let label = label.or_else(|| first_of(&["key", "path"])).unwrap_or(kind);
        vec![Part::Section(Section { label, hide, parts })]
    }

    fn field(
        &mut self,
        mut field: Field,
        component: &Value,
        kind: &str,
        mut details: Vec<String>,
    ) -> Option<Part> {
        for option in json::list(&component["values"]) {
            let value = words(option.get("value").unwrap_or(option));
            value.into_iter().for_each(|value| field.offer(value, words(&option["label"])));
        }
        let answer = match kind {
            "checklist" | "taglist" if field.has_options() => Some(AnswerType::SelectMany),
            "checkbox" => field.answer_for("boolean"),
            "textfield" => field.answer_for("string"),
            other => field.answer_for(other),
        };
        details.extend(answer.is_none().then(|| format!("type {kind}")));
        details.extend(is_computed(&field.label).then(|| "its label is computed".into()));
        // A currency or a unit stands beside the box, and belongs to the question.
        for side in ["prefixAdorner", "suffixAdorner"] {
            if let Some(unit) = words(&component["appearance"][side]) {
                field.label += &format!(" ({unit})");
            }
        }
        field.finish(answer, self.task, &details, self.notes)
    }

    /// A component that asks nothing.
    fn display(&mut self, kind: &str, label: Option<String>, details: Vec<String>) {
        let why = match kind {
            "dynamiclist" => Some("its fields are asked only once"),
            _ if !STATIC.contains(&kind) => Some("a step cannot show this part of a form"),
            "button" => None,
            _ if !details.is_empty() => Some("its settings are kept as text"),
            _ if label.as_deref().is_some_and(is_computed) => Some(NOT_RUN),
            _ => None,
        };
        let text = non_empty(label.into_iter().chain(details).collect::<Vec<_>>().join("; "));
        let place = self.place();
        self.notes.extend(match why {
            Some(why) => Some(Note::approximated(place, text.unwrap_or_else(|| kind.into()), why)),
            None => text.map(|text| Note::kept(place, text)),
        });
    }
}

/// The settings that no question or route holds.
fn details(component: &Value) -> Vec<String> {
    let members = component.as_object().into_iter().flatten();
    let conditions = component["conditional"].as_object().into_iter().flatten();
    let mut details = Vec::new();
    for (key, value) in members.chain(conditions.filter(|(key, _)| *key != "hide")) {
        let is_off = matches!(key.as_str(), "readonly" | "disabled") && *value == false;
        if !(is_off || TAKEN.contains(&key.as_str()) || ABOUT_FORM.contains(&key.as_str())) {
            details.extend(words(value).map(|value| format!("{key} {value}")));
        }
    }
    details
}

/// The value of a setting that is no real expression.
fn constant(setting: &str) -> Option<bool> {
    setting.trim_start_matches(['=', ' ']).parse().ok()
}

fn is_computed(text: &str) -> bool {
    text.starts_with('=') || text.contains("{{")
}

/// On one line, unless it says nothing.
fn words(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => non_empty(one_line(text)),
        _ => Some(value.to_string()).filter(|text| !["{}", "[]"].contains(&text.as_str())),
    }
}
