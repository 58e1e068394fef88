//! Sorts the answers to one question by what they leave of the conditions that read it.

use std::collections::BTreeSet;
use std::ops::Bound::{self, Excluded, Included, Unbounded};

use super::{Answers, Domain, Formula, Logic, Number, Test};

pub(crate) const MAX_SUBSETS: usize = 64;
/// Every formula is worked out for every branch, so both may not be many.
const MAX_PAIRS: usize = 65_536;

/// In the order of their routes. The last takes all other answers, and has no `Answers`.
pub(super) type Branches = Vec<(Option<Answers>, Vec<Formula>)>;

/// `None` if it would need too many routes.
pub(super) fn of(
    logic: &Logic,
    question: usize,
    domain: Domain,
    formulas: &[Formula],
) -> Option<Branches> {
    let given = |holds: &dyn Fn(&Test) -> bool| -> Vec<Formula> {
        let holds = |test: &Test| *test == Test::Answered || holds(test);
        formulas.iter().map(|&formula| logic.given(formula, question, holds)).collect()
    };
    let tests = logic.tests(formulas, question);
    if tests.len() > MAX_SUBSETS && tests.len() * formulas.len() > MAX_PAIRS {
        return None;
    }
    let tests = tests.into_iter().map(|(_, test)| test);
    let mut branches = Branches::new();
    match domain {
        Domain::Text => {
            for test in tests {
                let Test::Text(text) = test else { continue };
                branches.push((Some(Answers::Text(text.clone())), given(&|other| other == test)));
            }
            branches.push((None, given(&|_| false)));
        }
        Domain::One { options } => {
            let mut named = BTreeSet::<usize>::new();
            for test in tests {
                let Test::Among(some) = test else { continue };
                named.extend(some);
            }
            let other = (0..options).find(|option| !named.contains(option));
            for option in named.into_iter().chain(other) {
                let holds = |test: &Test| matches!(test, Test::Among(some) if some.binary_search(&option).is_ok());
                branches.push((Some(Answers::Option(option)), given(&holds)));
            }
            branches.last_mut()?.0 = None;
        }
        Domain::Ordered => {
            let cuts: BTreeSet<(Number, bool)> = tests.filter_map(cut).collect();
            let mut from: Bound<Number> = Unbounded;
            for (number, is_inclusive) in cuts {
                let (to, next) = match is_inclusive {
                    true => (Included(number), Excluded(number)),
                    false => (Excluded(number), Included(number)),
                };
                let left = given(&|test| cut(test) >= Some((number, is_inclusive)));
                branches.push((Some(Answers::Between(from, to)), left));
                from = next;
            }
            branches.push((None, given(&|_| false)));
        }
        Domain::Many => return subsets(logic, question, formulas),
    }
    Some(branches)
}

fn cut(test: &Test) -> Option<(Number, bool)> {
    match *test {
        Test::Below(number) => Some((number, false)),
        Test::AtMost(number) => Some((number, true)),
        _ => None,
    }
}

/// No route can say "not this option", so the sets with an option come before those without it.
fn subsets(logic: &Logic, question: usize, formulas: &[Formula]) -> Option<Branches> {
    let (mut branches, mut open) = (Branches::new(), vec![(Vec::new(), formulas.to_vec())]);
    while let Some((included, formulas)) = open.pop() {
        if branches.len() + open.len() > MAX_SUBSETS {
            return None;
        }
        let tops = formulas.iter().filter_map(|&formula| logic.decision(formula));
        let Some(test) = tops.filter(|top| top.question == question).map(|top| &top.test).min()
        else {
            branches
                .push(((!included.is_empty()).then_some(Answers::Including(included)), formulas));
            continue;
        };
        let (with, without) = (formulas.iter())
            .map(|&formula| match logic.decision(formula) {
                Some(top) if top.question == question && top.test == *test => (top.yes, top.no),
                _ => (formula, formula),
            })
            .unzip();
        if let Test::Includes(option) = *test {
            let more = [&included[..], &[option]].concat();
            open.extend([(included, without), (more, with)]);
        } else {
            open.push((included, with));
        }
    }
    Some(branches)
}
