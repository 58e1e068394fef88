pub(crate) fn outline(_: &str) -> Result<super::outline::Outline, crate::procedure::Refusal> {
    todo!()
}
