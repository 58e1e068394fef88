//! Gives nodes the structure that their author meant, where the markup does not have it.

use std::collections::HashMap;

use super::nodes::{self, INFORMAL_LEVEL, Kind, Node};
use super::{commands, marker, runs, sections, serial, summary, vocabulary};

pub(super) fn all(mut nodes: Vec<Node>) -> Vec<Node> {
    number_headings(&mut nodes);
    if lift_items(&mut nodes) {
        nodes::link(&mut nodes);
    }
    if promote_labels(&mut nodes) {
        nodes::link(&mut nodes);
    }
    summary::join(nodes)
}

/// `2 Load` is numbered if it follows `1 Sort`. By itself it could be `2 Person rule`.
fn number_headings(nodes: &mut [Node]) {
    let mut latest: HashMap<u8, (usize, u32)> = HashMap::new();
    let mut numbered = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        let Some(level) = node.level() else { continue };
        let Some((value, _)) = serial::bare(&node.text) else { continue };
        if let Some((before, last)) = latest.insert(level, (index, value))
            && last + 1 == value
        {
            numbered.extend([before, index]);
        }
    }
    for index in numbered {
        if marker::typed(&nodes[index].text).is_none()
            && let Some((value, rest)) = serial::bare(&nodes[index].text)
        {
            nodes[index].text = format!("{value}. {rest}");
        }
    }
}

/// Markdown takes `3.Load`, or a number before a no-break space, for more text of item 2.
fn lift_items(nodes: &mut [Node]) -> bool {
    let (mut item, mut is_changed) = (None, false);
    for index in 0..nodes.len() {
        let node = &nodes[index];
        if node.depth == 0 {
            item = node.is_item().then_some(index);
        } else if let Some(outer) = item.filter(|_| node.depth == 1)
            && let Some(number) = runs::whole_number(node)
        {
            // After a sub-step with a number of its own, the next is a sub-step too.
            let is_next = !node.is_item()
                && node.number().is_some()
                && runs::whole_number(&nodes[outer]).is_some_and(|last| last + 1 == number);
            item = is_next.then_some(index);
            nodes[index].depth -= usize::from(is_next);
            is_changed |= is_next;
        }
    }
    is_changed
}

/// Where a section has several lists that each start at 1 under a few plain words, those are headings.
fn promote_labels(nodes: &mut [Node]) -> bool {
    let mut labels: HashMap<Option<usize>, Vec<usize>> = HashMap::new();
    for (index, pair) in nodes.windows(2).enumerate() {
        if pair[1].is_item() && is_label(&pair[0]) && runs::value(&pair[1]) == Some(1) {
            labels.entry(pair[0].parent).or_default().push(index);
        }
    }
    labels.retain(|_, labels| labels.len() > 1);
    for &index in labels.values().flatten() {
        nodes[index].kind = Kind::Heading(INFORMAL_LEVEL + 6);
    }
    !labels.is_empty()
}

fn is_label(node: &Node) -> bool {
    let text = node.text.as_str();
    let is_name = || {
        text.split(' ').count() <= 5
            && text.starts_with(char::is_uppercase)
            && !text.ends_with(['.', '!', '?', ','])
            && !(text.ends_with(':') && commands::is_command(text))
    };
    matches!(node.kind, Kind::Paragraph)
        && node.depth == 0
        && text.len() < 100
        && (is_name() || text.starts_with("To ") && sections::states_aim(text))
        && node.wording().len() == text.len()
        && !vocabulary::is_aside(text)
}
