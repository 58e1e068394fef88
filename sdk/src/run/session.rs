use std::collections::HashMap;

use cuddler_rules::flow::Place;
use cuddler_rules::printable;
use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::answers::value;
use crate::answers::walker::{By, Given, Walker};
use crate::{Error, Question, Step, Workflow};

/// A walk through one workflow, driven one question at a time. Gates answer themselves.
///
/// ```
/// # fn walk(workflow: &cuddler::Workflow) -> Result<(), cuddler::Error> {
/// let mut session = cuddler::run::Session::new(workflow);
/// while let Some((_step, question)) = session.current() {
///     println!("{}", question.title());
///     session.answer("yes")?;
/// }
/// println!("{}", session.to_json());
/// # Ok(())
/// # }
/// ```
#[derive(Debug, Clone)]
pub struct Session<'a> {
    workflow: &'a Workflow,
    pub(super) walker: Walker<'a>,
}

impl<'a> Session<'a> {
    /// A session at the first question.
    pub fn new(workflow: &'a Workflow) -> Self {
        let mut session = Self::before_any_gate(workflow);
        session.walker.pass_gates();
        session
    }

    pub(super) fn before_any_gate(workflow: &'a Workflow) -> Self {
        Self { workflow, walker: Walker::new(workflow.steps()) }
    }

    /// The question to answer now, or `None` when the workflow is complete.
    pub fn current(&self) -> Option<(&'a Step, &'a Question)> {
        let place = self.walker.cursor()?;
        Some((self.walker.step(place), self.walker.question(place)))
    }

    /// Answers the current question, and moves on.
    ///
    /// A select takes an option's value, a select-many a list of them, and a date `YYYY-MM-DD`.
    ///
    /// # Errors
    ///
    /// If the answer does not fit the question's type or options, in which case the question stays
    /// current, or if the workflow is complete.
    pub fn answer(&mut self, value: impl Into<Value>) -> Result<(), Error> {
        self.record(value.into())?;
        self.walker.pass_gates();
        Ok(())
    }

    /// Like [`answer`](Self::answer), but stops ahead of any gate that follows.
    pub(super) fn record(&mut self, value: Value) -> Result<(), Error> {
        let place = self.walker.cursor();
        let place = place.ok_or_else(|| Error::invalid("the workflow is already complete"))?;
        self.push(Given { place, value, by: By::Person })
    }

    pub(super) fn push(&mut self, given: Given) -> Result<(), Error> {
        let (step, question) = (self.walker.step(given.place), self.walker.question(given.place));
        value::check(question, &given.value).map_err(|cause| {
            Error::invalid(format!("step `{}`: `{}` {cause}", step.id(), question.output_key()))
        })?;
        self.walker.push(given);
        Ok(())
    }

    /// Takes the last answer back, and returns it. Its question is current again.
    pub fn back(&mut self) -> Option<Value> {
        let last = self.walker.trail().rposition(|given| given.by == By::Person)?;
        Some(self.walker.rewind(last).swap_remove(0).value)
    }

    /// The answers so far, as `{step-id: {outputKey: value}}`.
    ///
    /// In a loop the last answer wins. A gate has no output, and a step that it skipped has no entry.
    pub fn outputs(&self) -> Value {
        // Values under string keys always serialise.
        serde_json::to_value(self.by_step()).unwrap_or_default()
    }

    /// [`outputs`](Self::outputs) as text, in the order they were asked.
    pub fn to_json(&self) -> String {
        printable::json(&serde_json::to_string_pretty(&self.by_step()).unwrap_or_default())
            .into_owned()
            + "\n"
    }

    pub(super) fn workflow(&self) -> &'a Workflow {
        self.workflow
    }

    pub(super) fn can_go_back(&self) -> bool {
        self.walker.trail().any(|given| given.by == By::Person)
    }

    /// Says which answer led back, if the last one did.
    pub(super) fn why_asked_again(&self) -> Option<String> {
        let place = self.walker.cursor()?;
        let mut answers = self.walker.trail().rev().filter(|given| given.by == By::Person);
        let last = answers.next().filter(|last| last.place.step == place.step)?;
        let paths = self.walker.step(place).flow.paths();
        if last.place.question < place.question || !paths.share_a_loop(last.place.question, place.question) {
            return None;
        }
        let question = self.walker.question(last.place);
        if let Some(wanted) = value::out_of_bounds(question, &last.value) {
            return Some(format!("{} is out of range; give {wanted}", last.value));
        }
        let was_asked = last.place == place || answers.any(|given| given.place == place);
        let label = question.options().iter().find(|option| last.value == option.value());
        let answer = label.map_or(last.value.to_string(), |option| format!("\"{}\"", option.label()));
        was_asked.then(|| format!("Asking again, as the answer to \"{}\" was {answer}.", question.title()))
    }

    /// The current question as `workflow/step/question`.
    pub(super) fn place(&self) -> String {
        self.walker.cursor().map(|place| name(self.workflow, place)).unwrap_or_default()
    }

    fn by_step(&self) -> InOrder<InOrder<&Value>> {
        let is_output = |given: &&Given| matches!(given.by, By::Person | By::EarlierRound);
        let mut given: Vec<&Given> = self.walker.trail().filter(is_output).collect();
        let mut steps = Vec::new();
        for in_step in given.chunk_by_mut(|a, b| a.place.step == b.place.step) {
            // When earlier rounds asked what is not known, so the written order stands in.
            if in_step.iter().any(|given| given.by == By::EarlierRound) {
                in_step.sort_by_key(|given| given.place.question);
            }
            let mut answers = Vec::new();
            let mut positions = HashMap::new();
            for Given { place, value, .. } in &*in_step {
                let key = self.walker.question(*place).output_key().into_owned();
                match *positions.entry(key.clone()).or_insert(answers.len()) {
                    new if new == answers.len() => answers.push((key, value)),
                    again => answers[again] = (key, value),
                }
            }
            steps.push((self.walker.step(in_step[0].place).id().to_string(), InOrder(answers)));
        }
        InOrder(steps)
    }
}

/// A question as `workflow/step/question`.
pub(super) fn name(workflow: &Workflow, place: Place) -> String {
    let step = &workflow.steps()[place.step];
    format!("{}/{}/{}", workflow.id(), step.id(), step.questions()[place.question].id())
}

/// An object whose keys keep their order, whatever features serde_json has.
struct InOrder<T>(Vec<(String, T)>);

impl<T: Serialize> Serialize for InOrder<T> {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}
