//! The Rust types that can hold an answer.

use serde_json::{Map, Value};

use super::{ChoiceInfo, FieldInfo, NO_OPTIONS, YES_OR_NO};
use crate::{AnswerType, Choice, Date, Error, LongText, Percentage};

/// By question id, not by output key, which fields on different branches may share.
pub type Answers = Map<String, Value>;

pub trait Answer: Sized {
    const TYPE: AnswerType;
    const CHOICE: ChoiceInfo = NO_OPTIONS;
    fn parse(value: &Value) -> Option<Self>;
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot hold an answer",
    label = "not an answer type",
    note = "use `String`, `LongText`, `f64`, an integer, `Percentage`, `Date`, `bool`, an enum with \
            `#[derive(Choice)]` or a `Vec` of that enum, each perhaps in an `Option`"
)]
pub trait FieldType: Sized {
    type Answer: Answer;
    const IS_OPTIONAL: bool;
    fn wrap(answer: Option<Self::Answer>) -> Option<Self>;
}

#[diagnostic::do_not_recommend]
impl<A: Answer> FieldType for A {
    type Answer = A;
    const IS_OPTIONAL: bool = false;

    fn wrap(answer: Option<A>) -> Option<A> {
        answer
    }
}

#[diagnostic::do_not_recommend]
impl<A: Answer> FieldType for Option<A> {
    type Answer = A;
    const IS_OPTIONAL: bool = true;

    fn wrap(answer: Option<A>) -> Option<Self> {
        Some(answer)
    }
}

/// It has no bound on `T`, so that a wrong type is one error, at [`field`].
pub struct Field<T> {
    pub info: FieldInfo,
    read: fn(Option<&Value>) -> Option<T>,
}

pub const fn field<T: FieldType>(name: &'static str, id: &'static str) -> Field<T> {
    let (answer_type, choice) = (T::Answer::TYPE, T::Answer::CHOICE);
    Field {
        info: FieldInfo { name, id, answer_type, choice, is_optional: T::IS_OPTIONAL },
        read: |value| match value {
            Some(value) => T::wrap(Some(T::Answer::parse(value)?)),
            None => T::wrap(None),
        },
    }
}

impl<T> Field<T> {
    pub fn parse(&self, answers: &Answers, key: &str) -> Result<T, Error> {
        let value = answers.get(self.info.id);
        (self.read)(value).ok_or_else(|| {
            let (value, ty) = (value.unwrap_or(&Value::Null), std::any::type_name::<T>());
            Error::invalid(format!("`{key}` is {value}, which does not fit the type {ty}"))
        })
    }
}

macro_rules! answers {
    ($($answer_type:ident, |$value:ident| $parse:expr, for $($type:ty),+;)*) => {$($(
        #[doc(hidden)]
        impl Answer for $type {
            const TYPE: AnswerType = AnswerType::$answer_type;

            fn parse($value: &Value) -> Option<Self> {
                $parse
            }
        }
    )+)*};
}

answers! {
    ShortText, |value| value.as_str().map(Into::into), for String;
    LongText, |value| value.as_str().map(Into::into), for LongText;
    Date, |value| value.as_str()?.parse().ok(), for Date;
    Percentage, |value| Percentage::new(value.as_f64()?), for Percentage;
    Number, |value| value.as_f64(), for f64;
    Number, |value| whole_number(value), for i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize;
}

/// JSON does not tell `3` from `3.0`. From 2^53 on, a float may have lost digits of what was written.
fn whole_number<T: std::str::FromStr>(value: &Value) -> Option<T> {
    let is_exact = |n: &f64| n.fract() == 0.0 && n.abs() < (1_u64 << 53) as f64;
    let rounded = || value.as_f64().filter(is_exact).map(|n| format!("{:.0}", n + 0.0));
    value.as_number()?.to_string().parse().ok().or_else(|| rounded()?.parse().ok())
}

impl Answer for bool {
    const TYPE: AnswerType = AnswerType::SelectOne;
    const CHOICE: ChoiceInfo = YES_OR_NO;

    fn parse(value: &Value) -> Option<Self> {
        Some(value == "yes")
    }
}

impl<C: Choice> Answer for C {
    const TYPE: AnswerType = AnswerType::SelectOne;
    const CHOICE: ChoiceInfo = C::__INFO;

    fn parse(value: &Value) -> Option<Self> {
        C::from_value(value.as_str()?)
    }
}

impl<C: Choice> Answer for Vec<C> {
    const TYPE: AnswerType = AnswerType::SelectMany;
    const CHOICE: ChoiceInfo = C::__INFO;

    fn parse(value: &Value) -> Option<Self> {
        value.as_array()?.iter().map(C::parse).collect()
    }
}
