//! One task, event or gateway as vertices and exits.

use std::collections::HashMap;

use super::context::{Context, documentation};
use super::element::{Element, non_empty};
use super::graph::{END, Exit, Graph, Kind, WHICH};
use super::notes::Note;
use crate::markdown_text::one_line;

/// A process or sub-process, with the vertices before and after it.
pub(super) struct Scope<'a> {
    pub(super) element: Element<'a>,
    pub(super) entry: usize,
    pub(super) exit: usize,
}

/// The nodes of a scope with their vertices, and what connects them.
#[derive(Default)]
pub(super) struct Wiring<'a> {
    pub(super) nodes: HashMap<&'a str, (Element<'a>, usize)>,
    pub(super) flows: HashMap<&'a str, Vec<Element<'a>>>,
    pub(super) boundaries: HashMap<&'a str, Vec<(Element<'a>, usize)>>,
    pub(super) links: HashMap<String, usize>,
    pub(super) end: usize,
}

pub(super) struct Reader<'a, 'c> {
    pub(super) graph: Graph,
    pub(super) context: &'c Context<'a>,
    pub(super) open: Vec<Scope<'a>>,
}

pub(super) fn link_name(event: Element<'_>) -> Option<String> {
    let link = event.children("linkEventDefinition").next()?;
    Some(non_empty(link.name()).unwrap_or_else(|| event.name()))
}

fn condition(flow: Element<'_>) -> Option<String> {
    flow.children("conditionExpression").find_map(|each| non_empty(one_line(&each.text())))
}

impl<'a> Reader<'a, '_> {
    pub(super) fn note(&mut self, vertex: usize, note: Note) {
        self.graph.vertices[vertex].notes.push(note);
    }

    pub(super) fn describe(&self, node: Element<'a>) -> String {
        let trigger = || non_empty(self.context.trigger(node));
        let end = || (node.tag() == "endEvent").then(|| "End".into());
        non_empty(node.name()).or_else(trigger).or_else(end).unwrap_or_else(|| node.label())
    }

    pub(super) fn vertex(&mut self, node: Element<'a>) -> usize {
        let mut notes = self.context.about_node(node);
        let fields = self.context.forms.fields(node, &mut notes);
        let is_inlined = node.is_sub_process() && node.all().any(Element::is_flow_node);
        let (kind, title) = match node.tag() {
            _ if is_inlined => (Kind::Pass, node.name()),
            _ if node.is_activity() || !fields.is_empty() => (Kind::Task(fields), node.label()),
            "parallelGateway" | "inclusiveGateway" | "complexGateway" => (Kind::Join, node.name()),
            _ if node.children("terminateEventDefinition").next().is_some() => {
                (Kind::Terminate, node.name())
            }
            _ => (Kind::Pass, node.name()),
        };
        let vertex = self.graph.add(kind, title, node.place(), Vec::new());
        self.graph.vertices[vertex].notes = notes;
        vertex
    }

    /// Builds what follows a node backwards: its flows, its boundary events, its repetition.
    pub(super) fn wire(&mut self, node: Element<'a>, vertex: usize, wiring: &Wiring<'a>) {
        let (place, label) = (node.place(), node.label());
        let (kind, exits) = self.split(node, vertex, wiring);
        if matches!(kind, Kind::Choice) && node.tag().ends_with("Gateway") {
            let gateway = &mut self.graph.vertices[vertex];
            gateway.title = non_empty(node.name()).unwrap_or_else(|| WHICH.into());
            (gateway.kind, gateway.exits) = (kind, exits);
            return;
        }
        let title = if matches!(kind, Kind::Fork) { String::new() } else { WHICH.into() };
        let mut next = self.graph.add(kind, title, place.clone(), exits);

        let (mut aside, mut instead) = (Vec::new(), Vec::new());
        for &(event, target) in wiring.boundaries.get(node.id()).into_iter().flatten() {
            let why =
                "nothing interrupts a question, so the event is asked about after its activity";
            self.note(target, Note::approximated(event.place(), format!("During “{label}”"), why));
            let compensates = event.children("compensateEventDefinition").next().is_some();
            if event.is("cancelActivity", false) || compensates {
                aside.push(Exit::optional(self.describe(event), target));
            } else {
                instead.push(Exit::labelled(self.describe(event), target));
            }
        }
        if !instead.is_empty() {
            instead.insert(0, Exit::labelled("Nothing", next));
            let title = format!("What interrupted “{label}”?");
            next = self.graph.add(Kind::FollowUp, title, place.clone(), instead);
        }
        if !aside.is_empty() {
            aside.push(Exit::to(next));
            next = self.graph.add(Kind::Fork, "", place.clone(), aside);
        }
        if let Some(repetition) =
            node.all().find(|each| each.tag().ends_with("LoopCharacteristics"))
        {
            let exits = vec![Exit::labelled("Yes", vertex), Exit::labelled("No", next)];
            next =
                self.graph.add(Kind::FollowUp, format!("Repeat “{label}”?"), place.clone(), exits);
            let text = one_line(&format!("Repeats {}", repetition.text()));
            let why = "the repetitions are asked for one by one, and not counted";
            self.note(vertex, Note::approximated(place, text, why));
        }
        self.graph.vertices[vertex].exits = vec![Exit::to(next)];
        if node.is_sub_process() && node.all().any(Element::is_flow_node) {
            self.open.push(Scope { element: node, entry: vertex, exit: next });
        }
    }

    fn split(
        &mut self,
        node: Element<'a>,
        vertex: usize,
        wiring: &Wiring<'a>,
    ) -> (Kind, Vec<Exit>) {
        let flows = wiring.flows.get(node.id()).map_or(&[][..], Vec::as_slice);
        if flows.is_empty() {
            return (Kind::Fork, vec![Exit::to(self.after_last(node, vertex, wiring))]);
        }
        let is_default = |flow: Element<'_>| node.reference("default") == Some(flow.id());
        let is_choice = match (node.tag(), flows) {
            ("exclusiveGateway" | "eventBasedGateway", _) => flows.len() > 1,
            ("parallelGateway", _) => false,
            (_, &[a, b]) => {
                // Some tools export a condition as the flow's name only.
                let is_either = |a, b: Element<'_>| {
                    is_default(a)
                        && (b.children("conditionExpression").next().is_some()
                            || !b.name().is_empty())
                };
                is_either(a, b) || is_either(b, a)
            }
            _ => false,
        };
        let mut exits = Vec::new();
        for &flow in flows {
            let target = flow.reference("targetRef").and_then(|id| wiring.nodes.get(id));
            if target.is_none() {
                let doubt = format!("“{}” leads to nothing; say where it goes", flow.label());
                self.note(vertex, Note::unresolved(flow.place(), doubt));
            }
            let (name, condition) = (non_empty(flow.name()), condition(flow));
            let label = (name.clone().or_else(|| condition.clone()))
                .or_else(|| target.map(|target| self.describe(target.0)))
                .unwrap_or_else(|| flow.label());
            let note = match &condition {
                _ if is_default(flow) => Note::kept(flow.place(), format!("By default: {label}")),
                None if name.is_some() && !is_choice => {
                    Note::kept(flow.place(), format!("Then: {label}"))
                }
                _ => Note::routed(flow.place(), &label),
            };
            self.note(vertex, note);
            if let Some(condition) = condition.as_ref().filter(|it| **it != label || !is_choice) {
                self.note(vertex, Note::kept(flow.place(), format!("“{label}” if {condition}")));
            }
            self.graph.vertices[vertex].notes.extend(documentation(flow));
            let is_optional = match node.tag() {
                "parallelGateway" => false,
                "inclusiveGateway" | "complexGateway" => true,
                _ => condition.is_some() || is_default(flow),
            };
            exits.push(Exit { target: target.map_or(wiring.end, |it| it.1), label, is_optional });
        }
        (if is_choice { Kind::Choice } else { Kind::Fork }, exits)
    }

    /// Where a node without flows leads.
    fn after_last(&mut self, node: Element<'a>, vertex: usize, wiring: &Wiring<'a>) -> usize {
        if node.is("triggeredByEvent", true) {
            return self.graph.vertices[wiring.end].exits.last().map_or(END, |exit| exit.target);
        }
        let Some(name) = link_name(node).filter(|_| node.tag().contains("Throw")) else {
            return wiring.end;
        };
        wiring.links.get(&name).copied().unwrap_or_else(|| {
            let doubt = format!("nothing catches the link “{name}”; say where it goes");
            self.note(vertex, Note::unresolved(node.place(), doubt));
            wiring.end
        })
    }
}
