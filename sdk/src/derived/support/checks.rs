//! Checks that run during `cargo check`. A panic here is a compile error at the caller's token.

use cuddler_rules::known::KnownType;
use cuddler_rules::syntax;

use super::FieldInfo;
use super::message::{fail, same};
use crate::AnswerType;
use crate::wire::gate;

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
    if is_text || field.choice.is_stub || field.answer_type as u8 == assumed as u8 {
        return;
    }
    let advice = match field.answer_type.known() {
        KnownType::SelectOne | KnownType::SelectMany => "match on its variants",
        KnownType::Number
        | KnownType::Percentage
        | KnownType::Date
        | KnownType::ShortText
        | KnownType::LongText => {
            "write out a type that an alias hides, or use `only_if` in place of the route"
        }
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
pub const fn has_no_script(field: &FieldInfo) {
    if let Some(step) = field.step()
        && step.has_script
    {
        fail(&[
            "`",
            step.name,
            "` has a script, which only a whole step can run; list it in the workflow, or move the \
             script to this step",
        ]);
    }
}

#[track_caller]
pub const fn can_have_unit(field: &FieldInfo) {
    let is_counted = matches!(field.answer_type, AnswerType::Number | AnswerType::Percentage);
    if !is_counted && !field.choice.is_stub {
        let (name, kind) = (field.name, field.answer_type.as_str());
        fail(&[
            "only a number can have a unit, but `",
            name,
            "` is a ",
            kind,
            "; use `hint` instead",
        ]);
    }
}
