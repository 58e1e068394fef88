//! The traits that the derives implement. Their hidden items keep out implementations by hand, and
//! may change in any release.

pub(crate) mod support;

use support::{Answers, CatalogInfo, ChoiceInfo, StepCache, StepInfo, WorkflowInfo};

use crate::answers::{self, Outputs};
use crate::builder::IntoCondition;
use crate::builder::kind::{AnyAnswer, Select};
use crate::builder::sealed::Token;
use crate::{AnswerType, Catalog, Condition, Error, Step, Workflow};

/// An enum whose variants are the options of a select question. Only
/// [`#[derive(Choice)]`](macro@crate::Choice) implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an enum of options",
    label = "add `#[derive(Choice)]` to `{Self}`"
)]
pub trait Choice: Sized {
    /// The value that is recorded for this option.
    fn value(&self) -> &'static str {
        Self::__INFO.options[self.__index()].value
    }

    /// What the user sees for this option.
    fn label(&self) -> &'static str {
        Self::__INFO.options[self.__index()].label
    }

    /// Every value and label, as a question builder's `options` takes them.
    fn options() -> impl ExactSizeIterator<Item = (&'static str, &'static str)> {
        Self::__INFO.options.iter().map(|option| (option.value, option.label))
    }

    /// The option with this value, if there is one.
    fn from_value(value: &str) -> Option<Self> {
        Self::__from_index(Self::__INFO.options.iter().position(|option| option.value == value)?)
    }

    #[doc(hidden)]
    const __INFO: ChoiceInfo;
    #[doc(hidden)]
    fn __index(&self) -> usize;
    #[doc(hidden)]
    fn __from_index(index: usize) -> Option<Self>;
}

#[diagnostic::do_not_recommend]
impl<K: Select, C: Choice> IntoCondition<K> for C {
    fn alternatives(self, answer: Option<AnswerType>, _: Token) -> Vec<Condition> {
        IntoCondition::<AnyAnswer>::alternatives(self.value(), answer, Token)
    }
}

/// A struct that defines a step, and holds its answers. Only
/// [`#[derive(Step)]`](macro@crate::Step) implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a step",
    label = "add `#[derive(Step)]` to `{Self}`"
)]
pub trait StepDefinition: Sized {
    /// The step. The compiler has proved it valid.
    fn step() -> Step;

    /// Parses the answers of a finished step: a JSON object by output key.
    ///
    /// ```
    /// use cuddler::prelude::*;
    ///
    /// /// Review
    /// #[derive(Step)]
    /// struct Review {
    ///     /// Do you approve?
    ///     #[route(false => reason, true => complete)]
    ///     approved: bool,
    ///     /// Why not?
    ///     reason: Option<String>,
    /// }
    ///
    /// assert!(Review::from_outputs(r#"{"approved": "yes"}"#).unwrap().approved);
    /// assert!(Review::from_outputs(r#"{"approved": "no"}"#).is_err()); // "no" asks for a reason
    /// ```
    ///
    /// # Errors
    ///
    /// If no path through the step gives these answers, or a number does not fit its field's
    /// integer type. Around a loop the last answers must lead to the end, and one that is left from
    /// an earlier round is accepted only if such a round could have asked it.
    fn from_outputs(outputs: impl Outputs) -> Result<Self, Error> {
        let step = Self::__cache().get_or_init(Self::step);
        Self::__parse(&answers::read_step(step, outputs)?)
    }

    #[doc(hidden)]
    const __INFO: StepInfo;
    #[doc(hidden)]
    fn __cache() -> &'static StepCache;
    #[doc(hidden)]
    fn __parse(answers: &Answers) -> Result<Self, Error>;
}

/// A struct that defines a workflow. Only [`#[derive(Workflow)]`](macro@crate::Workflow)
/// implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a workflow",
    label = "add `#[derive(Workflow)]` to `{Self}`"
)]
pub trait WorkflowDefinition {
    /// The workflow. The compiler has proved it valid.
    fn workflow() -> Workflow;

    #[doc(hidden)]
    const __INFO: WorkflowInfo;
}

/// A struct that defines a catalog. Only [`#[derive(Catalog)]`](macro@crate::Catalog) implements
/// it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a catalog",
    label = "add `#[derive(Catalog)]` to `{Self}`"
)]
pub trait CatalogDefinition {
    /// The catalog. The compiler has proved it valid.
    fn catalog() -> Catalog;

    #[doc(hidden)]
    const __INFO: CatalogInfo;
}
