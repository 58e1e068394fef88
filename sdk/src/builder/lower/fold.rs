//! A condition on nothing but the question just before needs no gate: it can be that question's routes.

use std::cmp::Ordering;

use cuddler_rules::flow::Router;
use cuddler_rules::flow::logic::{Exit, Logic};
use cuddler_rules::lint;

use crate::builder::validate::unwritable;
use crate::builder::when::Test;
use crate::model::Target;
use crate::{Comparison, Condition, Operand, Question, Route};

/// Routes multiply where gates only add up. Past so many more than the author wrote, gates are used.
const MOST_EXTRA_ROUTES: usize = 16;

/// Whether the condition holds for each answer. The first rule that it meets decides.
#[derive(Clone)]
pub(super) struct Routes {
    rules: Vec<(Condition, bool)>,
    otherwise: bool,
}

impl Routes {
    pub(super) fn give_to(self, question: &mut Question, holds: &Target, fails: &Target) {
        let target = |outcome: bool| if outcome { holds.clone() } else { fails.clone() };
        for (condition, outcome) in self.rules {
            question.routes.push(Route { condition, target: target(outcome) });
        }
        question.default = target(self.otherwise);
    }
}

/// `None` if it needs gates. So does a faulty or dead condition, which is then reported as one.
pub(super) fn routes(question: &Question, condition: &Logic<Test>) -> Option<Routes> {
    let view = question.view();
    let reads_it = |test: &&Test| {
        test.step.is_none()
            && test.question == question.id
            && test.any_of.iter().all(|each| unwritable(each).is_none())
            && lint::gate_condition(&test.gate(&question.id).view(), &view).is_none()
    };
    let tests = condition.tests();
    if !question.routes.is_empty() || question.gate.is_some() || !tests.iter().all(reads_it) {
        return None;
    }
    let written: usize = tests.iter().map(|test| test.any_of.len()).sum();
    let Routes { rules, mut otherwise } = decide(condition, written + MOST_EXTRA_ROUTES)?;

    let views: Vec<_> = rules.iter().map(|(condition, _)| condition.view()).collect();
    let shares = Router::new(&view, views.iter().map(Vec::as_slice)).shares().to_vec();
    let mut live = Vec::new();
    for (rule, share) in rules.iter().zip(&shares) {
        if share.is_live() {
            live.push(rule.clone());
        }
    }
    if !shares[rules.len()].is_live() {
        otherwise = live.last()?.1;
    }
    while live.pop_if(|(_, outcome)| *outcome == otherwise).is_some() {}
    (!live.is_empty()).then_some(Routes { rules: live, otherwise })
}

/// Works back from the last gate that the condition would have.
fn decide(condition: &Logic<Test>, most_rules: usize) -> Option<Routes> {
    let chain = condition.chain();
    let mut decided: Vec<Option<Routes>> = vec![None; chain.len()];
    for (index, link) in chain.iter().enumerate().rev() {
        let after = |exit| match exit {
            Exit::Link(later) => decided[later].clone(),
            Exit::Decided(otherwise) => Some(Routes { rules: Vec::new(), otherwise }),
        };
        let (yes, mut no) = (after(link.yes)?, after(link.no)?);
        let mut rules = Vec::new();
        for alternative in &link.test.any_of {
            for (further, outcome) in &yes.rules {
                if let Some(both) = both(alternative, further) {
                    rules.push((both, *outcome));
                }
            }
            rules.push((alternative.clone(), yes.otherwise));
            if rules.len() + no.rules.len() > most_rules {
                return None;
            }
        }
        rules.append(&mut no.rules);
        decided[index] = Some(Routes { rules, otherwise: no.otherwise });
    }
    decided.into_iter().next()?
}

/// `None` if they ask for two different answers.
fn both(first: &Condition, second: &Condition) -> Option<Condition> {
    let mut both = first.clone();
    for test @ (comparison, operand) in &second.tests {
        let rival = first.tests.iter().find(|other| other.0 == *comparison);
        let is_tighter = match (*comparison, rival.map(|(_, other)| compare(operand, other))) {
            (Comparison::Includes, _) => !first.tests.contains(test),
            (_, None) => true,
            (_, Some(Ordering::Equal)) => false,
            (Comparison::Equals, Some(_)) => return None,
            (bound, Some(order)) => order.is_gt() == (bound <= Comparison::AtLeast),
        };
        if is_tighter {
            both = both.and(*comparison, operand.clone());
        }
    }
    Some(both)
}

fn compare(one: &Operand, other: &Operand) -> Ordering {
    match (one.as_f64(), other.as_f64()) {
        (Some(one), Some(other)) => one.partial_cmp(&other).unwrap_or(Ordering::Equal),
        _ => one.text.cmp(&other.text),
    }
}
