use crate::builder::position::Siblings;
use crate::builder::sealed::Token;
use crate::builder::{IntoStep, Position, StepBuilder, WorkflowBuilder};
use crate::{Error, Id, Question, Workflow};

impl WorkflowBuilder {
    /// Changes the workflow in place with its setters.
    pub fn edit(&mut self, change: impl FnOnce(Self) -> Self) {
        let stand_in = Workflow { header: self.header.clone(), steps: Vec::new(), path: None };
        *self = change(std::mem::replace(self, stand_in.into_builder()));
    }
}

/// # Changing a draft
///
/// An id that names no step is an error.
impl<N, D, V, S> WorkflowBuilder<N, D, V, S> {
    /// The workflow's id.
    pub fn get_id(&self) -> &Id {
        &self.header.id
    }

    /// The workflow's name so far.
    pub fn get_name(&self) -> &str {
        &self.header.name
    }

    /// The workflow's description so far.
    pub fn get_description(&self) -> &str {
        &self.header.description
    }

    /// The workflow's steps, in order.
    pub fn steps_mut(&mut self) -> impl Iterator<Item = &mut StepBuilder> {
        self.steps.iter_mut()
    }

    /// The step with this id, to change.
    ///
    /// ```
    #[doc = crate::examples::set_up!(workflow)]
    /// claim.step_mut("pay")?.edit(|step| step.due("Friday"));
    /// assert_eq!(claim.build()?.steps()[1].due(), Some("Friday"));
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if there is no such step.
    pub fn step_mut(&mut self, id: impl AsRef<str>) -> Result<&mut StepBuilder, Error> {
        let index = self.siblings().find(id.as_ref())?;
        Ok(&mut self.steps[index])
    }

    /// The questions of all its steps.
    pub fn questions_mut(&mut self) -> impl Iterator<Item = &mut Question> {
        self.steps_mut().flat_map(StepBuilder::questions_mut)
    }

    /// Adds a step at a position. [`Position`] has an example.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if `position` names no step.
    pub fn insert_step(&mut self, position: Position, step: impl IntoStep) -> Result<(), Error> {
        let index = self.siblings().index(&position)?;
        self.steps.insert(index, step.into_step(Token));
        Ok(())
    }

    /// Puts another step in one's place. Gates on the old one now name the new one, and it ends the
    /// workflow where the old one did, unless it has a `stop_if` of its own.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if no step has this id, or another one has the id of
    /// `step`.
    pub fn replace_step(&mut self, id: impl AsRef<str>, step: impl IntoStep) -> Result<(), Error> {
        let step = step.into_step(Token);
        let new = step.get_id().clone();
        self.rename_step(id, new.clone())?;
        let old = std::mem::replace(self.step_mut(&new)?, step);
        let going_on = &mut self.step_mut(new)?.step.notes.going_on;
        if going_on.is_empty() {
            *going_on = old.step.notes.going_on;
        }
        Ok(())
    }

    /// Moves a step. `build()` checks that each gate still comes after its source.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if `id` or `position` names no step.
    pub fn move_step(&mut self, id: impl AsRef<str>, position: Position) -> Result<(), Error> {
        let (from, to) = self.siblings().moving(id.as_ref(), &position)?;
        let step = self.steps.remove(from);
        self.steps.insert(to, step);
        Ok(())
    }

    /// Takes a step out.
    ///
    /// ```
    #[doc = crate::examples::set_up!(workflow)]
    /// assert_eq!(claim.remove_step("pay")?.get_title(), "Pay");
    /// assert_eq!(claim.build()?.steps().len(), 1);
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if there is no such step.
    pub fn remove_step(&mut self, id: impl AsRef<str>) -> Result<StepBuilder, Error> {
        let index = self.siblings().find(id.as_ref())?;
        Ok(self.steps.remove(index))
    }

    /// Changes a step's id. Its usual file names and the gates on it follow.
    ///
    /// ```
    #[doc = crate::examples::set_up!(workflow)]
    /// claim.rename_step("review", id!("assess"))?;
    /// let claim = claim.build()?;
    /// assert_eq!(claim.steps()[1].questions()[0].gate().unwrap().step(), "assess");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if no step has the id `old`, or another one has
    /// `new`.
    pub fn rename_step(&mut self, old: impl AsRef<str>, new: Id) -> Result<(), Error> {
        let index = self.siblings().renaming(old.as_ref(), &new)?;
        let old = std::mem::replace(&mut self.steps[index].step.id, new.clone());
        for draft in &mut self.steps {
            draft.follow_renamed_step(&old, &new);
        }
        Ok(())
    }

    fn siblings(&self) -> Siblings<'_> {
        Siblings {
            noun: "step",
            parent: self.get_id(),
            ids: self.steps.iter().map(StepBuilder::get_id).collect(),
        }
    }
}
