//! Tests joined by "and", "or" and "not", and the chain of gates that says the same.

use std::ops::Range;

/// Deeper chains of gates are not read back.
const DEEPEST: usize = 32;

/// Only a single test is ever negated, and no list holds one of its own kind. So one meaning has
/// one value, however it was bracketed.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs)]
pub enum Logic<T> {
    Test { test: T, holds: bool },
    All(Vec<Self>),
    Any(Vec<Self>),
}

/// One gate of a chain.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Link<'a, T> {
    pub test: &'a T,
    pub yes: Exit,
    pub no: Exit,
}

/// Where a gate of a chain leads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    /// To the later gate with this index.
    Link(usize),
    /// Out of the chain, which holds or does not.
    Decided(bool),
}

impl<T> Logic<T> {
    /// Holds if the test does.
    pub fn test(test: T) -> Self {
        Self::Test { test, holds: true }
    }

    /// Holds if every part does.
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut flat = Vec::new();
        for part in parts {
            match part {
                Self::All(mut inner) => flat.append(&mut inner),
                never if never.never_holds() => return never,
                other => flat.push(other),
            }
        }
        if flat.len() == 1 { flat.remove(0) } else { Self::All(flat) }
    }

    /// Holds if some part does.
    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::all(parts.into_iter().map(Self::negated)).negated()
    }

    /// Holds if this does not.
    pub fn negated(self) -> Self {
        match self {
            Self::Test { test, holds } => Self::Test { test, holds: !holds },
            Self::All(parts) => Self::Any(parts.into_iter().map(Self::negated).collect()),
            Self::Any(parts) => Self::All(parts.into_iter().map(Self::negated).collect()),
        }
    }

    /// Whether it is "any" of nothing.
    pub fn never_holds(&self) -> bool {
        matches!(self, Self::Any(parts) if parts.is_empty())
    }

    /// The parts that must all hold.
    pub fn into_parts(self) -> Vec<Self> {
        if let Self::All(parts) = self { parts } else { vec![self] }
    }

    /// Its tests, in written order.
    pub fn tests(&self) -> Vec<&T> {
        match self {
            Self::Test { test, .. } => vec![test],
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::tests).collect(),
        }
    }

    /// Its tests, to change them.
    pub fn tests_mut(&mut self) -> Vec<&mut T> {
        match self {
            Self::Test { test, .. } => vec![test],
            Self::All(parts) | Self::Any(parts) => {
                parts.iter_mut().flat_map(Self::tests_mut).collect()
            }
        }
    }

    /// Each list of tests that must all come out in one way, with that outcome.
    pub fn conjunctions(&self) -> Vec<Vec<(&T, bool)>> {
        let (Self::All(parts) | Self::Any(parts)) = self else { return Vec::new() };
        let (mut own, mut lists) = (Vec::new(), Vec::new());
        for part in parts {
            match part {
                Self::Test { test, holds } => own.push((test, *holds)),
                nested => lists.append(&mut nested.conjunctions()),
            }
        }
        if let Self::All(_) = self {
            lists.push(own);
        }
        lists
    }

    /// One gate for each test. The chain is left as soon as the outcome is known.
    pub fn chain(&self) -> Vec<Link<'_, T>> {
        let mut links = Vec::new();
        self.link(Exit::Decided(true), Exit::Decided(false), &mut links);
        links
    }

    fn link<'a>(&'a self, yes: Exit, no: Exit, links: &mut Vec<Link<'a, T>>) {
        let parts = match self {
            Self::Test { test, holds: true } => return links.push(Link { test, yes, no }),
            Self::Test { test, holds: false } => return links.push(Link { test, yes: no, no: yes }),
            Self::All(parts) | Self::Any(parts) => parts,
        };
        for (index, part) in parts.iter().enumerate() {
            let next = Exit::Link(links.len() + part.tests().len());
            match self {
                _ if index + 1 == parts.len() => part.link(yes, no, links),
                Self::All(_) => part.link(next, no, links),
                Self::Any(_) | Self::Test { .. } => part.link(yes, next, links),
            }
        }
    }
}

/// A gate as it is written, between numbered nodes.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Fork<T> {
    pub test: T,
    pub yes: usize,
    pub no: usize,
}

/// Something that must hold for a run to come to the node after a row of gates.
#[derive(Debug)]
pub struct Hurdle<T> {
    /// What must hold.
    pub condition: Logic<T>,
    /// Where the run goes otherwise.
    pub otherwise: usize,
}

/// Gates that stand in a row, from the node `start` on.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Row<T> {
    pub start: usize,
    pub forks: Vec<Fork<T>>,
}

impl<T: Clone> Row<T> {
    /// The reverse of [`Logic::chain`]. `None` if the gates are no such chains.
    pub fn hurdles(&self) -> Option<Vec<Hurdle<T>>> {
        let row = self.start..self.start + self.forks.len();
        let mut hurdles = Vec::new();
        let is_within = |from: usize, to: usize| from < to && to <= row.end;
        for part in self.parts(row.clone(), is_within) {
            let mut targets = part.clone().flat_map(|node| self.targets(node));
            let otherwise = targets.find(|&to| to > row.end)?;
            let condition = self.read(part.clone(), part.end, otherwise, DEEPEST)?;
            hurdles.push(Hurdle { condition, otherwise });
        }
        Some(hurdles)
    }

    fn targets(&self, node: usize) -> [usize; 2] {
        let fork = &self.forks[node - self.start];
        [fork.yes, fork.no]
    }

    /// Cuts the nodes wherever no edge that `counts` leads past the cut.
    fn parts(&self, nodes: Range<usize>, counts: impl Fn(usize, usize) -> bool) -> Vec<Range<usize>> {
        let (mut parts, mut start, mut reach) = (Vec::new(), nodes.start, 0);
        for node in nodes.clone() {
            for to in self.targets(node) {
                if counts(node, to) {
                    reach = reach.max(to);
                }
            }
            if reach <= node + 1 || node + 1 == nodes.end {
                parts.push(start..node + 1);
                start = node + 1;
            }
        }
        parts
    }

    fn read(&self, nodes: Range<usize>, yes: usize, no: usize, depth: usize) -> Option<Logic<T>> {
        if nodes.len() == 1 {
            let test = self.forks[nodes.start - self.start].test.clone();
            let holds = self.targets(nodes.start) == [yes, no];
            let fails = self.targets(nodes.start) == [no, yes];
            return (holds != fails).then_some(Logic::Test { test, holds });
        }
        let mut parts = self.parts(nodes.clone(), |_, to| to != no);
        let is_all = parts.len() > 1;
        if !is_all {
            parts = self.parts(nodes.clone(), |_, to| to != yes);
        }
        if parts.len() == 1 || depth == 0 {
            return None;
        }
        let mut read = Vec::new();
        for part in parts {
            let (yes, no) = match part.end {
                end if end == nodes.end => (yes, no),
                next if is_all => (next, no),
                next => (yes, next),
            };
            read.push(self.read(part, yes, no, depth - 1)?);
        }
        Some(if is_all { Logic::all(read) } else { Logic::any(read) })
    }
}
