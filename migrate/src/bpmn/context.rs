//! Finds what a model says about each of its elements.

use std::collections::{HashMap, HashSet};

use super::element::{Element, non_empty, words};
use super::extensions::{self, Forms};
use super::notes::Note;
use crate::markdown_text::one_line;

/// What the whole file says about its elements.
pub(super) struct Context<'a> {
    by_id: HashMap<&'a str, Element<'a>>,
    pools: HashMap<&'a str, Element<'a>>,
    attached: HashMap<String, Vec<Note>>,
    /// Annotations and messages that a task, event or gateway shows.
    placed: HashSet<&'a str>,
    pub(super) forms: Forms<'a>,
}

impl<'a> Context<'a> {
    pub(super) fn of(root: Element<'a>) -> Self {
        let by_id: HashMap<_, _> = root.descendants().map(|each| (each.id(), each)).collect();
        let (mut pools, mut placed) = (HashMap::new(), HashSet::new());
        let mut attached: HashMap<String, Vec<Note>> = HashMap::new();
        for element in root.descendants() {
            let end = |attribute| by_id.get(element.reference(attribute)?).copied();
            let mut attach = |id: &str, note| attached.entry(id.into()).or_default().push(note);
            match (element.tag(), end("sourceRef").zip(end("targetRef"))) {
                ("participant", _) => {
                    pools.extend(element.reference("processRef").map(|id| (id, element)));
                }
                ("lane", _) if !element.name().is_empty() => {
                    let note = Note::kept(element.place(), format!("Lane: {}", element.name()));
                    let nodes =
                        element.children("flowNodeRef").filter_map(|id| by_id.get(&*id.text()));
                    nodes
                        .filter(|node| node.is_activity() || !node.name().is_empty())
                        .for_each(|node| attach(node.id(), note.clone()));
                }
                ("association", Some((a, b))) => {
                    let (text, node) = if a.tag() == "textAnnotation" { (a, b) } else { (b, a) };
                    if text.tag() == "textAnnotation" && node.is_flow_node() {
                        placed.insert(text.id());
                        annotation(text).into_iter().for_each(|note| attach(node.id(), note));
                    }
                }
                ("messageFlow", Some((from, to))) => {
                    for node in [from, to].into_iter().filter(|node| node.is_flow_node()) {
                        placed.insert(element.id());
                        attach(node.id(), message(element, from, to));
                    }
                }
                _ => {}
            }
        }
        Self { by_id, pools, attached, placed, forms: Forms::of(root) }
    }

    fn follow(&self, element: Element<'a>, attribute: &str) -> Option<Element<'a>> {
        self.by_id.get(element.reference(attribute)?).copied()
    }

    pub(super) fn name_of(&self, process: Element<'a>) -> String {
        let pool = self.pools.get(process.id()).and_then(|pool| non_empty(pool.name()));
        pool.unwrap_or_else(|| process.name())
    }

    /// What belongs to no process that is drawn.
    pub(super) fn about_model(
        &self,
        root: Element<'a>,
        drawn: &HashSet<&str>,
        empty: &[Element<'a>],
    ) -> Vec<Note> {
        let closed = |element: Element<'_>| {
            let text = format!("Takes part, with no tasks drawn: {}", element.label());
            Note::approximated(element.place(), text, "an empty pool gives no workflow")
        };
        let mut notes: Vec<Note> = documentation(root).collect();
        for &process in empty {
            notes.extend((!self.pools.contains_key(process.id())).then(|| closed(process)));
            notes.extend(self.about_process(process));
        }
        for element in root.all().filter(|each| each.tag() != "process") {
            notes.extend(documentation(element));
            for part in element.descendants() {
                if part.tag() != "participant" {
                    notes.extend(self.loose(part));
                } else if !part.reference("processRef").is_some_and(|id| drawn.contains(id)) {
                    notes.push(closed(part));
                    notes.extend(documentation(part));
                }
            }
        }
        notes
    }

    pub(super) fn about_process(&self, process: Element<'a>) -> Vec<Note> {
        let mut notes: Vec<Note> = documentation(process).collect();
        if let Some(&pool) = self.pools.get(process.id()) {
            notes.extend(documentation(pool));
            let own = non_empty(process.name()).filter(|own| *own != self.name_of(process));
            notes.extend(own.map(|own| Note::kept(process.place(), format!("Process: {own}"))));
        }
        let mut seen = HashSet::new();
        for element in process.descendants() {
            notes.extend(self.loose(element).filter(|note| seen.insert(note.text.clone())));
            if element.tag() == "lane" || element.tag().starts_with("data") {
                notes.extend(documentation(element));
            }
        }
        notes
    }

    fn loose(&self, element: Element<'a>) -> Option<Note> {
        let named = |noun: &str, name: String| {
            non_empty(name).map(|name| Note::kept(element.place(), format!("{noun}: {name}")))
        };
        match element.tag() {
            _ if self.placed.contains(element.id()) => None,
            "textAnnotation" => annotation(element),
            "lane" => named("Lane", element.name()),
            "categoryValue" => named("Group", element.0.attribute("value")?.into()),
            "dataObject" | "dataObjectReference" | "dataStore" | "dataStoreReference" => {
                named("Data", element.name())
            }
            "messageFlow" => {
                let (from, to) =
                    (self.follow(element, "sourceRef"), self.follow(element, "targetRef"));
                Some(message(element, from?, to?))
            }
            _ => None,
        }
    }

    /// An event's kinds with their details, such as `timer PT5M`.
    pub(super) fn trigger(&self, event: Element<'a>) -> String {
        let describe = |definition: Element<'a>| {
            let kind = definition.tag().trim_end_matches("EventDefinition");
            let named = self.follow(definition, &format!("{kind}Ref")).unwrap_or(definition);
            one_line(&format!("{kind} {} {}", named.name(), definition.text()))
        };
        event.definitions().map(describe).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn about_node(&self, node: Element<'a>) -> Vec<Note> {
        let (place, trigger) = (node.place(), self.trigger(node));
        let mut notes = vec![Note::routed(place.clone(), node.label())];
        let is_route = node
            .definitions()
            .all(|each| matches!(each.tag(), "linkEventDefinition" | "terminateEventDefinition"));
        if !is_route {
            let why = "the standard cannot wait for or raise an event, so it is kept as text";
            let text = format!("As {}: {trigger}", words(node.tag()));
            notes.push(Note::approximated(place.clone(), text, why));
        }
        if node.tag() == "callActivity" {
            let called = self.follow(node, "calledElement").and_then(|each| non_empty(each.name()));
            let called =
                called.as_deref().or(node.reference("calledElement")).unwrap_or("a process");
            let why = "one workflow cannot call another, so the call is one question";
            notes.push(Note::approximated(place.clone(), format!("Calls {called}"), why));
        }
        notes.extend(self.attached.get(node.id()).into_iter().flatten().cloned());
        notes.extend(documentation(node));
        for part in node.all() {
            let referred = |tag| {
                let names = part.children(tag).filter_map(|id| {
                    self.by_id.get(id.text().rsplit(':').next()?).map(|each| each.name())
                });
                names.collect::<Vec<_>>().join(" ")
            };
            let (noun, text) = match part.tag() {
                "script" => ("Script, not run", part.text()),
                "completionCondition" => ("Complete when", part.text()),
                "dataInputAssociation" => ("Uses", referred("sourceRef")),
                "dataOutputAssociation" => ("Produces", referred("targetRef")),
                "performer" | "humanPerformer" | "potentialOwner" => {
                    let rule = part.children("resourceAssignmentExpression").map(Element::text);
                    ("Done by", referred("resourceRef") + &rule.collect::<String>())
                }
                _ => continue,
            };
            notes.extend(
                non_empty(text).map(|text| Note::kept(part.place(), format!("{noun}: {text}"))),
            );
        }
        notes.extend(extensions::settings(node));
        notes
    }
}

pub(super) fn documentation(element: Element<'_>) -> impl Iterator<Item = Note> {
    let texts = element.children("documentation").filter_map(|each| non_empty(each.prose()));
    texts.map(move |text| Note::kept(element.place(), text))
}

fn annotation(element: Element<'_>) -> Option<Note> {
    non_empty(element.prose()).map(|text| Note::kept(element.place(), text))
}

fn message(flow: Element<'_>, from: Element<'_>, to: Element<'_>) -> Note {
    let text = format!("Message {} from “{}” to “{}”", flow.name(), from.label(), to.label());
    Note::approximated(flow.place(), one_line(&text), "workflows exchange no messages")
}
