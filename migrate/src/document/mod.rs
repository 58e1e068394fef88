//! Documents: a reader for each format, one outline model, and one set of rules on top.

pub(crate) mod markdown;
pub(crate) mod operator_spec;
pub(crate) mod outline;
pub(crate) mod subprocess;
pub(crate) mod text;
pub(crate) mod word;
use crate::{
    ledger::Ledger,
    procedure::{Procedure, Refusal},
    source::Source,
};
pub(crate) fn procedures(_: outline::Outline, _: &mut Ledger) -> Result<Vec<Procedure>, Refusal> {
    todo!()
}
pub(crate) fn looks_like_markdown(_: &Source) -> bool {
    false
}
