use std::fmt::Display;
use std::marker::PhantomData;

use super::kind::{
    AnyAnswer, DateAnswer, NumberAnswer, PercentageAnswer, Select, SelectManyAnswer,
    SelectOneAnswer, TextAnswer,
};
use super::notes::{Refusal, RouteNotes};
use super::sealed::Token;
use super::state::{HasOptions, Set, Unset};
use super::{IntoCondition, IntoTarget, When, layout};
use crate::model::Target;
use crate::{
    AnswerType, Guidance, Id, Message, Next, Origin, Question, Route, Rule, SelectOption, Text,
};

/// A question in the making. `ask` takes it as it is, and `into()` makes it a [`Question`].
///
/// `K` is the [kind](super::kind) of its answer, and `Options` says whether a select has any yet.
///
/// ```
/// # use cuddler::prelude::*;
/// let amount: Question = Question::number(id!("amount"), "How much is claimed?")
///     .range(1..=5000)
///     .hint("Include the tax.")
///     .when(..50, Next::Complete)
///     .into();
/// assert_eq!(amount.answer_type(), AnswerType::Number);
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct QuestionBuilder<K = AnyAnswer, Options = Set> {
    pub(super) question: Question,
    state: PhantomData<(K, Options)>,
}

#[track_caller]
fn start<K, O>(id: Id, title: Text, answer_type: AnswerType) -> QuestionBuilder<K, O> {
    QuestionBuilder::around(Question::new(id, title.0, answer_type, Origin::caller()))
}

/// # Starting a question
impl Question {
    /// A question that is answered with one line of text.
    #[track_caller]
    pub fn short_text(id: Id, title: impl Into<Text>) -> QuestionBuilder<TextAnswer> {
        start(id, title.into(), AnswerType::ShortText)
    }

    /// A question that is answered with text of any length.
    #[track_caller]
    pub fn long_text(id: Id, title: impl Into<Text>) -> QuestionBuilder<TextAnswer> {
        start(id, title.into(), AnswerType::LongText)
    }

    /// A question that is answered with a number.
    #[track_caller]
    pub fn number(id: Id, title: impl Into<Text>) -> QuestionBuilder<NumberAnswer> {
        start(id, title.into(), AnswerType::Number)
    }

    /// A question that is answered with a number from 0 to 100.
    #[track_caller]
    pub fn percentage(id: Id, title: impl Into<Text>) -> QuestionBuilder<PercentageAnswer> {
        start(id, title.into(), AnswerType::Percentage)
    }

    /// A question that is answered with a date.
    #[track_caller]
    pub fn date(id: Id, title: impl Into<Text>) -> QuestionBuilder<DateAnswer> {
        start(id, title.into(), AnswerType::Date)
    }

    /// A question that is answered with exactly one of its options.
    ///
    /// ```
    /// # use cuddler::prelude::*;
    /// let verdict: Question = Question::select_one(id!("verdict"), "What is the verdict?")
    ///     .option("approved", "Approved")
    ///     .option("returned", "Sent back")
    ///     .into();
    /// assert_eq!(verdict.options()[1].label(), "Sent back");
    /// ```
    #[track_caller]
    pub fn select_one(id: Id, title: impl Into<Text>) -> QuestionBuilder<SelectOneAnswer, Unset> {
        start(id, title.into(), AnswerType::SelectOne)
    }

    /// A question that is answered with any number of its options.
    ///
    /// ```
    /// # use cuddler::prelude::*;
    /// let perils: Question = Question::select_many(id!("perils"), "What happened?")
    ///     .options([("fire", "Fire"), ("theft", "Theft")])
    ///     .when("fire", Next::Complete)
    ///     .into();
    /// assert_eq!(perils.routes()[0].condition().to_string(), r#"includes "fire""#);
    /// ```
    #[track_caller]
    pub fn select_many(id: Id, title: impl Into<Text>) -> QuestionBuilder<SelectManyAnswer, Unset> {
        start(id, title.into(), AnswerType::SelectMany)
    }

    /// A select-one with the options `yes` and `no`.
    ///
    /// ```
    /// # use cuddler::prelude::*;
    /// let approved: Question = Question::yes_no(id!("approved"), "Do you approve?").into();
    /// assert_eq!(approved.options()[0].value(), "yes");
    /// ```
    #[track_caller]
    pub fn yes_no(id: Id, title: impl Into<Text>) -> QuestionBuilder<SelectOneAnswer> {
        Self::select_one(id, title).option("yes", "Yes").option("no", "No")
    }

    /// A question whose answer type is known only at run time.
    ///
    /// ```
    /// # use cuddler::prelude::*;
    /// let from_a_spreadsheet = AnswerType::Date;
    /// let question = Question::of_type(from_a_spreadsheet, id!("paid-on"), "When was it paid?");
    /// assert_eq!(Question::from(question).answer_type(), AnswerType::Date);
    /// ```
    #[track_caller]
    pub fn of_type(answer_type: AnswerType, id: Id, title: impl Into<Text>) -> QuestionBuilder {
        start(id, title.into(), answer_type)
    }
}

impl<K, O> QuestionBuilder<K, O> {
    pub(super) fn around(question: Question) -> Self {
        Self { question, state: PhantomData }
    }

    fn retype<O2>(self) -> QuestionBuilder<K, O2> {
        QuestionBuilder::around(self.question)
    }

    /// Adds an option: the `value` that is recorded, and the `label` that the user sees.
    #[track_caller]
    pub fn option(mut self, value: impl Into<String>, label: impl Into<Text>) -> QuestionBuilder<K>
    where
        K: Select,
    {
        let origin = Some(Origin::caller());
        self.question.options.push(SelectOption {
            value: value.into(),
            label: label.into().0,
            origin,
        });
        self.retype()
    }

    /// Adds options from `(value, label)` pairs. `build()` checks that there is at least one.
    #[track_caller]
    pub fn options(
        self,
        options: impl IntoIterator<Item = (impl Into<String>, impl Into<Text>)>,
    ) -> QuestionBuilder<K>
    where
        K: Select,
    {
        let mut builder = self.dynamic();
        for (value, label) in options {
            builder = builder.option(value, label);
        }
        builder
    }

    /// Leaves it to `build()` to check for options, so that a loop can add them.
    pub fn dynamic(self) -> QuestionBuilder<K> {
        self.retype()
    }

    /// Routes the answers that meet `condition`. The first route that matches wins.
    ///
    /// ```
    /// # use cuddler::prelude::*;
    /// let cause = Question::long_text(id!("cause"), "What went wrong?");
    /// let score = Question::number(id!("score"), "What was the score?")
    ///     .when(..5, cause)
    ///     .when(9.., Next::Complete);
    /// let survey = Step::builder(id!("survey")).title("Survey").ask(score).build()?;
    /// assert_eq!(survey.questions()[0].routes()[0].next(), &Next::goto(id!("cause")));
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    #[track_caller]
    pub fn when(mut self, condition: impl IntoCondition<K>, target: impl IntoTarget) -> Self {
        let target = self.lead_to(target);
        let alternatives = condition.alternatives(Some(self.question.answer_type), Token);
        if alternatives.is_empty() {
            let id = &self.question.id;
            let message = format!(
                "a route of `{id}` has an empty list of conditions, so it can never be taken"
            );
            self.question.notes.refusals.push(Refusal::new(Rule::DeadRule, message, ""));
        }
        for condition in alternatives {
            self.question.routes.push(Route { condition, target: target.clone() });
        }
        self
    }

    /// Routes the answers that no `when` matches. Without it they go on to the next question.
    ///
    /// ```
    /// # use cuddler::prelude::*;
    /// let ready = Question::yes_no(id!("ready"), "Is it ready?")
    ///     .when(true, Next::Complete)
    ///     .otherwise(Next::goto(id!("ready")));
    /// assert_eq!(Question::from(ready).default_route(), &Next::goto(id!("ready")));
    /// ```
    #[track_caller]
    pub fn otherwise(mut self, target: impl IntoTarget) -> Self {
        self.question.default = self.lead_to(target);
        self
    }

    #[track_caller]
    fn lead_to(&mut self, target: impl IntoTarget) -> Target {
        let (follow_ups, next) = target.into_target(Token);
        let first = layout::adopt(&mut self.question, follow_ups);
        let notes = RouteNotes { is_open_end: false, leads_to_follow_up: first.is_some() };
        Target { next: first.unwrap_or(next), origin: Some(Origin::caller()), notes }
    }

    /// Removes the routes that `when` added.
    pub fn clear_routes(mut self) -> Self {
        self.question.routes.truncate(self.question.measure.route_count());
        self
    }

    /// Asks this question only if the answer to an earlier `question` of its step meets
    /// `condition`.
    ///
    /// Otherwise the step goes on after it and its follow-ups. A route to it enters at its condition.
    ///
    /// ```
    /// # use cuddler::prelude::*;
    /// let home = Step::builder(id!("home"))
    ///     .title("Home")
    ///     .ask(Question::yes_no(id!("rented"), "Is it rented?"))
    ///     .ask(Question::short_text(id!("town"), "Which town?"))
    ///     .ask(Question::short_text(id!("landlord"), "Who lets it?").only_if(id!("rented"), true))
    ///     .build()?;
    /// assert_eq!(home.questions()[2].gate().unwrap().question(), "rented");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    #[track_caller]
    pub fn only_if(self, question: Id, condition: impl IntoCondition<AnyAnswer>) -> Self {
        self.only_when(When::answer(question, condition))
    }

    /// Asks this question only if `condition` holds: the general form of
    /// [`only_if`](Self::only_if). With several, all must hold. [`When`] has an example.
    #[track_caller]
    pub fn only_when(mut self, condition: When) -> Self {
        let notes = &mut self.question.notes;
        condition.add_to(&mut notes.guard.get_or_insert_default().conditions, &mut notes.refusals);
        self
    }

    /// Asks this yes/no question first, as `has-<id>`. Its "no" skips the question.
    ///
    /// ```
    /// # use cuddler::prelude::*;
    /// let repairs = Question::date(id!("repairs-on"), "When did repairs start?");
    /// let repairs = repairs.optional("Have repairs started?");
    /// let step = Step::builder(id!("repairs")).title("Repairs").ask(repairs).build()?;
    /// assert_eq!(step.entry(), "has-repairs-on");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn optional(mut self, question: impl Into<Text>) -> Self {
        self.question.guard_mut().optional = Some(question.into().0);
        self
    }

    /// Adds something to know while answering, as one more `for-ai` entry. `run` shows it.
    ///
    /// ```
    /// # use cuddler::prelude::*;
    /// let reference = Question::short_text(id!("reference"), "What is the reference?");
    /// let reference = Question::from(reference.hint("It has the form 12/34567."));
    /// assert_eq!(reference.guidance()[1].instruction(), "Hint: It has the form 12/34567.");
    /// ```
    pub fn hint(mut self, hint: impl Into<Text>) -> Self {
        self.question.hints.push(hint.into().0);
        self
    }

    /// Replaces the title.
    pub fn title(mut self, title: impl Into<Text>) -> Self {
        self.question.title = title.into().0;
        self
    }

    /// Sets the key under which the answer is recorded. By default it is the id in camelCase.
    ///
    /// ```
    /// # use cuddler::prelude::*;
    /// let paid_on = Question::date(id!("paid-on"), "When was it paid?");
    /// assert_eq!(Question::from(paid_on.clone()).output_key(), "paidOn");
    /// assert_eq!(Question::from(paid_on.output_key("date")).output_key(), "date");
    /// ```
    pub fn output_key(mut self, key: impl Into<String>) -> Self {
        self.question.output_key = Some(key.into());
        self
    }

    /// Tells a model what to return: sets the `output` of the default `for-ai` entry.
    ///
    /// ```
    /// # use cuddler::prelude::*;
    /// let town = Question::short_text(id!("town"), "Which town?").for_ai("Return only its name.");
    /// assert_eq!(Question::from(town).guidance()[0].output(), "Return only its name.");
    /// ```
    pub fn for_ai(mut self, output: impl Into<Text>) -> Self {
        self.question.for_ai = Some(output.into().0);
        self
    }

    /// Adds a `for-ai` entry in full. These replace the default one, unless
    /// [`for_ai`](Self::for_ai) is set too.
    pub fn guidance(mut self, guidance: Guidance) -> Self {
        self.question.guidance.push(guidance);
        self
    }

    /// Adds a sample conversation. These replace the default one.
    ///
    /// ```
    /// # use cuddler::prelude::*;
    /// let sample = [Message::assistant("Where do you live?"), Message::user("In Leeds.")];
    /// let town = Question::short_text(id!("town"), "Which town?").conversation(sample.clone());
    /// assert_eq!(Question::from(town).conversations()[0], sample);
    /// ```
    pub fn conversation(mut self, messages: impl IntoIterator<Item = Message>) -> Self {
        self.question.conversations.push(messages.into_iter().collect());
        self
    }

    /// Names where it came from, such as a spreadsheet row, for `build()` to report.
    pub fn origin(mut self, place: impl Display) -> Self {
        self.question.origin = Origin::named(place);
        self
    }

    /// Makes an `SDK-` rule a warning for this question.
    pub fn allow(mut self, rule: Rule) -> Self {
        self.question.notes.allowed.add(rule);
        self
    }
}

/// # Matching existing files
impl<K, O> QuestionBuilder<K, O> {
    /// Writes `"rules": []` when there are no routes, instead of leaving the key out.
    pub fn write_empty_rules(mut self) -> Self {
        self.question.writes_empty_rules = true;
        self
    }
}

impl<K, O: HasOptions> From<QuestionBuilder<K, O>> for Question {
    fn from(builder: QuestionBuilder<K, O>) -> Self {
        builder.question
    }
}

impl<K, O: HasOptions> IntoTarget for QuestionBuilder<K, O> {
    fn into_target(self, _: Token) -> (Vec<Question>, Next) {
        (vec![self.into()], Next::Continue)
    }
}
