//! The traits that the derives implement. Their hidden items keep out implementations by hand, and
//! may change in any release.

mod answer;
mod outputs;
pub(crate) mod support;

pub use answer::{Answer, AnswerValue};
use outputs::Typed;
use serde_json::{Map, Value};
use support::{
    CatalogInfo, ChoiceInfo, Reader, StepCache, StepInfo, WorkflowCache, WorkflowInfo, Writer,
};

use crate::answers::{self, Outputs};
use crate::builder::IntoCondition;
use crate::builder::kind::{AnyAnswer, Select};
use crate::builder::sealed::Token;
use crate::{AnswerType, Catalog, Condition, Error, Step, Workflow};

/// An enum whose variants are the options of a select question. Only
/// [`#[derive(Choice)]`](macro@crate::Choice) implements it.
///
/// ```
/// # use cuddler::prelude::*;
/// #[derive(Choice, Debug, PartialEq)]
/// enum Verdict {
///     Approved,
///     SentBack,
/// }
///
/// assert_eq!(Verdict::from_value("sent-back"), Some(Verdict::SentBack));
/// let verdict = Question::select_one(id!("verdict"), "What is the verdict?")
///     .options(Verdict::options())
///     .when(Verdict::Approved, Next::Complete);
/// assert_eq!(Question::from(verdict).options()[1].label(), "Sent back");
/// ```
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
    /// [`Invalid`](crate::ErrorKind::Invalid) if no path through the step gives these answers, one
    /// is out of its bounds, or one does not fit its field's type. Around a loop the last answers
    /// must lead to the end, and one that is left from an earlier round is accepted only if such a
    /// round could have asked it. A condition on another step may have gone either way.
    fn from_outputs(outputs: impl Outputs) -> Result<Self, Error> {
        typed_step().parse(vec![answers::object(&outputs)?.into_owned()])
    }

    /// The step's answers as `run` writes them, which [`from_outputs`](Self::from_outputs) reads
    /// back.
    ///
    /// ```
    /// # use cuddler::prelude::*;
    /// /// Pay
    /// #[derive(Step)]
    /// struct Pay {
    ///     /// When was it paid?
    ///     paid_on: Date,
    /// }
    ///
    /// assert_eq!(Pay { paid_on: date!("2027-01-31") }.to_outputs()["paidOn"], "2027-01-31");
    /// ```
    fn to_outputs(&self) -> Value {
        typed_step().outputs(self).remove(0).into()
    }

    #[doc(hidden)]
    const __INFO: StepInfo;
    #[doc(hidden)]
    const __IDENTITY: u128;
    #[doc(hidden)]
    fn __cache() -> &'static StepCache;
    #[doc(hidden)]
    fn __read(reader: &Reader<'_>) -> Result<Self, Error>;
    #[doc(hidden)]
    fn __write(&self, writer: &mut Writer);
}

fn typed_step<S: StepDefinition>() -> Typed<'static, S> {
    Typed {
        steps: std::slice::from_ref(S::__cache().get_or_init(S::step)),
        infos: std::slice::from_ref(const { &S::__INFO }),
        read: |readers| S::__read(&readers[0]),
        write: |step, writers| step.__write(&mut writers[0]),
    }
}

/// A struct that defines a workflow, and holds the answers of a run. Only
/// [`#[derive(Workflow)]`](macro@crate::Workflow) implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a workflow",
    label = "add `#[derive(Workflow)]` to `{Self}`"
)]
pub trait WorkflowDefinition {
    /// The workflow. The compiler has proved it valid.
    fn workflow() -> Workflow;

    /// Parses the answers of a finished run, as `run` writes them: `{step-id: {outputKey: value}}`.
    ///
    /// ```
    /// use cuddler::prelude::*;
    ///
    /// /// Review
    /// #[derive(Step)]
    /// struct Review {
    ///     /// Do you approve?
    ///     approved: bool,
    /// }
    ///
    /// /// Pay
    /// #[derive(Step)]
    /// struct Pay {
    ///     /// When was it paid?
    ///     paid_on: Date,
    /// }
    ///
    /// /// Claim
    /// ///
    /// /// Settle one claim.
    /// #[derive(Workflow)]
    /// #[cuddler(version = "1.0.0")]
    /// struct Claim {
    ///     #[cuddler(stop_if(review.approved = false))]
    ///     review: Review,
    ///     pay: Option<Pay>,
    /// }
    ///
    /// let claim = Claim::from_outputs(r#"{"review": {"approved": "no"}}"#)?;
    /// assert!(claim.pay.is_none());
    /// assert_eq!(claim.to_outputs()["review"]["approved"], "no");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid), as for [`StepDefinition::from_outputs`] on each
    /// step, with every condition checked. Also if a step is unknown, or was skipped though its
    /// field is no `Option`.
    fn from_outputs(outputs: impl Outputs) -> Result<Self, Error>
    where
        Self: Sized,
    {
        let workflow = Self::__cache().get_or_init(Self::workflow);
        typed_workflow().parse(outputs::by_step(workflow, &*answers::object(&outputs)?)?)
    }

    /// The workflow's answers as `run` writes them, without skipped steps.
    /// [`from_outputs`](Self::from_outputs) reads them back.
    fn to_outputs(&self) -> Value
    where
        Self: Sized,
    {
        let (typed, mut all) = (typed_workflow(), Map::new());
        for (step, outputs) in typed.steps.iter().zip(typed.outputs(self)) {
            if !outputs.is_empty() {
                all.insert(step.id().to_string(), outputs.into());
            }
        }
        all.into()
    }

    #[doc(hidden)]
    const __INFO: WorkflowInfo;
    #[doc(hidden)]
    fn __cache() -> &'static WorkflowCache;
    #[doc(hidden)]
    fn __read(readers: &[Reader<'_>]) -> Result<Self, Error>
    where
        Self: Sized;
    #[doc(hidden)]
    fn __write(&self, writers: &mut [Writer]);
}

fn typed_workflow<W: WorkflowDefinition>() -> Typed<'static, W> {
    Typed {
        steps: W::__cache().get_or_init(W::workflow).steps(),
        infos: W::__INFO.steps,
        read: W::__read,
        write: W::__write,
    }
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
