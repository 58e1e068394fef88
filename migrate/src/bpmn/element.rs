//! An XML element of the BPMN namespace, under any prefix.

use std::collections::HashMap;

use roxmltree::Node;

use crate::markdown_text::one_line;
use crate::report::Place;

pub(super) const NAMESPACE_END: &str = "omg.org/spec/BPMN/20100524/MODEL";

#[derive(Clone, Copy)]
pub(super) struct Element<'a>(pub(super) Node<'a, 'a>);

impl<'a> Element<'a> {
    pub(super) fn new(node: Node<'a, 'a>) -> Option<Self> {
        node.tag_name().namespace()?.ends_with(NAMESPACE_END).then_some(Self(node))
    }

    pub(super) fn tag(self) -> &'a str {
        self.0.tag_name().name()
    }

    pub(super) fn id(self) -> &'a str {
        self.0.attribute("id").unwrap_or_default().trim()
    }

    pub(super) fn name(self) -> String {
        one_line(self.0.attribute("name").unwrap_or_default())
    }

    /// Its name, or else its kind and id.
    pub(super) fn label(self) -> String {
        non_empty(self.name())
            .unwrap_or_else(|| one_line(&format!("Unnamed {} {}", words(self.tag()), self.id())))
    }

    pub(super) fn place(self) -> Place {
        let id = self.0.ancestors().find_map(|node| node.attribute("id"));
        Place::Element { element: id.unwrap_or(self.tag()).into() }
    }

    /// The id in an attribute, without the prefix that a reference may have.
    pub(super) fn reference(self, attribute: &str) -> Option<&'a str> {
        self.0.attribute(attribute)?.trim().rsplit(':').next()
    }

    pub(super) fn is(self, attribute: &str, value: bool) -> bool {
        let spellings = if value { ["true", "1"] } else { ["false", "0"] };
        self.0.attribute(attribute).is_some_and(|found| spellings.contains(&found.trim()))
    }

    pub(super) fn all(self) -> impl Iterator<Item = Self> {
        self.0.children().filter_map(Self::new)
    }

    pub(super) fn children(self, tag: &'static str) -> impl Iterator<Item = Self> {
        self.all().filter(move |child| child.tag() == tag)
    }

    pub(super) fn descendants(self) -> impl Iterator<Item = Self> {
        self.0.descendants().filter_map(Self::new)
    }

    /// What vendors have added to it.
    pub(super) fn extensions(self) -> impl Iterator<Item = Node<'a, 'a>> {
        self.children("extensionElements").flat_map(|all| all.0.children()).filter(Node::is_element)
    }

    /// All the text inside it.
    pub(super) fn text(self) -> String {
        let texts = self.0.descendants().filter(Node::is_text).filter_map(|node| node.text());
        let parts: Vec<&str> = texts.map(str::trim).filter(|text| !text.is_empty()).collect();
        parts.join(" ")
    }

    pub(super) fn parent(self) -> Option<Self> {
        Self::new(self.0.parent()?)
    }

    /// The id in its text, without the prefix that a reference may have.
    pub(super) fn referred(self) -> &'a str {
        self.0.text().unwrap_or_default().trim().rsplit(':').next().unwrap_or_default()
    }

    pub(super) fn is_activity(self) -> bool {
        self.tag().ends_with("Task")
            || self.is_sub_process()
            || matches!(self.tag(), "task" | "callActivity")
    }

    pub(super) fn is_sub_process(self) -> bool {
        matches!(self.tag(), "subProcess" | "adHocSubProcess" | "transaction")
    }

    pub(super) fn is_flow_node(self) -> bool {
        self.is_activity() || self.tag().ends_with("Event") || self.tag().ends_with("Gateway")
    }

    /// A sub-process whose content is drawn.
    pub(super) fn is_inlined(self) -> bool {
        self.is_sub_process() && self.all().any(Self::is_flow_node)
    }

    /// A sub-process that an event starts.
    pub(super) fn is_handler(self) -> bool {
        self.is("triggeredByEvent", true)
    }

    pub(super) fn repetition(self) -> Option<Self> {
        self.all().find(|each| each.tag().ends_with("LoopCharacteristics"))
    }
}

/// The elements of a file by their ids.
pub(super) struct Index<'a>(HashMap<&'a str, Element<'a>>);

impl<'a> Index<'a> {
    pub(super) fn of(root: Element<'a>) -> Self {
        let named = root.descendants().filter(|each| !each.id().is_empty());
        Self(named.map(|each| (each.id(), each)).collect())
    }

    pub(super) fn get(&self, id: &str) -> Option<Element<'a>> {
        self.0.get(id).copied()
    }

    pub(super) fn follow(&self, element: Element<'a>, attribute: &str) -> Option<Element<'a>> {
        self.get(element.reference(attribute)?)
    }
}

pub(super) fn non_empty(text: String) -> Option<String> {
    (!one_line(&text).is_empty()).then_some(text)
}

/// `userTask` becomes `user task`.
pub(super) fn words(tag: &str) -> String {
    let spaced = |c: char| c.is_uppercase().then_some(' ').into_iter().chain(c.to_lowercase());
    tag.chars().flat_map(spaced).collect()
}
