use crate::{
    ledger::Ledger,
    procedure::{Procedure, Refusal},
    source::Source,
};
pub(crate) fn procedures(_: &Source, _: &mut Ledger) -> Result<Vec<Procedure>, Refusal> {
    todo!()
}
pub(crate) const MANIFEST: &str = "operator-workflow.yaml";
pub(crate) fn is_manifest(_: &Source) -> bool {
    false
}
