//! Checks that run during `cargo check`. A panic here is a compile error at the caller's token.

use cuddler_rules::naming::fingerprint;
use cuddler_rules::syntax;

use super::{ChoiceInfo, FieldInfo, NO_OPTIONS, StepInfo};
use crate::{AnswerType, Version};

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

/// Lets a `version` constant be a string or a [`Version`].
pub struct AsVersion<T>(pub T);

impl AsVersion<&'static str> {
    pub const fn get(self) -> Result<Version, &'static str> {
        match syntax::parse_version(self.0) {
            Some([major, minor, patch]) => Ok(Version::new(major, minor, patch)),
            None => Err(self.0),
        }
    }
}

impl AsVersion<Version> {
    pub const fn get(self) -> Result<Version, &'static str> {
        Ok(self.0)
    }
}

#[track_caller]
pub const fn valid_version(version: Result<Version, &str>) -> Version {
    match version {
        Ok(version) => version,
        Err(text) => fail(&[
            "\"",
            text,
            "\" is not a valid version: write MAJOR.MINOR.PATCH, like \"1.0.0\"",
        ]),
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

/// The macro analysed a route for the type that it assumed.
#[track_caller]
pub const fn routed_as(field: &FieldInfo, assumed: AnswerType) {
    let is_text =
        matches!((assumed, field.answer_type), (AnswerType::ShortText, AnswerType::LongText));
    if is_text || field.answer_type as u8 == assumed as u8 {
        return;
    }
    let advice = match field.answer_type {
        AnswerType::SelectOne | AnswerType::SelectMany => "match on its variants",
        _ => "if an alias hides its type, write the type itself",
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

#[track_caller]
pub const fn option_of(field: FieldInfo, choice: &ChoiceInfo, message: &str) {
    require(field.choice.is_stub || same(field.choice.identity, choice.identity), message);
}

/// `verdicts` has an error or nothing for each answer type, in the order of [`AnswerType::ALL`].
#[track_caller]
pub const fn verdict_for(field: FieldInfo, verdicts: &[&str]) {
    let verdict = verdicts[field.answer_type as usize];
    require(field.choice.is_stub || verdict.is_empty(), verdict);
}
