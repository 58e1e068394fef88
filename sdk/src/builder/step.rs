use std::fmt::Display;
use std::marker::PhantomData;

use super::gate::OnlyIf;
use super::kind::AnyAnswer;
use super::sealed::Token;
use super::state::{HasQuestions, HasTitle, Set, Unset};
use super::{IntoCondition, bind, gate, layout, validate};
use crate::{Error, Gate, Id, Origin, Question, Rule, Step, Text};

/// A [`Step`](struct@Step) in the making. It needs a title and at least one question.
#[derive(Debug, Clone)]
#[must_use]
pub struct StepBuilder<Title = Set, Questions = Set> {
    /// Not valid yet, and never handed out until it is.
    pub(super) step: Step,
    pub(super) gates: Vec<OnlyIf>,
    /// The questions before this index are placed and have no open end.
    pub(super) settled: usize,
    state: PhantomData<(Title, Questions)>,
}

impl Step {
    /// Starts a step.
    #[track_caller]
    pub fn builder(id: Id) -> StepBuilder<Unset, Unset> {
        Self::new(id, Origin::caller()).into_builder().retype()
    }

    /// A builder that holds this step, to change it. What it was allowed stays allowed.
    pub fn into_builder(self) -> StepBuilder {
        StepBuilder { step: self, gates: Vec::new(), settled: 0, state: PhantomData }
    }
}

impl<T, Q> StepBuilder<T, Q> {
    fn retype<T2, Q2>(self) -> StepBuilder<T2, Q2> {
        StepBuilder {
            step: self.step,
            gates: self.gates,
            settled: self.settled,
            state: PhantomData,
        }
    }

    /// Sets the title.
    pub fn title(mut self, title: impl Into<Text>) -> StepBuilder<Set, Q> {
        self.step.title = title.into().0;
        self.retype()
    }

    /// Sets the summary.
    pub fn summary(mut self, summary: impl Into<Text>) -> Self {
        self.step.summary = Some(summary.into().0);
        self
    }

    /// Sets the operating notes, in Markdown.
    pub fn instructions(mut self, markdown: impl Into<Text>) -> Self {
        self.step.instructions = Some(markdown.into().0);
        self
    }

    /// Attaches a PowerShell script. It is written byte for byte, and never run.
    pub fn script(mut self, bytes: impl Into<Vec<u8>>) -> Self {
        self.step.script = Some(bytes.into());
        self
    }

    /// Adds a question. Questions run in written order, and the last one completes the step.
    pub fn ask(mut self, question: impl Into<Question>) -> StepBuilder<T, Set> {
        let questions = &mut self.step.questions;
        layout::settle(questions, self.settled);
        let from = std::mem::replace(&mut self.settled, questions.len());
        layout::append(questions, from, question.into());
        self.retype()
    }

    /// Adds questions from an iterator. `build()` checks that there is at least one.
    pub fn ask_all(
        self,
        questions: impl IntoIterator<Item = impl Into<Question>>,
    ) -> StepBuilder<T, Set> {
        questions.into_iter().fold(self.dynamic(), StepBuilder::ask)
    }

    /// Leaves it to `build()` to check for questions, so that a loop can add them.
    pub fn dynamic(self) -> StepBuilder<T, Set> {
        self.retype()
    }

    /// Runs this step only if the answer to `question` in the earlier `step` meets `condition`.
    ///
    /// The workflow's `build()` checks the reference and its type. With several, all must hold.
    /// Each is written as a [`Gate`].
    ///
    /// ```
    /// # use cuddler::prelude::*;
    /// let pay = Step::builder(id!("pay"))
    ///     .title("Pay")
    ///     .only_if(id!("review"), id!("decision"), ["approved", "waived"])
    ///     .ask(Question::date(id!("paid-on"), "When was it paid?"));
    /// ```
    #[track_caller]
    pub fn only_if(
        mut self,
        step: Id,
        question: Id,
        condition: impl IntoCondition<AnyAnswer>,
    ) -> Self {
        let any_of = condition.alternatives(None, Token);
        self.gates.push(OnlyIf { gate: Gate { step, question, any_of }, origin: Origin::caller() });
        self
    }

    /// Names where it came from, such as a spreadsheet row, for `build()` to report.
    pub fn origin(mut self, place: impl Display) -> Self {
        self.step.origin = Origin::named(place);
        self
    }

    /// Makes an `SDK-` rule a warning in this step. The standard's own rules cannot be allowed.
    pub fn allow(mut self, rule: Rule) -> Self {
        self.step.notes.allowed.add(rule);
        self
    }

    /// Checks the step, and reports all its faults at once.
    pub fn build(self) -> Result<Step, Error>
    where
        T: HasTitle,
        Q: HasQuestions,
    {
        validate::step(self.assemble())
    }

    pub(super) fn assemble(mut self) -> Step {
        layout::settle(&mut self.step.questions, self.settled);
        gate::recognise(&mut self.step);
        gate::prepend(&mut self.step, self.gates);
        bind::within(&mut self.step);
        self.step
    }
}

/// # Matching existing files
impl<T, Q> StepBuilder<T, Q> {
    /// Starts at another question than the first.
    pub fn entry(mut self, question: Id) -> Self {
        self.step.entry = Some(question);
        self
    }

    /// Gives it another title in the workflow's manifest.
    pub fn manifest_title(mut self, title: impl Into<Text>) -> Self {
        self.step.manifest_title = Some(title.into().0);
        self
    }

    /// Gives it another summary in the workflow's manifest, or none there.
    pub fn manifest_summary(mut self, summary: Option<Text>) -> Self {
        self.step.manifest_summary = Some(summary.map(|summary| summary.0));
        self
    }

    /// Writes `"format": "markdown"`, which is implied otherwise.
    pub fn write_format(mut self) -> Self {
        self.step.writes_format = true;
        self
    }

    /// Writes the questionnaire at another path from the catalog's folder.
    pub fn questionnaire_path(mut self, path: impl Into<String>) -> Self {
        self.step.questionnaire_path = Some(path.into());
        self
    }

    /// Writes the script at another path from the catalog's folder.
    pub fn script_path(mut self, path: impl Into<String>) -> Self {
        self.step.script_path = Some(path.into());
        self
    }
}

/// What a workflow takes as a step: a [`Step`](struct@Step), or a builder with every required part.
///
/// It is sealed: no other crate can implement it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a step",
    label = "expected a `Step` or a `StepBuilder`",
    note = "`build()` returns a `Result`: add `?`, or pass the builder itself"
)]
pub trait IntoStep {
    #[doc(hidden)]
    fn into_step(self, _: Token) -> StepBuilder;
}

impl IntoStep for Step {
    fn into_step(self, _: Token) -> StepBuilder {
        self.into_builder()
    }
}

impl IntoStep for &Step {
    fn into_step(self, _: Token) -> StepBuilder {
        self.clone().into_builder()
    }
}

impl<T: HasTitle, Q: HasQuestions> IntoStep for StepBuilder<T, Q> {
    fn into_step(self, _: Token) -> StepBuilder {
        self.retype()
    }
}
