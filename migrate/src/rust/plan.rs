//! What is written where, under which name, and whether with derives.

use std::collections::{BTreeSet, HashMap};

use cuddler::__meaning::{Logic, StepSource, Test};
use cuddler::prelude::*;

use super::defaults;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Home {
    Root,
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
    pub(super) steps: Vec<StepUse>,
}

/// One step of a workflow.
pub(super) struct StepUse {
    /// Its index in [`Plan::steps`].
    pub(super) item: usize,
    pub(super) only_if: Vec<Logic<Test>>,
    pub(super) stop_if: Vec<Logic<Test>>,
}

pub(super) struct StepItem {
    /// Without the conditions that belong to one use of it.
    pub(super) source: StepSource,
    /// The earlier steps that its questions' conditions read, as indices into [`Plan::steps`].
    pub(super) needs: BTreeSet<usize>,
    pub(super) home: Home,
    pub(super) is_derived: bool,
    /// Of its struct or its function.
    pub(super) name: String,
}

/// The answer that a condition reads.
#[derive(Clone, Copy)]
pub(super) struct Read<'a> {
    pub(super) step: &'a StepItem,
    pub(super) question: &'a Question,
}

impl StepItem {
    pub(super) fn id(&self) -> &Id {
        self.source.step.id()
    }

    /// The question that `test` names, if this is its step and it has that as a field.
    pub(super) fn read(&self, test: &Test) -> Option<Read<'_>> {
        let mut questions = self.source.fields.iter().map(|field| &field.question);
        let question = questions.find(|question| *question.id() == test.question)?;
        test.step.as_ref().is_none_or(|id| id == self.id()).then_some(Read { step: self, question })
    }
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

    /// What a condition on one of the step's questions reads.
    pub(super) fn read_by_field<'p>(&'p self, item: &'p StepItem, test: &Test) -> Option<Read<'p>> {
        match test.step {
            None => item.read(test),
            Some(_) => item.needs.iter().find_map(|&index| self.steps[index].read(test)),
        }
    }

    /// What a condition on a whole step reads, if that is in one of these steps.
    pub(super) fn read_in(&self, steps: &[StepUse], test: &Test) -> Option<Read<'_>> {
        let id = test.step.as_ref()?;
        steps.iter().map(|each| &self.steps[each.item]).find(|item| item.id() == id)?.read(test)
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
