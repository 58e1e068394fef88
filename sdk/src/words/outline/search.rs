//! Conditions for coming to one of several copies.

use std::collections::HashSet;

use super::tidy::tidy;
use crate::words::reach::{Hop, between};
use crate::words::subsets::Values;
use crate::words::{Formula, always};
use crate::{Step, Workflow};

/// Copies that parted further back than this are shown apart, which keeps the time linear.
const MOST_NODES: usize = 1024;
/// Every question has a last hop, and a longer one rarely has a short condition.
const MOST_NODES_IN_A_HOP: usize = 64;
/// No page shows a condition of more tests.
const MOST_TESTS: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub(super) workflow: &'a Workflow,
    pub(super) step: &'a Step,
    pub(super) index: usize,
    pub(super) values: &'a Values,
}

/// Where the ways to some nodes part.
pub(super) struct Fork {
    /// The nearest node that none of the ways can avoid.
    pub(super) node: usize,
    between: HashSet<usize>,
}

impl<'a> Search<'a> {
    /// `None` if one of the nodes leads on to another.
    pub(super) fn fork(self, nodes: &[usize]) -> Option<Fork> {
        let paths = self.step.flow.paths();
        let (mut fork, mut distance) = (paths.last_before(*nodes.first()?)?, 0);
        for &node in nodes {
            while !paths.always_precedes(fork, node) && distance <= MOST_NODES {
                (fork, distance) = (paths.last_before(fork)?, distance + 1);
            }
        }
        Some(Fork { node: fork, between: between(self.step, fork, nodes, MOST_NODES)? })
    }

    /// What takes a run to the node from the last one that it cannot avoid.
    pub(super) fn last_hop(self, node: usize) -> Option<Formula<'a>> {
        let paths = self.step.flow.paths();
        let before = paths.last_before(node)?;
        if paths.always_follows(node, before) {
            return Some(always());
        }
        let between = between(self.step, before, &[node], MOST_NODES_IN_A_HOP)?;
        self.condition(&Fork { node: before, between }, &[node], &[])
    }

    /// What takes a run from the fork to one of `goals`. With `rivals`, the run is known to come to
    /// one of those otherwise.
    pub(super) fn condition(
        self,
        fork: &Fork,
        goals: &[usize],
        rivals: &[usize],
    ) -> Option<Formula<'a>> {
        let mut hop = Hop::new(self.step, self.index, goals, fork.between.clone(), MOST_TESTS);
        hop.rivals.extend(rivals);
        hop.values = Some(self.values);
        // From the last node backwards, so that the search never goes deep.
        let mut nodes = Vec::from_iter(fork.between.iter().copied());
        nodes.sort_unstable_by_key(|&node| (self.step.flow.paths().stage(node), node));
        for &node in nodes.iter().rev() {
            hop.onward(node)?;
        }
        hop.onward(fork.node).map(tidy)
    }
}
