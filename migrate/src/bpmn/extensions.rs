//! What vendors add to a model and we read: forms, assignments, callees and collections.

use std::collections::{HashMap, HashSet};

use roxmltree::{Node, NodeId};

use super::element::Element;
use super::form_routes::{self, Prompt};
use super::notes::Note;
use super::{embedded_form, form};
use crate::markdown_text::one_line;
use crate::procedure::Assignment;
use crate::source::xml;

pub(super) const NOT_RUN: &str = "no script, rule or expression is run, so it is kept as text";
const FORM_ELSEWHERE: &str = "the form is not in this file, so its fields are not asked";

/// The extensions of a task, event or gateway whose attributes are [`settings`].
const WITH_SETTINGS: [&str; 5] =
    ["assignmentDefinition", "calledDecision", "priorityDefinition", "script", "taskSchedule"];
const FORM_KEYS: [&str; 3] = ["formKey", "formId", "externalReference"];
const COLLECTIONS: [&str; 2] = ["collection", "inputCollection"];

struct Setting {
    noun: &'static str,
    /// Why its text is not the whole of it.
    shortfall: Option<&'static str>,
}

fn setting(holder: Node<'_, '_>, attribute: &str) -> Option<Setting> {
    let (noun, shortfall) = match attribute {
        "assignee" | "candidateUsers" | "candidateGroups" => ("Done by", None),
        "dueDate" => ("Due", None),
        "followUpDate" => ("Follow up", None),
        "priority" => ("Priority", None),
        "formKey" | "formRef" => ("Form", Some(FORM_ELSEWHERE)),
        "decisionRef" | "decisionId" => ("Decision", Some(NOT_RUN)),
        "skipExpression" => ("Skipped if", Some(NOT_RUN)),
        "expression" if holder.tag_name().name() == "script" => ("Script, not run", Some(NOT_RUN)),
        _ => return None,
    };
    Some(Setting { noun, shortfall })
}

pub(super) fn settings(node: Element<'_>) -> Vec<Note> {
    let holders = node.extensions().filter(|each| WITH_SETTINGS.contains(&each.tag_name().name()));
    let mut notes = Vec::new();
    for holder in [node.0].into_iter().chain(holders) {
        for attribute in holder.attributes().filter(|each| !each.value().trim().is_empty()) {
            let Some(Setting { noun, shortfall }) = setting(holder, attribute.name()) else {
                continue;
            };
            let text = format!("{noun}: {}", attribute.value());
            notes.push(match shortfall {
                Some(why) => Note::approximated(node.place(), text, why),
                None => Note::kept(node.place(), text),
            });
        }
    }
    notes
}

/// The first of these attributes, in any namespace, on the element or on its extension `holder`.
fn attribute<'a>(element: Element<'a>, holder: &str, names: &[&str]) -> Option<&'a str> {
    let holders = element.extensions().filter(|each| each.tag_name().name() == holder);
    let all = [element.0].into_iter().chain(holders).flat_map(|each| each.attributes());
    let mut values =
        all.filter(|each| names.contains(&each.name())).map(|each| each.value().trim());
    values.find(|value| !value.is_empty())
}

/// Whom an engine gives a task to, and its due date, unless expressions decide those.
pub(super) fn assignment(node: Element<'_>) -> Assignment {
    let people = ["assignee", "candidateGroups", "candidateUsers"];
    Assignment {
        owner: attribute(node, "assignmentDefinition", &people).and_then(Assignment::value),
        due: attribute(node, "taskSchedule", &["dueDate"]).and_then(Assignment::value),
    }
}

pub(super) fn callee<'a>(call: Element<'a>) -> Option<&'a str> {
    attribute(call, "calledElement", &["calledElement", "processId", "caseRef"])
}

/// What a loop or a multi-instance marker says.
pub(super) fn repeats(repetition: Element<'_>) -> String {
    let mut text = format!("Repeats {}", repetition.text());
    if let Some(collection) = attribute(repetition, "loopCharacteristics", &COLLECTIONS) {
        text += &format!(" for each of {collection}");
    }
    if let Some(most) = repetition.0.attribute("loopMaximum") {
        text += &format!(" at most {most} times");
    }
    if repetition.is("testBefore", true) {
        text += " (tested first, so perhaps never)";
    }
    one_line(&text)
}

/// Whether this attribute of `owner`, or of an extension of it that we read, is read.
pub(super) fn reads_attribute(owner: Element<'_>, holder: Node<'_, '_>, name: &str) -> bool {
    match holder.tag_name().name() {
        // A field accounts for its own.
        "formField" | "formProperty" => true,
        "formDefinition" => FORM_KEYS.contains(&name),
        "calledElement" => name == "processId",
        "callActivity" if name == "caseRef" => true,
        _ if owner.tag().ends_with("LoopCharacteristics") => COLLECTIONS.contains(&name),
        _ => owner.is_flow_node() && setting(holder, name).is_some(),
    }
}

pub(super) fn reads_extension(owner: Element<'_>, name: &str) -> bool {
    match name {
        "calledElement" => owner.tag() == "callActivity",
        "loopCharacteristics" => owner.tag().ends_with("LoopCharacteristics"),
        "formData" | "formField" | "formProperty" | "formDefinition" => owner.is_flow_node(),
        _ => owner.is_flow_node() && WITH_SETTINGS.contains(&name),
    }
}

/// The forms that are embedded in a model, by id.
pub(super) struct Forms<'a>(HashMap<&'a str, Node<'a, 'a>>);

impl<'a> Forms<'a> {
    pub(super) fn of(root: Element<'a>) -> Self {
        let extensions = root.descendants().flat_map(Element::extensions);
        let forms = extensions.filter(|each| each.tag_name().name() == "userTaskForm");
        Self(forms.filter_map(|form| Some((form.attribute("id")?, form))).collect())
    }

    pub(super) fn prompts(&self, node: Element<'_>, notes: &mut Vec<Note>) -> Vec<Prompt> {
        let mut parts = form::parts(node, notes);
        for key in form_keys(node) {
            if let Some(form) = self.find(key) {
                parts.extend(embedded_form::parts(&xml::text_of(form), node.id(), notes));
            } else {
                notes.push(Note::approximated(
                    node.place(),
                    format!("Form: {key}"),
                    FORM_ELSEWHERE,
                ));
            }
        }
        form_routes::prompts(&parts, &node.place(), notes)
    }

    /// Those that some node asks for.
    pub(super) fn used(&self, root: Element<'_>) -> HashSet<NodeId> {
        let keys = root.descendants().filter(|each| each.is_flow_node()).flat_map(form_keys);
        keys.filter_map(|key| Some(self.find(key)?.id())).collect()
    }

    /// A key is such as `camunda-forms:bpmn:<id>`.
    fn find(&self, key: &str) -> Option<Node<'a, 'a>> {
        self.0.get(key.rsplit(':').next()?).copied()
    }
}

fn form_keys<'a>(node: Element<'a>) -> impl Iterator<Item = &'a str> {
    let definitions = node.extensions().filter(|each| each.tag_name().name() == "formDefinition");
    definitions.filter_map(|each| FORM_KEYS.iter().find_map(|name| each.attribute(*name)))
}
