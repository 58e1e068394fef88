//! YAML within our limits. Scalars stay text, and an alias shares its node instead of copying it.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use saphyr_parser::{Event, Parser};

use crate::refusal::Refusal;
use crate::report::Place;

const MAX_DEPTH: usize = 128;
const MAX_NODES: usize = 1_000_000;

pub(crate) struct Node {
    line: usize,
    value: Value,
    /// How many nodes it has and how deep they nest, after aliases.
    size: usize,
    depth: usize,
}

enum Value {
    Scalar(String),
    Sequence(Vec<Rc<Node>>),
    /// Keys and values in turn.
    Mapping(Vec<Rc<Node>>),
}

impl Node {
    pub(crate) fn place(&self) -> Place {
        Place::Line { line: self.line }
    }

    /// The text of a scalar that is not blank.
    pub(crate) fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Scalar(text) => Some(text.trim()).filter(|text| !matches!(*text, "" | "~")),
            _ => None,
        }
    }

    /// The items of a sequence.
    pub(crate) fn items(&self) -> &[Rc<Self>] {
        if let Value::Sequence(items) = &self.value { items } else { &[] }
    }

    /// The keys and values of a mapping.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (&Self, &Self)> {
        let nodes = if let Value::Mapping(nodes) = &self.value { &nodes[..] } else { &[] };
        nodes.as_chunks().0.iter().map(|[key, value]| (&**key, &**value))
    }

    /// The value at a path such as `metadata.name`.
    pub(crate) fn get(&self, path: &str) -> Option<&Self> {
        path.split('.').try_fold(self, |node, name| {
            node.entries().find(|(key, _)| key.text() == Some(name)).map(|(_, value)| value)
        })
    }

    fn new(line: usize, value: Value) -> Self {
        Self { line, value, size: 1, depth: 0 }
    }
}

/// The one document in `text`.
pub(crate) fn parse(text: &str) -> Result<Rc<Node>, Refusal> {
    let too_deep = || Refusal::past_limit("128 levels of nesting");
    let (mut open, mut anchors) = (Vec::<(Node, usize)>::new(), HashMap::new());
    let (mut root, mut total) = (None, 0);
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| match error.info() {
            // The scanner looks ahead, and so may meet its own limit before we meet ours.
            "recursion limit exceeded" => too_deep(),
            cause => invalid(cause, error.marker().line()),
        })?;
        let line = span.start.line();
        let (node, anchor) = match event {
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                if open.len() == MAX_DEPTH {
                    return Err(too_deep());
                }
                let is_mapping = matches!(event, Event::MappingStart(..));
                let value = if is_mapping { Value::Mapping } else { Value::Sequence };
                open.push((Node { depth: 1, ..Node::new(line, value(Vec::new())) }, anchor));
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let Some((node, anchor)) = open.pop() else { continue };
                check_keys(&node)?;
                total += 1;
                (Rc::new(node), anchor)
            }
            Event::Scalar(text, _, anchor, _) => {
                total += 1;
                (Rc::new(Node::new(line, Value::Scalar(text.into()))), anchor)
            }
            Event::Alias(anchor) => {
                let node: &Rc<Node> = anchors
                    .get(&anchor)
                    .ok_or_else(|| invalid("an alias is inside the node that it names", line))?;
                total += node.size;
                (Rc::clone(node), 0)
            }
            _ => continue,
        };
        if total > MAX_NODES {
            return Err(Refusal::past_limit("1 million YAML nodes after aliases"));
        }
        if open.len() + node.depth > MAX_DEPTH {
            return Err(too_deep());
        }
        if anchor != 0 {
            anchors.insert(anchor, Rc::clone(&node));
        }
        if let Some((parent, _)) = open.last_mut() {
            parent.size += node.size;
            parent.depth = parent.depth.max(node.depth + 1);
            if let Value::Sequence(nodes) | Value::Mapping(nodes) = &mut parent.value {
                nodes.push(node);
            }
        } else if root.is_none() {
            root = Some(node);
        } else if node.size > 1 || node.text().is_some() {
            return Err(invalid("it holds a second document", node.line));
        }
    }
    Ok(root.unwrap_or_else(|| Rc::new(Node::new(1, Value::Mapping(Vec::new())))))
}

fn check_keys(mapping: &Node) -> Result<(), Refusal> {
    const LONGEST_KEY: usize = 1024;
    let mut seen = HashSet::new();
    for (key, _) in mapping.entries() {
        // Only an alias can repeat a longer key cheaply, and hashing each copy would be slow.
        let name = key.text().filter(|name| name.len() <= LONGEST_KEY);
        if let Some(name) = name.filter(|name| !seen.insert(*name)) {
            return Err(invalid(&format!("the key `{name}` is repeated"), key.line));
        }
    }
    Ok(())
}

fn invalid(cause: &str, line: usize) -> Refusal {
    Refusal::new(format!("its YAML is not valid: {cause}"), "correct that line")
        .at(Place::Line { line })
}
