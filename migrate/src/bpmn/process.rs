//! A process and its sub-processes as one graph.

use std::collections::HashSet;

use super::context::Context;
use super::element::Element;
use super::graph::{END, Exit, Graph, Kind, START};
use super::node::{Reader, Scope, Wiring, link_name};
use super::notes::Note;

pub(super) fn graph<'a>(process: Element<'a>, context: &Context<'a>) -> Graph {
    let open = vec![Scope { element: process, entry: START, exit: END }];
    let mut reader = Reader { graph: Graph::new(&process.place()), context, open };
    while let Some(scope) = reader.open.pop() {
        reader.scope(&scope);
    }
    reader.graph
}

impl<'a> Reader<'a, '_> {
    fn scope(&mut self, scope: &Scope<'a>) {
        let place = scope.element.place();
        let end = self.graph.add(Kind::Fork, "", place.clone(), vec![Exit::to(scope.exit)]);
        let mut wiring = Wiring { end, ..Wiring::default() };
        let nodes: Vec<_> = (scope.element.all().filter(|each| each.is_flow_node()))
            .map(|node| (node, self.vertex(node)))
            .collect();
        let mut entered = HashSet::new();
        for &(node, vertex) in &nodes {
            wiring.nodes.entry(node.id()).or_insert((node, vertex));
            if let Some(host) = node.reference("attachedToRef") {
                wiring.boundaries.entry(host).or_default().push((node, vertex));
                entered.insert(node.id());
            } else if let Some(name) = link_name(node).filter(|_| node.tag().contains("Catch")) {
                wiring.links.insert(name, vertex);
                entered.insert(node.id());
            }
        }
        for flow in scope.element.all() {
            let end =
                |name| flow.reference(name).and_then(|id| wiring.nodes.get(id)).map(|it| it.0);
            let compensates = flow.tag() == "association"
                && end("sourceRef").is_some_and(|source| source.tag() == "boundaryEvent")
                && end("targetRef").is_some_and(Element::is_activity);
            if flow.tag() != "sequenceFlow" && !compensates {
                continue;
            }
            if let Some(source) = end("sourceRef") {
                wiring.flows.entry(source.id()).or_default().push(flow);
                entered.extend(flow.reference("targetRef"));
            } else {
                let doubt = format!("“{}” comes from nothing; say where it starts", flow.label());
                self.note(scope.entry, Note::unresolved(flow.place(), doubt));
            }
        }
        nodes.iter().for_each(|&(node, vertex)| self.wire(node, vertex, &wiring));

        let (handlers, nodes): (Vec<_>, Vec<_>) =
            nodes.into_iter().partition(|(node, _)| node.is("triggeredByEvent", true));
        let handlers = handlers.iter().map(|(node, vertex)| Exit::optional(node.label(), *vertex));
        self.graph.vertices[end].exits.splice(..0, handlers);

        // Without a start event, everything that no flow enters starts at once.
        let has_start = nodes.iter().any(|(node, _)| node.tag() == "startEvent");
        let starts = nodes.iter().filter(|(node, _)| {
            if has_start { node.tag() == "startEvent" } else { !entered.contains(node.id()) }
        });
        let mut exits: Vec<Exit> =
            starts.map(|&(node, vertex)| Exit::labelled(self.describe(node), vertex)).collect();
        let kind = if has_start && exits.len() > 1 { Kind::Choice } else { Kind::Fork };
        if exits.is_empty() {
            exits.push(Exit::to(end));
        }
        let title = if matches!(kind, Kind::Choice) { "How does it start?" } else { "" };
        let start = self.graph.add(kind, title, place, exits);
        self.graph.vertices[scope.entry].exits = vec![Exit::to(start)];
    }
}
