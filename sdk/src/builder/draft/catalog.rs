use crate::builder::position::Siblings;
use crate::builder::sealed::Token;
use crate::builder::{CatalogBuilder, IntoWorkflow, Position, WorkflowBuilder};
use crate::{Error, Id, Question};

/// # Changing a draft
///
/// An id that names no workflow is an error.
impl<N, D, V, W> CatalogBuilder<N, D, V, W> {
    /// The catalog's id.
    pub fn get_id(&self) -> &Id {
        self.catalog.id()
    }

    /// The catalog's name so far.
    pub fn get_name(&self) -> &str {
        self.catalog.name()
    }

    /// The catalog's description so far.
    pub fn get_description(&self) -> &str {
        self.catalog.description()
    }

    /// The catalog's workflows, in order.
    pub fn workflows_mut(&mut self) -> impl Iterator<Item = &mut WorkflowBuilder> {
        self.workflows.iter_mut()
    }

    /// The workflow with this id, to change.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if there is no such workflow.
    pub fn workflow_mut(&mut self, id: impl AsRef<str>) -> Result<&mut WorkflowBuilder, Error> {
        let index = self.siblings().find(id.as_ref())?;
        Ok(&mut self.workflows[index])
    }

    /// The questions of all the catalog's workflows, to change.
    ///
    /// ```
    #[doc = crate::examples::set_up!(catalog)]
    /// let mut draft = catalog.into_builder();
    /// for question in draft.questions_mut() {
    ///     question.relabel_option("no", "Not yet");
    /// }
    /// let catalog = draft.build()?;
    /// let approved = catalog.workflows()[0].steps()[0].question("approved").unwrap();
    /// assert_eq!(approved.options()[1].label(), "Not yet");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn questions_mut(&mut self) -> impl Iterator<Item = &mut Question> {
        self.workflows_mut().flat_map(WorkflowBuilder::questions_mut)
    }

    /// Adds a workflow at a position.
    ///
    /// ```
    #[doc = crate::examples::set_up!(catalog)]
    /// let mut draft = catalog.into_builder();
    /// draft.insert_workflow(Position::First, claim.id(id!("advance")))?;
    /// assert_eq!(draft.build()?.workflows()[0].id(), "advance");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if `position` names no workflow.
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
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if there is no such workflow.
    pub fn replace_workflow(
        &mut self,
        id: impl AsRef<str>,
        workflow: impl IntoWorkflow,
    ) -> Result<(), Error> {
        *self.workflow_mut(id)? = workflow.into_workflow(Token);
        Ok(())
    }

    /// Moves a workflow.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if `id` or `position` names no workflow.
    pub fn move_workflow(&mut self, id: impl AsRef<str>, position: Position) -> Result<(), Error> {
        let (from, to) = self.siblings().moving(id.as_ref(), &position)?;
        let workflow = self.workflows.remove(from);
        self.workflows.insert(to, workflow);
        Ok(())
    }

    /// Takes a workflow out.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if there is no such workflow.
    pub fn remove_workflow(&mut self, id: impl AsRef<str>) -> Result<WorkflowBuilder, Error> {
        let index = self.siblings().find(id.as_ref())?;
        Ok(self.workflows.remove(index))
    }

    /// Changes a workflow's id. Its usual folder follows.
    ///
    /// ```
    #[doc = crate::examples::set_up!(catalog)]
    /// let mut draft = catalog.into_builder();
    /// draft.rename_workflow("claim", id!("expenses"))?;
    /// assert!(draft.build()?.workflow("expenses").is_some());
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if no workflow has the id `old`, or another one has
    /// `new`.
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
