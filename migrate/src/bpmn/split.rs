//! The flows that leave a node: which of them are taken, and when.

use super::element::{Element, non_empty};
use super::events;
use super::graph::{Exit, Kind, Taken, WHICH, does_it_apply};
use super::links::Link;
use super::node::{Placed, Reader, Wiring};
use super::notes::Note;
use super::prose::documentation;
use crate::markdown_text::one_line;

fn condition(flow: Element<'_>) -> Option<String> {
    flow.children("conditionExpression").find_map(|each| non_empty(one_line(&each.text())))
}

/// Such as `${true}` or `=true`.
fn always_holds(condition: &str) -> bool {
    condition.trim_matches(|c| "$#{}=() ".contains(c)).eq_ignore_ascii_case("true")
}

/// A node with the flows that leave it.
struct Split<'a, 'w> {
    node: Element<'a>,
    flows: &'w [Element<'a>],
    /// The index of the default flow.
    default: Option<usize>,
    has_conditions: bool,
}

impl<'a, 'w> Split<'a, 'w> {
    fn new(node: Element<'a>, flows: &'w [Element<'a>]) -> Self {
        let default = flows.iter().position(|flow| node.reference("default") == Some(flow.id()));
        let has_conditions = flows.iter().any(|flow| condition(*flow).is_some());
        Self { node, flows, default, has_conditions }
    }

    fn ignores_conditions(&self) -> bool {
        matches!(self.node.tag(), "parallelGateway" | "eventBasedGateway")
    }

    /// Whether the flow at `index` is taken only at times.
    fn is_conditional(&self, index: usize) -> bool {
        let flow = self.flows[index];
        let is_inclusive = matches!(self.node.tag(), "inclusiveGateway" | "complexGateway");
        if self.ignores_conditions() {
            false
        } else if self.flows.len() == 1 {
            self.default.is_none() && condition(flow).is_some_and(|it| !always_holds(&it))
        } else if self.default.is_some() {
            // Some tools export a condition as the flow's name only.
            is_inclusive
                || self.default == Some(index)
                || flow.children("conditionExpression").next().is_some()
                || !flow.name().is_empty()
        } else {
            condition(flow).is_some() || is_inclusive && !self.has_conditions
        }
    }

    /// The default flow, unless another is always taken.
    fn fallback(&self) -> Option<usize> {
        self.default.filter(|_| (0..self.flows.len()).all(|index| self.is_conditional(index)))
    }

    fn is_choice(&self) -> bool {
        match self.node.tag() {
            "exclusiveGateway" | "eventBasedGateway" => self.flows.len() > 1,
            _ => self.flows.len() == 2 && self.fallback().is_some(),
        }
    }
}

impl<'a> Reader<'a, '_> {
    /// The vertex at which a node's flows start, unless that is the node's own.
    pub(super) fn split(&mut self, placed: Placed<'a>, wiring: &Wiring<'a>) -> Option<usize> {
        let (Placed { node, vertex }, place) = (placed, placed.node.place());
        let Some(flows) = wiring.flows.get(node.id()) else {
            let exits = vec![Exit::to(self.after_last(placed, wiring))];
            return Some(self.graph.add(Kind::Fork, "", place, exits));
        };
        let split = Split::new(node, flows);
        let is_choice = split.is_choice();
        let mut exits: Vec<Exit> =
            (0..flows.len()).map(|index| self.exit(&split, index, vertex, wiring)).collect();
        if is_choice && node.tag().ends_with("Gateway") {
            let gateway = &mut self.graph.vertices[vertex];
            gateway.title = non_empty(node.name()).unwrap_or_else(|| WHICH.into());
            (gateway.kind, gateway.exits) = (Kind::Choice, exits);
            return None;
        }
        if is_choice {
            return Some(self.graph.add(Kind::Choice, WHICH, place, exits));
        }
        if let [Exit { target, label, taken: Taken::Maybe }] = &exits[..] {
            let answers = Exit::yes_no(*target, wiring.end);
            return Some(self.graph.add(Kind::FollowUp, does_it_apply(label), place, answers));
        }
        let Some(default) = split.fallback() else {
            return Some(self.graph.add(Kind::Fork, "", place, exits));
        };
        let default = vec![Exit::to(exits.remove(default).target)];
        let default = self.graph.add(Kind::Pass, "", place.clone(), default);
        let fork = self.graph.add(Kind::Fork, "", place.clone(), exits);
        self.graph.vertices[fork].otherwise = Some(default);
        Some(self.graph.add(Kind::Pass, "", place, vec![Exit::to(fork), Exit::never(default)]))
    }

    /// The flow at `index`. What it says is noted at `vertex`.
    fn exit(
        &mut self,
        split: &Split<'a, '_>,
        index: usize,
        vertex: usize,
        wiring: &Wiring<'a>,
    ) -> Exit {
        let (flow, is_choice) = (split.flows[index], split.is_choice());
        let (place, target) = (flow.place(), wiring.end_of(flow, "targetRef"));
        let (name, condition) = (non_empty(flow.name()), condition(flow));
        let label = (name.clone().or_else(|| condition.clone()))
            .or_else(|| target.map(|target| self.describe(target.node)))
            .unwrap_or_else(|| flow.label());
        let (is_default, is_conditional) =
            (split.default == Some(index), split.is_conditional(index));

        let notes = &mut self.graph.vertices[vertex].notes;
        if target.is_none() {
            let doubt = format!("“{}” leads to nothing; say where it goes", flow.label());
            notes.push(Note::unresolved(place.clone(), doubt));
        }
        notes.push(match &condition {
            _ if is_default => Note::kept(place.clone(), format!("By default: {label}")),
            None if name.is_some() && !is_choice => {
                Note::kept(place.clone(), format!("Then: {label}"))
            }
            _ => Note::routed(place.clone(), &label),
        });
        if let Some(condition) = condition.filter(|it| *it != label || !is_choice) {
            let text = format!("“{label}” if {condition}");
            notes.push(if is_default || split.ignores_conditions() {
                Note::approximated(
                    place,
                    text,
                    "engines ignore a condition here, and so do the routes",
                )
            } else if is_conditional && split.flows.len() == 1 {
                let why = "the model has no way on if the condition fails, so the path then ends";
                Note::approximated(place, text, why)
            } else {
                Note::kept(place, text)
            });
        }
        notes.extend(documentation(flow));
        let taken = if is_conditional { Taken::Maybe } else { Taken::Always };
        Exit { target: target.map_or(wiring.end, |target| target.vertex), label, taken }
    }

    /// Where a node without flows leads.
    fn after_last(&mut self, Placed { node, vertex }: Placed<'a>, wiring: &Wiring<'a>) -> usize {
        if node.is_handler() {
            return wiring.exit;
        }
        let link = Link::of(node, &self.context.index).filter(|_| events::is_thrower(node));
        let Some(link) = link else { return wiring.end };
        wiring.links.catcher_of(link).unwrap_or_else(|| {
            let doubt =
                format!("no single event catches the link “{}”; say where it goes", link.name());
            self.note(vertex, Note::unresolved(node.place(), doubt));
            wiring.end
        })
    }
}
