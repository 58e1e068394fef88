//! Internal to the `cuddler` crate; nothing here is stable.
//!
//! The derives, the builders and the validator must agree on what a correct catalog is, so each
//! rule is written once, here.

pub mod adjunct;
mod answer;
pub mod flow;
pub mod json;
pub mod known;
pub mod lint;
pub mod naming;
pub mod path;
pub mod printable;
mod rule;
pub mod suggest;
pub mod syntax;

pub use answer::{AnswerType, Comparison, value_comparison};
pub use rule::{Rule, is_ours};
