//! Tables.
use crate::{
    ledger::Ledger,
    procedure::{Procedure, Refusal},
    source::Source,
};
/// Options.
#[derive(Debug, Clone, Default)]
pub struct TableOptions {}
pub(crate) fn looks_delimited(_: &Source) -> bool {
    false
}
pub(crate) fn procedures(
    _: &Source,
    _: &TableOptions,
    _: &mut Ledger,
) -> Result<Vec<Procedure>, Refusal> {
    todo!()
}
