//! Builders for questions, steps, workflows and catalogs.
//!
//! A builder's type tracks which required parts it has, so `build()` compiles only once it has
//! them all. The first `ask`, `option`, `step` or `workflow` changes the type; after `dynamic()` it
//! no longer does, so a `for` loop can add to it. Named with no type parameters, a builder is one
//! that has every required part.
//!
//! `build()` reports every remaining fault at once, each with its [`Origin`](crate::Origin).

mod bind;
mod catalog;
mod condition;
mod draft;
pub(crate) mod gate;
pub(crate) mod group;
pub mod kind;
mod layout;
mod lower;
mod marker;
mod measure;
pub(crate) mod notes;
mod position;
mod question;
pub(crate) mod raise;
pub mod state;
mod step;
mod target;
pub(crate) mod validate;
pub(crate) mod when;
mod workflow;

pub use catalog::CatalogBuilder;
pub use condition::IntoCondition;
pub use marker::Marker;
pub use position::Position;
pub use question::QuestionBuilder;
pub use step::{IntoStep, StepBuilder};
pub use target::IntoTarget;
use when::When;
pub use workflow::{IntoWorkflow, WorkflowBuilder};

pub(crate) mod sealed {
    pub trait Sealed {}

    /// Other crates cannot name this, so they cannot implement or call a method that takes it.
    pub struct Token;
}
