//! One task, event or gateway as vertices and exits.

use std::collections::HashMap;

use roxmltree::NodeId;

use super::context::Context;
use super::element::{Element, non_empty};
use super::events::{self, Outcome};
use super::extensions;
use super::graph::{END, Exit, Graph, Kind};
use super::links::Links;
use super::notes::Note;

/// A process or sub-process, with the vertices before and after it.
pub(super) struct Scope<'a> {
    pub(super) element: Element<'a>,
    pub(super) entry: usize,
    pub(super) exit: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub(super) node: Element<'a>,
    pub(super) vertex: usize,
}

/// The nodes of a scope with their vertices, and what connects them.
#[derive(Default)]
pub(super) struct Wiring<'a> {
    pub(super) nodes: HashMap<&'a str, Placed<'a>>,
    pub(super) flows: HashMap<&'a str, Vec<Element<'a>>>,
    pub(super) boundaries: HashMap<&'a str, Vec<Placed<'a>>>,
    pub(super) links: Links<'a>,
    /// Where a path that ends leads: to the event sub-processes, and then to `exit`.
    pub(super) end: usize,
    /// Where an event that ends the whole scope leads.
    pub(super) abrupt_end: usize,
    pub(super) exit: usize,
}

impl<'a> Wiring<'a> {
    pub(super) fn end_of(&self, flow: Element<'a>, attribute: &str) -> Option<Placed<'a>> {
        self.nodes.get(flow.reference(attribute)?).copied()
    }
}

pub(super) struct Reader<'a, 'c> {
    pub(super) graph: Graph,
    pub(super) context: &'c Context<'a>,
    pub(super) open: Vec<Scope<'a>>,
    /// Of the nodes of every scope so far.
    pub(super) vertices: HashMap<NodeId, usize>,
}

impl<'a> Reader<'a, '_> {
    pub(super) fn note(&mut self, vertex: usize, note: Note) {
        self.graph.vertices[vertex].notes.push(note);
    }

    pub(super) fn describe(&self, node: Element<'a>) -> String {
        let trigger = || non_empty(events::trigger(node, &self.context.index));
        let end = || (node.tag() == "endEvent").then(|| "End".into());
        non_empty(node.name()).or_else(trigger).or_else(end).unwrap_or_else(|| node.label())
    }

    pub(super) fn vertex(&mut self, node: Element<'a>) -> usize {
        let mut notes = self.context.about_node(node);
        let prompts = self.context.forms.prompts(node, &mut notes);
        let (kind, title) = match node.tag() {
            _ if node.is_inlined() => (Kind::Pass, node.name()),
            _ if node.is_activity() || !prompts.is_empty() => (Kind::Task(prompts), node.label()),
            "parallelGateway" | "inclusiveGateway" | "complexGateway" => {
                (Kind::Join { waits_for_all: false }, node.name())
            }
            _ => (Kind::Pass, node.name()),
        };
        let vertex = self.graph.add(kind, title, node.place(), Vec::new());
        self.graph.vertices[vertex].notes = notes;
        self.graph.vertices[vertex].assignment = self.context.assignment(node);
        self.vertices.insert(node.0.id(), vertex);
        vertex
    }

    /// Where a node leads if it ends the work around it.
    pub(super) fn escape(&self, node: Element<'a>, wiring: &Wiring<'a>) -> Option<usize> {
        if events::definition(node, "terminate", &self.context.index).is_some() {
            return Some(wiring.abrupt_end);
        }
        Some(match self.context.faults.outcome(node)? {
            Outcome::Caught(catcher) => *self.vertices.get(&catcher.0.id()).unwrap_or(&END),
            Outcome::Uncaught if wiring.exit == END => wiring.abrupt_end,
            Outcome::Uncaught => END,
        })
    }

    /// Builds what follows a node backwards: its flows, its boundary events, its repetition.
    pub(super) fn wire(&mut self, placed: Placed<'a>, wiring: &Wiring<'a>) {
        let Placed { node, vertex } = placed;
        if let Some(to) = self.escape(node, wiring) {
            self.graph.vertices[vertex].kind = Kind::Escape { to };
            if !wiring.flows.contains_key(node.id()) {
                self.graph.vertices[vertex].exits = vec![Exit::to(wiring.end)];
                return;
            }
        }
        let Some(mut next) = self.split(placed, wiring) else { return };
        next = self.boundaries(node, wiring, next);
        if let Some(repetition) = node.repetition() {
            let title = format!("Repeat “{}”?", node.label());
            next = self.graph.add(Kind::FollowUp, title, node.place(), Exit::yes_no(vertex, next));
            let why = "the repetitions are asked for one by one, and not counted";
            self.note(
                vertex,
                Note::approximated(node.place(), extensions::repeats(repetition), why),
            );
        }
        let own = &mut self.graph.vertices[vertex];
        own.exits = vec![Exit::to(next)];
        own.exits.extend(own.escapes().then(|| Exit::never(wiring.end)));
        if node.is_inlined() {
            self.open.push(Scope { element: node, entry: vertex, exit: next });
        }
    }

    /// Puts the events on an activity's boundary before `next`, and returns where they start.
    fn boundaries(&mut self, node: Element<'a>, wiring: &Wiring<'a>, mut next: usize) -> usize {
        let (place, label) = (node.place(), node.label());
        let (mut aside, mut instead, mut routed) = (Vec::new(), Vec::new(), Vec::new());
        for &Placed { node: event, vertex } in
            wiring.boundaries.get(node.id()).into_iter().flatten()
        {
            if self.context.faults.is_routed(event) {
                routed.push(Exit::never(vertex));
                continue;
            }
            let why =
                "nothing interrupts a question, so the event is asked about after its activity";
            self.note(vertex, Note::approximated(event.place(), format!("During “{label}”"), why));
            if events::interrupts(event, &self.context.index) {
                instead.push(Exit::labelled(self.describe(event), vertex));
            } else {
                aside.push(Exit::optional(self.describe(event), vertex));
            }
        }
        if !routed.is_empty() {
            routed.insert(0, Exit::to(next));
            next = self.graph.add(Kind::Pass, "", place.clone(), routed);
        }
        if !instead.is_empty() {
            instead.insert(0, Exit::labelled("Nothing", next));
            let title = format!("What interrupted “{label}”?");
            next = self.graph.add(Kind::FollowUp, title, place.clone(), instead);
        }
        if !aside.is_empty() {
            aside.push(Exit::to(next));
            next = self.graph.add(Kind::Fork, "", place, aside);
        }
        next
    }
}
