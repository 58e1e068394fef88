use std::io;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use cuddler::run::{Run, Worker};
use cuddler::{Catalog, Error, ErrorKind};
use cuddler_rules::printable;

use crate::line_editor::LineEditor;
use crate::output::{self, Status};

/// Try a workflow, and print its answers
///
/// With neither --answers nor --worker it asks you. It never runs a catalog's script.
#[derive(clap::Args)]
// The workflow is optional only so that leaving it out can be answered with a list.
#[command(override_usage = "cuddler run [OPTIONS] <CATALOG> <WORKFLOW>")]
#[command(after_help = "Examples:
  cuddler run catalogs/playbooks lead-intake > answers.json
  cuddler run catalogs/playbooks lead-intake --answers answers.json
  cuddler run catalogs/playbooks lead-intake --worker ./ask-model --journal trial
  cuddler run catalogs/playbooks lead-intake --worker ./ask-model --converse")]
pub(crate) struct Arguments {
    /// The catalog's folder or package
    catalog: PathBuf,
    /// The workflow's id; leave it out to see them all
    workflow: Option<String>,
    /// Take answers from this file, which has the shape that a run prints
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    /// Ask this shell command each question that the file does not answer
    #[arg(long, value_name = "CMD")]
    worker: Option<String>,
    /// Answer in your own words, which the worker reads; it may ask back 10 times for one answer
    #[arg(long, requires = "worker")]
    converse: bool,
    /// How long the worker has for one attempt [default: 120]
    #[arg(long, value_name = "SECONDS", requires = "worker", value_parser = seconds)]
    timeout: Option<Duration>,
    /// How many attempts the worker has at one question [default: 3]
    #[arg(long, value_name = "N", requires = "worker")]
    attempts: Option<NonZeroU32>,
    /// Record every answer and attempt in this folder, and resume from it
    #[arg(long, value_name = "DIR")]
    journal: Option<PathBuf>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above zero")
}

fn no_workflow(catalog: &Catalog) -> Error {
    let mut message = format!("name the workflow to run; `{}` has these:", catalog.id());
    let width = catalog.workflows().iter().map(|each| each.id().as_str().len()).max().unwrap_or(0);
    for workflow in catalog.workflows() {
        let (id, name) = (workflow.id().as_str(), printable::line(workflow.name()));
        message += &format!("\n  {id:width$}  {name}", width = width.min(40));
    }
    Error::new(ErrorKind::Usage, message)
}

pub(crate) fn run(arguments: Arguments) -> Result<Status, Error> {
    let catalog = Catalog::load(arguments.catalog);
    let Some(workflow) = arguments.workflow else {
        // It is bad usage whether or not the catalog loads.
        output::error(&catalog.map_or_else(|error| error, |catalog| no_workflow(&catalog)));
        return Ok(Status::CouldNotRun);
    };
    let catalog = catalog?;
    let mut run = Run::new(&catalog, workflow)?
        .on_notice(|notice| output::line(format_args!("note: {notice}")))
        .converse(arguments.converse);
    if arguments.converse || (arguments.answers.is_none() && arguments.worker.is_none()) {
        run = match LineEditor::open() {
            Some(mut editor) => {
                run.prompts_with_editor(move |prompt| editor.read_line(prompt), io::stderr())
            }
            None => run.prompts(io::stdin().lock(), io::stderr()),
        };
    }
    if let Some(command) = arguments.worker {
        let mut worker = Worker::new(command);
        if let Some(timeout) = arguments.timeout {
            worker = worker.timeout(timeout);
        }
        if let Some(attempts) = arguments.attempts {
            worker = worker.attempts(attempts);
        }
        run = run.worker(worker);
    }
    if let Some(path) = arguments.answers {
        run = run.answers_file(path);
    }
    if let Some(folder) = arguments.journal {
        run = run.journal(folder);
    }
    // Finishing drops the editor, which gives stdout back.
    let session = run.finish()?;
    output::data(session.to_json())?;
    Ok(Status::Fine)
}
