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
        Some(self.child(name)?.attr("val").is_none_or(is_on))
    }

    /// Where the first line starts, in twips, given paragraph properties.
    fn indent(self) -> Option<i32> {
        let indent = self.child("ind")?;
        let twips = |name| twips(indent.attr(name)?, 1.0);
        let left = twips("left").or(twips("start"))?;
        let [hanging, first] = ["hanging", "firstLine"].map(|name| twips(name).unwrap_or(0));
        Some(left - hanging + first)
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

pub(super) fn is_on(value: &str) -> bool {
    !matches!(value.trim(), "0" | "false" | "off" | "False" | "none")
}

/// A length such as `3pt`. One without a unit counts in steps of `step` twips.
pub(super) fn twips(length: &str, step: f32) -> Option<i32> {
    let number = length.trim_end_matches(char::is_alphabetic);
    let unit = match &length[number.len()..] {
        "" => step,
        "pt" => 20.0,
        "pc" | "pi" => 240.0,
        "in" => 1440.0,
        "cm" => 567.0,
        "mm" => 56.7,
        _ => return None,
    };
    let twips = number.parse::<f32>().ok()? * unit;
    Some(i32::from(twips as i16))
}

/// The children to read. Alternative content says one thing several times, so only one counts.
pub(super) fn content<'a, 'x>(node: Node<'a, 'x>) -> impl Iterator<Item = Node<'a, 'x>> {
    const UNDERSTOOD: [&str; 8] = ["wps", "wpg", "wpc", "wp14", "w14", "w15", "a14", "v"];
    let children = node.children().filter(Node::is_element);
    let is_understood = |choice: &Node<'_, '_>| {
        let mut needs = choice.attr("Requires").unwrap_or_default().split_whitespace();
        needs.all(|prefix| UNDERSTOOD.contains(&prefix))
    };
    let mut chosen = None;
    if node.is("AlternateContent") {
        chosen = children.clone().find(is_understood).or(node.first_element_child());
    }
    children.filter(move |child| chosen.is_none_or(|chosen| chosen == *child))
}

/// All the characters under `node`, deleted ones too.
pub(super) fn characters(node: Node<'_, '_>) -> String {
    let texts = node.descendants().filter(|each| each.is("t") || each.is("delText"));
    texts.filter_map(|each| each.text()).collect()
}
