use std::path::PathBuf;

use cuddler::check::Checker;
use cuddler::{Error, ErrorKind};

use super::SchemaChoice;
use crate::output::{self, Status};

/// Validate files, catalogs, packages, feeds, or any folder above them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cuddler check catalogs feed
  cuddler check catalogs/playbooks/intake/triage.process.json    (checks the catalog around it)
  cuddler check . --format github --deny-warnings")]
pub(crate) struct Arguments {
    /// What to check
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How to print the findings
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
    /// Exit with 1 on a warning too
    #[arg(long)]
    deny_warnings: bool,
    #[command(flatten)]
    schemas: SchemaChoice,
}

#[derive(Clone, clap::ValueEnum)]
enum Format {
    /// With source lines and suggestions
    Human,
    /// The standard's diagnostics object
    Json,
    /// Annotations for GitHub Actions
    Github,
}

pub(crate) fn run(arguments: Arguments) -> Result<Status, Error> {
    if arguments.paths.iter().any(|path| path.as_os_str() == "-") {
        let message =
            "`check` does not read stdin, as its rules span files; name a file or a folder";
        return Err(Error::new(ErrorKind::Usage, message));
    }
    let report = Checker::new(&arguments.schemas.load()?).check_paths(&arguments.paths)?;
    output::data(match arguments.format {
        Format::Human => {
            cuddler::check::render(report.diagnostics(), output::color(&std::io::stdout()))
        }
        Format::Json => report.to_json(),
        Format::Github => report.to_github(),
    })?;
    for note in report.notes() {
        output::line(format_args!("note: {note}"));
    }
    output::message(report.summary());
    Ok(Status::fine_if(
        report.is_valid() && (!arguments.deny_warnings || report.diagnostics().is_empty()),
    ))
}
