//! Running a workflow. A [`Session`] walks its routes one question at a time, and a service can keep
//! it as a [`SavedSession`]. A [`Run`] feeds a session from prompts, a file, a [`Worker`] or a
//! closure. Neither ever executes a catalog's script.

mod attempt;
mod conversation;
mod exchange;
mod fixed;
mod journal;
mod markdown;
mod output;
mod prompt;
mod request;
mod saved;
mod session;
mod shell;
mod spelling;
mod walk;
mod worker;

use std::io::{self, BufRead, Write};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use cuddler_rules::suggest;
use serde_json::Value;

pub use conversation::Reply;
pub use saved::SavedSession;
pub use session::{HistoryEntry, Session};
pub use worker::Worker;

use crate::{Catalog, Error, Workflow, files};
use conversation::Terms;
use fixed::FixedAnswers;
use journal::Journal;
use prompt::{Input, Prompts};
use walk::{Hired, Walk};
use worker::{Closure, USUAL_ATTEMPTS};

/// One walk through a workflow, from start to end.
///
/// Each answer comes from the answers file if that has it, else from the worker, else from a prompt.
///
/// ```
#[doc = crate::examples::set_up!(catalog)]
/// let typed = "120\nno\nThere is no receipt.\n".as_bytes();
/// let run = cuddler::run::Run::new(&catalog, "claim")?.prompts(typed, std::io::sink());
/// assert_eq!(run.finish()?.outputs()["review"]["reason"], "There is no receipt.");
/// # Ok::<(), cuddler::Error>(())
/// ```
#[must_use]
pub struct Run<'a> {
    catalog: &'a Catalog,
    workflow: &'a Workflow,
    answers: Option<PathBuf>,
    worker: Option<Worker>,
    prompts: Option<Prompts<'a>>,
    journal: Option<PathBuf>,
    attempts: Option<NonZeroU32>,
    is_conversation: bool,
    on_notice: Box<dyn FnMut(&str) + 'a>,
}

impl<'a> Run<'a> {
    /// A run of the workflow with this id.
    ///
    /// # Errors
    ///
    /// [`Usage`](crate::ErrorKind::Usage) if the catalog has no such workflow.
    pub fn new(catalog: &'a Catalog, workflow: impl AsRef<str>) -> Result<Self, Error> {
        let workflow = workflow.as_ref();
        let workflow = catalog.workflow(workflow).ok_or_else(|| {
            let advice = suggest::advice(
                workflow,
                catalog.workflows().iter().map(|each| each.id().as_str()),
            );
            Error::usage(format!("`{}` has no workflow `{workflow}`; {advice}", catalog.id()))
        })?;
        Ok(Self {
            catalog,
            workflow,
            answers: None,
            worker: None,
            prompts: None,
            journal: None,
            attempts: None,
            is_conversation: false,
            on_notice: Box::new(|_| {}),
        })
    }

    /// Takes answers from a file in the shape of [`Session::to_json`].
    ///
    /// ```
    #[doc = crate::examples::set_up!(folder)]
    /// let answers = r#"{"review": {"amount": 120, "approved": "no", "reason": "Too late."}}"#;
    /// std::fs::write("answers.json", answers)?;
    /// let run = cuddler::run::Run::new(&catalog, "claim")?.answers_file("answers.json");
    /// assert_eq!(run.finish()?.history().count(), 3);
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn answers_file(self, path: impl AsRef<Path>) -> Self {
        Self { answers: Some(path.as_ref().into()), ..self }
    }

    /// Asks a worker.
    pub fn worker(self, worker: Worker) -> Self {
        Self { worker: Some(worker), ..self }
    }

    /// Gives up on a question after this many attempts of a closure, or of a [`Worker`] in place of
    /// its own number.
    pub fn attempts(self, attempts: NonZeroU32) -> Self {
        Self { attempts: Some(attempts), ..self }
    }

    /// Lets the person at the [`prompts`](Self::prompts) answer in their own words, which the worker
    /// gets as `transcript`. It may reply `{"ask": "…"}` up to ten times for one answer.
    ///
    /// ```
    #[doc = crate::examples::set_up!(catalog)]
    /// let typed = "About 120, I think.\nI don't.\nIt came too late.\n".as_bytes();
    /// let mut model = ["120", "no", "Too late."].into_iter();
    /// let run = cuddler::run::Run::new(&catalog, "claim")?.prompts(typed, std::io::sink());
    /// run.converse(true).finish_with("model", |request| {
    ///     assert_eq!(request["transcript"][0]["role"], "user");
    ///     Ok(model.next().ok_or("no more replies")?)
    /// })?;
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn converse(self, is_conversation: bool) -> Self {
        Self { is_conversation, ..self }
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
    ///
    /// ```
    #[doc = crate::examples::set_up!(folder)]
    /// let run = |typed: &'static str| {
    ///     let run = cuddler::run::Run::new(&catalog, "claim")?.journal("trial");
    ///     run.prompts(typed.as_bytes(), std::io::sink()).finish()
    /// };
    /// assert!(run("120\n").is_err()); // the input ends early
    /// assert_eq!(run("yes\n2027-01-31\n")?.outputs()["review"]["amount"], 120);
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn journal(self, folder: impl AsRef<Path>) -> Self {
        Self { journal: Some(folder.as_ref().into()), ..self }
    }

    /// Hands over what the operator should know, as lines that are safe to print: that the journal's
    /// answers are another worker's.
    pub fn on_notice(self, show: impl FnMut(&str) + 'a) -> Self {
        Self { on_notice: Box::new(show), ..self }
    }

    /// Walks to the end, and returns the finished session.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if an answer is missing or does not fit, the worker gives
    /// up, a loop cannot be left, or the journal is damaged. [`Refused`](crate::ErrorKind::Refused) if the
    /// journal is in use or belongs to another catalog. [`Io`](crate::ErrorKind::Io) if a file cannot be
    /// read or written, or the worker cannot be launched. [`Usage`](crate::ErrorKind::Usage) if a
    /// conversation lacks its worker or its prompts.
    pub fn finish(mut self) -> Result<Session<'a>, Error> {
        let Some(mut worker) = self.worker.take() else { return self.walk(None) };
        let (name, terms) = (worker.command.clone(), self.terms(worker.attempts));
        self.walk(Some(Hired { worker: &mut worker, name: &name, terms }))
    }

    /// Walks to the end with a closure as the worker. The journal knows it by `name`.
    ///
    /// The closure gets the request, and returns what a command would print, as text or as a
    /// `serde_json::Value`. An error that it returns is a failed attempt. It has no time limit.
    ///
    /// ```
    #[doc = crate::examples::set_up!(catalog)]
    /// let mut script = ["120", "yes", "2027-01-31"].into_iter();
    /// let session = cuddler::run::Run::new(&catalog, "claim")?
    ///     .finish_with("script", |_request| Ok(script.next().ok_or("the script has ended")?))?;
    /// assert_eq!(session.outputs()["pay"]["paidOn"], "2027-01-31");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`finish`](Self::finish). If the last attempt ended in the closure's own error, that is the
    /// [`source`](std::error::Error::source). [`Usage`](crate::ErrorKind::Usage) if the run also has a
    /// [`Worker`].
    pub fn finish_with<T: ToString>(
        self,
        name: impl AsRef<str>,
        worker: impl FnMut(&Value) -> Result<T, Box<dyn std::error::Error + Send + Sync>>,
    ) -> Result<Session<'a>, Error> {
        if self.worker.is_some() {
            return Err(Error::usage("a run has one worker; give a command or a closure"));
        }
        let terms = self.terms(USUAL_ATTEMPTS);
        self.walk(Some(Hired { worker: &mut Closure(worker), name: name.as_ref(), terms }))
    }

    fn terms(&self, attempts: NonZeroU32) -> Terms {
        Terms {
            attempts: self.attempts.unwrap_or(attempts),
            is_conversation: self.is_conversation,
            help: "allow more with `--attempts`, or give this answer yourself",
        }
    }

    fn walk(mut self, hired: Option<Hired<'_>>) -> Result<Session<'a>, Error> {
        if self.is_conversation && (hired.is_none() || self.prompts.is_none()) {
            return Err(Error::usage("a conversation needs both a worker and prompts"));
        }
        let fixed = match &self.answers {
            Some(path) => Some(FixedAnswers::read(path, self.workflow)?),
            None => None,
        };
        let mut session = Session::before_any_gate(self.workflow);
        let journal = match &self.journal {
            Some(folder) => Journal::open(folder, self.catalog, &mut session)?,
            None => Journal::default(),
        };
        if let Some(hired) = &hired {
            for notice in journal.work_of_others(hired.name) {
                (self.on_notice)(&notice);
            }
        }
        Walk { session, journal, fixed, prompts: self.prompts }.finish(hired)
    }
}

/// What journals and saved sessions know a catalog by: the digest of its files as they are written.
fn digest(catalog: &Catalog) -> Result<String, Error> {
    let line = |(path, bytes): (&String, &Vec<u8>)| format!("{} {path}\n", files::sha256(bytes));
    Ok(files::sha256(catalog.files()?.iter().map(line).collect::<String>().as_bytes()))
}

impl std::fmt::Debug for Run<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Run").field("workflow", self.workflow.id()).finish_non_exhaustive()
    }
}
