use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use cuddler::emit::{Change, EmitMode};
use cuddler::{Error, ErrorKind, Id, Version};
use cuddler_migrate::report;
use cuddler_migrate::{Importer, SourceKind};
use cuddler_rules::printable;
use indicatif::{ProgressBar, ProgressDrawTarget};

use super::table_flags::TableFlags;
use crate::output::{self, Status};

/// Turn legacy SOPs into a catalog, and report what needs a second look
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cuddler import sops --out catalogs --report report.json
  cuddler import onboarding.docx checklist.xlsx --out catalogs --id people")]
pub(crate) struct Arguments {
    /// Files, or folders to read whole
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write the catalog to DIR/ID/
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The catalog's id [default: from the name of the path]
    #[arg(long)]
    id: Option<Id>,
    /// The catalog's name [default: from its id]
    #[arg(long, value_parser = not_blank)]
    name: Option<String>,
    /// The catalog's version [default: 1.0.0]
    #[arg(long)]
    version: Option<Version>,
    /// Read every file as this kind, instead of detecting it
    #[arg(long, value_name = "KIND", value_parser = kinds())]
    from: Option<SourceKind>,
    /// Write what became of every source item to this file, as JSON
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Import the other files when some are refused
    #[arg(long)]
    keep_going: bool,
    /// Replace files that someone wrote or edited
    #[arg(long)]
    force: bool,
    /// Take each document's procedure from under this heading
    #[arg(long, value_name = "HEADING")]
    section: Option<String>,
    /// Leave the steps of a loop apart, with a marker, instead of making them one step
    #[arg(long)]
    keep_steps_apart: bool,
    /// Write an XLSForm's conditions as gates alone, and copy no questions
    #[arg(long)]
    no_copies: bool,
    /// Ask an XLSForm's questions in this language, instead of its default
    #[arg(long, value_name = "NAME")]
    language: Option<String>,
    #[command(flatten)]
    table: TableFlags,
}

fn not_blank(text: &str) -> Result<String, &'static str> {
    if cuddler_rules::syntax::is_blank(text) { Err("it is blank") } else { Ok(text.into()) }
}

fn kinds() -> impl TypedValueParser<Value = SourceKind> {
    PossibleValuesParser::new(SourceKind::ALL.iter().map(|kind| kind.as_str()))
        .try_map(|name| name.parse())
}

pub(crate) fn run(arguments: Arguments) -> Result<Status, Error> {
    let importer = Importer::new()
        .updating(&arguments.out)
        .keep_going(arguments.keep_going)
        .keep_steps_apart(arguments.keep_steps_apart)
        .no_copies(arguments.no_copies)
        .table(arguments.table.into_options()?);
    let importer = arguments.id.into_iter().fold(importer, Importer::id);
    let importer = arguments.name.into_iter().fold(importer, Importer::name);
    let importer = arguments.version.into_iter().fold(importer, Importer::version);
    let importer = arguments.from.into_iter().fold(importer, Importer::kind);
    let importer = arguments.section.into_iter().fold(importer, Importer::section);
    let importer = arguments.language.into_iter().fold(importer, Importer::language);

    let bar = ProgressBar::hidden();
    let moving = bar.clone();
    let import =
        importer.on_progress(move |done, all| show(&moving, done, all)).import(&arguments.paths);
    bar.finish_and_clear();
    let import = import?;

    let report = import.report().clone();
    let mode = if arguments.force { EmitMode::Force } else { EmitMode::Safe };
    // A report that cannot be saved must be known before any catalog is written.
    if let Some(path) = arguments.report.as_ref().filter(|_| !arguments.force)
        && let Err(error) = report.write_with(path, EmitMode::Check)
        && error.kind() != ErrorKind::Drift
    {
        return Err(error);
    }
    import.emit(&arguments.out, mode, |emitted| {
        for (path, change) in emitted.files() {
            if change == Change::Removed {
                output::line(format_args!("removed {}", emitted.folder().join(path).display()));
            }
        }
        output::data(format!("{}\n", printable::line(&emitted.folder().to_string_lossy())))
    })?;
    if let Some(path) = arguments.report {
        report.write_with(path, mode)?;
    } else if report.count(report::Status::Approximated) > 0 {
        output::message("note: `--report FILE` also lists what was approximated");
    }
    output::message(report);
    Ok(Status::Fine)
}

/// The bar appears only on a terminal, and only once the run has proved long.
fn show(bar: &ProgressBar, done: usize, all: usize) {
    if bar.is_hidden() && bar.elapsed().as_millis() > 500 {
        bar.set_draw_target(ProgressDrawTarget::stderr());
    }
    bar.set_length(all as u64);
    bar.set_position(done as u64);
}
