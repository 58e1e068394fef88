//! A process and its sub-processes as one graph.

use std::collections::{HashMap, HashSet};

use super::context::Context;
use super::element::Element;
use super::events;
use super::graph::{END, Exit, Graph, Kind, START, Taken};
use super::links::Link;
use super::node::{Placed, Reader, Scope, Wiring};
use super::notes::Note;

pub(super) fn graph<'a>(process: Element<'a>, context: &Context<'a>) -> Graph {
    let open = vec![Scope { element: process, entry: START, exit: END }];
    let graph = Graph::new(&process.place());
    let mut reader = Reader { graph, context, open, vertices: HashMap::new() };
    while let Some(scope) = reader.open.pop() {
        reader.scope(&scope);
    }
    reader.graph
}

impl<'a> Reader<'a, '_> {
    fn scope(&mut self, scope: &Scope<'a>) {
        let end = self.graph.add(Kind::Fork, "", scope.element.place(), vec![Exit::to(scope.exit)]);
        let mut wiring = Wiring { end, exit: scope.exit, ..Wiring::default() };
        let mut nodes = Vec::new();
        for node in scope.element.all().filter(|each| each.is_flow_node()) {
            nodes.push(Placed { node, vertex: self.vertex(node) });
        }
        // What does not start by itself.
        let mut entered = HashSet::new();
        for &placed in &nodes {
            let node = placed.node;
            wiring.nodes.entry(node.id()).or_insert(placed);
            let link = Link::of(node, &self.context.index).filter(|_| !events::is_thrower(node));
            if let Some(host) = node.reference("attachedToRef") {
                wiring.boundaries.entry(host).or_default().push(placed);
            } else if let Some(link) = link {
                wiring.links.add_catcher(link, placed.vertex);
            } else if !node.is("isForCompensation", true) {
                continue;
            }
            entered.insert(node.id());
        }
        self.add_flows(scope, &mut wiring, &mut entered);
        // Handlers are asked about at the end, so some way must lead there.
        let can_finish = nodes.iter().any(|each| self.is_plain_end(each.node, &wiring));
        wiring.abrupt_end = if can_finish { scope.exit } else { end };
        nodes.iter().for_each(|&placed| self.wire(placed, &wiring));

        let (handlers, mut starts): (Vec<_>, Vec<_>) =
            nodes.into_iter().partition(|each| each.node.is_handler());
        if starts.iter().any(|each| each.node.tag() == "startEvent") {
            starts.retain(|each| each.node.tag() == "startEvent");
        } else {
            starts.retain(|each| !entered.contains(each.node.id()));
        }
        let mut first = self.start(scope, &starts, end);
        let (mut asked, mut routed) = (Vec::new(), Vec::new());
        for Placed { node, vertex } in handlers {
            if self.context.faults.is_routed(node) {
                routed.push(Exit::never(vertex));
            } else {
                asked.push(Exit::optional(node.label(), vertex));
            }
        }
        self.graph.vertices[end].exits.splice(..0, asked);
        if !routed.is_empty() {
            routed.insert(0, Exit::to(first));
            first = self.graph.add(Kind::Pass, "", scope.element.place(), routed);
        }
        self.graph.vertices[scope.entry].exits = vec![Exit::to(first)];
    }

    fn add_flows(
        &mut self,
        scope: &Scope<'a>,
        wiring: &mut Wiring<'a>,
        entered: &mut HashSet<&'a str>,
    ) {
        let mut joined = HashSet::new();
        for flow in scope.element.all() {
            let (source, target) =
                (wiring.end_of(flow, "sourceRef"), wiring.end_of(flow, "targetRef"));
            let compensates = flow.tag() == "association"
                && source.is_some_and(|source| source.node.tag() == "boundaryEvent")
                && target.is_some_and(|target| target.node.is_activity());
            if flow.tag() != "sequenceFlow" && !compensates {
                continue;
            }
            let Some(source) = source else {
                let doubt = format!("“{}” comes from nothing; say where it starts", flow.label());
                self.note(scope.entry, Note::unresolved(flow.place(), doubt));
                continue;
            };
            wiring.flows.entry(source.node.id()).or_default().push(flow);
            let Some(Placed { node, vertex }) = target else { continue };
            entered.insert(node.id());
            if node.tag() == "parallelGateway" && !joined.insert(vertex) {
                self.graph.vertices[vertex].kind = Kind::Join { waits_for_all: true };
            }
        }
    }

    fn is_plain_end(&self, node: Element<'a>, wiring: &Wiring<'a>) -> bool {
        !(wiring.flows.contains_key(node.id())
            || node.is_handler()
            || node.is("isForCompensation", true)
            || Link::of(node, &self.context.index).is_some()
            || self.escape(node, wiring).is_some())
    }

    /// Start events exclude each other. Without one, everything that no flow enters starts at once.
    fn start(&mut self, scope: &Scope<'a>, starts: &[Placed<'a>], end: usize) -> usize {
        let place = scope.element.place();
        let mut exits: Vec<Exit> = starts
            .iter()
            .map(|each| Exit::labelled(self.describe(each.node), each.vertex))
            .collect();
        if starts.len() > 1 && starts[0].node.tag() == "startEvent" {
            return self.graph.add(Kind::Choice, "How does it start?", place, exits);
        }
        let is_ad_hoc = scope.element.tag() == "adHocSubProcess";
        if is_ad_hoc {
            exits.iter_mut().for_each(|exit| exit.taken = Taken::Maybe);
        }
        if is_ad_hoc || exits.is_empty() {
            exits.push(Exit::to(end));
        }
        self.graph.add(Kind::Fork, "", place, exits)
    }
}
