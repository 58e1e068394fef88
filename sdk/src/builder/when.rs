//! Conditions on earlier answers.

use std::ops::Not;

use cuddler_rules::flow::logic::Logic;

use super::IntoCondition;
use super::kind::AnyAnswer;
use super::notes::{Allowed, GateNotes, Refusal};
use super::sealed::Token;
use crate::{Condition, Gate, Id, Origin, Rule};

/// A condition on earlier answers, for `only_when` and `stop_when`. `!` negates it.
///
/// A question that was not asked meets no condition, so the negation holds. `build()` checks the
/// names and the types.
///
/// ```
#[doc = crate::examples::set_up!(step)]
/// use cuddler::When;
///
/// let needs_appeal = When::all([
///     When::answer(id!("amount"), 1000..),
///     !When::answer(id!("approved"), true),
/// ]);
/// let appeal = Question::date(id!("appeal-by"), "By when can they appeal?");
/// let review = review.ask(appeal.only_when(needs_appeal)).build()?;
/// assert_eq!(review.questions().iter().filter_map(Question::gate).count(), 2);
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct When(pub(super) Logic<Test>);

/// A test of one earlier answer: what becomes one gate.
#[derive(Debug, Clone)]
pub struct Test {
    /// `None` for the step that it stands in.
    pub step: Option<Id>,
    /// The question that it reads.
    pub question: Id,
    /// The answer must meet one of these.
    pub any_of: Vec<Condition>,
    pub(super) origin: Origin,
    pub(super) notes: GateNotes,
    pub(super) allowed: Allowed,
}

impl When {
    /// The answer to a question of the same step meets `condition`.
    #[track_caller]
    pub fn answer(question: Id, condition: impl IntoCondition<AnyAnswer>) -> Self {
        Self::test(None, question, condition.alternatives(None, Token))
    }

    /// The answer to a question of an earlier step meets `condition`.
    #[track_caller]
    pub fn answer_in(step: Id, question: Id, condition: impl IntoCondition<AnyAnswer>) -> Self {
        Self::test(Some(step), question, condition.alternatives(None, Token))
    }

    /// A condition that holds if every one of these does.
    pub fn all(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self(Logic::all(conditions.into_iter().map(|condition| condition.0)))
    }

    /// A condition that holds if at least one of these does. `build()` refuses a condition that an
    /// empty list decides against.
    pub fn any(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self(Logic::any(conditions.into_iter().map(|condition| condition.0)))
    }

    #[track_caller]
    fn test(step: Option<Id>, question: Id, any_of: Vec<Condition>) -> Self {
        Self(Logic::test(Test::new(step, question, any_of)))
    }

    /// Adds it to conditions that must all hold.
    #[track_caller]
    pub(super) fn add_to(self, conditions: &mut Vec<Logic<Test>>, refusals: &mut Vec<Refusal>) {
        if self.0.never_holds() {
            let message =
                "an empty list decides this condition, so nothing behind it is ever asked";
            refusals.push(Refusal::new(Rule::DeadRule, message, "name at least one answer"));
        } else {
            conditions.append(&mut self.0.into_parts());
        }
    }
}

impl Not for When {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.negated())
    }
}

impl Test {
    #[track_caller]
    pub(super) fn new(step: Option<Id>, question: Id, any_of: Vec<Condition>) -> Self {
        let (origin, notes, allowed) = (Origin::caller(), GateNotes::default(), Allowed::default());
        Self { step, question, any_of, origin, notes, allowed }
    }

    /// As a gate in the step `own`.
    pub(super) fn gate(&self, own: &Id) -> Gate {
        let step = self.step.as_ref().unwrap_or(own).clone();
        Gate { step, question: self.question.clone(), any_of: self.any_of.clone() }
    }
}

impl PartialEq for Test {
    fn eq(&self, other: &Self) -> bool {
        (&self.step, &self.question, &self.any_of) == (&other.step, &other.question, &other.any_of)
    }
}

/// Every test of a list of conditions.
pub(super) fn tests(conditions: &mut [Logic<Test>]) -> impl Iterator<Item = &mut Test> {
    conditions.iter_mut().flat_map(Logic::tests_mut)
}
