use std::fmt::Display;
use std::marker::PhantomData;

use super::sealed::Token;
use super::state::{
    HasSteps, HasWorkflowDescription, HasWorkflowName, HasWorkflowVersion, Set, Unset,
};
use super::{IntoStep, StepBuilder, bind, raise, validate, when};
use crate::model::Header;
use crate::{Error, Id, Origin, Rule, Step, Text, Version, Workflow};

/// A [`Workflow`](struct@Workflow) in the making. It needs a name, a description, a version and at least one step.
///
/// ```
#[doc = crate::examples::set_up!(workflow)]
/// let claim = Workflow::builder(id!("claim"))
///     .name("Claim")
///     .description("Settle an expense claim.")
///     .version(version!("1.0.0"))
///     .step(review)
///     .step(pay)
///     .build()?;
/// assert_eq!(claim.steps().len(), 2);
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct WorkflowBuilder<Name = Set, Description = Set, Versioned = Set, Steps = Set> {
    pub(super) header: Header,
    pub(super) steps: Vec<StepBuilder>,
    path: Option<String>,
    state: PhantomData<(Name, Description, Versioned, Steps)>,
}

impl Workflow {
    /// Starts a workflow with this id. [`WorkflowBuilder`] has an example.
    #[track_caller]
    pub fn builder(id: Id) -> WorkflowBuilder<Unset, Unset, Unset, Unset> {
        let header = Header::new(id, Origin::caller());
        WorkflowBuilder { header, steps: Vec::new(), path: None, state: PhantomData }
    }

    /// Turns the workflow into a builder, to change it. What it was allowed stays allowed.
    pub fn into_builder(self) -> WorkflowBuilder {
        let mut steps: Vec<_> = self.steps.into_iter().map(Step::into_builder).collect();
        raise::stops(&mut steps);
        WorkflowBuilder { header: self.header, steps, path: self.path, state: PhantomData }
    }
}

impl<N, D, V, S> WorkflowBuilder<N, D, V, S> {
    fn retype<N2, D2, V2, S2>(self) -> WorkflowBuilder<N2, D2, V2, S2> {
        WorkflowBuilder {
            header: self.header,
            steps: self.steps,
            path: self.path,
            state: PhantomData,
        }
    }

    /// Gives it another id. Its usual folder follows.
    pub fn id(mut self, id: Id) -> Self {
        self.header.id = id;
        self
    }

    /// Sets the name.
    pub fn name(mut self, name: impl Into<Text>) -> WorkflowBuilder<Set, D, V, S> {
        self.header.name = name.into().0;
        self.retype()
    }

    /// Sets the description.
    pub fn description(mut self, description: impl Into<Text>) -> WorkflowBuilder<N, Set, V, S> {
        self.header.description = description.into().0;
        self.retype()
    }

    /// Sets the version.
    pub fn version(mut self, version: Version) -> WorkflowBuilder<N, D, Set, S> {
        self.header.version = version;
        self.retype()
    }

    /// Adds a step, built or not. Steps run in the order they are added.
    pub fn step(mut self, step: impl IntoStep) -> WorkflowBuilder<N, D, V, Set> {
        self.steps.push(step.into_step(Token));
        self.retype()
    }

    /// Adds steps from an iterator. `build()` checks that there is at least one.
    pub fn steps(
        self,
        steps: impl IntoIterator<Item = impl IntoStep>,
    ) -> WorkflowBuilder<N, D, V, Set> {
        steps.into_iter().fold(self.dynamic(), WorkflowBuilder::step)
    }

    /// Leaves it to `build()` to check for steps, so that a loop can add them.
    pub fn dynamic(self) -> WorkflowBuilder<N, D, V, Set> {
        self.retype()
    }

    /// Names where it came from, such as a sheet, for `build()` to report.
    pub fn origin(mut self, place: impl Display) -> Self {
        self.header.origin = Origin::named(place);
        self
    }

    /// Makes an `SDK-` rule a warning in this workflow.
    pub fn allow(mut self, rule: Rule) -> Self {
        self.header.allowed.add(rule);
        self
    }

    /// Checks the workflow and its steps, and reports all their faults at once.
    ///
    /// ```
    #[doc = crate::examples::set_up!(workflow)]
    /// let misspelt = pay.only_if(id!("review"), id!("aproved"), true);
    /// claim.replace_step("pay", misspelt)?;
    /// assert!(claim.build().unwrap_err().to_string().contains("aproved"));
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid), with a [diagnostic](Error::diagnostics) for each
    /// broken rule, such as a repeated step id, a condition on a later or unknown step, or any
    /// fault of a step.
    pub fn build(self) -> Result<Workflow, Error>
    where
        N: HasWorkflowName,
        D: HasWorkflowDescription,
        V: HasWorkflowVersion,
        S: HasSteps,
    {
        validate::workflow(self.assemble())
    }

    pub(super) fn assemble(self) -> Workflow {
        let (mut steps, mut still_going) = (Vec::new(), Vec::new());
        for mut draft in self.steps {
            draft.still_going.retain(|condition| !still_going.contains(condition));
            draft.still_going.splice(..0, still_going.iter().cloned());
            let mut step = draft.assemble();
            for test in when::tests(&mut step.notes.going_on) {
                test.step.get_or_insert_with(|| step.id.clone());
            }
            still_going.append(&mut step.notes.going_on);
            steps.push(step);
        }
        bind::across(&mut steps);
        Workflow { header: self.header, steps, path: self.path }
    }
}

/// # Matching existing files
impl<N, D, V, S> WorkflowBuilder<N, D, V, S> {
    /// Writes the manifest at another path from the catalog's folder.
    pub fn path(mut self, path: impl Into<String>) -> Self {
        self.path = Some(path.into());
        self
    }
}

/// What a catalog takes as a workflow: a [`Workflow`](struct@Workflow), or a builder with every required part.
///
/// It is sealed: no other crate can implement it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a workflow",
    label = "expected a `Workflow` or a `WorkflowBuilder`",
    note = "`build()` returns a `Result`: add `?`, or pass the builder itself"
)]
pub trait IntoWorkflow {
    #[doc(hidden)]
    fn into_workflow(self, _: Token) -> WorkflowBuilder;
}

impl IntoWorkflow for Workflow {
    fn into_workflow(self, _: Token) -> WorkflowBuilder {
        self.into_builder()
    }
}

impl IntoWorkflow for &Workflow {
    fn into_workflow(self, _: Token) -> WorkflowBuilder {
        self.clone().into_builder()
    }
}

impl<N, D, V, S> IntoWorkflow for WorkflowBuilder<N, D, V, S>
where
    N: HasWorkflowName,
    D: HasWorkflowDescription,
    V: HasWorkflowVersion,
    S: HasSteps,
{
    fn into_workflow(self, _: Token) -> WorkflowBuilder {
        self.retype()
    }
}
