//! WordprocessingML elements, in the transitional and the strict namespace alike.

use roxmltree::Node;

pub(super) trait Element<'a>: Copy {
    /// Whether this is its local name.
    fn is(self, name: &str) -> bool;
    fn child(self, name: &str) -> Option<Self>;
    /// An attribute, by its local name.
    fn attr(self, name: &str) -> Option<&'a str>;

    /// The `val` of a child.
    fn value(self, name: &str) -> Option<&'a str> {
        self.child(name)?.attr("val")
    }

    fn number<T: std::str::FromStr>(self, name: &str) -> Option<T> {
        self.value(name)?.parse().ok()
    }

    /// A child that is on unless its `val` says otherwise.
    fn switch(self, name: &str) -> Option<bool> {
        Some(!matches!(self.child(name)?.attr("val"), Some("0" | "false" | "off")))
    }

    /// Where the first line starts, in twips, given paragraph properties.
    fn indent(self) -> Option<i32> {
        let indent = self.child("ind")?;
        let twips = |name| indent.attr(name).and_then(|value| value.parse::<i16>().ok());
        let left = twips("left").or(twips("start"))?;
        let [hanging, first] = ["hanging", "firstLine"].map(|name| twips(name).unwrap_or(0));
        Some(i32::from(left) - i32::from(hanging) + i32::from(first))
    }
}

impl<'a> Element<'a> for Node<'a, '_> {
    fn is(self, name: &str) -> bool {
        self.tag_name().name() == name
    }

    fn child(self, name: &str) -> Option<Self> {
        self.children().find(|child| child.is(name))
    }

    fn attr(self, name: &str) -> Option<&'a str> {
        self.attributes().find(|each| each.name() == name).map(|each| each.value())
    }
}

/// The children to read. Alternative content says one thing several times, so only its first counts.
pub(super) fn content<'a, 'x>(node: Node<'a, 'x>) -> impl Iterator<Item = Node<'a, 'x>> {
    let count = if node.is("AlternateContent") { 1 } else { usize::MAX };
    node.children().filter(Node::is_element).take(count)
}

/// All the characters under `node`, deleted ones too.
pub(super) fn characters(node: Node<'_, '_>) -> String {
    let texts = node.descendants().filter(|each| each.is("t") || each.is("delText"));
    texts.filter_map(|each| each.text()).collect()
}
