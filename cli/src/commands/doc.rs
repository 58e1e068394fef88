use std::path::PathBuf;

use cuddler::Error;
use cuddler::doc::{self, Site};
use cuddler::emit::EmitMode;

use crate::output::{self, Status};

/// Write pages with flow diagrams, for the people who review a catalog
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cuddler doc catalogs/playbooks --out site
  cuddler doc feed --out site
  cuddler doc catalogs --out docs/sops --format markdown --check")]
pub(crate) struct Arguments {
    /// A catalog, a package, a folder of catalogs, or a feed
    path: PathBuf,
    /// The folder for the pages
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// What to write them in
    #[arg(long, value_enum, default_value = "html")]
    format: Format,
    /// Write nothing; exit with 1 if a page is missing, changed or stale
    #[arg(long, conflicts_with = "force")]
    check: bool,
    /// Replace files that were edited, or that this command did not write
    #[arg(long)]
    force: bool,
}

#[derive(Clone, clap::ValueEnum)]
enum Format {
    /// Pages that open from disk
    Html,
    /// Markdown with Mermaid diagrams, for a repository
    Markdown,
}

pub(crate) fn run(arguments: Arguments) -> Result<Status, Error> {
    let format = match arguments.format {
        Format::Html => doc::Format::Html,
        Format::Markdown => doc::Format::Markdown,
    };
    let mode = match (arguments.check, arguments.force) {
        (true, _) => EmitMode::Check,
        (_, true) => EmitMode::Force,
        _ => EmitMode::Safe,
    };
    output::message(Site::from_path(arguments.path, format)?.emit_with(arguments.out, mode)?);
    Ok(Status::Fine)
}
