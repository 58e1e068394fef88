//! Which nodes lie on every path from a root to another node, by the method of Cooper, Harvey and
//! Kennedy.

use std::ops::Range;

use super::Graph;

#[derive(Debug, Clone)]
pub(super) struct Dominators {
    /// The nearest dominator of each node. `None` for the root, and for a node out of its reach.
    parents: Vec<Option<usize>>,
    /// Each node has a number, and the nodes that it dominates have the numbers after it.
    subtrees: Vec<Range<usize>>,
}

impl Dominators {
    pub(super) fn new(graph: &Graph, root: usize) -> Self {
        let order = graph.order(root);
        let parents = parents(graph, &order);
        let mut sizes = vec![1; graph.node_count()];
        for &node in order.iter().rev() {
            if let Some(parent) = parents[node] {
                sizes[parent] += sizes[node];
            }
        }
        let mut subtrees = vec![0..0; graph.node_count()];
        let mut next_free = vec![0; graph.node_count()];
        for node in order {
            let mut number = 0;
            if let Some(parent) = parents[node] {
                number = next_free[parent];
                next_free[parent] += sizes[node];
            }
            subtrees[node] = number..number + sizes[node];
            next_free[node] = number + 1;
        }
        Self { parents, subtrees }
    }

    pub(super) fn parent(&self, node: usize) -> Option<usize> {
        self.parents[node]
    }

    /// Whether the root leads to `node`, and only through `through`. Each node dominates itself.
    pub(super) fn dominates(&self, through: usize, node: usize) -> bool {
        let own = &self.subtrees[node];
        !own.is_empty() && self.subtrees[through].contains(&own.start)
    }
}

fn parents(graph: &Graph, order: &[usize]) -> Vec<Option<usize>> {
    let previous = graph.reversed();
    let mut ranks = vec![usize::MAX; graph.node_count()];
    for (rank, &node) in order.iter().enumerate() {
        ranks[node] = rank;
    }
    // By rank, so that a node's ancestors all have lower numbers.
    let mut by_rank: Vec<Option<usize>> = vec![None; order.len()];
    by_rank[0] = Some(0);
    let mut known = Vec::new();
    let mut has_changed = true;
    while has_changed {
        has_changed = false;
        for (rank, &node) in order.iter().enumerate().skip(1) {
            known.extend(previous.next(node).iter().map(|&from| ranks[from]));
            known.retain(|&from| matches!(by_rank.get(from), Some(Some(_))));
            // From the deepest upwards, a long run of ways in is climbed only once.
            known.sort_unstable();
            let parent = known.drain(..).rev().reduce(|a, b| common_ancestor(&by_rank, a, b));
            has_changed |= std::mem::replace(&mut by_rank[rank], parent) != parent;
        }
    }
    let mut parents = vec![None; graph.node_count()];
    for (&node, parent) in order.iter().zip(by_rank).skip(1) {
        parents[node] = parent.map(|rank| order[rank]);
    }
    parents
}

fn common_ancestor(parents: &[Option<usize>], mut one: usize, mut other: usize) -> usize {
    while one != other {
        let deeper = if one > other { &mut one } else { &mut other };
        *deeper = parents[*deeper].unwrap_or(0);
    }
    one
}
