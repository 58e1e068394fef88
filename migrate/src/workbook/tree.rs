//! XML elements and attributes by their local names, since writers differ in namespaces.

use roxmltree::Node;

pub(super) fn name<'a>(node: Node<'a, '_>) -> &'a str {
    node.tag_name().name()
}

pub(super) fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|each| each.name() == name).map(|each| each.value())
}

pub(super) fn number(node: Node<'_, '_>, name: &str) -> Option<usize> {
    Some(attribute(node, name)?.trim().parse::<u32>().ok()? as usize)
}

pub(super) fn is_set(node: Node<'_, '_>, name: &str) -> bool {
    matches!(attribute(node, name), Some("1" | "true"))
}

pub(super) fn child<'a, 'i>(node: Node<'a, 'i>, wanted: &'static str) -> Option<Node<'a, 'i>> {
    children(node, wanted).next()
}

pub(super) fn children<'a, 'i>(
    node: Node<'a, 'i>,
    wanted: &'static str,
) -> impl Iterator<Item = Node<'a, 'i>> {
    node.children().filter(move |node| name(*node) == wanted)
}

pub(super) fn descendants<'a, 'i>(
    node: Node<'a, 'i>,
    wanted: &'static str,
) -> impl Iterator<Item = Node<'a, 'i>> {
    node.descendants().filter(move |node| name(*node) == wanted)
}
