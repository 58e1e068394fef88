//! What the paths through a step have in common: its loops, and what cannot be avoided.

use std::collections::HashSet;

use super::dominators::Dominators;
use super::{Flow, Graph};

/// Answers questions about all paths at once. Every gate is taken to go both ways.
#[derive(Debug, Clone)]
pub struct Paths {
    graph: Graph,
    previous: Graph,
    end: usize,
    components: Vec<Vec<usize>>,
    /// The index of each node's component, or `None` if no path reaches it.
    stages: Vec<Option<usize>>,
    /// For each component, whether it is a loop.
    loops: Vec<bool>,
    from_entry: Dominators,
    to_end: Dominators,
    first_asked: Vec<usize>,
    /// From a node after `end` that leads to each of `first_asked`.
    from_first_asked: Dominators,
}

impl Paths {
    pub(super) fn new(flow: &Flow) -> Self {
        let (entry, end) = (flow.entry(), flow.end());
        let graph = Graph::new(end + 1, |node| flow.next_nodes(node));
        let components = graph.components(entry);
        let mut stages = vec![None; end + 1];
        for (stage, members) in components.iter().enumerate() {
            for &node in members {
                stages[node] = Some(stage);
            }
        }

        let through_gates = Graph::new(end + 1, |node| {
            if flow.gate(node).is_some() { graph.next(node) } else { &[] }.iter().copied()
        });
        let mut first_asked = through_gates.order(entry);
        first_asked.retain(|&node| node != end && flow.gate(node).is_none());
        let running = Graph::new(end + 2, |node| {
            if node > end { &first_asked } else { graph.next(node) }.iter().copied()
        });
        let previous = graph.reversed();
        Self {
            loops: components.iter().map(|members| graph.is_loop(members)).collect(),
            from_entry: Dominators::new(&graph, entry),
            to_end: Dominators::new(&previous, end),
            from_first_asked: Dominators::new(&running, end + 1),
            first_asked,
            components,
            stages,
            previous,
            graph,
            end,
        }
    }

    /// The live edges.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The nodes with a live edge to this one, whether or not a path reaches them.
    pub fn previous(&self, node: usize) -> &[usize] {
        self.previous.next(node)
    }

    /// Whether some path reaches the node.
    pub fn is_reachable(&self, node: usize) -> bool {
        self.stages[node].is_some()
    }

    /// Where a reachable node comes: no path leads to a lower stage, and one loop is one stage.
    pub fn stage(&self, node: usize) -> Option<usize> {
        self.stages[node]
    }

    /// The nodes of the loop that this one is in; none if it is in no loop.
    pub fn loop_around(&self, node: usize) -> &[usize] {
        match self.stages[node] {
            Some(stage) if self.loops[stage] => &self.components[stage],
            _ => &[],
        }
    }

    /// Whether one run can come to the node twice.
    pub fn is_in_loop(&self, node: usize) -> bool {
        !self.loop_around(node).is_empty()
    }

    /// Whether each of the two can follow the other.
    pub fn share_a_loop(&self, one: usize, other: usize) -> bool {
        self.is_in_loop(one) && self.stages[one] == self.stages[other]
    }

    /// The questions that a person can be asked first, once the gates ahead of them have opened.
    pub fn first_asked(&self) -> &[usize] {
        &self.first_asked
    }

    /// Whether it is a gate that no run comes to after a person has been asked something.
    pub fn comes_before_any_question(&self, node: usize) -> bool {
        self.is_reachable(node) && !self.from_first_asked.dominates(node, node)
    }

    /// Whether a step that is not skipped always comes to this question.
    pub fn is_always_asked(&self, question: usize) -> bool {
        self.from_first_asked.dominates(question, self.end)
    }

    /// Whether a step that is not skipped always comes to one of these sorted questions.
    pub fn is_one_always_asked(&self, questions: &[usize]) -> bool {
        if let [only] = questions {
            return self.is_always_asked(*only);
        }
        let avoids = |node| questions.binary_search(&node).is_err();
        !self.has_path(&self.first_asked, |node| node == self.end, |from, _| avoids(from))
    }

    /// Whether every path from the entry to `node` comes through `earlier`.
    pub fn always_precedes(&self, earlier: usize, node: usize) -> bool {
        self.from_entry.dominates(earlier, node)
    }

    /// Whether every path from `node` to the end comes through `later`.
    pub fn always_follows(&self, later: usize, node: usize) -> bool {
        self.to_end.dominates(later, node)
    }

    /// The nearest node that [always precedes](Self::always_precedes) this one.
    pub fn last_before(&self, node: usize) -> Option<usize> {
        self.from_entry.parent(node)
    }

    /// Whether a run first comes to `to` by an edge from `from`.
    pub(crate) fn is_only_way_in(&self, from: usize, to: usize) -> bool {
        let comes_back = |node| !self.is_reachable(node) || self.always_precedes(to, node);
        self.previous(to).iter().all(|&node| node == from || comes_back(node))
    }

    /// Whether an answer that leads to `target` can be the last one given to `question`. It cannot
    /// if the question is then sure to come again.
    pub fn can_be_last(&self, question: usize, target: usize) -> bool {
        !self.always_follows(question, target)
    }

    /// Whether a path from one of `starts` comes to a goal, by edges for which `may_go` is true.
    ///
    /// It takes time only for the nodes that it visits.
    pub fn has_path(
        &self,
        starts: &[usize],
        is_goal: impl Fn(usize) -> bool,
        may_go: impl Fn(usize, usize) -> bool,
    ) -> bool {
        let mut seen: HashSet<usize> = starts.iter().copied().collect();
        let mut open = starts.to_vec();
        while let Some(node) = open.pop() {
            if is_goal(node) {
                return true;
            }
            for &next in self.graph.next(node) {
                if may_go(node, next) && seen.insert(next) {
                    open.push(next);
                }
            }
        }
        false
    }
}
