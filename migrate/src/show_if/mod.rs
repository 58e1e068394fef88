//! Compiles show-if conditions, which test any earlier answer, into routes, which test only the
//! answer just given.
//!
//! A question is copied for each combination of earlier answers that still matters, and copies with
//! equal futures are merged. A skipped question is empty, and an asked one is answered. A condition
//! that is not compiled keeps a node, which gates decide by reading the answers again, or else a
//! person.

mod branches;
mod candidates;
mod explore;
mod gates;
mod logic;
mod merge;
mod reach;
mod roles;
mod select;
mod states;
mod tree;

use std::ops::Range;

pub(crate) use branches::MAX_SUBSETS;
pub(crate) use gates::{Decider, Gates, never_open};
pub(crate) use logic::{Formula, Logic, Number, Test};
pub(crate) use roles::{Role, roles};
pub(crate) use tree::{Reading, Tree};

/// One place in a form. Items refer to each other by position, and their ranges nest.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Item {
    Ask {
        domain: Domain,
        /// The form lets it be left empty, but its node will need an answer.
        is_forced: bool,
    },
    /// Skips to `end` unless the condition holds. At least one question lies in between.
    Guard { condition: Option<Formula>, end: usize },
    /// Asks whether to go back to `start`.
    Again { start: usize },
}

impl Item {
    /// The node of a guard or of a loop's end takes "yes" and "no", in that order.
    fn domain(self) -> Domain {
        match self {
            Self::Ask { domain, .. } => domain,
            Self::Guard { .. } | Self::Again { .. } => Domain::One { options: 2 },
        }
    }
}

/// The answers that a question takes.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Domain {
    Text,
    Ordered,
    One { options: usize },
    Many,
}

/// Why routes do not decide a guard, or why gates do not either.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Obstacle {
    /// It came without a formula.
    Unknown,
    LooksAhead,
    CrossesLoop,
    /// No answer to a forced question does what leaving it empty would.
    NeedsEmpty,
    /// Copies in one loop would overwrite each other's answers.
    CopiesInLoop,
    /// Compiling it would remove a question from the form.
    NeverHolds,
    OverBudget,
}

/// The answers that a route takes.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Answers {
    Text(String),
    Option(usize),
    /// All of these options, and perhaps others.
    Including(Vec<usize>),
    Between(std::ops::Bound<Number>, std::ops::Bound<Number>),
    /// To a gate.
    No,
    /// To [`Item::Again`].
    Yes,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    Node(usize),
    /// On to this position, past the part that was compiled.
    Exit(usize),
}

/// One copy of an item. The first route that matches wins.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Node {
    pub(crate) item: usize,
    pub(crate) routes: Vec<(Answers, Target)>,
    pub(crate) default: Target,
}

/// A run of items that nothing crosses into or out of. It starts at its first node.
pub(crate) struct Section {
    pub(crate) items: Range<usize>,
    pub(crate) nodes: Vec<Node>,
}

pub(crate) struct Compiled {
    pub(crate) sections: Vec<Section>,
    /// By position. Routes decide a guard that has none.
    pub(crate) obstacles: Vec<Option<Obstacle>>,
}

/// The result has at most this many nodes for each question, besides one for each gate.
const GROWTH: usize = 3;

/// Compiles a form, and cuts it at those of the ascending `cuts` that nothing crosses.
pub(crate) fn compile(items: &[Item], logic: &Logic, cuts: &[usize]) -> Result<Compiled, Obstacle> {
    let questions = items.iter().filter(|item| matches!(item, Item::Ask { .. })).count();
    let form = select::cheapest(items, logic, questions * GROWTH);

    // For each position, the furthest one that must be in its section.
    let mut reach: Vec<usize> = (0..items.len()).collect();
    for (position, item) in items.iter().enumerate() {
        let (first, last) = match *item {
            Item::Ask { .. } => continue,
            Item::Again { start } => (start, position),
            Item::Guard { end, .. } if form.obstacles[position].is_some() => (position, end - 1),
            Item::Guard { end, .. } => {
                (*form.reads[position].first().unwrap_or(&position), end - 1)
            }
        };
        reach[first] = reach[first].max(last);
    }
    let (mut sections, mut start, mut furthest) = (Vec::new(), 0, 0);
    for (position, last) in reach.into_iter().enumerate() {
        furthest = furthest.max(last);
        let end = position + 1;
        if furthest < end && (end == items.len() || cuts.binary_search(&end).is_ok()) {
            let nodes = form.nodes(start..end, usize::MAX, &mut 0)?;
            sections.push(Section { items: start..end, nodes });
            start = end;
        }
    }
    Ok(Compiled { sections, obstacles: form.obstacles })
}
