use std::path::PathBuf;

use cuddler::format::Formatter;
use cuddler::{Error, ErrorKind};

use super::SchemaChoice;
use crate::output::{self, Status};

/// Put JSON files into canonical form, without losing anything
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cuddler fmt catalogs
  cuddler fmt --check catalogs feed
  cuddler fmt - < triage.process.json")]
pub(crate) struct Arguments {
    /// Files or folders to format in place, or `-` for stdin to stdout
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write nothing: show a diff, and exit with 1 if there is one
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    schemas: SchemaChoice,
}

pub(crate) fn run(Arguments { paths, check, schemas }: Arguments) -> Result<Status, Error> {
    let formatter = Formatter::new(&schemas.load_aloud()?)?;
    if paths.iter().any(|path| path.as_os_str() == "-") {
        if paths.len() > 1 {
            return Err(Error::new(
                ErrorKind::Usage,
                "`-` reads stdin, so it cannot be given with other paths",
            ));
        }
        let (name, stdin) = ("<stdin>", std::io::stdin().lock());
        if !check {
            return output::data(formatter.format(name, stdin)?).map(|()| Status::Fine);
        }
        let difference = formatter.check(name, stdin)?;
        let status = Status::fine_if(difference.is_none());
        return output::data(difference.unwrap_or_default()).map(|()| status);
    }

    let report =
        if check { formatter.check_paths(&paths) } else { formatter.format_paths(&paths) }?;
    output::data(report.diff())?;
    if !check {
        for path in report.changed() {
            output::line(format_args!("formatted {}", path.display()));
        }
    }
    let worst_error = report.errors().iter().map(output::error).max();
    output::message(report.summary());
    Ok(worst_error.unwrap_or(Status::fine_if(!check || report.changed().is_empty())))
}
