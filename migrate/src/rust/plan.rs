//! What is written where, under which name, and whether with derives.

use std::collections::{BTreeSet, HashMap};

use cuddler::Gate;
use cuddler::prelude::*;

use super::defaults;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Home {
    Main,
    Shared,
    Workflow(usize),
}

impl Home {
    pub(super) fn and(self, other: Self) -> Self {
        if self == other { self } else { Self::Shared }
    }
}

pub(super) struct Plan<'a> {
    pub(super) workflows: Vec<WorkflowItem<'a>>,
    /// Each distinct step once.
    pub(super) steps: Vec<StepItem>,
    pub(super) choices: Vec<ChoiceItem>,
    pub(super) choice_indices: HashMap<OptionList, usize>,
    /// Our rules that the catalog breaks. Only builders can allow them.
    pub(super) allowed: BTreeSet<Rule>,
}

pub(super) struct WorkflowItem<'a> {
    pub(super) workflow: &'a Workflow,
    pub(super) module: String,
    /// `None` if it needs a builder.
    pub(super) type_name: Option<String>,
    /// Indices into [`Plan::steps`], each with its `only_if`s here.
    pub(super) steps: Vec<(usize, Vec<Gate>)>,
}

pub(super) struct StepItem {
    /// Without the gates that `only_if` can say.
    pub(super) step: Step,
    pub(super) home: Home,
    pub(super) is_derived: bool,
    /// Of its struct or its function.
    pub(super) name: String,
}

impl Plan<'_> {
    /// The enum for a question's options, if it has one.
    pub(super) fn choice(&self, question: &Question) -> Option<&ChoiceItem> {
        let index = self
            .choice_indices
            .get(&options(question))
            .filter(|_| !defaults::is_yes_no(question))?;
        Some(&self.choices[*index])
    }

    /// The step and the question that a gate of this workflow names.
    pub(super) fn source(
        &self,
        workflow: &WorkflowItem<'_>,
        gate: &Gate,
    ) -> Option<(&StepItem, &Question)> {
        let mut steps = workflow.steps.iter().map(|(index, _)| &self.steps[*index]);
        let item = steps.find(|item| item.step.id() == gate.step())?;
        Some((item, item.step.question(gate.question())?))
    }
}

/// Values and labels.
pub(super) type OptionList = Vec<(String, String)>;

pub(super) struct ChoiceItem {
    pub(super) options: OptionList,
    pub(super) home: Home,
    /// What to name it after.
    pub(super) hint: Id,
    pub(super) name: String,
    pub(super) variants: Vec<String>,
}

pub(super) fn options(question: &Question) -> OptionList {
    question.options().iter().map(|option| (option.value().into(), option.label().into())).collect()
}
