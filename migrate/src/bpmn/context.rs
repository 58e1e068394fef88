//! Finds what a model says about each of its elements.

use std::collections::{HashMap, HashSet};

use super::element::{Element, Index, non_empty, words};
use super::events::{self, Faults, Outcome};
use super::extensions::{self, Forms};
use super::notes::Note;
use super::prose::{annotation, documentation};
use crate::markdown_text::one_line;
use crate::procedure::Assignment;

/// What the whole file says about its elements.
pub(super) struct Context<'a> {
    pub(super) index: Index<'a>,
    pub(super) faults: Faults<'a>,
    pools: HashMap<&'a str, Element<'a>>,
    /// The name of each node's innermost lane.
    lanes: HashMap<&'a str, String>,
    attached: HashMap<String, Vec<Note>>,
    /// Annotations and messages that a task, event or gateway shows.
    placed: HashSet<&'a str>,
    pub(super) forms: Forms<'a>,
}

impl<'a> Context<'a> {
    pub(super) fn of(root: Element<'a>) -> Self {
        let index = Index::of(root);
        let (mut pools, mut placed) = (HashMap::new(), HashSet::new());
        let mut lanes = HashMap::new();
        let mut attached: HashMap<String, Vec<Note>> = HashMap::new();
        for element in root.descendants() {
            let end = |attribute| index.follow(element, attribute);
            let mut attach = |id: &str, note| attached.entry(id.into()).or_default().push(note);
            match (element.tag(), end("sourceRef").zip(end("targetRef"))) {
                ("participant", _) => {
                    pools.extend(element.reference("processRef").map(|id| (id, element)));
                }
                ("lane", _) if !element.name().is_empty() => {
                    let note = Note::kept(element.place(), format!("Lane: {}", element.name()));
                    let ids = element.children("flowNodeRef");
                    for node in ids.filter_map(|id| index.get(id.referred())) {
                        lanes.insert(node.id(), element.name());
                        if node.is_activity() || !node.name().is_empty() {
                            attach(node.id(), note.clone());
                        }
                    }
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
        for element in struck(root, &index) {
            let doubt =
                format!("“{}” is struck through; say whether it still holds", element.label());
            let owner = index.follow(element, "sourceRef").unwrap_or(element);
            attached
                .entry(owner.id().into())
                .or_default()
                .push(Note::unresolved(element.place(), doubt));
        }
        let faults = Faults::of(root, &index);
        Self { index, faults, pools, lanes, attached, placed, forms: Forms::of(root) }
    }

    pub(super) fn name_of(&self, process: Element<'a>) -> String {
        let pool = self.pools.get(process.id()).and_then(|pool| non_empty(pool.name()));
        pool.unwrap_or_else(|| process.name())
    }

    /// A node's lane owns it, or else that of the sub-process around it, or else its assignee.
    pub(super) fn assignment(&self, node: Element<'a>) -> Assignment {
        let lane = node.0.ancestors().find_map(|outer| self.lanes.get(outer.attribute("id")?));
        let own = extensions::assignment(node);
        Assignment { owner: lane.and_then(|name| Assignment::value(name)).or(own.owner), ..own }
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
                let (from, to) = (
                    self.index.follow(element, "sourceRef"),
                    self.index.follow(element, "targetRef"),
                );
                Some(message(element, from?, to?))
            }
            _ => None,
        }
    }

    fn about_event(&self, node: Element<'a>) -> Vec<Note> {
        let mut notes = Vec::new();
        for id in node.children("eventDefinitionRef").map(Element::referred) {
            if self.index.get(id).is_none() {
                let doubt =
                    format!("the event definition “{id}” is not in this file; say what happens");
                notes.push(Note::unresolved(node.place(), doubt));
            }
        }
        let definitions = events::definitions(node, &self.index);
        if definitions.iter().all(|each| matches!(events::kind(*each), "link" | "terminate")) {
            return notes;
        }
        let text = format!("As {}: {}", words(node.tag()), events::trigger(node, &self.index));
        notes.push(if self.faults.is_routed(node) && definitions.len() == 1 {
            Note::kept(node.place(), text)
        } else if matches!(self.faults.outcome(node), Some(Outcome::Uncaught)) {
            Note::approximated(node.place(), text, "nothing catches it, so it ends the workflow")
        } else {
            let why = "the standard cannot wait for or raise an event, so it is kept as text";
            Note::approximated(node.place(), text, why)
        });
        notes
    }

    /// What sets this kind of node apart, where no question or route can say it.
    fn about_kind(&self, node: Element<'a>) -> Option<Note> {
        let name_of = |id: &str| {
            let known = id.rsplit(':').next().and_then(|id| self.index.get(id));
            known.and_then(|each| non_empty(each.name())).unwrap_or_else(|| one_line(id))
        };
        let (text, why) = match node.tag() {
            "callActivity" => (
                format!("Calls {}", extensions::callee(node).map_or("a process".into(), name_of)),
                "one workflow cannot call another, so the call is one question",
            ),
            "sendTask" | "receiveTask" => (
                format!("Message: {}", name_of(node.0.attribute("messageRef")?)),
                "workflows exchange no messages",
            ),
            "adHocSubProcess" => (
                "Its tasks may be done in any order, and more than once".into(),
                "each task is offered once, in the order of the file",
            ),
            "transaction" => {
                ("Its tasks succeed or are undone together".into(), "the standard undoes nothing")
            }
            "complexGateway" => (
                format!(
                    "Goes on by a rule of its own {}",
                    node.children("activationCondition").map(Element::text).collect::<String>()
                ),
                "a complex gateway is read as an inclusive one",
            ),
            _ => return None,
        };
        Some(Note::approximated(node.place(), one_line(&text), why))
    }

    pub(super) fn about_node(&self, node: Element<'a>) -> Vec<Note> {
        let mut notes = vec![Note::routed(node.place(), node.label())];
        notes.extend(self.about_event(node));
        notes.extend(self.about_kind(node));
        notes.extend(self.attached.get(node.id()).into_iter().flatten().cloned());
        notes.extend(documentation(node));
        for part in node.all() {
            let referred = |tag| {
                let names =
                    part.children(tag).filter_map(|id| Some(self.index.get(id.referred())?.name()));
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
            let Some(text) = non_empty(text).map(|text| format!("{noun}: {text}")) else {
                continue;
            };
            notes.push(match part.tag() {
                "script" | "completionCondition" => {
                    Note::approximated(part.place(), text, extensions::NOT_RUN)
                }
                _ => Note::kept(part.place(), text),
            });
        }
        notes.extend(extensions::settings(node));
        notes
    }
}

/// The nodes and flows whose labels the diagram strikes through.
fn struck<'a>(root: Element<'a>, index: &Index<'a>) -> Vec<Element<'a>> {
    let fonts = root.0.descendants().filter(|font| Element(*font).is("isStrikeThrough", true));
    let styles: HashSet<&str> = fonts.filter_map(|font| font.parent()?.attribute("id")).collect();
    let mut struck = Vec::new();
    for label in root.0.descendants().map(Element) {
        if label.reference("labelStyle").is_some_and(|style| styles.contains(style)) {
            struck.extend(
                label.0.parent().and_then(|shape| index.follow(Element(shape), "bpmnElement")),
            );
        }
    }
    struck.retain(|element| !element.name().is_empty());
    struck
}

fn message(flow: Element<'_>, from: Element<'_>, to: Element<'_>) -> Note {
    let text = format!("Message {} from “{}” to “{}”", flow.name(), from.label(), to.label());
    Note::approximated(flow.place(), one_line(&text), "workflows exchange no messages")
}
