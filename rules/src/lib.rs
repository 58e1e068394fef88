//! Internal to the `cuddler` crate; nothing here is stable.
//!
//! The derives, the builders and the validator must agree on what a correct catalog is, so each
//! rule is written once, here.

pub mod adjunct;
mod answer;
pub mod gate;
pub mod json;
pub mod naming;
pub mod path;
pub mod printable;
pub mod routing;
mod rule;
pub mod suggest;
pub mod syntax;

pub use answer::{AnswerType, Comparison};
pub use rule::Rule;
