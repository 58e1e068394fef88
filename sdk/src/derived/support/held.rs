//! The Rust types that can hold an answer.

use serde_json::{Number, Value};

use super::{ChoiceInfo, NO_OPTIONS, YES_OR_NO};
use crate::{Answer, AnswerType, Choice, Date, LongText, Percentage};

/// From here on, a float may have lost digits of what was written.
const FIRST_INEXACT: f64 = (1_u64 << 53) as f64;

/// An answer does not fit a type. A user's own type may say why.
pub struct Unfit(pub(super) Option<String>);

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot hold an answer",
    label = "not an answer type",
    note = "use `String`, `LongText`, `f64`, an integer, `Percentage`, `Date`, `bool`, an enum with \
            `#[derive(Choice)]` or a `Vec` of that enum"
)]
pub trait Held: Sized {
    /// Ours, or an enum, under any types of the user's own.
    type Root;
    const TYPE: AnswerType;
    const CHOICE: ChoiceInfo = NO_OPTIONS;
    /// The least and the greatest value of an integer type.
    const INTEGERS: Option<[f64; 2]> = None;
    fn parse(value: &Value) -> Result<Self, Unfit>;
    fn write(&self) -> Value;
}

#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<A: Answer> Held for A {
    type Root = <A::Base as Held>::Root;
    const TYPE: AnswerType = A::Base::TYPE;
    const CHOICE: ChoiceInfo = A::Base::CHOICE;
    const INTEGERS: Option<[f64; 2]> = A::Base::INTEGERS;

    fn parse(value: &Value) -> Result<Self, Unfit> {
        A::from_answer(A::Base::parse(value)?).map_err(|cause| Unfit(Some(cause.to_string())))
    }

    fn write(&self) -> Value {
        self.to_answer().write()
    }
}

macro_rules! held {
    ($($answer_type:ident, $integers:expr, $parse:expr, $write:expr, for $($type:ty),+;)*) => {$($(
        #[doc(hidden)]
        #[diagnostic::do_not_recommend]
        impl Held for $type {
            type Root = Self;
            const TYPE: AnswerType = AnswerType::$answer_type;
            const INTEGERS: Option<[f64; 2]> = $integers;

            fn parse(value: &Value) -> Result<Self, Unfit> {
                let parse: fn(&Value) -> Option<Self> = $parse;
                parse(value).ok_or(Unfit(None))
            }

            fn write(&self) -> Value {
                let write: fn(&Self) -> Value = $write;
                write(self)
            }
        }
    )+)*};
}

held! {
    ShortText, None, |value| Some(value.as_str()?.into()), text, for String;
    LongText, None, |value| Some(value.as_str()?.into()), text, for LongText;
    Date, None, |value| value.as_str()?.parse().ok(), text, for Date;
    Percentage, None, |value| Percentage::new(value.as_f64()?), |it| number(it.get()), for Percentage;
    Number, None, Value::as_f64, |it| number(*it), for f64;
    Number, Some([Self::MIN as f64, Self::MAX as f64]), whole_number, integer, for i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize;
}

fn text(text: &impl ToString) -> Value {
    text.to_string().into()
}

/// `3` and not `3.0`, as `run` writes it.
fn number(number: f64) -> Value {
    let is_whole = number.fract() == 0.0 && number.abs() < FIRST_INEXACT;
    if is_whole { (number as i64).into() } else { number.into() }
}

fn integer(integer: &impl ToString) -> Value {
    integer.to_string().parse::<Number>().map_or(Value::Null, Value::Number)
}

/// JSON does not tell `3` from `3.0`.
fn whole_number<T: std::str::FromStr>(value: &Value) -> Option<T> {
    let is_exact = |n: &f64| n.fract() == 0.0 && n.abs() < FIRST_INEXACT;
    let rounded = || value.as_f64().filter(is_exact).map(|n| format!("{:.0}", n + 0.0));
    value.as_number()?.to_string().parse().ok().or_else(|| rounded()?.parse().ok())
}

#[diagnostic::do_not_recommend]
impl Held for bool {
    type Root = Self;
    const TYPE: AnswerType = AnswerType::SelectOne;
    const CHOICE: ChoiceInfo = YES_OR_NO;

    fn parse(value: &Value) -> Result<Self, Unfit> {
        Ok(value == "yes")
    }

    fn write(&self) -> Value {
        if *self { "yes" } else { "no" }.into()
    }
}

/// `derive(Choice)` implements [`Held`] with this, as a second blanket implementation would overlap.
pub fn parse_choice<C: Choice>(value: &Value) -> Result<C, Unfit> {
    value.as_str().and_then(C::from_value).ok_or(Unfit(None))
}

pub fn write_choice<C: Choice>(choice: &C) -> Value {
    choice.value().into()
}

#[diagnostic::do_not_recommend]
impl<C: Choice> Held for Vec<C> {
    type Root = Self;
    const TYPE: AnswerType = AnswerType::SelectMany;
    const CHOICE: ChoiceInfo = C::__INFO;

    fn parse(value: &Value) -> Result<Self, Unfit> {
        value.as_array().ok_or(Unfit(None))?.iter().map(parse_choice).collect()
    }

    fn write(&self) -> Value {
        self.iter().map(write_choice).collect()
    }
}
