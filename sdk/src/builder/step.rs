use std::fmt::Display;
use std::marker::PhantomData;

use cuddler_rules::flow::logic::Logic;

use super::kind::AnyAnswer;
use super::notes::Refusal;
use super::sealed::Token;
use super::state::{HasQuestions, HasTitle, Set, Unset};
use super::when::{self, Test};
use super::{IntoCondition, When, bind, gate, layout, lower, raise, validate};
use crate::model::Assignment;
use crate::{Error, Id, Origin, Question, Rule, Step, Text};

/// A [`Step`](struct@Step) in the making. It needs a title and at least one question.
///
/// ```
/// # use cuddler::prelude::*;
/// let review = Step::builder(id!("review"))
///     .title("Review")
///     .ask(Question::yes_no(id!("approved"), "Do you approve?"))
///     .ask(Question::long_text(id!("reason"), "Why not?").only_if(id!("approved"), false))
///     .build()?;
/// assert_eq!(review.entry(), "approved");
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct StepBuilder<Title = Set, Questions = Set> {
    /// Not valid yet, and never handed out until it is.
    pub(super) step: Step,
    /// What must all hold for it to run.
    pub(super) gates: Vec<Logic<Test>>,
    /// What must all hold for no earlier step to have ended the workflow.
    pub(super) still_going: Vec<Logic<Test>>,
    /// The questions before this index are placed and have no open end.
    pub(super) settled: usize,
    state: PhantomData<(Title, Questions)>,
}

impl Step {
    /// Starts a step with this id. [`StepBuilder`] has an example.
    #[track_caller]
    pub fn builder(id: Id) -> StepBuilder<Unset, Unset> {
        StepBuilder::around(Self::new(id, Origin::caller())).retype()
    }

    /// Turns the step into a builder, to change it. What it was allowed stays allowed.
    ///
    /// The gates that conditions became are conditions again, so they move and go with their
    /// questions. A step that has only plain `only_if` gates ahead of it keeps them as questions.
    pub fn into_builder(self) -> StepBuilder {
        raise::step(self)
    }
}

impl StepBuilder {
    /// The step as it is written, gates and all.
    pub(super) fn around(step: Step) -> Self {
        Self { step, gates: Vec::new(), still_going: Vec::new(), settled: 0, state: PhantomData }
    }
}

impl<T, Q> StepBuilder<T, Q> {
    fn retype<T2, Q2>(self) -> StepBuilder<T2, Q2> {
        StepBuilder {
            step: self.step,
            gates: self.gates,
            still_going: self.still_going,
            settled: self.settled,
            state: PhantomData,
        }
    }

    /// Gives it another id, so that one step can serve twice in a workflow.
    ///
    /// Its own conditions follow. In a workflow's draft, `rename_step` makes those of later steps
    /// follow too.
    ///
    /// ```
    #[doc = crate::examples::set_up!(workflow)]
    /// let claim = claim.step(review.id(id!("second-review"))).build()?;
    /// assert_eq!(claim.steps()[2].id(), "second-review");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn id(mut self, id: Id) -> Self {
        let old = std::mem::replace(&mut self.step.id, id.clone());
        self.follow_renamed_step(&old, &id);
        self
    }

    pub(super) fn follow_renamed_step(&mut self, old: &Id, new: &Id) {
        gate::recognise(&mut self.step);
        let mut names = Vec::new();
        for question in &mut self.step.questions {
            names.extend(question.gate.as_mut().map(|gate| &mut gate.step));
            let guards = question.notes.guard.iter_mut();
            let tests = guards.flat_map(|guard| when::tests(&mut guard.conditions));
            names.extend(tests.filter_map(|test| test.step.as_mut()));
        }
        for list in [&mut self.gates, &mut self.still_going, &mut self.step.notes.going_on] {
            names.extend(when::tests(list).filter_map(|test| test.step.as_mut()));
        }
        for name in names {
            if name == old {
                *name = new.clone();
            }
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
        self.assign()
    }

    /// Says who does the step, as the first line of its instructions. [`Step::owner`] reads it
    /// back.
    ///
    /// ```
    #[doc = crate::examples::set_up!(step)]
    /// let review = review.owner("Finance").due("2 working days").build()?;
    /// assert_eq!(review.instructions(), Some("Owner: Finance\nDue: 2 working days"));
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    #[track_caller]
    pub fn owner(mut self, owner: impl Into<Text>) -> Self {
        self.step.notes.owner = self.one_line("owner", owner.into());
        self.assign()
    }

    /// Says by when the step is done, such as "2 working days". [`Step::due`] reads it back.
    #[track_caller]
    pub fn due(mut self, due: impl Into<Text>) -> Self {
        self.step.notes.due = self.one_line("due time", due.into());
        self.assign()
    }

    #[track_caller]
    fn one_line(&mut self, what: &str, Text(text): Text) -> Option<String> {
        if cuddler_rules::syntax::is_blank(&text) {
            let (message, help) = (format!("the {what} is blank"), "write one, or leave it out");
            self.step.notes.refusals.push(Refusal::new(Rule::BlankText, message, help));
            return None;
        }
        Some(text.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    fn assign(mut self) -> Self {
        let (written, notes) = (self.step.assignment(), &self.step.notes);
        let owner = notes.owner.as_deref().or(written.owner);
        let due = notes.due.as_deref().or(written.due);
        self.step.instructions = Assignment { owner, due, ..written }.write();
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
    ///
    /// ```
    /// # use cuddler::prelude::*;
    /// let checks = ["Is the door locked?", "Is the till empty?"];
    /// let questions = checks.map(|title| Question::yes_no(Id::slug(title), title));
    /// let closing = Step::builder(id!("closing")).title("Closing").ask_all(questions).build()?;
    /// assert_eq!(closing.questions()[1].id(), "is-the-till-empty");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn ask_all(
        self,
        questions: impl IntoIterator<Item = impl Into<Question>>,
    ) -> StepBuilder<T, Set> {
        questions.into_iter().fold(self.dynamic(), StepBuilder::ask)
    }

    /// Leaves it to `build()` to check for questions, so that a loop can add them.
    ///
    /// ```
    /// # use cuddler::prelude::*;
    /// let mut closing = Step::builder(id!("closing")).title("Closing").dynamic();
    /// for title in ["Is the door locked?", "Is the till empty?"] {
    ///     closing = closing.ask(Question::yes_no(Id::slug(title), title));
    /// }
    /// assert_eq!(closing.build()?.questions().len(), 2);
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn dynamic(self) -> StepBuilder<T, Set> {
        self.retype()
    }

    /// Runs this step only if the answer to `question` in the earlier `step` meets `condition`.
    ///
    /// The workflow's `build()` checks the reference and its type. With several, all must hold.
    /// Each is written as a [`Gate`](crate::Gate).
    ///
    /// ```
    #[doc = crate::examples::set_up!(workflow)]
    /// let audit = Step::builder(id!("audit"))
    ///     .title("Audit")
    ///     .only_if(id!("review"), id!("amount"), 1000..)
    ///     .ask(Question::short_text(id!("auditor"), "Who audited it?"))
    ///     .build()?;
    /// assert_eq!(audit.questions()[0].gate().unwrap().question(), "amount");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    #[track_caller]
    pub fn only_if(self, step: Id, question: Id, condition: impl IntoCondition<AnyAnswer>) -> Self {
        self.only_when(When::answer_in(step, question, condition))
    }

    /// Runs this step only if a condition on earlier steps holds: the general form of
    /// [`only_if`](Self::only_if).
    ///
    /// ```
    #[doc = crate::examples::set_up!(workflow)]
    /// use cuddler::When;
    ///
    /// let is_large = When::answer_in(id!("review"), id!("amount"), 1000..);
    /// let is_refused = When::answer_in(id!("review"), id!("approved"), false);
    /// let pay = pay.only_when(!When::any([is_large, is_refused])).build()?;
    /// assert_eq!(pay.questions().iter().filter_map(Question::gate).count(), 2);
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    #[track_caller]
    pub fn only_when(mut self, condition: When) -> Self {
        condition.add_to(&mut self.gates, &mut self.step.notes.refusals);
        self
    }

    /// Ends the workflow after this step, if the answer to its `question` meets `condition`.
    ///
    /// Every later step gets gates for it. With several, any one ends the workflow.
    ///
    /// ```
    #[doc = crate::examples::set_up!(workflow)]
    /// let claim = Workflow::builder(id!("claim"))
    ///     .name("Claim")
    ///     .description("Settle an expense claim.")
    ///     .version(version!("1.0.0"))
    ///     .step(review.stop_if(id!("approved"), false))
    ///     .step(pay)
    ///     .build()?;
    /// assert_eq!(claim.steps()[1].entry(), "stop-if");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    #[track_caller]
    pub fn stop_if(self, question: Id, condition: impl IntoCondition<AnyAnswer>) -> Self {
        self.stop_when(When::answer(question, condition))
    }

    /// Ends the workflow after this step, if a condition on it and earlier ones holds: the general
    /// form of [`stop_if`](Self::stop_if).
    #[track_caller]
    pub fn stop_when(mut self, condition: When) -> Self {
        let notes = &mut self.step.notes;
        (!condition).add_to(&mut notes.going_on, &mut notes.refusals);
        self
    }

    /// Names where the step came from, such as a spreadsheet row, for `build()` to report.
    ///
    /// ```
    #[doc = crate::examples::set_up!(step)]
    /// let error = review.title(" ").origin("steps.csv, row 4").build().unwrap_err();
    /// assert_eq!(error.diagnostics()[0].origin().to_string(), "steps.csv, row 4");
    /// ```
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
    ///
    /// ```
    /// # use cuddler::prelude::*;
    /// let again = Question::yes_no(id!("ready"), "Ready?").when(false, Next::goto(id!("prepare")));
    /// let error = Step::builder(id!("start")).title("Start").ask(again).build().unwrap_err();
    /// assert!(error.diagnostics()[0].message().contains("prepare"));
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid), with a [diagnostic](Error::diagnostics) for each
    /// broken rule, such as a repeated id, a route to no question, a loop with no way out, or a
    /// condition of the wrong type.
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
        lower::questions(&mut self.step);
        lower::only_if(&mut self.step, self.gates);
        lower::stop_if(&mut self.step, self.still_going);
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
