//! Checks that run during `cargo check`. A panic here is a compile error at the caller's token.

use std::marker::PhantomData;

use cuddler_rules::known::KnownType;
use cuddler_rules::naming::fingerprint;
use cuddler_rules::syntax;

use super::{ChoiceInfo, FieldInfo, NO_OPTIONS, StepInfo};
use crate::wire::gate;
use crate::{AnswerType, Choice};

/// Panics with the parts joined together; a constant cannot use `format!`.
#[track_caller]
pub(super) const fn fail(mut parts: &[&str]) -> ! {
    let mut buffer = [0; 1024];
    let mut length = 0;
    while let [part, later @ ..] = parts {
        if length + part.len() <= buffer.len() {
            buffer
                .split_at_mut(length)
                .1
                .split_at_mut(part.len())
                .0
                .copy_from_slice(part.as_bytes());
            length += part.len();
        }
        parts = later;
    }
    match str::from_utf8(buffer.split_at(length).0) {
        Ok(message) => panic!("{}", message),
        Err(_) => panic!("whole strings were joined"),
    }
}

const fn same(a: &str, b: &str) -> bool {
    a.len() == b.len() && fingerprint(&[a]) == fingerprint(&[b])
}

#[track_caller]
pub const fn require(holds: bool, message: &str) {
    assert!(holds, "{}", message);
}

#[track_caller]
pub const fn not_blank(text: &'static str, message: &str) -> &'static str {
    require(!syntax::is_blank(text), message);
    text
}

/// The builders take guidance that starts like this for a gate.
#[track_caller]
pub const fn not_a_gate(input: &str) {
    let is_gate = match input.split_at_checked(gate::PREFIX.len()) {
        Some((start, _)) => same(start, gate::PREFIX),
        None => false,
    };
    if is_gate {
        fail(&[
            "an `input` that starts with `",
            gate::PREFIX,
            "` would be read as a gate; put `#[cuddler(only_if(…))]` on the step's field in the workflow",
        ]);
    }
}

#[diagnostic::on_unimplemented(
    message = "this pattern is a `{Self}`, but the field holds `{Field}`",
    label = "match on the field's own type"
)]
pub trait OneOf<Field> {}

#[diagnostic::do_not_recommend]
impl<E> OneOf<E> for E {}
#[diagnostic::do_not_recommend]
impl<E> OneOf<Option<E>> for E {}

#[diagnostic::on_unimplemented(
    message = "this pattern is a `{Self}`, but the field holds `{Field}`",
    label = "match on the field's own type"
)]
pub trait ManyOf<Field> {}

#[diagnostic::do_not_recommend]
impl<E> ManyOf<Vec<E>> for E {}
#[diagnostic::do_not_recommend]
impl<E> ManyOf<Option<Vec<E>>> for E {}

pub const fn selects_one<Pattern: OneOf<Field>, Field>() {}

pub const fn selects_many<Pattern: ManyOf<Field>, Field>() {}

#[track_caller]
pub const fn has_more_options(field: &FieldInfo, named: usize) {
    let is_live = field.choice.is_stub || field.choice.options.len() > named;
    require(is_live, "`_` can never match, since every option has an arm; remove it");
}

/// Whether a route without `_` names fewer options than its field has. Its `match` reports that.
pub const fn lacks_arms(mut routes: &[(FieldInfo, usize)]) -> bool {
    while let [(field, named), later @ ..] = routes {
        if field.choice.is_stub || field.choice.options.len() > *named {
            return true;
        }
        routes = later;
    }
    false
}

/// The macro analysed a route for the type that it assumed.
#[track_caller]
pub const fn routed_as(field: &FieldInfo, assumed: AnswerType) {
    let is_text =
        matches!((assumed, field.answer_type), (AnswerType::ShortText, AnswerType::LongText));
    if is_text || field.answer_type as u8 == assumed as u8 {
        return;
    }
    let advice = match field.answer_type.known() {
        KnownType::SelectOne | KnownType::SelectMany => "match on its variants",
        KnownType::Number
        | KnownType::Percentage
        | KnownType::Date
        | KnownType::ShortText
        | KnownType::LongText => "if an alias hides its type, write the type itself",
    };
    fail(&[
        "this pattern is for a ",
        assumed.as_str(),
        " answer, but `",
        field.name,
        "` is a ",
        field.answer_type.as_str(),
        "; ",
        advice,
    ])
}

#[track_caller]
pub const fn field_named(step: &StepInfo, name: &str) -> FieldInfo {
    let mut fields = step.fields;
    while let [field, later @ ..] = fields {
        if same(field.name, name) {
            return *field;
        }
        fields = later;
    }
    if !step.is_stub {
        fail(&["the step `", step.name, "` has no field `", name, "`"]);
    }
    let choice = ChoiceInfo { is_stub: true, ..NO_OPTIONS };
    FieldInfo { name: "", id: "", answer_type: AnswerType::ShortText, choice, is_optional: false }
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
pub const fn option_of(field: FieldInfo, choice: &ChoiceInfo, variant: &str, message: &str) {
    let mut options = field.choice.options;
    while let [option, later @ ..] = options {
        if same(option.name, variant) {
            break;
        }
        options = later;
    }
    let fits = !options.is_empty() && same(field.choice.identity, choice.identity);
    require(field.choice.is_stub || fits, message);
}

/// `verdicts` has an error or nothing for each answer type, in the order of [`AnswerType::ALL`].
#[track_caller]
pub const fn verdict_for(field: FieldInfo, verdicts: &[&str]) {
    let verdict = verdicts[field.answer_type as usize];
    require(field.choice.is_stub || verdict.is_empty(), verdict);
}
