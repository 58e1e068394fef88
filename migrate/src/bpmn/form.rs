//! The form fields that Camunda, Activiti and Flowable put on a task.

use std::collections::HashSet;

use cuddler::AnswerType;
use roxmltree::Node;

use super::element::{Element, non_empty};
use super::notes::Note;
use crate::markdown_text::one_line;
use crate::procedure::{Ask, Choice, Name};
use crate::report::Place;

/// A piece of a form.
pub(super) enum Part {
    Field(Field),
    Section(Section),
}

/// What the form hides while an expression holds.
pub(super) struct Section {
    pub(super) label: String,
    pub(super) hide: String,
    pub(super) parts: Vec<Part>,
}

pub(super) struct Field {
    key: String,
    /// What an expression calls it.
    pub(super) variable: String,
    pub(super) label: String,
    pub(super) answer: AnswerType,
    pub(super) options: Vec<Choice>,
    pub(super) is_boolean: bool,
    /// Nobody can fill it in.
    pub(super) is_locked: bool,
    values: HashSet<String>,
}

pub(super) fn parts(node: Element<'_>, notes: &mut Vec<Note>) -> Vec<Part> {
    node.extensions()
        .flat_map(|extension| extension.descendants())
        .filter(|each| matches!(each.tag_name().name(), "formField" | "formProperty"))
        .filter_map(|each| read(each, node.id(), notes))
        .collect()
}

fn first_of(node: Node<'_, '_>, attributes: &[&str]) -> Option<String> {
    attributes.iter().find_map(|name| non_empty(one_line(node.attribute(*name)?)))
}

fn read(node: Node<'_, '_>, task: &str, notes: &mut Vec<Note>) -> Option<Part> {
    let key = first_of(node, &["id", "name", "label"]).unwrap_or_else(|| "Field".into());
    let mut field = Field::new(key, first_of(node, &["label", "name"]));
    let mut details = Vec::new();
    for attribute in node.attributes() {
        match (attribute.name(), one_line(attribute.value()).as_str()) {
            ("id" | "name" | "label" | "type", _) | (_, "") => {}
            ("readable" | "writable", "true") | ("required", "false") => {}
            ("defaultValue", value) => details.push(format!("default {value}")),
            (name, value) => {
                field.is_locked |= matches!((name, value), ("readable" | "writable", "false"));
                details.push(format!("{name} {value}"));
            }
        }
    }
    for part in node.descendants().skip(1).filter(Node::is_element) {
        match (part.tag_name().name(), first_of(part, &["id", "name"])) {
            ("properties" | "validation", _) => {}
            ("value", Some(id)) => field.offer(id, first_of(part, &["name"])),
            (tag @ ("property" | "constraint"), Some(id)) => {
                field.is_locked |= tag == "constraint" && id == "readonly";
                let setting = first_of(part, &["value", "config"]).unwrap_or_default();
                details.push(one_line(&format!("{id} {setting}")));
            }
            (tag, _) => {
                let values: Vec<&str> = part.attributes().map(|each| each.value()).collect();
                let text = part.text().unwrap_or_default();
                details.push(one_line(&format!("{tag} {} {text}", values.join(" "))));
            }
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
            variable: key.clone(),
            key,
            label,
            is_boolean: false,
            is_locked: false,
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
                (self.options, self.is_boolean) = (Choice::yes_no(), true);
                AnswerType::SelectOne
            }
            "long" | "integer" | "double" | "number" => AnswerType::Number,
            "date" => AnswerType::Date,
            "string" | "text" => AnswerType::ShortText,
            "textarea" | "text_area" => AnswerType::LongText,
            _ => return None,
        })
    }

    /// Notes it, with the `details` that no question can hold. A locked field is not asked.
    pub(super) fn finish(
        self,
        answer: Option<AnswerType>,
        task: &str,
        details: &[String],
        notes: &mut Vec<Note>,
    ) -> Option<Part> {
        let place = Place::Element { element: format!("{task}/{}", self.key) };
        if self.is_locked {
            let text = format!("Not asked: {} ({})", self.label, details.join("; "));
            let why = "nobody can fill in this field, and its value is not known here";
            notes.push(Note::approximated(place, text, why));
            return None;
        }
        notes.push(if details.is_empty() {
            Note::routed(place, &self.label)
        } else {
            let why =
                "a field's defaults, constraints, properties and custom type are kept as text";
            Note::approximated(place, format!("{} ({})", self.label, details.join("; ")), why)
        });
        Some(Part::Field(Self { answer: answer.unwrap_or(self.answer), ..self }))
    }

    pub(super) fn ask(&self) -> Ask {
        let ask = Ask::new(self.answer, &self.label).named(Name::Key(self.key.clone()));
        Ask { options: self.options.clone(), ..ask }
    }
}
