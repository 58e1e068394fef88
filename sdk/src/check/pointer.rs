//! JSON Pointers. They are worked out only for faults, and in linear time.

use std::collections::HashMap;

use cuddler_rules::json::{Kind, Node, pointer_child};

/// A container's keys (an element stands as its own) and values.
type Children<'a> = Vec<(Node<'a>, Node<'a>)>;

pub(crate) struct Locator<'a> {
    root: Node<'a>,
    children: HashMap<usize, Children<'a>>,
}

impl<'a> Locator<'a> {
    pub(crate) fn new(root: Node<'a>) -> Self {
        Self { root, children: HashMap::new() }
    }

    fn children(&mut self, node: Node<'a>) -> &Children<'a> {
        let list =
            || node.members().chain(node.elements().map(|element| (element, element))).collect();
        self.children.entry(node.span().start).or_insert_with(list)
    }

    /// The value at a JSON Pointer, or the nearest one on the way there.
    pub(crate) fn node(&mut self, pointer: &str) -> Node<'a> {
        pointer.split('/').skip(1).fold(self.root, |node, token| match node.kind() {
            Kind::Array => token
                .parse()
                .ok()
                .and_then(|n: usize| self.children(node).get(n))
                .map_or(node, |c| c.1),
            _ => node.get(&token.replace("~1", "/").replace("~0", "~")).unwrap_or(node),
        })
    }

    /// The JSON Pointer of a value, or of the member that a key names.
    pub(super) fn pointer(&mut self, target: Node<'a>) -> String {
        let (mut node, mut pointer, start) = (self.root, String::new(), target.span().start);
        while node.span().start < start {
            let children = self.children(node);
            let Some(index) =
                children.partition_point(|child| child.0.span().start <= start).checked_sub(1)
            else {
                break;
            };
            let (key, value) = children[index];
            pointer = match key.as_str().filter(|_| node.kind() == Kind::Object) {
                Some(key) => pointer_child(&pointer, key),
                None => pointer_child(&pointer, index),
            };
            node = value;
        }
        pointer
    }
}
