use crate::{
    ledger::Ledger,
    procedure::{Procedure, Refusal},
    source::Source,
};
pub(crate) fn is_form(_: &Source) -> bool {
    false
}
pub(crate) fn procedures(
    _: &Source,
    _language: Option<&str>,
    _: &mut Ledger,
) -> Result<Vec<Procedure>, Refusal> {
    todo!()
}
