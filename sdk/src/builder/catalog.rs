use std::fmt::Display;
use std::marker::PhantomData;

use super::notes::Allowed;
use super::sealed::Token;
use super::state::{
    HasCatalogDescription, HasCatalogName, HasCatalogVersion, HasWorkflows, Set, Unset,
};
use super::{IntoWorkflow, WorkflowBuilder, validate};
use crate::model::Header;
use crate::{Adjunct, Catalog, Error, Id, Origin, Rule, Text, Version, Workflow};

/// A [`Catalog`](struct@Catalog) in the making. It needs a name, a description, a version and at least one
/// workflow.
///
/// ```
#[doc = crate::examples::set_up!(workflow)]
/// let catalog = Catalog::builder(id!("finance"))
///     .name("Finance")
///     .description("How we handle money.")
///     .version(version!("1.0.0"))
///     .workflow(claim)
///     .build()?;
/// assert_eq!(catalog.workflows()[0].id(), "claim");
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct CatalogBuilder<Name = Set, Description = Set, Versioned = Set, Workflows = Set> {
    /// Everything but the workflows.
    pub(super) catalog: Catalog,
    pub(super) workflows: Vec<WorkflowBuilder>,
    state: PhantomData<(Name, Description, Versioned, Workflows)>,
}

impl Catalog {
    /// Starts a catalog with this id. [`CatalogBuilder`] has an example.
    #[track_caller]
    pub fn builder(id: Id) -> CatalogBuilder<Unset, Unset, Unset, Unset> {
        Self::new(Header::new(id, Origin::caller())).into_builder().retype()
    }

    /// Turns the catalog into a builder, to change it. Its existing warnings stay allowed.
    ///
    /// ```
    #[doc = crate::examples::set_up!(catalog)]
    /// let mut draft = catalog.into_builder().version(version!("1.1.0"));
    /// draft.workflow_mut("claim")?.step_mut("pay")?.edit(|step| step.owner("Payroll"));
    /// let catalog = draft.build()?;
    /// assert_eq!(catalog.workflows()[0].steps()[1].owner(), Some("Payroll"));
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn into_builder(mut self) -> CatalogBuilder {
        let workflows = self.workflows.drain(..).map(Workflow::into_builder).collect();
        CatalogBuilder { catalog: self, workflows, state: PhantomData }
    }

    /// Builds what was read from files, in which our own rules are only warnings.
    #[cfg(feature = "check")]
    pub(crate) fn build_as_written(mut self) -> Result<Self, Error> {
        for step in self.workflows.iter_mut().flat_map(|workflow| &mut workflow.steps) {
            super::layout::adopt_written(&mut step.questions);
        }
        self.into_builder().build_allowing(Allowed::EVERYTHING)
    }
}

impl<N, D, V, W> CatalogBuilder<N, D, V, W> {
    fn retype<N2, D2, V2, W2>(self) -> CatalogBuilder<N2, D2, V2, W2> {
        CatalogBuilder { catalog: self.catalog, workflows: self.workflows, state: PhantomData }
    }

    /// Replaces the id, and so the folder that it is written to.
    pub fn id(mut self, id: Id) -> Self {
        self.catalog.header.id = id;
        self
    }

    /// Sets the name.
    pub fn name(mut self, name: impl Into<Text>) -> CatalogBuilder<Set, D, V, W> {
        self.catalog.header.name = name.into().0;
        self.retype()
    }

    /// Sets the description.
    pub fn description(mut self, description: impl Into<Text>) -> CatalogBuilder<N, Set, V, W> {
        self.catalog.header.description = description.into().0;
        self.retype()
    }

    /// Sets the version.
    pub fn version(mut self, version: Version) -> CatalogBuilder<N, D, Set, W> {
        self.catalog.header.version = version;
        self.retype()
    }

    /// Adds a workflow, built or not.
    pub fn workflow(mut self, workflow: impl IntoWorkflow) -> CatalogBuilder<N, D, V, Set> {
        self.workflows.push(workflow.into_workflow(Token));
        self.retype()
    }

    /// Adds workflows from an iterator. `build()` checks that there is at least one.
    pub fn workflows(
        self,
        workflows: impl IntoIterator<Item = impl IntoWorkflow>,
    ) -> CatalogBuilder<N, D, V, Set> {
        workflows.into_iter().fold(self.dynamic(), CatalogBuilder::workflow)
    }

    /// Leaves it to `build()` to check for workflows, so that a loop can add them.
    pub fn dynamic(self) -> CatalogBuilder<N, D, V, Set> {
        self.retype()
    }

    /// Records the URI of the catalog's source.
    pub fn source_repository(mut self, uri: impl Into<String>) -> Self {
        self.catalog.source_repository = Some(uri.into());
        self
    }

    /// Records when it was exported, in RFC 3339. The time is written as it is spelled here.
    pub fn exported_at(mut self, time: impl Into<String>) -> Self {
        self.catalog.exported_at = Some(time.into());
        self
    }

    /// Records the tool that produced it.
    pub fn source_plugin(mut self, name: impl Into<Text>) -> Self {
        self.catalog.source_plugin = Some(name.into().0);
        self
    }

    /// Adds an adjunct, in place of any other of its kind.
    pub fn adjunct(mut self, adjunct: Adjunct) -> Self {
        let adjuncts = &mut self.catalog.adjuncts;
        adjuncts.retain(|other| other.kind != adjunct.kind);
        adjuncts.push(adjunct);
        adjuncts.sort_by_key(Adjunct::kind);
        self
    }

    /// Names where it came from, such as a folder, for `build()` to report.
    pub fn origin(mut self, place: impl Display) -> Self {
        self.catalog.header.origin = Origin::named(place);
        self
    }

    /// Makes an `SDK-` rule a warning in this catalog.
    pub fn allow(mut self, rule: Rule) -> Self {
        self.catalog.header.allowed.add(rule);
        self
    }

    /// Checks the catalog and everything in it, and reports all their faults at once.
    ///
    /// ```
    #[doc = crate::examples::set_up!(catalog)]
    /// let error = catalog.into_builder().workflow(claim).build().unwrap_err(); // `claim` twice
    /// assert_eq!(error.diagnostics()[0].rule(), Rule::DuplicateWorkflow);
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid), with a [diagnostic](Error::diagnostics) for each
    /// broken rule, such as a repeated id, a blank text, or any fault of a workflow.
    pub fn build(self) -> Result<Catalog, Error>
    where
        N: HasCatalogName,
        D: HasCatalogDescription,
        V: HasCatalogVersion,
        W: HasWorkflows,
    {
        self.build_allowing(Allowed::default())
    }

    fn build_allowing(mut self, allowed: Allowed) -> Result<Catalog, Error> {
        self.catalog.workflows =
            self.workflows.into_iter().map(WorkflowBuilder::assemble).collect();
        validate::catalog(self.catalog, allowed)
    }
}
