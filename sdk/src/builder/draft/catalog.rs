use crate::builder::position::Siblings;
use crate::builder::sealed::Token;
use crate::builder::{CatalogBuilder, IntoWorkflow, Position, WorkflowBuilder};
use crate::{Error, Id, Question};

/// # Changing a draft
///
/// An id that names no workflow is an error.
impl<N, D, V, W> CatalogBuilder<N, D, V, W> {
    /// Its id.
    pub fn get_id(&self) -> &Id {
        self.catalog.id()
    }

    /// Its name so far.
    pub fn get_name(&self) -> &str {
        self.catalog.name()
    }

    /// Its description so far.
    pub fn get_description(&self) -> &str {
        self.catalog.description()
    }

    /// Its workflows, in order.
    pub fn workflows_mut(&mut self) -> impl Iterator<Item = &mut WorkflowBuilder> {
        self.workflows.iter_mut()
    }

    /// One of its workflows.
    pub fn workflow_mut(&mut self, id: impl AsRef<str>) -> Result<&mut WorkflowBuilder, Error> {
        let index = self.siblings().find(id.as_ref())?;
        Ok(&mut self.workflows[index])
    }

    /// The questions of all its workflows.
    pub fn questions_mut(&mut self) -> impl Iterator<Item = &mut Question> {
        self.workflows_mut().flat_map(WorkflowBuilder::questions_mut)
    }

    /// Adds a workflow at a position.
    pub fn insert_workflow(
        &mut self,
        position: Position,
        workflow: impl IntoWorkflow,
    ) -> Result<(), Error> {
        let index = self.siblings().index(&position)?;
        self.workflows.insert(index, workflow.into_workflow(Token));
        Ok(())
    }

    /// Puts another workflow in one's place.
    pub fn replace_workflow(
        &mut self,
        id: impl AsRef<str>,
        workflow: impl IntoWorkflow,
    ) -> Result<(), Error> {
        *self.workflow_mut(id)? = workflow.into_workflow(Token);
        Ok(())
    }

    /// Moves a workflow.
    pub fn move_workflow(&mut self, id: impl AsRef<str>, position: Position) -> Result<(), Error> {
        let (from, to) = self.siblings().moving(id.as_ref(), &position)?;
        let workflow = self.workflows.remove(from);
        self.workflows.insert(to, workflow);
        Ok(())
    }

    /// Takes a workflow out.
    pub fn remove_workflow(&mut self, id: impl AsRef<str>) -> Result<WorkflowBuilder, Error> {
        let index = self.siblings().find(id.as_ref())?;
        Ok(self.workflows.remove(index))
    }

    /// Changes a workflow's id. Its usual folder follows.
    pub fn rename_workflow(&mut self, old: impl AsRef<str>, new: Id) -> Result<(), Error> {
        let index = self.siblings().renaming(old.as_ref(), &new)?;
        self.workflows[index].header.id = new;
        Ok(())
    }

    fn siblings(&self) -> Siblings<'_> {
        let ids = self.workflows.iter().map(WorkflowBuilder::get_id).collect();
        Siblings { noun: "workflow", parent: self.get_id(), ids }
    }
}
