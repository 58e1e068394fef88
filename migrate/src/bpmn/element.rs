//! An XML element of the BPMN namespace, under any prefix.

use roxmltree::Node;

use crate::markdown_text::one_line;
use crate::pattern::{Pattern, compiled};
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
        self.0.attribute(attribute).is_some_and(|found| spellings.contains(&found))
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

    /// Its text, without the tags if that is HTML.
    pub(super) fn prose(self) -> String {
        static TAG: Pattern = Pattern::new(|| {
            compiled(r"(?i)</?(?:p|br|div|span|b|i|u|em|strong|font|ul|ol|li)(?:\s[^<>]*)?/?>")
        });
        let text = self.text();
        if self.0.attribute("textFormat") != Some("text/html") {
            return text;
        }
        let entities =
            [("&nbsp;", " "), ("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&amp;", "&")];
        let bare = one_line(&TAG.replace_all(&text, " "));
        entities.iter().fold(bare, |text, (entity, plain)| text.replace(entity, plain))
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

    pub(super) fn definitions(self) -> impl Iterator<Item = Self> {
        self.all().filter(|child| child.tag().ends_with("EventDefinition"))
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
