//! What one derive tells the next, as constants.

use std::sync::OnceLock;

use cuddler_rules::naming;

use super::{Need, Uses};
use crate::builder::{QuestionBuilder, StepBuilder};
use crate::{AnswerType, Condition, Error, Group, Id, Question, Step, Workflow};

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

/// A question's id and output key, or what a group puts ahead of those inside it.
#[derive(Debug, Clone, Copy)]
pub struct Names {
    pub id: &'static str,
    pub key: &'static str,
}

impl Names {
    pub(super) const AGAIN: Self = Self { id: naming::AGAIN, key: naming::AGAIN };
}

#[derive(Debug, Clone, Copy)]
pub enum Shape {
    Asked,
    Flattened(&'static StepInfo),
    Repeated { step: &'static StepInfo, max: usize },
}

#[derive(Debug, Clone, Copy)]
pub struct FieldInfo {
    /// Its name in Rust.
    pub name: &'static str,
    pub names: Names,
    /// The question that `optional` asks first.
    pub first: Option<Names>,
    pub shape: Shape,
    pub answer_type: AnswerType,
    pub choice: ChoiceInfo,
    pub integers: Option<[f64; 2]>,
    pub is_optional: bool,
}

impl FieldInfo {
    /// Stands for any field of a step whose derive reported an error.
    pub(super) const STUB: Self = Self {
        choice: ChoiceInfo { is_stub: true, ..NO_OPTIONS },
        ..Self::new("", Names { id: "", key: "" }, Shape::Asked, false)
    };

    pub(super) const fn new(
        name: &'static str,
        names: Names,
        shape: Shape,
        is_optional: bool,
    ) -> Self {
        let (answer_type, choice) = (AnswerType::ShortText, NO_OPTIONS);
        Self { name, names, first: None, shape, answer_type, choice, integers: None, is_optional }
    }

    pub(super) const fn step(&self) -> Option<&'static StepInfo> {
        match self.shape {
            Shape::Asked => None,
            Shape::Flattened(step) | Shape::Repeated { step, .. } => Some(step),
        }
    }

    pub const fn rounds(&self) -> usize {
        if let Shape::Repeated { max, .. } = self.shape { max } else { 1 }
    }

    /// The step of a workflow's field.
    pub const fn listed_step(&self) -> StepInfo {
        *self.step().expect("a workflow's field is a step")
    }

    #[track_caller]
    pub fn question(&self, title: &str) -> QuestionBuilder {
        Question::of_type(self.answer_type, Id::from_static(self.names.id), title)
            .options(self.choice.options.iter().map(|option| (option.value, option.label)))
    }

    /// A question with a range or a unit. Others keep the prompts of release 0.1.0, which do not say
    /// "whole number".
    #[track_caller]
    pub fn measured(&self, title: &str) -> QuestionBuilder {
        if self.integers.is_some() { self.question(title).whole() } else { self.question(title) }
    }

    #[track_caller]
    pub fn group(&self, uses: &Uses) -> Group {
        // No other step has this id, so none is taken for the group's own.
        let StepInfo { identity, draft, .. } = self.listed_step();
        Group::new(
            Id::from_static(self.names.id),
            draft(Id::generated(format!("group-{identity}")), uses),
        )
    }

    /// The answer is, or includes, the option of this Rust name.
    pub fn option(&self, variant: &str) -> Condition {
        let option = self.choice.options.iter().find(|option| option.name == variant);
        let comparison = cuddler_rules::value_comparison(self.answer_type);
        Condition::new(comparison, option.map_or("", |option| option.value))
    }
}

#[derive(Debug, Clone, Copy)]
pub struct StepInfo {
    pub name: &'static str,
    /// Tells types apart, which `TypeId` cannot do in a constant.
    pub identity: u128,
    pub id: &'static str,
    /// That of its id.
    pub fingerprint: u128,
    pub has_script: bool,
    pub fields: &'static [FieldInfo],
    pub needs: &'static [Need],
    pub is_stub: bool,
    pub draft: fn(Id, &Uses) -> StepBuilder,
}

impl StepInfo {
    pub const fn with_id(self, id: &'static str, fingerprint: u128) -> Self {
        Self { id, fingerprint, ..self }
    }
}

pub const fn identity(module: &str, name: &str, line: u32) -> u128 {
    naming::fingerprint(&[module, "::", name]) ^ line as u128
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

pub type WorkflowCache = OnceLock<Workflow>;

/// A step's position, and the builder calls for this use of it.
pub type Settings = (usize, fn(StepBuilder) -> StepBuilder);

pub fn step(info: &StepInfo) -> Step {
    proved((info.draft)(Id::from_static(info.id), &Uses::default()).build())
}

pub fn steps(infos: &[StepInfo], settings: &[Settings]) -> Vec<StepBuilder> {
    let (uses, mut settings) = (Uses::of(infos), settings.iter().peekable());
    let mut steps = Vec::new();
    for (index, info) in infos.iter().enumerate() {
        let step = (info.draft)(Id::from_static(info.id), &uses);
        match settings.next_if(|(position, _)| *position == index) {
            Some((_, apply)) => steps.push(apply(step)),
            None => steps.push(step),
        }
    }
    steps
}

pub fn workflows(infos: &[WorkflowInfo]) -> Vec<Workflow> {
    infos.iter().map(|info| (info.build)()).collect()
}

pub fn proved<T>(built: Result<T, Error>) -> T {
    built.expect("the derives refuse at compile time whatever `build()` refuses")
}
