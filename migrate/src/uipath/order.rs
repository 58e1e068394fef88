//! Puts stages or tasks in the order in which they run.

use std::collections::BTreeSet;

#[derive(Default)]
pub(super) struct Constraints {
    /// The indices of those that lead to it.
    pub(super) after: Vec<usize>,
    /// It can start without any of them.
    pub(super) is_start: bool,
    /// It is off the main path, so it waits as long as it can.
    pub(super) is_aside: bool,
}

/// Each after all that lead to it, and else as written. A loop is entered where it is first reached.
pub(super) fn execution_order(nodes: &[Constraints]) -> Vec<usize> {
    let mut followers = vec![Vec::new(); nodes.len()];
    let mut waiting = vec![0_usize; nodes.len()];
    for (index, node) in nodes.iter().enumerate().filter(|(_, node)| !node.is_start) {
        for &before in node.after.iter().filter(|before| **before != index) {
            followers[before].push(index);
            waiting[index] += 1;
        }
    }
    let rank = |index: usize, is_reached: bool, waiting: usize| {
        (!is_reached, nodes[index].is_aside, waiting > 0, !nodes[index].is_start, index)
    };
    let mut ranks: Vec<_> =
        waiting.iter().enumerate().map(|(index, &count)| rank(index, count == 0, count)).collect();
    let mut queue: BTreeSet<_> = ranks.iter().copied().collect();
    let mut order = Vec::new();
    while let Some((.., index)) = queue.pop_first() {
        order.push(index);
        for &follower in &followers[index] {
            if queue.remove(&ranks[follower]) {
                waiting[follower] -= 1;
                ranks[follower] = rank(follower, true, waiting[follower]);
                queue.insert(ranks[follower]);
            }
        }
    }
    order
}
