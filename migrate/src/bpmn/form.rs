//! The form fields that Camunda, Activiti and Flowable put on a task.

use cuddler::builder::QuestionBuilder;
use cuddler::{AnswerType, Question};
use roxmltree::Node;

use super::element::{Element, non_empty};
use super::notes::Note;
use crate::ids::Ids;
use crate::markdown_text::one_line;
use crate::report::Place;

pub(super) struct Field {
    key: String,
    label: String,
    answer: AnswerType,
    options: Vec<(String, String)>,
}

pub(super) fn fields(node: Element<'_>, notes: &mut Vec<Note>) -> Vec<Field> {
    node.children("extensionElements")
        .flat_map(|extensions| extensions.0.descendants())
        .filter(|each| matches!(each.tag_name().name(), "formField" | "formProperty"))
        .map(|each| Field::read(each, node.id(), notes))
        .collect()
}

fn first_of(node: Node<'_, '_>, attributes: &[&str]) -> Option<String> {
    attributes.iter().find_map(|name| non_empty(one_line(node.attribute(*name)?)))
}

impl Field {
    fn read(node: Node<'_, '_>, task: &str, notes: &mut Vec<Note>) -> Self {
        let key = first_of(node, &["id", "name", "label"]).unwrap_or_else(|| "Field".into());
        let label = first_of(node, &["label", "name"]).unwrap_or_else(|| key.clone());
        let place = Place::Element { element: format!("{task}/{key}") };
        let mut seen = std::collections::HashSet::new();
        let mut options = Vec::new();
        let mut details: Vec<String> = Vec::new();
        details
            .extend(first_of(node, &["defaultValue", "default"]).map(|it| format!("default {it}")));
        for part in node.descendants() {
            let Some(id) = first_of(part, &["id", "name"]) else { continue };
            match part.tag_name().name() {
                "value" => {
                    let name = first_of(part, &["name"]).unwrap_or_else(|| id.clone());
                    let mut value = id;
                    if !seen.insert(value.clone()) {
                        value = format!("{value} ({})", options.len() + 1);
                    }
                    options.push((value, name));
                }
                "property" | "constraint" => {
                    let setting = first_of(part, &["value", "config"]).unwrap_or_default();
                    details.push(one_line(&format!("{id} {setting}")));
                }
                _ => {}
            }
        }
        let kind = node.attribute("type").unwrap_or("string");
        let answer = match kind {
            _ if !options.is_empty() => AnswerType::SelectOne,
            "boolean" => {
                options = vec![("yes".into(), "Yes".into()), ("no".into(), "No".into())];
                AnswerType::SelectOne
            }
            "long" | "integer" | "double" | "number" => AnswerType::Number,
            "date" => AnswerType::Date,
            "string" | "text" => AnswerType::ShortText,
            "textarea" | "text_area" => AnswerType::LongText,
            _ => {
                details.push(format!("type {kind}"));
                AnswerType::ShortText
            }
        };
        notes.push(if details.is_empty() {
            Note::routed(place, &label)
        } else {
            let why =
                "a field's defaults, constraints, properties and custom type are kept as text";
            Note::approximated(place, format!("{label} ({})", details.join("; ")), why)
        });
        Self { key, label, answer, options }
    }

    pub(super) fn id(&self, ids: &mut Ids) -> cuddler::Id {
        ids.claim_whole(&self.key)
    }

    pub(super) fn question(&self, id: cuddler::Id) -> QuestionBuilder {
        // A repeated key got a numbered id, and must take its output key from that.
        let keeps_key = self.key.starts_with(|c: char| c.is_ascii_alphabetic())
            && self.key.replace('_', "").eq_ignore_ascii_case(&id.as_str().replace('-', ""));
        let question =
            Question::of_type(self.answer, id, &self.label).options(self.options.clone());
        if keeps_key { question.output_key(&self.key) } else { question }
    }
}
