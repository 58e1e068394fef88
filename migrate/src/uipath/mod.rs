use crate::{
    ledger::Ledger,
    procedure::{Procedure, Refusal},
    source::Source,
};
pub(crate) fn is_case(_: &Source) -> bool {
    false
}
pub(crate) fn procedures(_: &Source, _: &mut Ledger) -> Result<Vec<Procedure>, Refusal> {
    todo!()
}
