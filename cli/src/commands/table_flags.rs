#[derive(clap::Args)]
pub(super) struct TableFlags {}
impl TableFlags {
    pub(super) fn into_options(
        self,
    ) -> Result<cuddler_migrate::table::TableOptions, cuddler::Error> {
        Ok(Default::default())
    }
}
