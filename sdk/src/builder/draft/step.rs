use std::collections::HashSet;

use cuddler_rules::flow::Flow;

use crate::builder::position::Siblings;
use crate::builder::{Position, StepBuilder, gate, layout};
use crate::model::{Assignment, Target};
use crate::{Error, Id, Next, Question, Step};

impl StepBuilder {
    /// Changes the step in place with its setters.
    pub fn edit(&mut self, change: impl FnOnce(Self) -> Self) {
        let stand_in = Step::new(self.step.id.clone(), self.step.origin.clone()).into_builder();
        *self = change(std::mem::replace(self, stand_in));
    }
}

/// # Changing a draft
///
/// These keep the routing connected. An id that names no question is an error.
impl<T, Q> StepBuilder<T, Q> {
    /// The step's id.
    pub fn get_id(&self) -> &Id {
        &self.step.id
    }

    /// The step's title so far.
    pub fn get_title(&self) -> &str {
        &self.step.title
    }

    /// The step's summary so far.
    pub fn get_summary(&self) -> Option<&str> {
        self.step.summary()
    }

    /// The step's instructions so far.
    pub fn get_instructions(&self) -> Option<&str> {
        self.step.instructions()
    }

    /// All the step's questions, follow-ups included.
    pub fn questions_mut(&mut self) -> impl Iterator<Item = &mut Question> {
        self.settle().iter_mut()
    }

    /// The question with this id, to change.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if there is no such question.
    pub fn question_mut(&mut self, id: impl AsRef<str>) -> Result<&mut Question, Error> {
        let index = self.siblings().find(id.as_ref())?;
        Ok(&mut self.step.questions[index])
    }

    /// Adds a question. `Before` takes over every route into that question, and `After` takes over
    /// its default route. `First` comes after the gates that can skip the step.
    ///
    /// `Last` is like `ask`: it follows the last question, but not a route that completes the step
    /// earlier. For that, use [`insert_at_every_end`](Self::insert_at_every_end).
    ///
    /// ```
    #[doc = crate::examples::set_up!(step)]
    /// let spent_on = Question::date(id!("spent-on"), "When was it spent?");
    /// review.insert_question(Position::After(id!("amount")), spent_on)?;
    /// assert_eq!(review.build()?.questions()[0].default_route(), &Next::goto(id!("spent-on")));
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if `position` names no question.
    pub fn insert_question(
        &mut self,
        position: Position,
        question: impl Into<Question>,
    ) -> Result<(), Error> {
        let mut index = self.siblings().index(&position)?;
        let question: Question = question.into();
        let (step, to_new) = (&mut self.step, Next::goto(question.id.clone()));
        let after = match position {
            Position::Before(id) => {
                redirect(step, &id, &to_new.into());
                Next::goto(id).into()
            }
            Position::After(_) => {
                let before = &mut step.questions[index - 1];
                if let Some(guard) = &mut before.notes.guard
                    && guard.skip.next == before.default.next
                {
                    guard.skip = to_new.clone().into();
                }
                std::mem::replace(&mut before.default, to_new.into())
            }
            Position::First if !step.questions.is_empty() => {
                index = step.questions.iter().take_while(|each| gate::skips_step(each)).count();
                if index > 0 {
                    std::mem::replace(&mut step.questions[index - 1].default, to_new.into())
                } else {
                    let entry = step.entry().clone();
                    step.entry = None;
                    Next::goto(entry).into()
                }
            }
            Position::First | Position::Last => {
                layout::append(&mut step.questions, 0, question);
                return Ok(());
            }
        };
        splice(step, index, question, after);
        Ok(())
    }

    /// Adds a question that every path asks last: each route that completed the step now leads to
    /// it. A step that its gates skip stays skipped.
    ///
    /// ```
    /// # use cuddler::prelude::*;
    /// let mut review = Step::builder(id!("review"))
    ///     .title("Review")
    ///     .ask(Question::yes_no(id!("approved"), "Approved?").when(true, Next::Complete))
    ///     .ask(Question::long_text(id!("reason"), "Why not?"));
    /// review.insert_at_every_end(Question::short_text(id!("reviewer"), "Who reviewed it?"));
    /// let approved = review.build()?.questions()[0].routes()[0].next().clone();
    /// assert_eq!(approved, Next::goto(id!("reviewer")));
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn insert_at_every_end(&mut self, question: impl Into<Question>) {
        self.settle();
        gate::recognise(&mut self.step);
        let flow = Flow::new(&self.step.view());
        let question: Question = question.into();
        let to_new = layout::leading_to(&question);
        for (index, each) in self.step.questions.iter_mut().enumerate() {
            if each.gate.is_some() && flow.paths().comes_before_any_question(index) {
                continue;
            }
            for target in each.targets_mut() {
                if target.next == Next::Complete {
                    target.lead_like(&to_new);
                }
            }
        }
        splice(&mut self.step, flow.end(), question, Target::OPEN_END);
    }

    /// Puts another question in one's place. It gets the routes into the old one, and goes on to
    /// where that led by default. With no condition of its own, it gets the old one's.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if no question has this id, or another one has the id
    /// of `question`.
    pub fn replace_question(
        &mut self,
        id: impl AsRef<str>,
        question: impl Into<Question>,
    ) -> Result<(), Error> {
        let mut question: Question = question.into();
        self.rename_question(id, question.id.clone())?;
        let index = self.siblings().find(question.id.as_str())?;
        let old = self.step.questions.remove(index);
        if let Some(guard) = old.notes.guard {
            question.notes.guard.get_or_insert(guard);
        }
        splice(&mut self.step, index, question, old.default);
        Ok(())
    }

    /// Removes a question and inserts it elsewhere. It keeps its rules and its condition, but not
    /// its default route.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if `id` or `position` names no question.
    pub fn move_question(&mut self, id: impl AsRef<str>, position: Position) -> Result<(), Error> {
        self.siblings().index(&position)?;
        if matches!(&position, Position::Before(other) | Position::After(other) if other == id.as_ref())
        {
            return Ok(());
        }
        let question = self.remove_question(id)?;
        self.insert_question(position, question)
    }

    /// Takes a question out. Routes into it now lead to where it led by default.
    ///
    /// ```
    #[doc = crate::examples::set_up!(step)]
    /// review.remove_question("amount")?;
    /// assert_eq!(review.build()?.entry(), "approved");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if there is no such question.
    pub fn remove_question(&mut self, id: impl AsRef<str>) -> Result<Question, Error> {
        let index = self.siblings().find(id.as_ref())?;
        let step = &mut self.step;
        step.entry = Some(step.entry().clone());
        let mut question = step.questions.remove(index);
        let onward = std::mem::replace(&mut question.default, Next::Continue.into());
        let onward = if onward.next.id() == Some(&question.id) { Target::OPEN_END } else { onward };
        redirect(step, &question.id, &onward);
        step.entry = step
            .entry
            .take()
            .filter(|entry| Some(entry) != step.questions.first().map(Question::id));
        question.notes.is_placed = false;
        if let Some(guard) = &mut question.notes.guard {
            (guard.skip, guard.outer_skip) = (Next::Continue.into(), None);
        }
        Ok(question)
    }

    /// Changes a question's id. Routes, gates and a default output key follow.
    ///
    /// ```
    #[doc = crate::examples::set_up!(step)]
    /// review.rename_question("approved", id!("is-approved"))?;
    /// assert_eq!(review.build()?.questions()[1].output_key(), "isApproved");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if no question has the id `old`, or another one has
    /// `new`.
    pub fn rename_question(&mut self, old: impl AsRef<str>, new: Id) -> Result<(), Error> {
        let index = self.siblings().renaming(old.as_ref(), &new)?;
        let old = std::mem::replace(&mut self.step.questions[index].id, new.clone());
        redirect(&mut self.step, &old, &Next::goto(new.clone()).into());
        self.step.notes.renamed_questions.push(old, new);
        Ok(())
    }

    /// Takes a question's condition away, so that it is asked whenever the step comes to its place.
    ///
    /// That includes a condition which is written as the routes of the question just before: if
    /// those only choose between this question and one later place, they are removed.
    ///
    /// ```
    #[doc = crate::examples::set_up!(step)]
    /// review.always_ask("reason")?;
    /// assert!(review.build()?.question("approved").unwrap().routes().is_empty());
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if there is no such question.
    pub fn always_ask(&mut self, id: impl AsRef<str>) -> Result<(), Error> {
        let index = self.siblings().find(id.as_ref())?;
        let (earlier, [question, later @ ..]) = self.step.questions.split_at_mut(index) else {
            return Ok(());
        };
        if let Some(guard) = question.notes.guard.as_mut().filter(|it| !it.conditions.is_empty()) {
            (guard.conditions, guard.outer_skip) = (Vec::new(), None);
        } else if let Some(before) = earlier.last_mut().filter(|before| before.gate.is_none()) {
            let here = layout::leading_to(question);
            let bounds = before.measure.route_count();
            let routes = before.routes[bounds..].iter().map(|route| route.next());
            let places: HashSet<&Next> = routes.chain([before.default_route()]).collect();
            let is_later =
                |next: &Next| next.id().is_none_or(|id| later.iter().any(|it| it.id == *id));
            if places.len() == 2 && places.contains(&here.next) && places.into_iter().any(is_later)
            {
                before.routes.truncate(bounds);
                before.default = here;
            }
        }
        Ok(())
    }

    /// Takes away every condition that decides whether the step runs. An earlier `stop_if` still holds.
    pub fn clear_only_if(mut self) -> Self {
        self.gates.clear();
        self.settle();
        gate::recognise(&mut self.step);
        while let Some(first) =
            self.step.question(self.step.entry()).filter(|it| gate::skips_step(it))
        {
            let id = first.id.clone();
            if self.remove_question(id).is_err() {
                break;
            }
        }
        self
    }

    /// Lets the workflow go on after this step, whatever the answers are.
    pub fn clear_stop_if(mut self) -> Self {
        self.step.notes.going_on.clear();
        self
    }

    /// Removes the owner's line from the instructions.
    pub fn clear_owner(mut self) -> Self {
        self.step.notes.owner = None;
        self.step.instructions = Assignment { owner: None, ..self.step.assignment() }.write();
        self
    }

    /// Removes the due time's line from the instructions.
    pub fn clear_due(mut self) -> Self {
        self.step.notes.due = None;
        self.step.instructions = Assignment { due: None, ..self.step.assignment() }.write();
        self
    }

    fn settle(&mut self) -> &mut [Question] {
        layout::settle(&mut self.step.questions, std::mem::take(&mut self.settled));
        &mut self.step.questions
    }

    fn siblings(&mut self) -> Siblings<'_> {
        self.settle();
        Siblings {
            noun: "question",
            parent: &self.step.id,
            ids: self.step.questions.iter().map(Question::id).collect(),
        }
    }
}

/// Sends everything that leads to `from`, the entry included, to `to` instead.
fn redirect(step: &mut Step, from: &Id, to: &Target) {
    if step.entry.as_ref() == Some(from) {
        step.entry = to.next.id().cloned();
    }
    for target in step.questions.iter_mut().flat_map(Question::targets_mut) {
        if target.next.id() == Some(from) {
            target.lead_like(to);
        }
    }
}

fn splice(step: &mut Step, index: usize, mut question: Question, after: Target) {
    // A question taken from the end of a built step should go on here, as a new one would.
    for target in question.targets_mut().filter(|target| target.notes.is_open_end) {
        target.next = Next::Continue;
    }
    let later = step.questions.split_off(index);
    layout::place(question, after, &mut step.questions);
    step.questions.extend(later);
}
