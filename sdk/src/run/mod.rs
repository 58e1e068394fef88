//! Trying a workflow. A [`Session`] walks its routes one question at a time, and a [`Run`] feeds a
//! session from prompts, a file or a [`Worker`]. Neither ever executes a catalog's script.

mod attempt;
mod fixed;
mod journal;
mod prompt;
mod request;
mod session;
mod shell;
mod spelling;
mod worker;

use std::collections::HashMap;
use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};

use cuddler_rules::suggest;
use serde_json::Value;

pub use session::Session;
pub use worker::Worker;

use crate::{Catalog, Error, ErrorKind, Question, Step, Workflow};
use attempt::{Attempt, Outcome};
use fixed::FixedAnswers;
use journal::{Actor, Journal};
use prompt::{Input, Prompts, Reply};

/// One walk through a workflow, from start to end.
///
/// Each answer comes from the answers file if that has it, else from the worker, else from a prompt.
///
/// ```no_run
/// # fn try_it(catalog: &cuddler::Catalog) -> Result<(), cuddler::Error> {
/// use cuddler::run::{Run, Worker};
///
/// let run = Run::new(catalog, "lead-intake")?.worker(Worker::new("./ask-model")).journal("trial");
/// println!("{}", run.finish()?.to_json());
/// # Ok(())
/// # }
/// ```
#[must_use]
pub struct Run<'a> {
    catalog: &'a Catalog,
    workflow: &'a Workflow,
    answers: Option<PathBuf>,
    worker: Option<Worker>,
    prompts: Option<Prompts<'a>>,
    journal: Option<PathBuf>,
}

/// A worker may keep a loop going for ever, so it gets this many rounds of one question.
const MOST_ROUNDS: usize = 100;

impl<'a> Run<'a> {
    /// A run of the workflow with this id.
    ///
    /// # Errors
    ///
    /// [`Usage`](ErrorKind::Usage) if the catalog has no such workflow.
    pub fn new(catalog: &'a Catalog, workflow: impl AsRef<str>) -> Result<Self, Error> {
        let workflow = workflow.as_ref();
        let workflow = catalog.workflow(workflow).ok_or_else(|| {
            let advice = suggest::advice(
                workflow,
                catalog.workflows().iter().map(|each| each.id().as_str()),
            );
            Error::usage(format!("`{}` has no workflow `{workflow}`; {advice}", catalog.id()))
        })?;
        Ok(Self { catalog, workflow, answers: None, worker: None, prompts: None, journal: None })
    }

    /// Takes answers from a file in the shape of [`Session::to_json`].
    pub fn answers_file(self, path: impl AsRef<Path>) -> Self {
        Self { answers: Some(path.as_ref().into()), ..self }
    }

    /// Asks a worker.
    pub fn worker(self, worker: Worker) -> Self {
        Self { worker: Some(worker), ..self }
    }

    /// Asks a person, who reads `output` and types into `input`.
    pub fn prompts(self, input: impl BufRead + 'a, output: impl Write + 'a) -> Self {
        Self { prompts: Some(Prompts::new(Input::Stream(Box::new(input)), output)), ..self }
    }

    /// Like [`prompts`](Self::prompts), but reads with a line editor of your choice.
    ///
    /// `read_line` shows the prompt that it is given, and returns what was entered, without the
    /// final line feed, or `None` at the end of the input. An entry of several lines, such as a
    /// paste, stays in one answer. After an [`InvalidData`](io::ErrorKind::InvalidData) error, which
    /// means that the input was not UTF-8, the question is asked again.
    pub fn prompts_with_editor(
        self,
        read_line: impl FnMut(&str) -> io::Result<Option<String>> + 'a,
        output: impl Write + 'a,
    ) -> Self {
        Self { prompts: Some(Prompts::new(Input::Editor(Box::new(read_line)), output)), ..self }
    }

    /// Records every answer and attempt in this folder, and resumes from what is there.
    pub fn journal(self, folder: impl AsRef<Path>) -> Self {
        Self { journal: Some(folder.as_ref().into()), ..self }
    }

    /// Walks to the end, and returns the finished session.
    ///
    /// # Errors
    ///
    /// [`Invalid`](ErrorKind::Invalid) if an answer is missing or does not fit, the worker gives
    /// up, a loop cannot be left, or the journal is damaged. [`Refused`](ErrorKind::Refused) if the
    /// journal is in use or belongs to another catalog. [`Io`](ErrorKind::Io) if a file cannot be
    /// read or written, or the worker cannot be launched.
    pub fn finish(mut self) -> Result<Session<'a>, Error> {
        let mut fixed = match &self.answers {
            Some(path) => Some(FixedAnswers::read(path, self.workflow)?),
            None => None,
        };
        let mut session = Session::before_any_gate(self.workflow);
        let (mut journal, mut failed) = match &self.journal {
            Some(folder) => Journal::open(folder, self.catalog, &mut session)?,
            None => (Journal::default(), Vec::new()),
        };
        let mut rounds = HashMap::new();
        while let (Some(due), Some((step, question))) = (session.walker.cursor(), session.current())
        {
            if let Some(fixed) = &fixed
                && session.walker.is_at_start_of_step()
                && let Some(answers) = fixed.whole_step(&mut session.walker, step)?
            {
                for given in answers {
                    journal.given_by_file(&session::name(self.workflow, given.place), &given)?;
                    session.walker.push(given);
                }
                failed.clear();
                continue;
            } else if session.walker.pass_gate() {
                continue;
            }

            let place = session.place();
            if let Some(fixed) = &mut fixed
                && let Some(value) = fixed.answer(&session.walker, due)?
            {
                journal.answer(&place, Actor::File, &value)?;
                session.record(value)?;
            } else if let Some(worker) = &self.worker {
                let round = rounds.entry(due).or_insert(0);
                *round += 1;
                if *round > MOST_ROUNDS {
                    return Err(Error::invalid(format!(
                        "{place}: the worker has not left this loop in {MOST_ROUNDS} rounds"
                    )));
                }
                let value =
                    ask_worker(worker, &session, step, question, &mut journal, &mut failed)?;
                session.record(value)?;
            } else if let Some(prompts) = &mut self.prompts {
                match prompts.ask(&session, step, question)? {
                    Reply::Answer(value) => {
                        journal.answer(&place, Actor::Operator, &value)?;
                        session.record(value)?;
                    }
                    Reply::Back => {
                        journal.back(&place)?;
                        session.back();
                    }
                }
            } else {
                let (step, key) = (step.id(), question.output_key());
                return Err(Error::invalid(format!(
                    "no answer to {:?}; give `{key}` under `{step}`",
                    question.title()
                )));
            }
            failed.clear();
        }
        journal.finish(self.workflow)?;
        Ok(session)
    }
}

/// `failed` has the earlier attempts at this question, from this run or the journal.
fn ask_worker(
    worker: &Worker,
    session: &Session<'_>,
    step: &Step,
    question: &Question,
    journal: &mut Journal,
    failed: &mut Vec<Attempt>,
) -> Result<Value, Error> {
    let place = session.place();
    while failed.len() < worker.attempts.get() as usize {
        let request = request::to_json(session, step, question, failed);
        let (attempt, value) = worker.attempt(question, request);
        journal.attempt(&place, &attempt, value.as_ref())?;
        if let Some(value) = value {
            return Ok(value);
        }
        // Trying again cannot help with either of these.
        match attempt.outcome {
            Outcome::LaunchFailed => {
                return Err(Error::new(ErrorKind::Io, format!("{place}: {attempt}")));
            }
            Outcome::Declined => return Err(Error::invalid(format!("{place}: {attempt}"))),
            Outcome::Accepted
            | Outcome::TimedOut
            | Outcome::Failed
            | Outcome::NoOutput
            | Outcome::Rejected => failed.push(attempt),
        }
    }
    let reasons: String = failed
        .iter()
        .zip(1..)
        .map(|(attempt, number)| format!("\n  attempt {number}: {attempt}"))
        .collect();
    Err(Error::invalid(format!(
        "{place}: the worker has used all its attempts{reasons}\nhelp: allow more with `--attempts`, or give this answer yourself"
    )))
}

impl std::fmt::Debug for Run<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Run").field("workflow", self.workflow.id()).finish_non_exhaustive()
    }
}
