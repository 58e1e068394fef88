//! What one derive tells the next, as constants.

use std::sync::OnceLock;

use crate::builder::{QuestionBuilder, StepBuilder};
use crate::{AnswerType, Error, Id, Question, Step, Workflow};

#[derive(Debug, Clone, Copy)]
pub struct OptionInfo {
    /// The variant's name in Rust.
    pub name: &'static str,
    pub value: &'static str,
    pub label: &'static str,
}

#[derive(Debug, Clone, Copy)]
pub struct ChoiceInfo {
    /// Tells enums apart, which `TypeId` cannot do in a constant.
    pub identity: &'static str,
    pub options: &'static [OptionInfo],
    /// The derive reported an error, so checks that depend on it stay silent.
    pub is_stub: bool,
}

pub const NO_OPTIONS: ChoiceInfo = ChoiceInfo { identity: "", options: &[], is_stub: false };

pub const YES_OR_NO: ChoiceInfo = ChoiceInfo {
    identity: "bool",
    options: &[
        OptionInfo { name: "true", value: "yes", label: "Yes" },
        OptionInfo { name: "false", value: "no", label: "No" },
    ],
    is_stub: false,
};

#[derive(Debug, Clone, Copy)]
pub struct FieldInfo {
    pub name: &'static str,
    pub id: &'static str,
    pub answer_type: AnswerType,
    pub choice: ChoiceInfo,
    pub is_optional: bool,
}

impl FieldInfo {
    #[track_caller]
    pub fn question(&self, title: &str) -> QuestionBuilder {
        Question::of_type(self.answer_type, Id::from_static(self.id), title)
            .options(self.choice.options.iter().map(|option| (option.value, option.label)))
    }

    pub fn value_of(&self, variant: &str) -> &'static str {
        self.choice
            .options
            .iter()
            .find(|option| option.name == variant)
            .map_or("", |option| option.value)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct StepInfo {
    pub name: &'static str,
    pub id: &'static str,
    pub fingerprint: u128,
    pub has_script: bool,
    pub fields: &'static [FieldInfo],
    pub is_stub: bool,
    pub build: fn() -> Step,
}

#[derive(Debug, Clone, Copy)]
pub struct WorkflowInfo {
    pub name: &'static str,
    pub id: &'static str,
    pub fingerprint: u128,
    pub steps: &'static [StepInfo],
    pub build: fn() -> Workflow,
}

/// Nothing depends on a catalog, so there is nothing to tell.
#[derive(Debug, Clone, Copy)]
pub struct CatalogInfo;

pub type StepCache = OnceLock<Step>;

/// A step's position, and the `only_if` calls for it.
pub type Gated = (usize, fn(StepBuilder) -> StepBuilder);

pub fn steps(infos: &[StepInfo], gated: &[Gated]) -> Vec<StepBuilder> {
    let mut steps: Vec<_> = infos.iter().map(|info| (info.build)().into_builder()).collect();
    for &(index, only_if) in gated {
        steps[index] = only_if(steps[index].clone());
    }
    steps
}

pub fn workflows(infos: &[WorkflowInfo]) -> Vec<Workflow> {
    infos.iter().map(|info| (info.build)()).collect()
}

pub fn proved<T>(built: Result<T, Error>) -> T {
    built.expect("the derives refuse at compile time whatever `build()` refuses")
}
