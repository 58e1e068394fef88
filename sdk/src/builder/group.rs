//! One step's questions, asked inside another.

use cuddler_rules::flow::logic::Logic;
use cuddler_rules::naming::{self, AGAIN, MOST_ROUNDS};

use super::kind::AnyAnswer;
use super::notes::{GroupNotes, Refusal};
use super::sealed::Token;
use super::when::{self, Test};
use super::{IntoCondition, IntoStep, StepBuilder, When, layout, lower};
use crate::model::Target;
use crate::{AnswerType, Id, Next, Origin, Question, Rule, Step, Text};

/// The questions of a step, to ask inside another: what `flatten` and `repeat` are in a derive.
///
/// `ask` and `when` take it as they take a question, and a route to its id leads to its start. Its
/// id goes ahead of theirs (`home-street`, with the key `homeStreet`), and its title ahead of their
/// titles. Where the step would be complete, the one around it goes on. Its instructions join that
/// step's, and `build()` refuses a script.
///
/// ```
/// use cuddler::Group;
/// use cuddler::prelude::*;
///
/// let address = Step::builder(id!("address"))
///     .title("Address")
///     .ask(Question::short_text(id!("town"), "Which town?"));
/// let moving = Step::builder(id!("moving"))
///     .title("Moving house")
///     .ask(Group::new(id!("old"), address.clone()).title("Old address"))
///     .ask(Group::new(id!("new"), address).repeat(2, "Is there a second home?"))
///     .build()?;
/// let ids: Vec<_> = moving.questions().iter().map(Question::id).collect();
/// assert_eq!(ids, ["old-town", "new-1-town", "new-1-again", "new-2-town"]);
/// assert_eq!(moving.questions()[0].title(), "Old address: Which town?");
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Group {
    id: Id,
    step: StepBuilder,
    title: Option<String>,
    repeat: Option<Repeat>,
    conditions: Vec<Logic<Test>>,
    optional: Option<String>,
    after: Next,
    refusals: Vec<Refusal>,
    origin: Origin,
}

#[derive(Debug, Clone)]
struct Repeat {
    max: usize,
    again: String,
}

impl Group {
    /// The questions of `step`, under the name `id`.
    #[track_caller]
    pub fn new(id: Id, step: impl IntoStep) -> Self {
        let step = step.into_step(Token);
        let mut refusals = Vec::new();
        if step.step.script.is_some() {
            let message = format!("the group `{id}` has a script, which only a whole step can have");
            refusals.push(Refusal::new(Rule::SchemaViolation, message, "give it to the step around it"));
        }
        if step.step.questions.is_empty() {
            let message = format!("the group `{id}` has no questions");
            refusals.push(Refusal::new(Rule::SchemaViolation, message, "a step asks at least one"));
        }
        Self {
            id,
            step,
            title: None,
            repeat: None,
            conditions: Vec::new(),
            optional: None,
            after: Next::Continue,
            refusals,
            origin: Origin::caller(),
        }
    }

    /// Sets what goes ahead of its questions' titles. By default that is the step's title.
    pub fn title(self, title: impl Into<Text>) -> Self {
        Self { title: Some(title.into().0), ..self }
    }

    /// Asks one to `max` rounds, each under its number (`items-1-name`), and the yes/no question
    /// `again` between them. `build()` refuses a `max` that is not from 1 to 100.
    #[track_caller]
    pub fn repeat(mut self, max: usize, again: impl Into<Text>) -> Self {
        if (1..=MOST_ROUNDS).contains(&max) {
            self.repeat = Some(Repeat { max, again: again.into().0 });
        } else {
            let message = format!("`{}` cannot have {max} rounds: the limit is 1 to {MOST_ROUNDS}", self.id);
            self.refusals.push(Refusal::new(Rule::SchemaViolation, message, "each round is written out"));
        }
        self
    }

    /// Asks it only if the answer to an earlier `question` of the step around it meets `condition`.
    #[track_caller]
    pub fn only_if(self, question: Id, condition: impl IntoCondition<AnyAnswer>) -> Self {
        self.only_when(When::answer(question, condition))
    }

    /// Asks it only if `condition` holds. With several, all must.
    #[track_caller]
    pub fn only_when(mut self, condition: When) -> Self {
        condition.add_to(&mut self.conditions, &mut self.refusals);
        self
    }

    /// Asks this yes/no question first, as `has-<id>`. Its "no" skips the group.
    pub fn optional(self, question: impl Into<Text>) -> Self {
        Self { optional: Some(question.into().0), ..self }
    }

    /// Says where it leads when it has been asked. Without this it goes on to the next question.
    pub fn then(self, next: Next) -> Self {
        Self { after: next, ..self }
    }
}

/// It stands for the whole group: the other questions go wherever this one is asked.
impl From<Group> for Question {
    fn from(group: Group) -> Self {
        let Group { id, step, title, repeat, conditions, optional, after, mut refusals, origin } = group;
        // Lowered and raised again, a step is the same whether or not it had been built.
        let StepBuilder { step, mut gates, mut still_going, .. } = step.assemble().into_builder();
        still_going.append(&mut gates);
        let context = title.as_ref().unwrap_or(&step.title);
        let (mut members, mut going_on) = (Vec::new(), Vec::new());
        if let Some(title) = optional {
            let mut first = lower::yes_or_skip(lower::has_id(&id), title, Next::Continue.into());
            first.origin = origin.clone();
            members.push(first);
        }

        let last_round = repeat.as_ref().map_or(1, |repeat| repeat.max);
        for number in 1..=last_round {
            let (name, context) = match repeat {
                Some(_) => (format!("{id}-{number}"), format!("{context} {number}")),
                None => (id.to_string(), context.clone()),
            };
            let round = Round { name, context, step: &step };
            let again = repeat.as_ref().filter(|_| number < last_round).map(|repeat| {
                lower::yes_or_skip(round.id(AGAIN), repeat.again.clone(), after.clone().into())
            });
            let end = again.as_ref().map_or(after.clone(), |again| Next::goto(again.id.clone()));
            if let Some(before) = members.last_mut() {
                before.default = Next::goto(round.id(step.entry().as_str())).into();
            }
            members.append(&mut round.questions(&still_going, &end));
            members.extend(again.map(|again| Self { origin: origin.clone(), ..again }));
            going_on.append(&mut round.conditions(&step.notes.going_on));
        }
        guard_all(&mut members, &conditions, &after);

        let mut members = members.into_iter();
        let stand_in = || Self::new(id.clone(), id.to_string(), AnswerType::ShortText, origin);
        let mut first = members.next().unwrap_or_else(stand_in);
        first.notes.follow_ups = members.collect();
        refusals.extend_from_slice(&step.notes.refusals);
        first.notes.refusals.append(&mut refusals);
        let instructions = step.instructions().map(|text| format!("**{}**\n\n{text}", step.title));
        first.notes.group = Some(Box::new(GroupNotes { id, instructions, going_on }));
        first
    }
}

impl super::IntoTarget for Group {
    fn into_target(self, _: Token) -> (Vec<Question>, Next) {
        (vec![self.into()], Next::Continue)
    }
}

/// Puts the group's conditions ahead of each member's own, so that one chain of gates skips them all.
fn guard_all(members: &mut [Question], conditions: &[Logic<Test>], after: &Next) {
    if conditions.is_empty() {
        return;
    }
    // Skipping the group goes on in written order, and skipping its last question goes to `after`.
    let last_is_shared = *after == Next::Continue;
    let mut skip: Target = Next::Continue.into();
    for (from_end, member) in members.iter_mut().rev().enumerate() {
        let next = std::mem::replace(&mut skip, layout::leading_to(member));
        let has_own = member.notes.guard.is_some();
        let guard = member.guard_mut();
        guard.conditions.splice(..0, conditions.iter().cloned());
        if from_end == 0 && has_own && !last_is_shared {
            guard.outer_skip = Some((conditions.len(), next));
        } else if !has_own {
            guard.skip = next;
        }
    }
}

/// One use of the step's questions.
struct Round<'a> {
    /// Goes ahead of their ids.
    name: String,
    /// Goes ahead of their titles.
    context: String,
    step: &'a Step,
}

impl Round<'_> {
    fn id(&self, inner: &str) -> Id {
        Id::generated(format!("{}-{inner}", self.name))
    }

    fn conditions(&self, conditions: &[Logic<Test>]) -> Vec<Logic<Test>> {
        let mut conditions = conditions.to_vec();
        for test in when::tests(&mut conditions) {
            if test.step.as_ref().is_none_or(|step| *step == self.step.id) {
                (test.step, test.question) = (None, self.id(test.question.as_str()));
            }
        }
        conditions
    }

    /// With the entry first. `ahead` is what the step as a whole depends on.
    fn questions(&self, ahead: &[Logic<Test>], end: &Next) -> Vec<Question> {
        let mut questions = self.step.questions.clone();
        if let Some(entry) = questions.iter().position(|each| each.id == *self.step.entry()) {
            questions[..=entry].rotate_right(1);
        }
        guard_all(&mut questions, ahead, &Next::Continue);
        for question in &mut questions {
            question.id = self.id(question.id.as_str());
            if let Some(key) = &mut question.output_key {
                *key = naming::nested_key(&naming::output_key(&self.name), key);
            }
            match &mut question.gate {
                Some(gate) if gate.step == self.step.id => {
                    gate.question = self.id(gate.question.as_str());
                    question.notes.gate.reads_host = true;
                }
                Some(_) => {}
                None => question.title = format!("{}: {}", self.context, question.title),
            }
            if let Some(guard) = &mut question.notes.guard {
                guard.conditions = self.conditions(&guard.conditions);
            }
            question.notes.allowed.add_all(self.step.notes.allowed);
            for target in question.targets_mut() {
                let inner = target.next.id().map(|id| Next::goto(self.id(id.as_str())));
                target.lead_like(&inner.unwrap_or_else(|| end.clone()).into());
            }
        }
        questions
    }
}
