//! One module for each subcommand: its arguments, and what it prints.

pub(crate) mod check;
pub(crate) mod diff;
pub(crate) mod doc;
pub(crate) mod fmt;
pub(crate) mod import;
pub(crate) mod project;
pub(crate) mod publish;
pub(crate) mod run;
mod table_flags;

use std::path::PathBuf;

use cuddler::{Error, Schemas};

#[derive(clap::Args)]
struct SchemaChoice {
    /// Use the schemas in this folder, matched by `$id`, instead of the built-in ones
    #[arg(long, value_name = "DIR")]
    schemas: Option<PathBuf>,
}

impl SchemaChoice {
    fn load(&self) -> Result<Schemas, Error> {
        self.schemas.as_ref().map_or_else(|| Ok(Schemas::default()), Schemas::from_folder)
    }

    /// For the commands whose own report does not repeat the notes.
    fn load_aloud(&self) -> Result<Schemas, Error> {
        let schemas = self.load()?;
        schemas.notes().iter().for_each(|note| crate::output::line(format_args!("note: {note}")));
        Ok(schemas)
    }
}
