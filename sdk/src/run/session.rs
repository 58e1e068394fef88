use std::collections::HashMap;

use cuddler_rules::flow::Place;
use cuddler_rules::printable;
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::exchange::Exchange;
use super::spelling;
use crate::answers::walker::{By, Given, Walker};
use crate::answers::{schema, value};
use crate::{AnswerType, AnswerValue, Error, Question, Step, Workflow, WorkflowDefinition};

/// A walk through one workflow, driven one question at a time. Gates answer themselves.
///
/// A service can [`save`](Self::save) it between requests, and let a model find the answers in what
/// the user [says](Self::say).
///
/// ```
/// use cuddler::prelude::*;
/// use cuddler::run::Session;
///
/// /// Count
/// #[derive(Step)]
/// struct Count {
///     /// How many?
///     items: u32,
///     /// When were they counted?
///     on: Date,
/// }
///
/// /// Stock
/// ///
/// /// Keep the shelf full.
/// #[derive(Workflow)]
/// #[cuddler(version = "1.0.0")]
/// struct Stock(Count);
///
/// let workflow = Stock::workflow();
/// let mut session = Session::new(&workflow);
/// assert_eq!(session.schema().unwrap()["type"], "number");
/// session.answer_text("1 200")?;
/// session.answer_typed(date!("2027-01-31"))?;
/// for answered in session.history() {
///     println!("{} {}", answered.question().title(), answered.value());
/// }
/// let Stock(count) = session.finish()?;
/// assert_eq!(count.items, 1200);
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Session<'a> {
    workflow: &'a Workflow,
    pub(super) walker: Walker<'a>,
    pub(super) exchange: Exchange,
}

/// One answer in a session's [history](Session::history).
#[derive(Debug, Clone, Copy)]
pub struct HistoryEntry<'a> {
    step: &'a Step,
    question: &'a Question,
    value: &'a Value,
}

impl<'a> HistoryEntry<'a> {
    /// The step that asked.
    pub fn step(&self) -> &'a Step {
        self.step
    }

    /// The question that was answered.
    pub fn question(&self) -> &'a Question {
        self.question
    }

    /// The answer, as [`Session::answer`] takes it.
    pub fn value(&self) -> &'a Value {
        self.value
    }

    /// The answer, with each option by its label.
    pub(super) fn in_words(&self) -> String {
        let one = |value: &Value| match self
            .question
            .options()
            .iter()
            .find(|option| value == option.value())
        {
            Some(option) => format!("\"{}\"", option.label()),
            None => value.to_string(),
        };
        match self.value {
            Value::Array(values) if values.is_empty() => "none".into(),
            Value::Array(values) => values.iter().map(one).collect::<Vec<_>>().join(", "),
            value => one(value),
        }
    }
}

impl<'a> Session<'a> {
    /// A session at the first question.
    pub fn new(workflow: &'a Workflow) -> Self {
        let mut session = Self::before_any_gate(workflow);
        session.walker.pass_gates();
        session
    }

    pub(super) fn before_any_gate(workflow: &'a Workflow) -> Self {
        Self { workflow, walker: Walker::new(workflow.steps()), exchange: Exchange::default() }
    }

    /// The question to answer now, or `None` when the workflow is complete.
    ///
    /// ```
    #[doc = crate::examples::set_up!(session)]
    /// let (step, question) = session.current().unwrap();
    /// assert_eq!((step.title(), question.title()), ("Review", "How much is claimed?"));
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn current(&self) -> Option<(&'a Step, &'a Question)> {
        let place = self.walker.cursor()?;
        Some((self.walker.step(place), self.walker.question(place)))
    }

    /// The JSON Schema of the current question's answer, with its bounds, or `None` when the
    /// workflow is complete.
    ///
    /// ```
    #[doc = crate::examples::set_up!(session)]
    /// assert_eq!(session.schema().unwrap()["maximum"].as_f64(), Some(5000.0));
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn schema(&self) -> Option<Value> {
        Some(schema::bounded(self.current()?.1))
    }

    /// Answers the current question, and moves on.
    ///
    /// A select takes an option's value, a select-many a list of them, and a date `YYYY-MM-DD`. A
    /// yes/no question also takes a `bool`. An answer out of range counts, and its question
    /// [comes again](Self::why_asked_again).
    ///
    /// ```
    #[doc = crate::examples::set_up!(session)]
    /// session.answer(120)?;
    /// assert!(session.answer("perhaps").is_err());
    /// session.answer(false)?;
    /// assert_eq!(session.current().unwrap().1.id(), "reason");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if the answer does not fit the question's type or
    /// options, in which case the question stays current, or if the workflow is complete.
    pub fn answer(&mut self, value: impl Into<Value>) -> Result<(), Error> {
        match value.into() {
            Value::Bool(yes) => self.answer_typed(yes),
            value => self.move_on(value),
        }
    }

    /// Answers the current question with a Rust value, such as a [`Choice`](trait@crate::Choice) or
    /// a [`Date`](crate::Date). [`AnswerValue`] lists the types.
    ///
    /// ```
    #[doc = crate::examples::set_up!(session)]
    /// session.answer_typed(120_u32)?;
    /// session.answer_typed(true)?;
    /// session.answer_typed(date!("2027-01-31"))?;
    /// assert!(session.current().is_none());
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid), as for [`answer`](Self::answer), and if the type is
    /// for another kind of question.
    pub fn answer_typed<T: AnswerValue>(&mut self, value: T) -> Result<(), Error> {
        let (step, question) = self.due()?;
        // An option or a date is a string in JSON, and would pass for text.
        if broadly(T::TYPE) != broadly(question.answer_type()) {
            return Err(Error::invalid(format!(
                "step `{}`: `{}` needs a {} answer, not the {} answer {}",
                step.id(),
                question.output_key(),
                question.answer_type().as_str(),
                T::TYPE.as_str(),
                value.write()
            )));
        }
        self.move_on(value.write())
    }

    /// Answers with what a person typed, read as the prompt of `cuddler run` reads it: an option's
    /// label or number, `y`, `1,234.5`, `45 %`, `31 Jan 2027`. For `:back`, call [`back`](Self::back).
    ///
    /// ```
    #[doc = crate::examples::set_up!(session)]
    /// session.answer_text("1 200")?;
    /// session.answer_text("y")?;
    /// session.answer_text("31 Jan 2027")?;
    /// assert_eq!(session.outputs()["pay"]["paidOn"], "2027-01-31");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if the text does not fit, could mean two things, is
    /// out of range or is longer than 1 MiB. The message is the prompt's, for that person, and the
    /// question stays current. Also if the workflow is complete.
    pub fn answer_text(&mut self, text: impl AsRef<str>) -> Result<(), Error> {
        let value = spelling::parse(self.due()?.1, text.as_ref());
        self.move_on(value.map_err(|cause| Error::invalid(printable::line(&cause)))?)
    }

    fn move_on(&mut self, value: Value) -> Result<(), Error> {
        self.record(value)?;
        self.walker.pass_gates();
        Ok(())
    }

    /// Like [`answer`](Self::answer), but stops ahead of any gate that follows.
    pub(super) fn record(&mut self, value: Value) -> Result<(), Error> {
        let place = self.walker.cursor().ok_or_else(complete)?;
        self.push(Given { place, value, by: By::Person })
    }

    pub(super) fn push(&mut self, given: Given) -> Result<(), Error> {
        let (step, question) = (self.walker.step(given.place), self.walker.question(given.place));
        value::check(question, &given.value).map_err(|cause| {
            Error::invalid(format!("step `{}`: `{}` {cause}", step.id(), question.output_key()))
        })?;
        self.walker.push(given);
        self.exchange = Exchange::default();
        Ok(())
    }

    /// Takes the last answer back, and returns it. Its question is current again, with an empty
    /// transcript.
    ///
    /// ```
    #[doc = crate::examples::set_up!(session)]
    /// session.answer(120)?;
    /// assert_eq!(session.back(), Some(120.into()));
    /// assert_eq!(session.current().unwrap().1.id(), "amount");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn back(&mut self) -> Option<Value> {
        let last = self.walker.trail().rposition(|given| given.by == By::Person)?;
        self.exchange = Exchange::default();
        Some(self.walker.rewind(last).swap_remove(0).value)
    }

    /// Every answer that stands, oldest first, with each round of a loop. Gates are left out.
    ///
    /// ```
    #[doc = crate::examples::set_up!(session)]
    /// session.answer(120)?;
    /// session.answer(true)?;
    /// let last = session.history().next_back().unwrap();
    /// assert_eq!(last.question().title(), "Do you approve?");
    /// assert_eq!(last.value(), "yes");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn history(&self) -> impl DoubleEndedIterator<Item = HistoryEntry<'_>> {
        self.outputs_given().map(|given| self.answered(given))
    }

    /// The answers of the complete workflow, as the type that defines it.
    ///
    /// The workflow may have been loaded from files, and may be another version if its answers fit.
    ///
    /// # Errors
    ///
    /// [`Usage`](crate::ErrorKind::Usage) if `W` defines a workflow with another id, or a question is
    /// still open. Otherwise as [`WorkflowDefinition::from_outputs`].
    pub fn finish<W: WorkflowDefinition>(&self) -> Result<W, Error> {
        let (wanted, id) = (W::__cache().get_or_init(W::workflow).id(), self.workflow.id());
        if wanted != id {
            return Err(Error::usage(format!(
                "this is a session of `{id}`, but `{}` holds the answers of `{wanted}`",
                std::any::type_name::<W>()
            )));
        }
        if let Some((_, question)) = self.current() {
            return Err(Error::usage(format!(
                "the session is not finished: {} still needs an answer to {:?}",
                self.place(),
                question.title()
            )));
        }
        W::from_outputs(self.outputs())
    }

    /// The answers so far, as `{step-id: {outputKey: value}}`.
    ///
    /// In a loop the last answer wins. A gate has no output, and a step that it skipped has no entry.
    ///
    /// ```
    #[doc = crate::examples::set_up!(session)]
    /// session.answer(120)?;
    /// assert_eq!(session.outputs(), serde_json::json!({"review": {"amount": 120}}));
    /// # Ok::<(), cuddler::Error>(())
    /// ```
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

    /// The workflow that it walks.
    pub fn workflow(&self) -> &'a Workflow {
        self.workflow
    }

    /// [`current`](Self::current), for what cannot be done once the workflow is complete.
    pub(super) fn due(&self) -> Result<(&'a Step, &'a Question), Error> {
        self.current().ok_or_else(complete)
    }

    /// The question with these ids, in the step that is due or a later one.
    pub(super) fn find(&self, step_id: &str, question_id: &str) -> Option<Place> {
        let steps = self.workflow.steps();
        let step =
            (self.walker.cursor()?.step..steps.len()).find(|&step| steps[step].id() == step_id)?;
        let question =
            steps[step].questions().iter().position(|question| question.id() == question_id)?;
        Some(Place { step, question })
    }

    pub(super) fn outputs_given(&self) -> impl DoubleEndedIterator<Item = &Given> {
        self.walker.trail().filter(|given| matches!(given.by, By::Person | By::EarlierRound))
    }

    fn answered<'s>(&'s self, given: &'s Given) -> HistoryEntry<'s> {
        let Given { place, value, .. } = given;
        HistoryEntry {
            step: self.walker.step(*place),
            question: self.walker.question(*place),
            value,
        }
    }

    pub(super) fn can_go_back(&self) -> bool {
        self.walker.trail().any(|given| given.by == By::Person)
    }

    /// Why the current question comes again, as a sentence for the user: the last answer was out of
    /// range, or led back.
    ///
    /// ```
    #[doc = crate::examples::set_up!(session)]
    /// session.answer(9000)?;
    /// assert!(session.why_asked_again().unwrap().starts_with("9000 is out of range"));
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn why_asked_again(&self) -> Option<String> {
        let place = self.walker.cursor()?;
        let mut answers = self.walker.trail().rev().filter(|given| given.by == By::Person);
        let last = answers.next().filter(|last| last.place.step == place.step)?;
        let paths = self.walker.step(place).flow.paths();
        if last.place.question < place.question
            || !paths.share_a_loop(last.place.question, place.question)
        {
            return None;
        }
        let question = self.walker.question(last.place);
        if let Some(wanted) = value::out_of_bounds(question, &last.value) {
            return Some(format!("{} is out of range; give {wanted}", last.value));
        }
        let was_asked = last.place == place || answers.any(|given| given.place == place);
        let answer = self.answered(last).in_words();
        was_asked.then(|| {
            format!("Asking again, as the answer to \"{}\" was {answer}.", question.title())
        })
    }

    /// The current question as `workflow/step/question`.
    pub(super) fn place(&self) -> String {
        self.walker.cursor().map(|place| name(self.workflow, place)).unwrap_or_default()
    }

    fn by_step(&self) -> InOrder<InOrder<&Value>> {
        let mut given: Vec<&Given> = self.outputs_given().collect();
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

fn complete() -> Error {
    Error::invalid("the workflow is already complete")
}

/// Text is text at any length, and a percentage is a number.
fn broadly(answer_type: AnswerType) -> AnswerType {
    match answer_type {
        AnswerType::LongText => AnswerType::ShortText,
        AnswerType::Percentage => AnswerType::Number,
        other => other,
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
