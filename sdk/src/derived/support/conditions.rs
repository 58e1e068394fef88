//! The names in `only_if` and `stop_if`: checked during `cargo check`, and then made into tests.

use std::collections::HashMap;
use std::marker::PhantomData;

use super::message::{Words, fail, same};
use super::repeats::Table;
use super::{ChoiceInfo, FieldInfo, NO_OPTIONS, Shape, StepInfo};
use crate::{Choice, Condition, Id, When};

#[track_caller]
pub const fn field_named(step: &StepInfo, name: &str) -> FieldInfo {
    let mut fields = step.fields;
    while let [field, later @ ..] = fields {
        if same(field.name, name) {
            return *field;
        }
        fields = later;
    }
    if step.is_stub {
        return FieldInfo::STUB;
    }
    let mut message = Words::of(&["the step `", step.name, "` has no field `", name, "`; it has "]);
    fields = step.fields;
    while let [field, later @ ..] = fields {
        message.push(
            Words::of(&["`", field.name, if later.is_empty() { "`" } else { "`, " }]).as_str(),
        );
        fields = later;
    }
    fail(&[message.as_str()])
}

/// The next name of a path such as `home.town`.
#[track_caller]
pub const fn field_inside(group: &FieldInfo, name: &str) -> FieldInfo {
    match group.shape {
        Shape::Flattened(step) => field_named(step, name),
        Shape::Repeated { .. } => into_repeat(group),
        Shape::Asked if group.choice.is_stub => FieldInfo::STUB,
        Shape::Asked => fail(&[
            "`",
            group.name,
            "` is one question, so it has no field `",
            name,
            "`; test `",
            group.name,
            "` itself",
        ]),
    }
}

/// The last name of a path.
#[track_caller]
pub const fn one_question(field: FieldInfo) -> FieldInfo {
    match field.shape {
        Shape::Asked => field,
        Shape::Repeated { .. } => into_repeat(&field),
        Shape::Flattened(StepInfo { fields: [first, ..], .. }) => {
            let name = field.name;
            fail(&[
                "`",
                name,
                "` is several questions; name one of them, such as `",
                name,
                ".",
                first.name,
                "`",
            ])
        }
        Shape::Flattened(_) => FieldInfo::STUB,
    }
}

#[track_caller]
const fn into_repeat(field: &FieldInfo) -> ! {
    fail(&[
        "`",
        field.name,
        "` is repeated, so it has no one answer to test; ask a question after it, and test that",
    ])
}

/// The options of any type. One that is no `Choice` has none, and its field has reported that.
pub struct OptionsOf<T>(PhantomData<T>);

impl<C: Choice> OptionsOf<C> {
    pub const INFO: ChoiceInfo = C::__INFO;
}

pub trait NoChoice {
    const INFO: ChoiceInfo = NO_OPTIONS;
}

impl<T> NoChoice for OptionsOf<T> {}

/// Enums of one name from one macro call share an identity, so the variant must be there too.
#[track_caller]
pub const fn option_of(field: &FieldInfo, choice: &ChoiceInfo, variant: &str, message: &str) {
    let mut options = field.choice.options;
    while let [option, later @ ..] = options {
        if same(option.name, variant) {
            break;
        }
        options = later;
    }
    let fits = !options.is_empty() && same(field.choice.identity, choice.identity);
    super::require(field.choice.is_stub || fits, message);
}

/// `verdicts` has an error or nothing for each answer type, in the order of `AnswerType::ALL`.
#[track_caller]
pub const fn verdict_for(field: &FieldInfo, verdicts: &[&str]) {
    let verdict = verdicts[field.answer_type as usize];
    super::require(field.choice.is_stub || verdict.is_empty(), verdict);
}

/// Another step that a step's conditions read.
#[derive(Debug, Clone, Copy)]
pub struct Need {
    pub identity: u128,
    /// The condition's name as written: `Report::rented`.
    pub written: &'static str,
}

/// Checks that each step that `step` reads has exactly one use, before the one at `index`.
#[track_caller]
pub const fn needs_are_met<const N: usize>(step: &StepInfo, types: &Table<N>, index: usize) {
    let mut needs = step.needs;
    while let [need, later @ ..] = needs {
        let fault = match types.find(need.identity) {
            None => "is not one of this workflow's steps; list it before this one",
            Some(first) if types.is_repeated(first) => {
                "is used twice in this workflow, so that could mean either; put the condition on a field of the workflow, or give each use a type of its own"
            }
            Some(first) if first >= index => "does not come before this one; move it up",
            Some(_) => "",
        };
        if !fault.is_empty() {
            fail(&[
                "`",
                step.name,
                "` has a condition on `",
                need.written,
                "`, but that step ",
                fault,
            ]);
        }
        needs = later;
    }
    let mut fields = step.fields;
    while let [field, later @ ..] = fields {
        if let Some(inner) = field.step() {
            needs_are_met(inner, types, index);
        }
        fields = later;
    }
}

/// Outside a workflow, a gate tells the other step from its own by the id alone.
#[track_caller]
pub const fn is_another_step(other: &StepInfo, own_id: &str) {
    if same(other.id, own_id) {
        fail(&[
            "`",
            other.name,
            "` has the id `",
            own_id,
            "`, as this step does; give one another with `#[cuddler(id = \"…\")]`",
        ]);
    }
}

/// The id that each step type has in one workflow.
#[derive(Default)]
pub struct Uses(HashMap<u128, &'static str>);

impl Uses {
    pub(super) fn of(steps: &[StepInfo]) -> Self {
        Self(steps.iter().map(|step| (step.identity, step.id)).collect())
    }

    pub fn id(&self, step: &StepInfo) -> &'static str {
        self.0.get(&step.identity).unwrap_or(&step.id)
    }
}

/// `path` leads through groups to a question of `step`, or else of the condition's own step.
#[track_caller]
pub fn test(step: Option<&'static str>, path: &[&FieldInfo], any_of: &[Condition]) -> When {
    let ids: Vec<&str> = path.iter().map(|field| field.names.id).collect();
    let question = Id::generated(ids.join("-"));
    match step {
        Some(step) => When::answer_in(Id::from_static(step), question, any_of.to_vec()),
        None => When::answer(question, any_of.to_vec()),
    }
}
