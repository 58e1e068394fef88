//! Conditions as ordered binary decision diagrams, so that equal ones have equal handles.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// A finite number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Number(u64);

impl Number {
    pub(crate) fn new(value: f64) -> Option<Self> {
        // Adding zero turns -0 into 0.
        value.is_finite().then(|| Self((value + 0.0).to_bits()))
    }

    pub(crate) fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        self.get().total_cmp(&other.get())
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A fact about one answer. None holds for a question that was skipped.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Test {
    Answered,
    Text(String),
    /// The answer is one of these options, in ascending order.
    Among(Vec<usize>),
    Includes(usize),
    Below(Number),
    AtMost(Number),
}

impl Test {
    /// A person has said that the guard at this position holds.
    pub(crate) fn confirmed() -> Self {
        Self::Among(vec![0])
    }
}

/// A handle into a [`Logic`]. It is a bare integer so that rows of them hash as one block.
pub(crate) type Formula = u32;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Decision {
    pub(super) question: usize,
    pub(super) test: Test,
    pub(super) yes: Formula,
    pub(super) no: Formula,
}

/// Holds formulas. An operation gives `None` if its result would be too large.
#[derive(Clone, Default)]
pub(crate) struct Logic {
    decisions: Vec<Decision>,
    handles: HashMap<Decision, Formula>,
    choices: HashMap<[Formula; 3], Formula>,
    /// How many entries it may have beyond the usual most.
    extra_entries: usize,
}

const MAX_DEPTH: usize = 200;
const MAX_ENTRIES: usize = 200_000;
const EXTRA_ENTRIES_PER_ROW: usize = 200;
const MAX_STEPS_AT_ONCE: usize = 2_000;

impl Logic {
    pub(crate) const FALSE: Formula = 0;
    pub(crate) const TRUE: Formula = 1;

    /// One whose room grows with its form.
    pub(crate) fn for_rows(rows: usize) -> Self {
        Self { extra_entries: rows * EXTRA_ENTRIES_PER_ROW, ..Self::default() }
    }

    pub(crate) fn test(&mut self, question: usize, test: Test) -> Option<Formula> {
        if test == Test::Among(Vec::new()) {
            return Some(Self::FALSE);
        }
        self.intern(Decision { question, test, yes: Self::TRUE, no: Self::FALSE })
    }

    pub(crate) fn not(&mut self, formula: Formula) -> Option<Formula> {
        self.choose(formula, Self::FALSE, Self::TRUE)
    }

    pub(crate) fn and(&mut self, left: Formula, right: Formula) -> Option<Formula> {
        self.choose(left, right, Self::FALSE)
    }

    pub(crate) fn or(&mut self, left: Formula, right: Formula) -> Option<Formula> {
        self.choose(left, Self::TRUE, right)
    }

    pub(crate) fn choose(
        &mut self,
        condition: Formula,
        yes: Formula,
        no: Formula,
    ) -> Option<Formula> {
        let limit = (MAX_ENTRIES + self.extra_entries).min(self.choices.len() + MAX_STEPS_AT_ONCE);
        self.choose_within([condition, yes, no], MAX_DEPTH, limit)
    }

    fn choose_within(&mut self, all: [Formula; 3], depth: usize, limit: usize) -> Option<Formula> {
        match all {
            [Self::TRUE, result, _] | [Self::FALSE, _, result] => return Some(result),
            [result, Self::TRUE, Self::FALSE] => return Some(result),
            _ if self.choices.contains_key(&all) => return self.choices.get(&all).copied(),
            _ if depth == 0 || self.choices.len() > limit => return None,
            _ => {}
        }
        let tops = all.iter().filter_map(|&formula| self.decision(formula));
        let (question, test) = tops.map(|top| (top.question, &top.test)).min()?;
        let sides = all.map(|formula| match self.decision(formula) {
            Some(top) if top.question == question && top.test == *test => (top.yes, top.no),
            _ => (formula, formula),
        });
        let test = test.clone();
        let yes = self.choose_within(sides.map(|side| side.0), depth - 1, limit)?;
        let no = self.choose_within(sides.map(|side| side.1), depth - 1, limit)?;
        let result =
            if yes == no { yes } else { self.intern(Decision { question, test, yes, no })? };
        self.choices.insert(all, result);
        Some(result)
    }

    fn intern(&mut self, decision: Decision) -> Option<Formula> {
        let fresh = Formula::try_from(self.decisions.len() + 2).ok()?;
        let handle = *self.handles.entry(decision.clone()).or_insert(fresh);
        self.decisions.extend((handle == fresh).then_some(decision));
        Some(handle)
    }

    pub(super) fn decision(&self, formula: Formula) -> Option<&Decision> {
        self.decisions.get((formula as usize).checked_sub(2)?)
    }

    /// The decisions of a formula on its first open question, each after those that it leads to.
    pub(super) fn decisions_on(
        &self,
        formula: Formula,
        question: usize,
    ) -> BTreeMap<Formula, Decision> {
        let (mut open, mut found) = (vec![formula], BTreeMap::new());
        while let Some(formula) = open.pop() {
            if let Some(top) = self.decision(formula).filter(|top| top.question == question)
                && found.insert(formula, top.clone()).is_none()
            {
                open.extend([top.yes, top.no]);
            }
        }
        found
    }

    /// What is left of a formula once its first open question has an answer.
    pub(super) fn given(
        &self,
        mut formula: Formula,
        question: usize,
        holds: impl Fn(&Test) -> bool,
    ) -> Formula {
        while let Some(top) = self.decision(formula).filter(|top| top.question == question) {
            formula = if holds(&top.test) { top.yes } else { top.no };
        }
        formula
    }

    /// What is left of a formula if its first open question has no answer.
    pub(super) fn if_empty(&self, formula: Formula, question: usize) -> Formula {
        self.given(formula, question, |_| false)
    }

    /// All that can be left of a formula when a question's turn comes, each with that question.
    pub(super) fn turns(&self, formula: Formula) -> BTreeSet<(usize, Formula)> {
        let (mut open, mut seen) = (vec![(None, formula)], HashSet::new());
        let mut turns = BTreeSet::new();
        while let Some((before, formula)) = open.pop() {
            let Some(top) = self.decision(formula) else { continue };
            if before != Some(top.question) {
                turns.insert((top.question, formula));
            }
            if seen.insert(formula) {
                open.extend([(Some(top.question), top.yes), (Some(top.question), top.no)]);
            }
        }
        turns
    }

    /// The tests of these formulas on questions up to `last`.
    pub(super) fn tests(&self, formulas: &[Formula], last: usize) -> BTreeSet<(usize, &Test)> {
        let (mut open, mut seen, mut tests) = (formulas.to_vec(), HashSet::new(), BTreeSet::new());
        while let Some(formula) = open.pop() {
            if let Some(top) = self.decision(formula)
                && top.question <= last
                && seen.insert(formula)
            {
                tests.insert((top.question, &top.test));
                open.extend([top.yes, top.no]);
            }
        }
        tests
    }
}
