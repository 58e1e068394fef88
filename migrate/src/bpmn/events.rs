//! What events wait for or raise, and which event catches what another throws.

use std::collections::{HashMap, HashSet};

use roxmltree::NodeId;

use super::element::{Element, Index, non_empty};
use crate::markdown_text::one_line;

/// An event's definitions: its own, and those that it refers to.
pub(super) fn definitions<'a>(event: Element<'a>, index: &Index<'a>) -> Vec<Element<'a>> {
    let resolved = event.all().filter_map(|child| match child.tag() {
        "eventDefinitionRef" => index.get(child.referred()),
        _ => Some(child),
    });
    resolved.filter(|each| each.tag().ends_with("EventDefinition")).collect()
}

/// Such as `timer`.
pub(super) fn kind<'a>(definition: Element<'a>) -> &'a str {
    definition.tag().trim_end_matches("EventDefinition")
}

pub(super) fn definition<'a>(
    event: Element<'a>,
    of_kind: &str,
    index: &Index<'a>,
) -> Option<Element<'a>> {
    definitions(event, index).into_iter().find(|each| kind(*each) == of_kind)
}

/// An event's kinds with their details, such as `timer PT5M`.
pub(super) fn trigger<'a>(event: Element<'a>, index: &Index<'a>) -> String {
    let mut triggers = Vec::new();
    for definition in definitions(event, index) {
        let kind = kind(definition);
        let named = index.follow(definition, &format!("{kind}Ref")).unwrap_or(definition);
        let name = non_empty(named.name()).or_else(|| code(named).map(Into::into));
        triggers.push(one_line(&format!(
            "{kind} {} {}",
            name.unwrap_or_default(),
            definition.text()
        )));
    }
    triggers.join(", ")
}

fn code<'a>(raised: Element<'a>) -> Option<&'a str> {
    let code = raised.0.attribute("errorCode").or(raised.0.attribute("escalationCode"));
    code.map(str::trim).filter(|code| !code.is_empty())
}

/// Errors and cancellations interrupt, whatever their catcher says.
pub(super) fn interrupts<'a>(catcher: Element<'a>, index: &Index<'a>) -> bool {
    let has = |kind| definition(catcher, kind, index).is_some();
    let says_no = catcher.is("cancelActivity", false) || catcher.is("isInterrupting", false);
    has("error") || has("cancel") || !(says_no || has("compensate"))
}

/// An error, an escalation or a cancellation.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Fault<'a> {
    kind: &'a str,
    /// Its code, or else its id. A catcher without one takes any fault of the kind.
    name: Option<&'a str>,
}

fn faults<'a>(event: Element<'a>, index: &Index<'a>) -> Vec<Fault<'a>> {
    let mut faults = Vec::new();
    for definition in definitions(event, index) {
        let kind = kind(definition);
        if matches!(kind, "error" | "escalation" | "cancel") {
            let id = definition.reference(&format!("{kind}Ref")).filter(|id| !id.is_empty());
            let name = id.map(|id| index.get(id).and_then(code).unwrap_or(id));
            faults.push(Fault { kind, name });
        }
    }
    faults
}

/// What becomes of a fault that ends the work around it.
#[derive(Clone, Copy)]
pub(super) enum Outcome<'a> {
    /// By this boundary event or event sub-process.
    Caught(Element<'a>),
    Uncaught,
}

/// Catching events, by the process or activity that they watch.
type Catchers<'a> = HashMap<(NodeId, Fault<'a>), Element<'a>>;

/// Where each fault that a model throws is caught.
#[derive(Default)]
pub(super) struct Faults<'a> {
    outcomes: HashMap<NodeId, Outcome<'a>>,
    /// The catchers that nothing but a drawn event can set off.
    routed: HashSet<NodeId>,
}

impl<'a> Faults<'a> {
    pub(super) fn of(root: Element<'a>, index: &Index<'a>) -> Self {
        let (mut handlers, mut boundaries) = (Catchers::new(), Catchers::new());
        // The scopes that hold a task whose code could throw too.
        let mut with_code = HashSet::new();
        // The catchers that wait for something else too.
        let mut with_others = HashSet::new();
        for node in root.descendants() {
            let (catchers, watched) = match node.tag() {
                "boundaryEvent" => (&mut boundaries, index.follow(node, "attachedToRef")),
                "startEvent" => {
                    let handler = node.parent().filter(|parent| parent.is_handler());
                    (&mut handlers, handler.and_then(Element::parent))
                }
                "serviceTask" | "scriptTask" | "sendTask" | "businessRuleTask" | "callActivity" => {
                    with_code.extend(node.0.ancestors().map(|scope| scope.id()));
                    continue;
                }
                _ => continue,
            };
            let Some(watched) = watched else { continue };
            with_others.extend((definitions(node, index).len() > 1).then(|| node.0.id()));
            for fault in faults(node, index) {
                catchers.entry((watched.0.id(), fault)).or_insert(node);
            }
        }

        let mut found = Self::default();
        for thrower in root.descendants().filter(|each| is_thrower(*each)) {
            let Some(&fault) = faults(thrower, index).first() else { continue };
            let outcome = match catch(thrower, fault, &handlers, &boundaries) {
                Some(Catch { event, watched }) if interrupts(event, index) => {
                    let handler = event.parent().filter(|_| event.tag() == "startEvent");
                    let catcher = handler.unwrap_or(event);
                    if !with_code.contains(&watched) && !with_others.contains(&event.0.id()) {
                        found.routed.extend([event.0.id(), catcher.0.id()]);
                    }
                    Outcome::Caught(catcher)
                }
                None if fault.kind != "escalation" => Outcome::Uncaught,
                _ => continue,
            };
            found.outcomes.insert(thrower.0.id(), outcome);
        }
        found
    }

    /// `None` if the work goes on after this node.
    pub(super) fn outcome(&self, node: Element<'_>) -> Option<Outcome<'a>> {
        self.outcomes.get(&node.0.id()).copied()
    }

    /// Whether routes say all that this thrower or catcher does, so that nobody need be asked.
    pub(super) fn is_routed(&self, node: Element<'_>) -> bool {
        self.routed.contains(&node.0.id()) || matches!(self.outcome(node), Some(Outcome::Caught(_)))
    }
}

pub(super) fn is_thrower(node: Element<'_>) -> bool {
    matches!(node.tag(), "endEvent" | "intermediateThrowEvent")
}

struct Catch<'a> {
    event: Element<'a>,
    watched: NodeId,
}

/// The nearest catcher wins, and at one distance the one that names the fault.
fn catch<'a>(
    thrower: Element<'a>,
    fault: Fault<'a>,
    handlers: &Catchers<'a>,
    boundaries: &Catchers<'a>,
) -> Option<Catch<'a>> {
    let mut inner = thrower;
    while let Some(scope) = inner.parent() {
        let watched = scope.0.id();
        let among = |catchers: &Catchers<'a>| {
            let any = Fault { name: None, ..fault };
            catchers.get(&(watched, fault)).or(catchers.get(&(watched, any))).copied()
        };
        // What a handler throws has left the scope that it handles.
        let handler = among(handlers).filter(|_| !inner.is_handler());
        if let Some(event) = handler.or(among(boundaries)) {
            return Some(Catch { event, watched });
        }
        inner = scope;
    }
    None
}
