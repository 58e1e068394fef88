//! Bounds and units on a question.

use cuddler_rules::flow::{Router, Share, view};

use super::kind::{Counted, Ordered};
use super::notes::Refusal;
use super::sealed::Token;
use super::validate::unwritable;
use super::{IntoCondition, QuestionBuilder};
use crate::model::{Target, measure};
use crate::{Condition, Next, Origin, Question, Route, Rule, Text};

/// # Bounds and units
impl<K, O> QuestionBuilder<K, O> {
    /// Asks again until the answer is in the range, and says so in the default prompts.
    ///
    /// It replaces an earlier range, and comes before every `when`. `build()` refuses an empty one.
    ///
    /// ```
    /// # use cuddler::prelude::*;
    /// let value = Question::number(id!("value"), "What is it worth?").range(1..=500).unit("euros");
    /// let prompt = Question::from(value.whole()).conversations()[0][0].clone();
    /// assert!(prompt.content().ends_with("Answer with a whole number from 1 to 500, in euros."));
    /// ```
    #[track_caller]
    pub fn range(mut self, range: impl IntoCondition<K>) -> Self
    where
        K: Ordered,
    {
        self = self.clear_range();
        let question = &mut self.question;
        let ranges = <[Condition; 1]>::try_from(range.alternatives(None, Token));
        let Some([range]) = ranges.ok().filter(|[range]| measure::is_range(range)) else {
            let message = format!("the bounds of `{}` are not one range", question.id);
            let help = "write it like `1..=10`, `0.5..` or `..10`";
            question.notes.refusals.push(Refusal::new(Rule::UnfitCondition, message, help));
            return self;
        };
        if is_never_met(question, &range) {
            let message = format!("no answer is in the range of `{}`", question.id);
            question.notes.refusals.push(Refusal::new(Rule::DeadRule, message, "correct the bounds"));
            return self;
        }

        let back = Target { origin: Some(Origin::caller()), ..Next::goto(question.id.clone()).into() };
        let mut tests = Vec::new();
        for (comparison, operand) in range.tests {
            let Some(beyond) = view::beyond(comparison) else { continue };
            let condition = Condition::new(beyond, operand.clone());
            // No percentage is below 0, so that bound needs no route.
            if !is_never_met(question, &condition) {
                question.routes.insert(tests.len(), Route { condition, target: back.clone() });
                tests.push((comparison, operand));
            }
        }
        question.measure.range = (!tests.is_empty()).then_some(Condition { tests });
        self
    }

    /// Removes its range.
    pub fn clear_range(mut self) -> Self {
        self.question.routes.drain(..self.question.measure.route_count());
        self.question.measure.range = None;
        self
    }

    /// Names the unit in the default prompts. The answer stays a bare number.
    pub fn unit(mut self, unit: impl Into<Text>) -> Self
    where
        K: Counted,
    {
        self.question.measure.unit = Some(unit.into().0);
        self
    }

    /// Asks for a whole number in the default prompts. No route can test that, so another runtime
    /// may still accept a fraction.
    pub fn whole(mut self) -> Self
    where
        K: Counted,
    {
        self.question.measure.is_whole = true;
        self
    }
}

/// A condition of the wrong type is left for `build()` to report as that.
fn is_never_met(question: &Question, condition: &Condition) -> bool {
    let tests = condition.view();
    let fits = unwritable(condition).is_none()
        && tests.iter().all(|test| test.applies_to(question.answer_type));
    fits && Router::new(&question.view(), [&tests[..]].into_iter()).shares()[0] == Share::Empty
}
