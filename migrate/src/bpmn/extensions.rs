//! What vendors add to a model: forms and assignments are read, and the rest is reported.

use std::collections::{BTreeMap, HashMap, HashSet};

use roxmltree::Node;

use super::element::Element;
use super::form::Field;
use super::notes::Note;
use super::{embedded_form, form};
use crate::ledger::Ledger;
use crate::source::xml;

/// The extensions of a task, event or gateway whose attributes are [`settings`].
const WITH_SETTINGS: [&str; 2] = ["assignmentDefinition", "taskSchedule"];
const FORMS: [&str; 4] = ["formData", "formField", "formProperty", "formDefinition"];

fn noun(attribute: &str) -> Option<&'static str> {
    match attribute {
        "assignee" | "candidateUsers" | "candidateGroups" => Some("Done by"),
        "dueDate" => Some("Due"),
        "followUpDate" => Some("Follow up"),
        "formKey" | "formRef" => Some("Form"),
        _ => None,
    }
}

pub(super) fn settings(node: Element<'_>) -> impl Iterator<Item = Note> {
    let holders = node.extensions().filter(|each| WITH_SETTINGS.contains(&each.tag_name().name()));
    let attributes = [node.0].into_iter().chain(holders).flat_map(|holder| holder.attributes());
    attributes.filter(|each| !each.value().trim().is_empty()).filter_map(move |each| {
        Some(Note::kept(node.place(), format!("{}: {}", noun(each.name())?, each.value())))
    })
}

/// The forms that are embedded in a model, by id.
pub(super) struct Forms<'a>(HashMap<&'a str, Node<'a, 'a>>);

impl<'a> Forms<'a> {
    pub(super) fn of(root: Element<'a>) -> Self {
        let extensions = root.descendants().flat_map(Element::extensions);
        let forms = extensions.filter(|each| each.tag_name().name() == "userTaskForm");
        Self(forms.filter_map(|form| Some((form.attribute("id")?, form))).collect())
    }

    pub(super) fn fields(&self, node: Element<'_>, notes: &mut Vec<Note>) -> Vec<Field> {
        let mut fields = form::fields(node, notes);
        for key in form_keys(node) {
            if let Some(form) = self.find(key) {
                fields.extend(embedded_form::fields(&xml::text_of(form), node.id(), notes));
            } else {
                let why = "the form is not in this file, so its fields are not asked";
                notes.push(Note::approximated(node.place(), format!("Form: {key}"), why));
            }
        }
        fields
    }

    /// A key is such as `camunda-forms:bpmn:<id>`.
    fn find(&self, key: &str) -> Option<Node<'a, 'a>> {
        self.0.get(key.rsplit(':').next()?).copied()
    }
}

fn form_keys<'a>(node: Element<'a>) -> impl Iterator<Item = &'a str> {
    let definitions = node.extensions().filter(|each| each.tag_name().name() == "formDefinition");
    definitions.filter_map(|each| {
        ["formKey", "formId", "externalReference"].iter().find_map(|name| each.attribute(*name))
    })
}

/// Reports each kind of extension that is not read, once, since tools put theirs on every element.
pub(super) fn report_unread(root: Element<'_>, forms: &Forms<'_>, ledger: &mut Ledger) {
    let keys = root.descendants().filter(|each| each.is_flow_node()).flat_map(form_keys);
    let used: HashSet<_> = keys.filter_map(|key| Some(forms.find(key)?.id())).collect();
    let mut unread = BTreeMap::new();
    for element in root.descendants() {
        let is_node = element.is_flow_node();
        let is_read = |extension: &Node<'_, '_>| {
            let name = extension.tag_name().name();
            used.contains(&extension.id())
                || is_node && (FORMS.contains(&name) || WITH_SETTINGS.contains(&name))
        };
        let extensions = element.extensions().filter(|each| !is_read(each));
        let extensions =
            extensions.map(|each| (each, each.tag_name().namespace(), each.tag_name().name()));
        // The root's attributes only say which tool saved the file.
        let attributes = (element.0.attributes())
            .filter(|each| element.0 != root.0 && !(is_node && noun(each.name()).is_some()))
            .filter(|each| each.namespace().is_some_and(|space| !space.contains("//www.w3.org/")))
            .map(|each| (element.0, each.namespace(), each.name()));
        for (holder, space, name) in extensions.chain(attributes) {
            let prefix = space.and_then(|space| holder.lookup_prefix(space));
            let name = prefix.map_or_else(|| name.into(), |prefix| format!("{prefix}:{name}"));
            unread.entry(name).or_insert((element, 0_usize)).1 += 1;
        }
    }
    for (name, (first, count)) in unread {
        let others =
            if count > 1 { format!(", here and in {} more", count - 1) } else { String::new() };
        ledger.dropped(first.place(), &name, format!("the extension `{name}` is not read{others}"));
    }
}
