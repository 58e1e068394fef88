//! The rules of a select-many, said value by value.
//!
//! Rules that list every combination of three values often come down to "includes the third".

use std::collections::HashMap;

use cuddler_rules::flow::{Answer, Place, Router};

use super::reach::{Formula, Test, TestedBy, choose};
use crate::{AnswerType, Condition, Step};

/// Every subset of the values is tried.
const MOST_VALUES: usize = 8;

/// The test of each value that a select-many's rule names, for formulas to borrow.
#[cfg_attr(not(feature = "doc"), allow(dead_code))]
pub(crate) struct Values(HashMap<String, Condition>);

/// Where each subset of some values leads.
pub(super) struct Subsets<'a> {
    source: Place,
    tests: Vec<&'a Condition>,
    /// Bit `n` of an index says whether the answer meets test `n`.
    targets: Vec<usize>,
}

impl Values {
    #[cfg(feature = "doc")]
    pub(crate) fn of(workflow: &crate::Workflow) -> Self {
        let mut tests = HashMap::new();
        for question in workflow.steps.iter().flat_map(Step::questions) {
            if question.answer_type != AnswerType::SelectMany {
                continue;
            }
            for (comparison, value) in question.routes.iter().flat_map(|it| &it.condition.tests) {
                tests.insert(value.text.clone(), Condition::new(*comparison, value.clone()));
            }
        }
        Self(tests)
    }

    /// `None` unless the question is a select-many whose rules name a few values.
    pub(super) fn subsets(&self, step: &Step, index: usize, node: usize) -> Option<Subsets<'_>> {
        let question = &step.questions[node];
        if question.answer_type != AnswerType::SelectMany || question.routes.len() < 2 {
            return None;
        }
        let mut values = Vec::new();
        for (_, value) in question.routes.iter().flat_map(|route| &route.condition.tests) {
            if !values.contains(&value.text.as_str()) {
                values.push(value.text.as_str());
            }
            if values.len() > MOST_VALUES {
                return None;
            }
        }
        // Copies may name the values in another order, and must give equal formulas.
        values.sort_by_key(|value| question.options.iter().position(|it| it.value == *value));
        let view = question.view();
        let (router, mut targets) = (Router::of(&view), Vec::new());
        for subset in 0..1_usize << values.len() {
            let chosen = (0..values.len()).filter(|bit| subset >> bit & 1 == 1);
            let mut chosen = Vec::from_iter(chosen.map(|bit| values[bit]));
            chosen.sort_unstable();
            let route = router.route(&Answer::Selection(chosen));
            targets.push(step.flow.routes(node)[route].target);
        }
        let tests = values.iter().map(|&value| self.0.get(value)).collect::<Option<_>>()?;
        let source = Place { step: index, question: step.flow.original(node) };
        Some(Subsets { source, tests, targets })
    }
}

impl<'a> Subsets<'a> {
    /// `then` gives what must hold after each target, or `None` for one that does not matter.
    pub(super) fn formula(
        &self,
        then: impl Fn(usize) -> Option<Formula<'a>>,
    ) -> Option<Formula<'a>> {
        let mut formulas = Vec::from_iter(self.targets.iter().map(|&target| then(target)));
        for &condition in self.tests.iter().rev() {
            let test = Test { source: self.source, any_of: vec![condition], by: TestedBy::Routes };
            let with_value = formulas.split_off(formulas.len() / 2);
            for (without, with) in formulas.iter_mut().zip(with_value) {
                *without = match (with, without.take()) {
                    (Some(yes), Some(no)) => Some(choose(test.clone(), yes, no)),
                    (yes, no) => yes.or(no),
                };
            }
        }
        formulas.pop().flatten()
    }
}
