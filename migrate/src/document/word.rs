use crate::{
    ledger::Ledger,
    procedure::{Procedure, Refusal},
    source::Source,
};
pub(crate) fn outline(_: &Source, _: &mut Ledger) -> Result<super::outline::Outline, Refusal> {
    todo!()
}
