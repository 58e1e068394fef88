//! Finds what a model holds and we do not read, so that its element is not reported as mapped.

use std::collections::{BTreeMap, HashSet};

use roxmltree::{Node, NodeId};

use super::element::Element;
use super::extensions::{self, Forms};
use super::known;
use crate::ledger::{Doubt, Ledger};
use crate::report::Place;

/// The names of what is not read, by the id of the element that holds it.
#[derive(Default)]
pub(super) struct Unread(BTreeMap<String, Vec<String>>);

impl Unread {
    /// Also reports each kind of unread extension as dropped, once, since tools put theirs everywhere.
    pub(super) fn of(root: Element<'_>, forms: &Forms<'_>, ledger: &mut Ledger) -> Self {
        let mut search = Search {
            used_forms: forms.used(root),
            unread: Self::default(),
            dropped: BTreeMap::new(),
        };
        search.children(root, Some(root));
        for (name, Dropped { first, count }) in search.dropped {
            let others =
                if count > 1 { format!(", here and in {} more", count - 1) } else { String::new() };
            ledger.dropped(first, &name, format!("the extension `{name}` is not read{others}"));
        }
        search.unread
    }

    /// The doubt about an element, for the first of its lines in the report.
    pub(super) fn take(&mut self, place: &Place) -> Option<Doubt> {
        self.reason(place).map(Doubt::Approximated)
    }

    /// Gives a line to each element inside `scope` that is in doubt and has had none.
    pub(super) fn report_rest(&mut self, scope: Element<'_>, ledger: &mut Ledger) {
        for element in scope.descendants().filter(|each| is_item(*each)) {
            if let Some(reason) = self.reason(&element.place()) {
                ledger.approximated(element.place(), &element.label(), reason);
            }
        }
    }

    fn reason(&mut self, place: &Place) -> Option<String> {
        let Place::Element { element } = place else { return None };
        let names = self.0.remove(element)?.join("`, `");
        Some(format!("what is not read could change its meaning: `{names}`"))
    }
}

/// Whether it answers for what it holds, and is not a mere part of its parent.
fn is_item(element: Element<'_>) -> bool {
    let holds_items = |parent: Element<'_>| {
        matches!(
            parent.tag(),
            "definitions" | "process" | "collaboration" | "laneSet" | "childLaneSet"
        )
    };
    element.is_flow_node()
        || element.tag() == "sequenceFlow"
        || element.parent().is_none_or(holds_items)
}

struct Dropped {
    first: Place,
    count: usize,
}

/// It recurses, within the parser's limit on nesting. An `item` of `None` is where nothing matters.
struct Search {
    used_forms: HashSet<NodeId>,
    unread: Unread,
    dropped: BTreeMap<String, Dropped>,
}

impl Search {
    fn children(&mut self, parent: Element<'_>, item: Option<Element<'_>>) {
        for child in parent.0.children().filter(Node::is_element) {
            let Some(element) = Element::new(child) else {
                if child.tag_name().name() != "BPMNDiagram" {
                    self.doubt(item, tag_name(child));
                }
                continue;
            };
            if element.tag() == "extensionElements" {
                for extension in child.children().filter(Node::is_element) {
                    self.extension(parent, extension, item);
                }
                continue;
            }
            let owner = if is_item(element) { item.and(Some(element)) } else { item };
            let is_read = known::is_read(element, parent);
            if !is_read && !known::is_harmless_element(element) {
                self.doubt(owner, element.tag().into());
            }
            let owner = owner.filter(|_| is_read || element.is_flow_node());
            self.attributes(element, owner);
            self.children(element, owner);
        }
    }

    fn attributes(&mut self, element: Element<'_>, item: Option<Element<'_>>) {
        for attribute in element.0.attributes() {
            if extensions::reads_attribute(element, element.0, attribute.name()) {
                continue;
            }
            let name = prefixed(element.0, attribute.namespace(), attribute.name());
            let is_harmless = match attribute.namespace() {
                None => known::is_known_attribute(attribute),
                Some(space) if space.contains("//www.w3.org/") => true,
                Some(_) => {
                    self.count_dropped(element, &name);
                    known::is_harmless_vendor_attribute(attribute)
                }
            };
            if !is_harmless {
                self.doubt(item, name);
            }
        }
    }

    fn extension(
        &mut self,
        owner: Element<'_>,
        extension: Node<'_, '_>,
        item: Option<Element<'_>>,
    ) {
        if self.used_forms.contains(&extension.id()) {
            return;
        }
        let name = extension.tag_name().name();
        if !extensions::reads_extension(owner, name) {
            self.count_dropped(owner, &tag_name(extension));
            if !known::is_harmless_extension(extension) {
                self.doubt(item, tag_name(extension));
            }
            return;
        }
        for attribute in extension.attributes() {
            if !extensions::reads_attribute(owner, extension, attribute.name())
                && !known::is_harmless_vendor_attribute(attribute)
            {
                self.doubt(item, format!("{} {}", tag_name(extension), attribute.name()));
            }
        }
        if !matches!(name, "formField" | "formProperty") {
            for child in extension.children().filter(Node::is_element) {
                self.extension(owner, child, item);
            }
        }
    }

    fn doubt(&mut self, item: Option<Element<'_>>, name: String) {
        const MOST_NAMES: usize = 8;
        let Some(Place::Element { element }) = item.map(Element::place) else { return };
        let names = self.unread.0.entry(element).or_default();
        if names.len() < MOST_NAMES && !names.contains(&name) {
            names.push(name);
        }
    }

    fn count_dropped(&mut self, owner: Element<'_>, name: &str) {
        let first = || Dropped { first: owner.place(), count: 0 };
        self.dropped.entry(name.into()).or_insert_with(first).count += 1;
    }
}

fn tag_name(node: Node<'_, '_>) -> String {
    prefixed(node, node.tag_name().namespace(), node.tag_name().name())
}

fn prefixed(holder: Node<'_, '_>, space: Option<&str>, name: &str) -> String {
    let prefix = space.and_then(|space| holder.lookup_prefix(space));
    prefix.map_or_else(|| name.into(), |prefix| format!("{prefix}:{name}"))
}
