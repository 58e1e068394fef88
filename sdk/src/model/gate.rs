use crate::{Condition, Id};

/// The condition of an `only_if`: a step runs only after a certain answer in an earlier step.
///
/// The standard has no routing between steps, so the condition is written as the step's first
/// question: a yes/no question whose "no" completes the step.
#[derive(Debug, Clone)]
pub struct Gate {
    pub(crate) step: Id,
    pub(crate) question: Id,
    pub(crate) any_of: Vec<Condition>,
    /// The condition in words, as last generated. Texts made from it follow a change; others stay.
    pub(crate) wording: Option<String>,
    /// A workflow has resolved the reference.
    pub(crate) is_bound: bool,
}

impl Gate {
    /// The earlier step.
    pub fn step(&self) -> &Id {
        &self.step
    }

    /// The question of that step whose answer is tested.
    pub fn question(&self) -> &Id {
        &self.question
    }

    /// The answer must meet at least one of these. A question that was not asked meets none.
    pub fn conditions(&self) -> &[Condition] {
        &self.any_of
    }
}
