//! A session's side of working with a worker: the request, the user's words, and the reply.

use std::num::NonZeroU32;

use cuddler_rules::printable;
use serde_json::Value;

use super::attempt::{Attempt, FailedAttempt, Outcome, Verdict};
use super::output::Expected;
use super::worker::{Closure, USUAL_ATTEMPTS, Work};
use super::{Session, request, spelling};
use crate::error::Cause;
use crate::{Error, ErrorKind, Message, Role};

/// What a [`Session`] made of a worker's reply.
///
/// Its texts may be a model's own, so escape them before you show them.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub enum Reply {
    /// It was an answer, and the session has moved on.
    Answered,
    /// The worker asks the user this. Give their words to [`Session::say`].
    Asked(String),
    /// The worker cannot answer, for this reason. The question stays current.
    Declined(String),
    /// It was of no use, for this reason. The next request says so, for another attempt.
    Rejected(String),
}

/// The terms on which a worker gets its turn.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    pub(super) attempts: NonZeroU32,
    pub(super) is_conversation: bool,
    /// What to do once the attempts are used.
    pub(super) help: &'static str,
}

/// # With a model
///
/// None of these waits for anything but [`consult`](Self::consult)'s closure, and a saved session
/// keeps the transcript, so a conversation can span the requests to a service.
///
/// ```
/// # use cuddler::prelude::*;
/// use cuddler::run::{Reply, Session};
///
/// # /// Count
/// # #[derive(Step)]
/// # struct Count { /** How many? */ items: u32 }
/// # #[derive(Workflow)]
/// # #[cuddler(name = "Stock", description = "Count it.", version = "1.0.0")]
/// # struct Stock(Count);
/// let workflow = Stock::workflow();
/// let mut session = Session::new(&workflow);
/// session.say("Two boxes.")?;
/// assert_eq!(session.request().unwrap()["transcript"][0]["content"], "Two boxes.");
/// let reply = session.reply(r#"{"ask": "How many in a box?"}"#)?;
/// assert_eq!(reply, Reply::Asked("How many in a box?".into()));
///
/// session.say("Six.")?;
/// assert_eq!(session.consult(|_request| Ok(12))?, Reply::Answered);
/// # Ok::<(), cuddler::Error>(())
/// ```
impl Session<'_> {
    /// What a worker gets for the current question, or `None` when the workflow is complete.
    ///
    /// Once the user has [said](Self::say) something, it has a `transcript` and lets the worker ask.
    ///
    /// ```
    #[doc = crate::examples::set_up!(session)]
    /// let request = session.request().unwrap();
    /// assert_eq!(request["question"]["questionId"], "amount");
    /// assert_eq!(request["schema"]["type"], "number");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn request(&self) -> Option<Value> {
        let (step, question) = self.current()?;
        let asking = self.exchange.asking(self.own_terms().is_conversation);
        Some(request::to_json(self, step, question, asking))
    }

    /// Adds the user's own words to the transcript, for a worker to find the answer in.
    ///
    /// # Errors
    ///
    /// [`Invalid`](ErrorKind::Invalid) if the text is blank or longer than 1 MiB, or the workflow
    /// is complete.
    pub fn say(&mut self, text: impl AsRef<str>) -> Result<(), Error> {
        self.due()?;
        let words = spelling::words(text.as_ref()).map_err(Error::invalid)?;
        self.exchange.add(Role::User, words);
        Ok(())
    }

    /// What the user has said and the worker has asked at the current question.
    pub fn transcript(&self) -> &[Message] {
        &self.exchange.transcript
    }

    /// Takes a worker's reply to the [`request`](Self::request): what a command would print, as
    /// text or as a `serde_json::Value`.
    ///
    /// ```
    #[doc = crate::examples::set_up!(session)]
    /// use cuddler::run::Reply;
    ///
    /// assert!(matches!(session.reply("a lot")?, Reply::Rejected(_)));
    /// assert_eq!(session.reply("120")?, Reply::Answered);
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid`](ErrorKind::Invalid) if this is the third reply in a row that is of no use, after
    /// which the count starts again; if the worker asks an eleventh time at one question; or if the
    /// workflow is complete. The answers and the transcript stay as they are.
    pub fn reply(&mut self, output: impl ToString) -> Result<Reply, Error> {
        let terms = self.own_terms();
        let asking = self.exchange.asking(terms.is_conversation);
        let attempt = Expected { question: self.due()?.1, asking }.attempt(output.to_string());
        let reply = match self.take(&attempt) {
            Ok(Reply::Rejected(_)) if !self.has_attempts_left(terms) => Err(self.gave_up(terms)),
            reply => reply,
        };
        self.end_turn(terms);
        reply
    }

    /// Gives `worker` the [`request`](Self::request) and takes its [`reply`](Self::reply), until it
    /// answers, asks or declines. An error that it returns is a failed attempt.
    ///
    /// ```
    #[doc = crate::examples::set_up!(session)]
    /// let reply = session.consult(|_request| Ok(r#"{"cannotAnswer": "No amount is given."}"#))?;
    /// assert_eq!(reply, cuddler::run::Reply::Declined("No amount is given.".into()));
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`reply`](Self::reply). If the last attempt ended in the closure's own error, that is the
    /// [`source`](std::error::Error::source).
    pub fn consult<T: ToString>(
        &mut self,
        worker: impl FnMut(&Value) -> Result<T, Box<dyn std::error::Error + Send + Sync>>,
    ) -> Result<Reply, Error> {
        let terms = self.own_terms();
        let reply = self.turn(&mut Closure(worker), terms, |_| Ok(()));
        self.end_turn(terms);
        reply
    }

    fn own_terms(&self) -> Terms {
        Terms {
            attempts: USUAL_ATTEMPTS,
            is_conversation: !self.transcript().is_empty(),
            help: "try again, or give this answer yourself",
        }
    }

    /// A service outlives a model's bad hour, so used attempts do not bar the question for good.
    fn end_turn(&mut self, terms: Terms) {
        if !self.has_attempts_left(terms) {
            self.exchange.failed.clear();
        }
        self.walker.pass_gates();
    }

    /// Tries until the worker answers, asks or declines. `record` sees each attempt before it counts.
    pub(super) fn turn(
        &mut self,
        worker: &mut dyn Work,
        terms: Terms,
        mut record: impl FnMut(&Attempt) -> Result<(), Error>,
    ) -> Result<Reply, Error> {
        let (step, question) = self.due()?;
        let asking = self.exchange.asking(terms.is_conversation);
        let mut last_error: Option<Cause> = None;
        while self.has_attempts_left(terms) {
            let request = request::to_json(self, step, question, asking);
            let attempt = worker.attempt(&request, Expected { question, asking });
            record(&attempt)?;
            match self.take(&attempt)? {
                Reply::Rejected(_) => last_error = attempt.error,
                reply => return Ok(reply),
            }
        }
        Err(self.gave_up(terms).with_source(last_error))
    }

    fn take(&mut self, attempt: &Attempt) -> Result<Reply, Error> {
        self.apply(attempt)?;
        match &attempt.verdict {
            Verdict::Answer(_) => Ok(Reply::Answered),
            Verdict::Ask(text) => Ok(Reply::Asked(text.clone())),
            Verdict::Fault { outcome: Outcome::Declined, reason } => {
                Ok(Reply::Declined(reason.clone()))
            }
            // Trying again cannot help with either of the next two.
            Verdict::Fault { outcome: Outcome::LaunchFailed, .. } => {
                Err(Error::new(ErrorKind::Io, format!("{}: {attempt}", self.place())))
            }
            Verdict::Fault { outcome: Outcome::AskedTooOften, .. } => Err(Error::invalid(format!(
                "{}: {attempt}\nhelp: give this answer yourself, or try another worker",
                self.place()
            ))),
            Verdict::Fault { reason, .. } => Ok(Reply::Rejected(printable::line(reason).into())),
        }
    }

    /// Brings the session to where an attempt leaves it, ahead of any gate that follows.
    pub(super) fn apply(&mut self, attempt: &Attempt) -> Result<(), Error> {
        match &attempt.verdict {
            Verdict::Answer(value) => self.record(value.clone())?,
            Verdict::Ask(text) => self.exchange.add(Role::Assistant, text.clone()),
            // A worker that never ran has used no attempt.
            Verdict::Fault { outcome: Outcome::LaunchFailed, .. } => {}
            Verdict::Fault { outcome, reason } => self.exchange.failed.push(FailedAttempt {
                outcome: *outcome,
                reason: reason.clone(),
                output: String::from_utf8_lossy(&attempt.output).into(),
            }),
        }
        Ok(())
    }

    fn has_attempts_left(&self, terms: Terms) -> bool {
        self.exchange.failed.len() < terms.attempts.get() as usize
    }

    fn gave_up(&self, terms: Terms) -> Error {
        let mut message = format!("{}: the worker has used all its attempts", self.place());
        for (attempt, number) in self.exchange.failed.iter().zip(1..) {
            message += &format!("\n  attempt {number}: {attempt}");
        }
        Error::invalid(format!("{message}\nhelp: {}", terms.help))
    }
}
