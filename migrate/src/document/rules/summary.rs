//! A numbered list that only sums up the sections after it.
//!
//! Each item moves down to head its section, so that a step has the item's number and words, and
//! the section's text.

use std::collections::HashMap;

use super::nodes::{self, Kind, Node, Standing};
use super::sections::{self, Role};
use super::vocabulary;

/// An item of the list, and the heading before which it belongs.
struct Move {
    item: usize,
    heading: usize,
    is_its_own: bool,
}

pub(super) fn join(nodes: Vec<Node>) -> Vec<Node> {
    let mut headings: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, node) in nodes.iter().enumerate() {
        if node.level().is_some() && node.depth == 0 && node.wording().len() == node.text.len() {
            headings.entry(key(&node.text)).or_default().push(index);
        }
    }
    let is_item = |node: &Node| {
        matches!(node.kind, Kind::Item { marker: Some(_), checkbox: None })
            && node.depth == 0
            && node.standing == Standing::Live
    };
    let mut index = 0;
    while index < nodes.len() && headings.len() > 1 {
        let mut items = Vec::new();
        while let Some(node) = nodes.get(index).filter(|node| is_item(node)) {
            items.push(index);
            index = node.end;
        }
        if let Some(moves) = moves(&nodes, &items, &headings) {
            return moved(nodes, &moves);
        }
        index += 1;
    }
    nodes
}

/// The letters and digits of `Preparation` in `Preparation: get ready`.
fn key(text: &str) -> String {
    let name = text.split([':', '(', '–', '—']).next().unwrap_or(text);
    let name = name.split(" - ").next().unwrap_or(name);
    name.chars().take(120).filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// `None` unless nearly every item has a section, in the list's order.
fn moves(
    nodes: &[Node],
    items: &[usize],
    headings: &HashMap<String, Vec<usize>>,
) -> Option<Vec<Move>> {
    let first = &nodes[*items.first()?];
    let mut from = nodes[*items.last()?].end;
    let (mut moves, mut waiting, mut found) = (Vec::new(), Vec::new(), 0);
    for &item in items {
        waiting.push(item);
        let Some(alike) = headings.get(&key(&nodes[item].text)) else { continue };
        let Some(&heading) = alike.get(alike.partition_point(|at| *at < from)) else { continue };
        moves.extend(waiting.drain(..).map(|at| Move {
            item: at,
            heading,
            is_its_own: at == item,
        }));
        (from, found) = (heading + 1, found + 1);
    }
    if found < 2 || !waiting.is_empty() || found * 4 < items.len() * 3 {
        return None;
    }
    // A table of contents lists every section, and not only the steps.
    let above = first.parent.map(|at| nodes[at].text.to_lowercase()).unwrap_or_default();
    let is_contents = above.contains("contents")
        || first.links_to_section() && sections::role(&above) != Role::Procedure
        || items.iter().any(|at| {
            sections::is_only_background(&nodes[*at].text)
                || vocabulary::names_section(&nodes[*at].text)
        });
    (!is_contents).then_some(moves)
}

fn moved(nodes: Vec<Node>, moves: &[Move]) -> Vec<Node> {
    let level = moves.iter().filter_map(|each| nodes[each.heading].level()).min().unwrap_or(2);
    let mut left: Vec<Option<Node>> = nodes.into_iter().map(Some).collect();
    let mut arrivals: HashMap<usize, Vec<Node>> = HashMap::new();
    for each in moves {
        let Some(mut item) = left[each.item].take() else { continue };
        let (number, end) = (item.number().unwrap_or_default().to_owned(), item.end);
        item.text = format!("{number} {}", item.text);
        item.markdown = format!("{number} {}", item.markdown);
        item.kind = Kind::Heading(level);
        let arriving = arrivals.entry(each.heading).or_default();
        arriving.push(item);
        for mut inner in left[each.item + 1..end].iter_mut().filter_map(Option::take) {
            inner.depth -= 1;
            arriving.push(inner);
        }
        if let Some(heading) = left[each.heading].as_mut().filter(|_| each.is_its_own) {
            heading.kind = Kind::Heading(level + 1);
        }
    }
    let mut nodes = Vec::new();
    for (index, node) in left.into_iter().enumerate() {
        nodes.extend(arrivals.remove(&index).into_iter().flatten().chain(node));
    }
    nodes::link(&mut nodes);
    nodes
}
