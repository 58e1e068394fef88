//! The form fields that Camunda, Activiti and Flowable put on a task.

use std::collections::HashSet;

use cuddler::AnswerType;
use roxmltree::Node;

use super::element::{Element, non_empty};
use super::notes::Note;
use crate::markdown_text::one_line;
use crate::procedure::{Ask, Choice, Name};
use crate::report::Place;

pub(super) struct Field {
    key: String,
    label: String,
    answer: AnswerType,
    options: Vec<Choice>,
    values: HashSet<String>,
}

pub(super) fn fields(node: Element<'_>, notes: &mut Vec<Note>) -> Vec<Field> {
    node.extensions()
        .flat_map(|extension| extension.descendants())
        .filter(|each| matches!(each.tag_name().name(), "formField" | "formProperty"))
        .map(|each| read(each, node.id(), notes))
        .collect()
}

fn first_of(node: Node<'_, '_>, attributes: &[&str]) -> Option<String> {
    attributes.iter().find_map(|name| non_empty(one_line(node.attribute(*name)?)))
}

fn read(node: Node<'_, '_>, task: &str, notes: &mut Vec<Note>) -> Field {
    let key = first_of(node, &["id", "name", "label"]).unwrap_or_else(|| "Field".into());
    let mut field = Field::new(key, first_of(node, &["label", "name"]));
    let default = first_of(node, &["defaultValue", "default"]);
    let mut details = Vec::from_iter(default.map(|it| format!("default {it}")));
    for part in node.descendants() {
        let Some(id) = first_of(part, &["id", "name"]) else { continue };
        match part.tag_name().name() {
            "value" => field.offer(id, first_of(part, &["name"])),
            "property" | "constraint" => {
                let setting = first_of(part, &["value", "config"]).unwrap_or_default();
                details.push(one_line(&format!("{id} {setting}")));
            }
            _ => {}
        }
    }
    let kind = node.attribute("type").unwrap_or("string");
    let answer = field.answer_for(kind);
    details.extend(answer.is_none().then(|| format!("type {kind}")));
    field.finish(answer, task, &details, notes)
}

impl Field {
    pub(super) fn new(key: String, label: Option<String>) -> Self {
        let label = label.unwrap_or_else(|| key.clone());
        Self {
            key,
            label,
            answer: AnswerType::ShortText,
            options: Vec::new(),
            values: HashSet::new(),
        }
    }

    /// Adds an option. A repeated value gets a number.
    pub(super) fn offer(&mut self, mut value: String, label: Option<String>) {
        let label = label.unwrap_or_else(|| value.clone());
        while !self.values.insert(value.clone()) {
            value = format!("{value} ({})", self.options.len() + 1);
        }
        self.options.push(Choice { value, label });
    }

    pub(super) fn has_options(&self) -> bool {
        !self.options.is_empty()
    }

    /// The answer for a type that we know, once the options are in. A boolean gets its own.
    pub(super) fn answer_for(&mut self, kind: &str) -> Option<AnswerType> {
        Some(match kind {
            _ if self.has_options() => AnswerType::SelectOne,
            "boolean" => {
                self.options = Choice::yes_no();
                AnswerType::SelectOne
            }
            "long" | "integer" | "double" | "number" => AnswerType::Number,
            "date" => AnswerType::Date,
            "string" | "text" => AnswerType::ShortText,
            "textarea" | "text_area" => AnswerType::LongText,
            _ => return None,
        })
    }

    /// Notes it, with the `details` that no question can hold.
    pub(super) fn finish(
        self,
        answer: Option<AnswerType>,
        task: &str,
        details: &[String],
        notes: &mut Vec<Note>,
    ) -> Self {
        let place = Place::Element { element: format!("{task}/{}", self.key) };
        notes.push(if details.is_empty() {
            Note::routed(place, &self.label)
        } else {
            let why =
                "a field's defaults, constraints, properties and custom type are kept as text";
            Note::approximated(place, format!("{} ({})", self.label, details.join("; ")), why)
        });
        Self { answer: answer.unwrap_or(self.answer), ..self }
    }

    pub(super) fn ask(&self) -> Ask {
        let ask = Ask::new(self.answer, &self.label).named(Name::Key(self.key.clone()));
        Ask { options: self.options.clone(), ..ask }
    }
}
