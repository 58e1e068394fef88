//! Makes one node of the copies that no later answer can tell apart.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::{Answers, Node, Target};

/// The result is in the order of the form.
pub(super) fn equal_futures(nodes: Vec<Node>) -> Vec<Node> {
    let mut renamed = vec![0; nodes.len()];
    let mut nodes: Vec<(usize, Node)> = nodes.into_iter().enumerate().collect();
    nodes.sort_unstable_by_key(|(index, node)| Reverse((node.item, *index)));
    let (mut merged, mut known) = (Vec::new(), HashMap::new());
    let rename = |renamed: &[usize], target| match target {
        Target::Node(index) => Target::Node(renamed[index]),
        exit => exit,
    };
    for (index, mut node) in nodes {
        // A loop reads nothing from outside itself, so its way out decides its way back.
        let back = node.routes.pop_if(|route| route.0 == Answers::Yes);
        node.default = rename(&renamed, node.default);
        node.routes.iter_mut().for_each(|route| route.1 = rename(&renamed, route.1));
        simplify(&mut node);
        renamed[index] = *known.entry(node.clone()).or_insert(merged.len());
        merged.extend((renamed[index] == merged.len()).then_some((node, back)));
    }
    let reversed: Vec<usize> = (0..merged.len()).rev().collect();
    let finish = |(mut node, back): (Node, Option<(Answers, Target)>)| {
        node.routes.extend(back.map(|(answers, target)| (answers, rename(&renamed, target))));
        node.default = rename(&reversed, node.default);
        node.routes.iter_mut().for_each(|route| route.1 = rename(&reversed, route.1));
        node
    };
    merged.into_iter().rev().map(finish).collect()
}

/// Joins neighbouring ranges, and removes the routes that the default stands in for.
fn simplify(node: &mut Node) {
    node.routes.dedup_by(|later, earlier| match (later, earlier) {
        ((Answers::Between(_, to), target), (Answers::Between(_, end), same)) if target == same => {
            *end = *to;
            true
        }
        _ => false,
    });
    let default = node.default;
    while node.routes.pop_if(|route| route.1 == default).is_some() {}
    // Sets overlap, so an earlier one may be there to keep answers from a later one.
    node.routes.retain(|route| route.1 != default || matches!(route.0, Answers::Including(_)));
}

pub(super) fn has_copies_in_a_loop(nodes: &[Node]) -> bool {
    nodes.iter().any(|again| {
        let Some(&(Answers::Yes, entry)) = again.routes.first() else { return false };
        let (mut open, mut copy_of) = (vec![entry], HashMap::new());
        while let Some(target) = open.pop() {
            let Target::Node(index) = target else { continue };
            let node = &nodes[index];
            match copy_of.insert(node.item, index) {
                Some(other) if other != index => return true,
                None if node.item < again.item => {
                    open.extend(node.routes.iter().map(|route| route.1).chain([node.default]));
                }
                _ => {}
            }
        }
        false
    })
}
