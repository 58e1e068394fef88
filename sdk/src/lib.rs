//! Write [Cuddler Process] catalogs in Rust, so that a wrong one does not compile.
//!
//! A [`Catalog`](struct@Catalog) holds [`Workflow`](struct@Workflow)s, a workflow holds ordered [`Step`](struct@Step)s, and a step is a
//! questionnaire with deterministic routing. **An invalid catalog has no Rust value:** those three
//! types never break a rule of the standard, and everything that writes a catalog takes one.
//!
//! ```
#![doc = crate::examples::set_up!(folder)]
//! use cuddler::prelude::*;
//!
//! /// Review
//! #[derive(Step)]
//! struct Review {
//!     /// How much is claimed?
//!     #[cuddler(range = 1..=5000, unit = "euros")]
//!     amount: u32,
//!     /// Do you approve?
//!     approved: bool,
//!     /// Why not?
//!     #[cuddler(only_if(approved = false))]
//!     reason: Option<String>,
//! }
//!
//! /// Pay
//! #[derive(Step)]
//! struct Pay {
//!     /// When was it paid?
//!     paid_on: Date,
//! }
//!
//! /// Claim
//! ///
//! /// Settle an expense claim.
//! #[derive(Workflow)]
//! #[cuddler(version = "1.0.0")]
//! struct Claim {
//!     #[cuddler(stop_if(review.approved = false))]
//!     review: Review,
//!     pay: Option<Pay>,
//! }
//!
//! /// Finance
//! ///
//! /// How we handle money.
//! #[derive(Catalog)]
//! #[cuddler(version = "1.0.0")]
//! struct Finance(Claim);
//!
//! Finance::catalog().emit("catalogs")?; // writes catalogs/finance/
//! # assert_eq!(Finance::catalog(), catalog);
//!
//! // The same types hold the answers.
//! let answers = r#"{"review": {"amount": 120, "approved": "no", "reason": "Too late."}}"#;
//! assert!(Claim::from_outputs(answers)?.pay.is_none());
//! # Ok::<(), cuddler::Error>(())
//! ```
//!
//! The examples on other pages use this `catalog`, builders of its parts (`review`, `pay`, `claim`),
//! and a `session` that has just started on it.
//!
//! # Where to look
//!
//! | To | See |
//! |---|---|
//! | write a catalog as types | the derives [`Step`](macro@Step), [`Choice`](macro@Choice), [`Workflow`](macro@Workflow) and [`Catalog`](macro@Catalog) |
//! | make one from data, or change one | [`builder`], [`When`], [`Group`], [`Catalog::into_builder`] |
//! | write its files | [`Catalog::emit`] |
//! | read answers, or have a model give them | [`WorkflowDefinition::from_outputs`], [`Step::strict_output_schema`] |
//! | compare two versions | [`diff`] |
//! | apply rules of your own | [`Diagnostic`] |
#![cfg_attr(
    feature = "check",
    doc = "| read, check and format JSON | [`Catalog::load`], [`check`], [`format`](mod@format) |"
)]
#![cfg_attr(feature = "check", doc = "| use files of another shape | [`dialect`] |")]
#![cfg_attr(feature = "doc", doc = "| make pages for reviewers | [`doc`](mod@doc) |")]
#![cfg_attr(feature = "publish", doc = "| publish packages | [`publish`] |")]
#![cfg_attr(any(feature = "check", feature = "publish"), doc = "| read a feed | [`feed`] |")]
#![cfg_attr(feature = "run", doc = "| run a workflow, also in a service | [`run`] |")]
//!
//! The crate `cuddler-migrate` imports existing procedures, and turns a catalog into Rust.
//!
//! The schemas behind this crate are a reconstruction from the text of the standard, not its
//! official files.
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `check` | yes | existing JSON: the `check`, `format` and `dialect` modules, `Catalog::load`, and loading from a feed |
//! | `doc` | yes | `doc::Site`: pages and flow diagrams for reviewers; implies `check` |
//! | `publish` | yes | `Feed`: zip packages and `feed.json` |
//! | `run` | yes | the `run` module: sessions, prompts and workers |
//! | `schemars` | no | `JsonSchema` for [`Percentage`], [`Date`] and [`LongText`] |
//!
//! [Cuddler Process]: https://www.cuddler.dev/standards/document-role/process/

mod answers;
pub mod builder;
#[cfg(feature = "check")]
pub mod check;
mod derived;
mod diagnostic;
#[cfg(feature = "check")]
pub mod dialect;
pub mod diff;
#[cfg(feature = "doc")]
pub mod doc;
pub mod emit;
mod error;
mod examples;
#[cfg(any(feature = "check", feature = "publish"))]
pub mod feed;
mod files;
#[cfg(feature = "check")]
pub mod format;
#[cfg(feature = "check")]
mod load;
mod macros;
mod model;
mod origin;
#[cfg(feature = "publish")]
pub mod publish;
#[cfg(feature = "run")]
pub mod run;
#[cfg(feature = "check")]
mod schemas;
#[cfg(feature = "check")]
mod source;
mod text_diff;
mod value;
mod wire;
mod words;

pub use answers::Outputs;
pub use builder::group::Group;
pub use builder::when::When;
// The examples of the derives stand here, where they can be compiled. Their reference follows them.
#[doc = include_str!("derived/docs/catalog.md")]
pub use cuddler_derive::Catalog;
#[doc = include_str!("derived/docs/choice.md")]
pub use cuddler_derive::Choice;
#[doc = include_str!("derived/docs/step.md")]
pub use cuddler_derive::Step;
#[doc = include_str!("derived/docs/workflow.md")]
pub use cuddler_derive::Workflow;
#[doc(inline)]
pub use cuddler_rules::{AnswerType, Comparison, Rule};
pub use derived::{
    Answer, AnswerValue, CatalogDefinition, Choice, StepDefinition, WorkflowDefinition,
};
pub use diagnostic::{Diagnostic, Severity};
pub use error::{Error, ErrorKind};
pub use model::{
    Adjunct, AdjunctKind, Catalog, Condition, Gate, Guidance, Message, Next, Operand, Question,
    Role, Route, SelectOption, Step, Workflow,
};
pub use origin::Origin;
#[cfg(feature = "check")]
pub use schemas::Schemas;
pub use value::{Date, Id, LongText, Percentage, Text, Version};

/// What a program that writes catalogs needs: `use cuddler::prelude::*;`.
pub mod prelude {
    #[doc(no_inline)]
    pub use crate::builder::Position;
    #[doc(no_inline)]
    pub use crate::emit::EmitMode;
    #[cfg(feature = "publish")]
    #[doc(no_inline)]
    pub use crate::publish::Feed;
    #[doc(no_inline)]
    pub use crate::{
        Adjunct, AdjunctKind, AnswerType, Catalog, CatalogDefinition, Choice, Comparison,
        Condition, Date, Guidance, Id, LongText, Message, Next, Percentage, Question, Rule, Step,
        StepDefinition, Version, Workflow, WorkflowDefinition, date, id, version,
    };
}

/// For the expansions of our macros only; it may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use cuddler_derive::{date_numbers, id_text, version_numbers};

    pub use crate::answers::read_step;
    pub use crate::derived::support::*;
    pub use crate::macros::{date, id, version};
}

/// For `cuddler-migrate` only; it may change in any release.
#[doc(hidden)]
pub mod __files {
    pub use cuddler_rules::path::{FileKind, is_device_name};

    pub use crate::emit::emit_keeping;
    pub use crate::files::*;
}

/// For `cuddler-migrate` only; it may change in any release.
#[doc(hidden)]
pub mod __meaning {
    pub use cuddler_rules::flow::Flow;
    pub use cuddler_rules::flow::logic::Logic;
    pub use cuddler_rules::known::KnownType;

    pub use crate::builder::gate::unrouted as gate;
    pub use crate::builder::raise::source::{Field, StepSource, source};
    pub use crate::builder::validate::{needs_a_rule_allowed, rules_to_allow};
    pub use crate::builder::when::Test;
    pub use crate::wire::gate::looks_like_one as looks_like_a_gate;

    /// What the questions of a step mean.
    pub fn flow(step: &crate::Step) -> &Flow {
        &step.flow
    }
}
