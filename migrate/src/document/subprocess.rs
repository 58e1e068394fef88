use crate::{
    ledger::Ledger,
    procedure::{Procedure, Refusal},
    source::Source,
};
pub(crate) fn procedures(_: &Source, _: &mut Ledger) -> Result<Vec<Procedure>, Refusal> {
    todo!()
}
pub(crate) fn is_index(_: &std::path::Path) -> bool {
    false
}
pub(crate) fn is_definition(_: &Source) -> bool {
    false
}
