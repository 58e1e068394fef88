//! The loop of a [`Run`](super::Run): where each answer comes from, and its way into the journal.

use std::collections::HashMap;

use cuddler_rules::flow::Place;

use super::conversation::Terms;
use super::fixed::FixedAnswers;
use super::journal::{Actor, Journal};
use super::prompt::{Entry, Prompts};
use super::worker::Work;
use super::{Reply, Session, session};
use crate::Error;

/// A worker may keep a loop going for ever, so it gets this many rounds of one question.
const MOST_ROUNDS: usize = 100;

/// A run's worker, of either kind.
pub(super) struct Hired<'w> {
    pub(super) worker: &'w mut dyn Work,
    /// The command, or what a closure is called.
    pub(super) name: &'w str,
    pub(super) terms: Terms,
}

pub(super) struct Walk<'a> {
    pub(super) session: Session<'a>,
    pub(super) journal: Journal,
    pub(super) fixed: Option<FixedAnswers>,
    pub(super) prompts: Option<Prompts<'a>>,
}

impl<'a> Walk<'a> {
    pub(super) fn finish(mut self, mut hired: Option<Hired<'_>>) -> Result<Session<'a>, Error> {
        let mut rounds = HashMap::new();
        while let Some(due) = self.session.walker.cursor() {
            if self.read_whole_step(due)?
                || self.session.walker.pass_gate()
                || self.read_answer(due)?
            {
                continue;
            }
            let Some(hired) = &mut hired else {
                self.ask_person()?;
                continue;
            };
            let round = rounds.entry(due).or_insert(0);
            *round += 1;
            if *round > MOST_ROUNDS {
                return Err(Error::invalid(format!(
                    "{}: the worker has not left this loop in {MOST_ROUNDS} rounds",
                    self.session.place()
                )));
            }
            self.ask_worker(hired)?;
        }
        self.journal.finish(self.session.workflow())?;
        Ok(self.session)
    }

    /// Says whether the file had the whole of a step that is about to begin.
    fn read_whole_step(&mut self, due: Place) -> Result<bool, Error> {
        let Self { session, journal, fixed, .. } = self;
        let step = session.walker.step(due);
        if let Some(fixed) = fixed
            && session.walker.is_at_start_of_step()
            && let Some(answers) = fixed.whole_step(&mut session.walker, step)?
        {
            for given in answers {
                journal.given_by_file(&session::name(session.workflow(), given.place), &given)?;
                session.push(given)?;
            }
            return Ok(true);
        }
        Ok(false)
    }

    /// Says whether the file had the answer.
    fn read_answer(&mut self, due: Place) -> Result<bool, Error> {
        let Some(fixed) = &mut self.fixed else { return Ok(false) };
        let Some(value) = fixed.answer(&self.session.walker, due)? else { return Ok(false) };
        self.journal.answer(&self.session.place(), Actor::File, &value)?;
        self.session.record(value)?;
        Ok(true)
    }

    fn ask_person(&mut self) -> Result<(), Error> {
        let Some(prompts) = &mut self.prompts else {
            let (step, question) = self.session.due()?;
            return Err(Error::invalid(format!(
                "no answer to {:?}; give `{}` under `{}`",
                question.title(),
                question.output_key(),
                step.id()
            )));
        };
        match prompts.ask(&self.session)? {
            Entry::Given(value) => {
                self.journal.answer(&self.session.place(), Actor::Operator, &value)?;
                self.session.record(value)
            }
            Entry::Back => self.go_back(),
        }
    }

    /// Goes on until the worker has answered, or the person has gone back.
    fn ask_worker(&mut self, hired: &mut Hired<'_>) -> Result<(), Error> {
        let Self { session, journal, prompts, .. } = self;
        let place = session.place();
        let mut person = prompts.as_mut().filter(|_| hired.terms.is_conversation);
        if let Some(person) = &mut person {
            person.open_conversation(session)?;
        }
        loop {
            if let Some(person) = &mut person
                && session.exchange.awaits_user()
            {
                let Entry::Given(words) = person.listen(session)? else { return self.go_back() };
                journal.say(&place, &words)?;
                session.say(words)?;
            }
            let reply = session.turn(hired.worker, hired.terms, |attempt| {
                journal.attempt(&place, hired.name, attempt)
            })?;
            if let Some(declined) = session.exchange.declined() {
                return Err(Error::invalid(format!("{place}: {declined}")));
            }
            match (reply, &mut person) {
                (Reply::Asked(text), Some(person)) => person.show_ask(&text),
                (_, Some(person)) => {
                    person.show_last_answer(session);
                    return Ok(());
                }
                (_, None) => return Ok(()),
            }
        }
    }

    fn go_back(&mut self) -> Result<(), Error> {
        self.journal.back(&self.session.place())?;
        self.session.back();
        Ok(())
    }
}
