//! A session between two requests. This is a stored format: a change to it needs a new version.

use std::fmt::Display;

use cuddler_rules::flow::Place;
use cuddler_rules::printable;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;

use super::attempt::{FailedAttempt, Outcome};
use super::exchange::MOST_ASKS;
use super::{Session, digest, session};
use crate::answers::walker::{By, Given};
use crate::{Catalog, Error, Id, Role, Version, Workflow, answers};

const VERSION: u64 = 1;

/// A [`Session`] without its catalog, to be stored through serde or as JSON text.
///
/// It holds the answers and the current transcript in the clear. Resuming checks that the workflow
/// could have been answered so, but not by whom: sign it if it passes through a client's hands.
///
/// ```
/// # use cuddler::prelude::*;
/// use cuddler::run::{SavedSession, Session};
///
/// # /// Count
/// # #[derive(Step)]
/// # struct Count { /** How many? */ items: u32 }
/// # #[derive(Workflow)]
/// # #[cuddler(name = "Stock", description = "Count it.", version = "1.0.0")]
/// # struct Stock(Count);
/// # #[derive(Catalog)]
/// # #[cuddler(name = "Shop", description = "Run it.", version = "1.0.0")]
/// # struct Shop(Stock);
/// let catalog = Shop::catalog();
/// let mut session = Session::new(&catalog.workflows()[0]);
/// session.answer(12)?;
/// let text = session.save(&catalog)?.to_json();
///
/// let mut session = Session::resume(&catalog, &SavedSession::from_json(&text)?)?;
/// assert_eq!(session.back(), Some(12.into()));
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct SavedSession(Stored);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Stored {
    session_version: u64,
    catalog: Id,
    catalog_version: Version,
    catalog_sha256: String,
    workflow: Id,
    /// Without gates, which answer themselves again.
    answers: Vec<StoredAnswer>,
    transcript: Vec<StoredMessage>,
    failed_attempts: Vec<FailedAttempt>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredAnswer {
    step: Id,
    question: Id,
    value: Value,
    /// An answers file had it from an earlier round of a loop, so it moves nothing on.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    leftover: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "role", content = "content", rename_all = "lowercase", deny_unknown_fields)]
enum StoredMessage {
    User(String),
    Assistant(String),
}

impl SavedSession {
    /// Reads what [`to_json`](Self::to_json) wrote.
    ///
    /// # Errors
    ///
    /// [`Refused`](crate::ErrorKind::Refused) if it has a later version of the format, and
    /// [`Invalid`](crate::ErrorKind::Invalid) if it is no saved session.
    pub fn from_json(text: impl AsRef<str>) -> Result<Self, Error> {
        Self::from_value(answers::parse(text.as_ref()).map_err(damaged)?)
    }

    /// One line of JSON.
    pub fn to_json(&self) -> String {
        // Values under string keys always serialise.
        printable::json(&serde_json::to_string(self).unwrap_or_default()).into_owned()
    }

    /// The id of the catalog that it resumes with.
    pub fn catalog_id(&self) -> &Id {
        &self.0.catalog
    }

    /// The version of the catalog that it resumes with.
    pub fn catalog_version(&self) -> Version {
        self.0.catalog_version
    }

    /// The id of its workflow.
    pub fn workflow_id(&self) -> &Id {
        &self.0.workflow
    }

    /// The version is read first, since a later one may have any shape.
    fn from_value(value: Value) -> Result<Self, Error> {
        match value.get("sessionVersion").and_then(Value::as_u64) {
            Some(VERSION) => serde_json::from_value(value).map(Self).map_err(damaged),
            Some(later) if later > VERSION => Err(Error::refused(format!(
                "the saved session has version {later} of the format, and this release of cuddler \
                 reads version {VERSION}; upgrade"
            ))),
            _ => Err(Error::invalid(
                "this is not a saved session: it has no `sessionVersion` of 1 or more; give what \
                 `Session::save` returned",
            )),
        }
    }
}

impl<'de> Deserialize<'de> for SavedSession {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Self::from_value(Value::deserialize(input)?).map_err(de::Error::custom)
    }
}

/// # Between requests
impl<'a> Session<'a> {
    /// The session's state, for [`resume`](Self::resume) with the same catalog. [`SavedSession`]
    /// has an example.
    ///
    /// # Errors
    ///
    /// [`Usage`](crate::ErrorKind::Usage) if its workflow is not one of `catalog`, or if it comes
    /// from a [`Run`](super::Run) whose file or journal took a gate in a way that its answers alone
    /// do not.
    pub fn save(&self, catalog: &Catalog) -> Result<SavedSession, Error> {
        let workflow = self.workflow();
        let listed = catalog.workflow(workflow.id());
        if !listed.is_some_and(|listed| std::ptr::eq(listed, workflow) || listed == workflow) {
            return Err(Error::usage(format!(
                "this session's workflow `{}` is not in `{}` {}, or differs there; save it with \
                 the catalog that it was started from",
                workflow.id(),
                catalog.id(),
                catalog.version()
            )));
        }
        let mut answers = Vec::new();
        for given in self.outputs_given() {
            answers.push(StoredAnswer {
                step: self.walker.step(given.place).id().clone(),
                question: self.walker.question(given.place).id().clone(),
                value: given.value.clone(),
                leftover: given.by == By::EarlierRound,
            });
        }
        if !replay(workflow, &answers).is_ok_and(|it| it.walker.cursor() == self.walker.cursor()) {
            return Err(Error::usage(
                "this session could not be resumed, as its answers do not show how a gate went; \
                 keep its `outputs` instead",
            ));
        }
        let mut transcript = Vec::new();
        for message in self.transcript() {
            transcript.push(match message.role {
                Role::User => StoredMessage::User(message.content.clone()),
                Role::Assistant | Role::System => StoredMessage::Assistant(message.content.clone()),
            });
        }
        Ok(SavedSession(Stored {
            session_version: VERSION,
            catalog: catalog.id().clone(),
            catalog_version: catalog.version(),
            catalog_sha256: digest(catalog)?,
            workflow: workflow.id().clone(),
            answers,
            transcript,
            failed_attempts: self.exchange.failed.clone(),
        }))
    }

    /// The session that was saved, with each of its answers given and checked again.
    ///
    /// A catalog is the same if it is written the same, be it derived, built or loaded.
    ///
    /// ```
    #[doc = crate::examples::set_up!(session)]
    /// use cuddler::run::Session;
    ///
    /// let saved = session.save(&catalog)?;
    /// assert_eq!(Session::resume(&catalog, &saved)?.outputs(), session.outputs());
    ///
    /// let changed = catalog.clone().into_builder().name("Money").build()?;
    /// assert_eq!(Session::resume(&changed, &saved).unwrap_err().kind(), cuddler::ErrorKind::Refused);
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Refused`](crate::ErrorKind::Refused) if `catalog` is another, or has changed in any way.
    /// [`Invalid`](crate::ErrorKind::Invalid) if no session could have been saved so.
    pub fn resume(catalog: &'a Catalog, saved: &SavedSession) -> Result<Self, Error> {
        let stored = &saved.0;
        stored.check_catalog(catalog)?;
        let Some(workflow) = catalog.workflow(&stored.workflow) else {
            return Err(damaged(format!("the catalog has no workflow `{}`", stored.workflow)));
        };
        let mut session = replay(workflow, &stored.answers)?;
        stored.restore_exchange(&mut session)?;
        Ok(session)
    }
}

impl Stored {
    fn check_catalog(&self, catalog: &Catalog) -> Result<(), Error> {
        let fault = if *catalog.id() != self.catalog {
            format!("this is another catalog, `{}`", catalog.id())
        } else if catalog.version() != self.catalog_version {
            format!("the catalog has changed to version {}", catalog.version())
        } else if digest(catalog)? != self.catalog_sha256 {
            "the catalog has changed since, under the same version".into()
        } else {
            return Ok(());
        };
        Err(Error::refused(format!(
            "the session was saved for `{}` {}, but {fault}; resume it with the catalog that it \
             was saved for, or start a new session",
            self.catalog, self.catalog_version
        )))
    }

    fn restore_exchange(&self, session: &mut Session<'_>) -> Result<(), Error> {
        let is_empty = self.transcript.is_empty() && self.failed_attempts.is_empty();
        if !is_empty && session.current().is_none() {
            return Err(damaged("it is complete, yet in the middle of a question"));
        }
        if let Some(StoredMessage::Assistant(_)) = self.transcript.first() {
            return Err(damaged("its transcript does not begin with the user"));
        }
        for message in &self.transcript {
            match message {
                StoredMessage::User(words) => session.say(words).map_err(damaged)?,
                StoredMessage::Assistant(ask) => session.exchange.add(Role::Assistant, ask.clone()),
            }
        }
        if session.exchange.asks() > MOST_ASKS {
            return Err(damaged(format!("the worker asks more than {MOST_ASKS} times in it")));
        }
        for attempt in &self.failed_attempts {
            if matches!(attempt.outcome, Outcome::Accepted | Outcome::Asked) {
                return Err(damaged("one of its failed attempts did not fail"));
            }
            session.exchange.failed.push(attempt.clone());
        }
        Ok(())
    }
}

fn replay<'a>(workflow: &'a Workflow, answers: &[StoredAnswer]) -> Result<Session<'a>, Error> {
    let mut session = Session::before_any_gate(workflow);
    for (answer, number) in answers.iter().zip(1..) {
        let StoredAnswer { step, question, value, leftover } = answer;
        let fail = |cause: &dyn Display| {
            damaged(format!("answer {number}, to `{step}/{question}`, does not fit: {cause}"))
        };
        let (place, by) = if *leftover {
            (place_of_leftover(&mut session, answer), By::EarlierRound)
        } else {
            (place_if_due(&mut session, answer), By::Person)
        };
        let place = place.map_err(|cause| fail(&cause))?;
        session.push(Given { place, value: value.clone(), by }).map_err(|cause| fail(&cause))?;
    }
    session.walker.pass_gates();
    Ok(session)
}

fn place_if_due(session: &mut Session<'_>, answer: &StoredAnswer) -> Result<Place, String> {
    session.walker.pass_gates();
    let due = session.walker.cursor().ok_or("the workflow is complete before it")?;
    let (step, question) = (session.walker.step(due), session.walker.question(due));
    if *step.id() == answer.step && *question.id() == answer.question {
        Ok(due)
    } else {
        Err(format!("the answers before it lead to {}", session::name(session.workflow(), due)))
    }
}

/// Leftovers come ahead of all else in their step, and only a loop has them.
fn place_of_leftover(session: &mut Session<'_>, answer: &StoredAnswer) -> Result<Place, String> {
    let is_in_step = |session: &Session<'_>| {
        session.walker.cursor().is_some_and(|due| *session.walker.step(due).id() == answer.step)
    };
    while !is_in_step(session) && session.walker.pass_gate() {}
    let follows_leftover =
        session.walker.trail().next_back().is_some_and(|last| last.by == By::EarlierRound);
    if is_in_step(session)
        && (follows_leftover || session.walker.is_at_start_of_step())
        && let Some(place) = session.find(answer.step.as_str(), answer.question.as_str())
        && session.walker.step(place).flow.paths().is_in_loop(place.question)
    {
        return Ok(place);
    }
    Err("no earlier round of a loop could have left it".into())
}

fn damaged(cause: impl Display) -> Error {
    let cause = cause.to_string();
    Error::invalid(format!(
        "the saved session is damaged: {}; restore it, or start a new session",
        printable::line(&cause[..cause.floor_char_boundary(500)])
    ))
}
