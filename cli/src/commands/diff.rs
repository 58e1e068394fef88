use std::path::PathBuf;

use cuddler::diff::Diff;
use cuddler::{Catalog, Error};

use crate::output::{self, Status};

/// Show what changed between two versions of a catalog, and the version bump it needs
///
/// Exits with 1 if the new version is too small a bump.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cuddler diff feed/packages/playbooks/playbooks-2.3.0.zip catalogs/playbooks
  cuddler diff old/playbooks new/playbooks --format markdown")]
pub(crate) struct Arguments {
    /// The earlier catalog: a folder or a package
    old: PathBuf,
    /// The later catalog: a folder or a package
    new: PathBuf,
    /// How to print the changes
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

#[derive(Clone, clap::ValueEnum)]
enum Format {
    /// A line for each change
    Human,
    /// One object
    Json,
    /// A table for a pull request comment
    Markdown,
}

pub(crate) fn run(arguments: Arguments) -> Result<Status, Error> {
    let diff = Diff::between(&Catalog::load(arguments.old)?, &Catalog::load(arguments.new)?);
    output::data(match arguments.format {
        Format::Human => format!("{diff}\n"),
        Format::Json => diff.to_json(),
        Format::Markdown => diff.to_markdown(),
    })?;
    Ok(Status::fine_if(diff.is_bump_enough()))
}
