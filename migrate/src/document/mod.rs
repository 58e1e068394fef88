//! Documents: a reader for each format, one outline model, and one set of rules on top.

pub(crate) mod html;
pub(crate) mod markdown;
pub(crate) mod operator_spec;
pub(crate) mod outline;
mod rules;
pub(crate) mod shift;
pub(crate) mod subprocess;
pub(crate) mod text;
pub(crate) mod word;

pub(crate) use rules::procedures;
