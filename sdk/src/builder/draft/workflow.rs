use crate::builder::position::Siblings;
use crate::builder::sealed::Token;
use crate::builder::{IntoStep, Position, StepBuilder, WorkflowBuilder};
use crate::{Error, Id, Question, Workflow};

impl WorkflowBuilder {
    /// Changes it in place with its setters.
    pub fn edit(&mut self, change: impl FnOnce(Self) -> Self) {
        let stand_in = Workflow { header: self.header.clone(), steps: Vec::new(), path: None };
        *self = change(std::mem::replace(self, stand_in.into_builder()));
    }
}

/// # Changing a draft
///
/// An id that names no step is an error.
impl<N, D, V, S> WorkflowBuilder<N, D, V, S> {
    /// Its id.
    pub fn get_id(&self) -> &Id {
        &self.header.id
    }

    /// Its name so far.
    pub fn get_name(&self) -> &str {
        &self.header.name
    }

    /// Its description so far.
    pub fn get_description(&self) -> &str {
        &self.header.description
    }

    /// Its steps, in order.
    pub fn steps_mut(&mut self) -> impl Iterator<Item = &mut StepBuilder> {
        self.steps.iter_mut()
    }

    /// One of its steps.
    pub fn step_mut(&mut self, id: impl AsRef<str>) -> Result<&mut StepBuilder, Error> {
        let index = self.siblings().find(id.as_ref())?;
        Ok(&mut self.steps[index])
    }

    /// The questions of all its steps.
    pub fn questions_mut(&mut self) -> impl Iterator<Item = &mut Question> {
        self.steps_mut().flat_map(StepBuilder::questions_mut)
    }

    /// Adds a step at a position.
    pub fn insert_step(&mut self, position: Position, step: impl IntoStep) -> Result<(), Error> {
        let index = self.siblings().index(&position)?;
        self.steps.insert(index, step.into_step(Token));
        Ok(())
    }

    /// Puts another step in one's place. Gates on the old one now name the new one, and it ends the
    /// workflow where the old one did, unless it has a `stop_if` of its own.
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
    pub fn move_step(&mut self, id: impl AsRef<str>, position: Position) -> Result<(), Error> {
        let (from, to) = self.siblings().moving(id.as_ref(), &position)?;
        let step = self.steps.remove(from);
        self.steps.insert(to, step);
        Ok(())
    }

    /// Takes a step out.
    pub fn remove_step(&mut self, id: impl AsRef<str>) -> Result<StepBuilder, Error> {
        let index = self.siblings().find(id.as_ref())?;
        Ok(self.steps.remove(index))
    }

    /// Changes a step's id. Its usual file names and the gates on it follow.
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
