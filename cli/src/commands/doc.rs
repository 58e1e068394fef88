use std::path::PathBuf;

use cuddler::Error;
use cuddler::doc::{self, Site};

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
    let (format, index) = match arguments.format {
        Format::Html => (doc::Format::Html, "index.html"),
        Format::Markdown => (doc::Format::Markdown, "index.md"),
    };
    let (site, out) = (Site::from_path(arguments.path, format)?, arguments.out);
    let report = match (arguments.check, arguments.force) {
        (true, _) => site.check(&out),
        (_, true) => site.force_write(&out),
        _ => site.write(&out),
    }?;
    output::message(format_args!("{}: {report}", out.join(index).display()));
    Ok(Status::Fine)
}
