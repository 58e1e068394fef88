//! Write [Cuddler Process] catalogs in Rust, so that a wrong one does not compile.
//!
//! A [`Catalog`](struct@Catalog) holds [`Workflow`](struct@Workflow)s, a workflow holds ordered [`Step`](struct@Step)s, and a step is a
//! questionnaire with deterministic routing. **An invalid catalog has no Rust value:** those three
//! types never break a rule of the standard, and everything that writes a catalog takes one.
//!
//! ```
//! use cuddler::prelude::*;
//!
//! # fn main() -> Result<(), cuddler::Error> {
//! # let out = tempfile::tempdir()?;
//! let reason = Question::long_text(id!("reason"), "Why not?");
//! let review = Step::builder(id!("review"))
//!     .title("Review")
//!     .ask(Question::yes_no(id!("approved"), "Do you approve the claim?").when(false, reason));
//! let claims = Workflow::builder(id!("claims"))
//!     .name("Claims")
//!     .description("Settle an expense claim.")
//!     .version(version!("1.0.0"))
//!     .step(review);
//! let catalog = Catalog::builder(id!("finance"))
//!     .name("Finance")
//!     .description("How we handle money.")
//!     .version(version!("1.0.0"))
//!     .workflow(claims)
//!     .build()?;
//! catalog.emit(&out)?; // writes <out>/finance/
//! # Ok(())
//! # }
//! ```
//!
//! The schemas behind this crate are a reconstruction from the text of the standard, not its
//! official files. To read and write files of another shape, use a `dialect::Dialect`.
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `check` | yes | existing JSON: the `check`, `format` and `dialect` modules, `Catalog::load`, and loading from a feed |
//! | `doc` | yes | `doc::Site`: pages and flow diagrams for reviewers; implies `check` |
//! | `publish` | yes | `Feed`: zip packages and `feed.json` |
//! | `run` | yes | the `run` module: trying a workflow |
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
pub use cuddler_derive::{Catalog, Choice, Step, Workflow};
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
