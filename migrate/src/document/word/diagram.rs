//! SmartArt, whose text is in a part of its own.

use std::collections::{HashMap, HashSet};

use roxmltree::Node;

use super::drawing;
use super::element::Element;
use super::text::Text;

/// By the id of the relationship that leads to each.
pub(super) type Diagrams = HashMap<String, Vec<Shape>>;

pub(super) struct Shape {
    /// How many shapes with text it hangs under.
    pub(super) depth: u8,
    pub(super) text: Text,
}

/// The shapes that hold text, in the order of the diagram's connections.
pub(super) fn shapes(model: Node<'_, '_>) -> Vec<Shape> {
    let points = || model.descendants().filter(|node| node.is("pt"));
    let mut texts: HashMap<&str, Text> =
        points().filter_map(|point| Some((point.attr("modelId")?, drawing::text(point)))).collect();
    let mut connections: Vec<_> = model.descendants().filter(|node| node.is("cxn")).collect();
    connections.retain(|connection| matches!(connection.attr("type"), None | Some("parOf")));
    connections.sort_by_key(|it| it.attr("srcOrd").and_then(|order| order.parse::<u32>().ok()));
    let (mut children, mut held) = (HashMap::<&str, Vec<&str>>::new(), HashSet::new());
    for connection in connections {
        // The arrows to a shape and from it may have text too.
        for id in ["parTransId", "destId", "sibTransId"].map(|name| connection.attr(name)) {
            if let Some((parent, id)) = connection.attr("srcId").zip(id) {
                children.entry(parent).or_default().push(id);
                held.insert(id);
            }
        }
    }

    let mut ids: Vec<&str> = points().filter_map(|point| point.attr("modelId")).collect();
    ids.sort_by_key(|id| held.contains(id));
    let mut pending: Vec<(&str, u8)> = ids.into_iter().rev().map(|id| (id, 0)).collect();
    let mut shapes = Vec::new();
    while let Some((id, mut depth)) = pending.pop() {
        if let Some(text) = texts.remove(id).filter(|text| !text.is_blank()) {
            shapes.push(Shape { depth, text });
            depth = depth.saturating_add(1);
        }
        let below = children.remove(id).unwrap_or_default();
        pending.extend(below.into_iter().rev().map(|id| (id, depth)));
    }
    shapes
}
