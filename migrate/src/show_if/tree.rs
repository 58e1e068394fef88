//! A formula as tests of single answers, joined by "and", "or" and "not". Each test is one gate.

use std::collections::{BTreeSet, HashMap};
use std::ops::Bound::{Excluded, Included, Unbounded};

use super::{Answers, Domain, Formula, Item, Logic, Test, branches};

/// The most gates that one condition may take.
const MOST_GATES: usize = 200;

pub(crate) type Tree = cuddler::__meaning::Logic<Reading>;

/// The question at this position was asked, and has one of these answers.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Reading {
    pub(crate) question: usize,
    pub(crate) any_of: Vec<Answers>,
}

/// An index into [`Forks`], or one of its two ends. A fork leads only to lower ones.
type Handle = usize;

const FAILS: Handle = 0;
const HOLDS: Handle = 1;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Fork {
    reading: Reading,
    yes: Handle,
    no: Handle,
}

/// A decision diagram whose tests are those that a gate can make.
struct Forks<'a> {
    items: &'a [Item],
    logic: &'a Logic,
    forks: Vec<Fork>,
    handles: HashMap<Fork, Handle>,
    done: HashMap<Formula, Handle>,
}

/// `None` if it needs too many gates. Earlier questions are read first.
pub(super) fn of(items: &[Item], logic: &Logic, formula: Formula) -> Option<Tree> {
    let done = HashMap::from([(Logic::FALSE, FAILS), (Logic::TRUE, HOLDS)]);
    let mut forks = Forks { items, logic, forks: Vec::new(), handles: HashMap::new(), done };
    let (start, mut room) = (forks.add(formula)?, MOST_GATES);
    forks.tree(start, HOLDS, FAILS, &mut room)
}

/// What is left of a tree where only some questions can have been asked.
pub(super) fn narrowed(tree: &Tree, may_be_asked: &impl Fn(usize) -> bool) -> Tree {
    match tree {
        Tree::Test { test, .. } if may_be_asked(test.question) => tree.clone(),
        Tree::Test { holds: true, .. } => Tree::any([]),
        Tree::Test { holds: false, .. } => Tree::all([]),
        Tree::All(parts) => Tree::all(parts.iter().map(|part| narrowed(part, may_be_asked))),
        Tree::Any(parts) => Tree::any(parts.iter().map(|part| narrowed(part, may_be_asked))),
    }
}

impl Forks<'_> {
    fn add(&mut self, formula: Formula) -> Option<Handle> {
        if let Some(&handle) = self.done.get(&formula) {
            return Some(handle);
        }
        let top = self.logic.decision(formula)?;
        let question = top.question;
        let (cases, otherwise) = match top.test {
            Test::Includes(option) => (vec![(Answers::Including(vec![option]), top.yes)], top.no),
            _ => (self.cases(formula, question)?, self.logic.if_empty(formula, question)),
        };
        let mut groups: Vec<(Handle, Vec<Answers>)> = Vec::new();
        for (answers, left) in cases {
            let yes = self.add(left)?;
            match groups.iter_mut().find(|group| group.0 == yes) {
                Some((_, any_of)) => join(any_of, answers),
                None => groups.push((yes, vec![answers])),
            }
        }
        let otherwise = self.add(otherwise)?;
        let mut no = otherwise;
        for (yes, any_of) in groups.into_iter().rev().filter(|group| group.0 != otherwise) {
            no = self.intern(Fork { reading: Reading { question, any_of }, yes, no });
        }
        self.done.insert(formula, no);
        Some(no)
    }

    /// The answers that a gate can name, none in two cases, each with what it leaves of the formula.
    fn cases(&self, formula: Formula, question: usize) -> Option<Vec<(Answers, Formula)>> {
        let (domain, mut cases) = (self.items[question].domain(), Vec::new());
        if let Domain::One { options } = domain {
            for option in 0..options {
                let left = self.logic.given(formula, question, |test| match test {
                    Test::Among(some) => some.binary_search(&option).is_ok(),
                    _ => *test == Test::Answered,
                });
                cases.push((Answers::Option(option), left));
            }
            return Some(cases);
        }
        let mut rest = Unbounded;
        for (answers, left) in branches::of(self.logic, question, domain, &[formula])? {
            match answers {
                Some(Answers::Between(_, Included(end))) => rest = Excluded(end),
                Some(Answers::Between(_, Excluded(end))) => rest = Included(end),
                _ => {}
            }
            match (answers, domain) {
                (Some(answers), _) => cases.push((answers, left[0])),
                (None, Domain::Ordered) => cases.push((Answers::Between(rest, Unbounded), left[0])),
                (None, _) => {}
            }
        }
        Some(cases)
    }

    fn intern(&mut self, mut fork: Fork) -> Handle {
        // "Includes this, or else that" is one gate.
        if let Some(next) = self.fork(fork.no)
            && (next.reading.question, next.yes) == (fork.reading.question, fork.yes)
        {
            fork.reading.any_of.extend_from_slice(&next.reading.any_of);
            fork.no = next.no;
        }
        let fresh = self.forks.len() + 2;
        let handle = *self.handles.entry(fork.clone()).or_insert(fresh);
        if handle == fresh {
            self.forks.push(fork);
        }
        handle
    }

    fn fork(&self, handle: Handle) -> Option<&Fork> {
        self.forks.get(handle.checked_sub(2)?)
    }

    /// When the way from `start` leads to `holds`, and not to `fails`.
    fn tree(&self, start: Handle, holds: Handle, fails: Handle, room: &mut usize) -> Option<Tree> {
        if start == holds {
            return Some(Tree::all([]));
        } else if start == fails {
            return Some(Tree::any([]));
        }
        if let Some(cut) = self.cut(start, holds, fails) {
            let first = self.tree(start, cut, fails, room)?;
            return Some(Tree::all([first, self.tree(cut, holds, fails, room)?]));
        } else if let Some(cut) = self.cut(start, fails, holds) {
            let first = self.tree(start, holds, cut, room)?;
            return Some(Tree::any([first, self.tree(cut, holds, fails, room)?]));
        }
        let fork = self.fork(start)?;
        let test = Tree::test(fork.reading.clone());
        let is_last = [fork.yes, fork.no].iter().all(|&next| next == holds || next == fails);
        *room = room.checked_sub(if is_last { 1 } else { 2 })?;
        let yes = Tree::all([test.clone(), self.tree(fork.yes, holds, fails, room)?]);
        let no = Tree::all([test.negated(), self.tree(fork.no, holds, fails, room)?]);
        Some(Tree::any([yes, no]))
    }

    /// The first fork after `start` that every way to `goal` passes.
    fn cut(&self, start: Handle, goal: Handle, other_end: Handle) -> Option<Handle> {
        let mut open = BTreeSet::from([start]);
        while let Some(handle) = open.pop_last() {
            if handle != start && open.is_empty() {
                return Some(handle);
            }
            let fork = self.fork(handle)?;
            for next in [fork.yes, fork.no] {
                if next == goal {
                    return None;
                } else if next != other_end {
                    open.insert(next);
                }
            }
        }
        None
    }
}

/// Adds answers to a list. A range that goes on from the last one becomes part of it.
fn join(any_of: &mut Vec<Answers>, answers: Answers) {
    if let (Some(Answers::Between(_, end)), Answers::Between(from, to)) =
        (any_of.last_mut(), &answers)
        && let (Included(a), Excluded(b)) | (Excluded(a), Included(b)) = (*end, *from)
        && a == b
    {
        *end = *to;
    } else {
        any_of.push(answers);
    }
}
