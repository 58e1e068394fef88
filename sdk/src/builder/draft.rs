//! Reading and changing what a builder already holds.

use super::{CatalogBuilder, StepBuilder, WorkflowBuilder, layout};
use crate::Question;

/// # Changing a draft
impl<T, Q> StepBuilder<T, Q> {
    /// All its questions, follow-ups included.
    pub fn questions_mut(&mut self) -> impl Iterator<Item = &mut Question> {
        layout::settle(&mut self.step.questions, std::mem::take(&mut self.settled));
        self.step.questions.iter_mut()
    }
}

/// # Changing a draft
impl<N, D, V, S> WorkflowBuilder<N, D, V, S> {
    /// The questions of all its steps.
    pub fn questions_mut(&mut self) -> impl Iterator<Item = &mut Question> {
        self.steps.iter_mut().flat_map(StepBuilder::questions_mut)
    }
}

/// # Changing a draft
impl<N, D, V, W> CatalogBuilder<N, D, V, W> {
    /// The questions of all its workflows.
    pub fn questions_mut(&mut self) -> impl Iterator<Item = &mut Question> {
        self.workflows.iter_mut().flat_map(WorkflowBuilder::questions_mut)
    }
}
