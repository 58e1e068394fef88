use cuddler_rules::flow::view;

use crate::{Condition, Id};

/// The condition of a gate: a yes/no question that nobody is asked, because it is answered from an
/// earlier answer.
///
/// A route can test only the answer just given, so every other condition is written as a gate. One
/// may stand anywhere in a step, read a question of its own or an earlier step, and route anywhere.
/// `only_if` on a step writes one at its start, whose "no" completes the step.
///
/// ```
#[doc = crate::examples::set_up!(catalog)]
/// let pay = catalog.workflows()[0].step("pay").unwrap();
/// let gate = pay.questions()[0].gate().unwrap();
/// assert_eq!((gate.step().as_str(), gate.question().as_str()), ("review", "approved"));
/// assert_eq!(gate.conditions()[0].to_string(), r#"is "no""#);
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Gate {
    pub(crate) step: Id,
    pub(crate) question: Id,
    pub(crate) any_of: Vec<Condition>,
}

impl Gate {
    /// The step of the question that it reads.
    pub fn step(&self) -> &Id {
        &self.step
    }

    /// The question whose last answer is tested. An answer to a copy of it counts too.
    pub fn question(&self) -> &Id {
        &self.question
    }

    /// The answer must meet at least one of these. A question that was not asked meets none.
    pub fn conditions(&self) -> &[Condition] {
        &self.any_of
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.step == other.step && self.question == other.question && self.any_of == other.any_of
    }

    pub(crate) fn view(&self) -> view::Gate<'_> {
        view::Gate {
            step: self.step.as_str().into(),
            question: self.question.as_str().into(),
            any_of: self.any_of.iter().map(Condition::view).collect(),
        }
    }
}
