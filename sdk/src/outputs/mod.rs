//! The answers of a finished step: which are possible, as a check and as a JSON Schema.

pub(crate) mod answer;
mod check;
mod dates;
pub(crate) mod flow;
mod input;
mod schema;

pub(crate) use check::check;
pub use input::Outputs;
