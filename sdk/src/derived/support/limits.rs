//! Ranges whose bounds are constants, so that only `cargo check` knows their values.

use std::marker::PhantomData;
use std::ops::{Deref, Range, RangeFrom, RangeInclusive, RangeTo, RangeToInclusive};

use super::FieldInfo;
use super::message::fail;
use crate::{AnswerType, Comparison, Condition, Date, Operand, Percentage};

#[derive(Debug, Clone, Copy)]
pub enum Limit {
    Integer(i128),
    Float(f64),
    Date(Date),
}

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub low: Option<Limit>,
    pub high: Option<Limit>,
    /// Whether `high` itself is in the range.
    pub is_closed: bool,
}

/// Lets a constant be of any type that can bound an answer, or a range of that type.
pub struct Constant<T>(pub T);

macro_rules! constants {
    ($(|$value:ident| $limit:expr, for $($type:ty),+;)*) => {$($(
        impl Constant<$type> {
            pub const fn limit(self) -> Option<Limit> {
                let $value = self.0;
                Some($limit)
            }
        }
        constants!(@range Range<$type>, false, |it| (Constant(it.start).limit(), Constant(it.end).limit()));
        constants!(@range RangeFrom<$type>, false, |it| (Constant(it.start).limit(), None));
        constants!(@range RangeTo<$type>, false, |it| (None, Constant(it.end).limit()));
        constants!(@range RangeToInclusive<$type>, true, |it| (None, Constant(it.end).limit()));
        constants!(@range RangeInclusive<$type>, true, |it| (Constant(*it.start()).limit(), Constant(*it.end()).limit()));
    )+)*};
    (@range $range:ty, $is_closed:literal, |$value:ident| $bounds:expr) => {
        impl Constant<$range> {
            pub const fn limits(self) -> Limits {
                let $value = self.0;
                let (low, high) = $bounds;
                Limits { low, high, is_closed: $is_closed }
            }
        }
    };
}

constants! {
    |it| Limit::Integer(it as i128), for i8, i16, i32, i64, isize, u8, u16, u32, u64, usize;
    |it| Limit::Integer(it), for i128;
    |it| Limit::Integer(if it > i128::MAX as u128 { i128::MAX } else { it as i128 }), for u128;
    |it| Limit::Float(it), for f64;
    |it| Limit::Float(it.get()), for Percentage;
    |it| Limit::Date(it), for Date;
}

#[diagnostic::on_unimplemented(
    message = "a constant of the type `{Self}` cannot bound an answer",
    label = "use an integer, an `f64`, a `Percentage`, or a `Date` such as `date!(\"2027-01-01\")`"
)]
pub trait Bound {}

#[diagnostic::on_unimplemented(
    message = "`range` needs a range of numbers or dates, not a `{Self}`",
    label = "write it like `1..=MAX` or `MIN..`"
)]
pub trait Bounds {}

/// Where the lookup of a method ends for any other type, so that the error is in plain words.
pub struct NoLimit<T>(PhantomData<T>);

impl<T> Deref for Constant<T> {
    type Target = NoLimit<T>;

    fn deref(&self) -> &NoLimit<T> {
        &NoLimit(PhantomData)
    }
}

impl<T> NoLimit<T> {
    pub const fn limit(&self) -> Option<Limit>
    where
        T: Bound,
    {
        None
    }

    pub const fn limits(&self) -> Limits
    where
        T: Bounds,
    {
        Limits { low: None, high: None, is_closed: false }
    }
}

impl Limit {
    /// A number that sorts as the limit does.
    const fn position(self) -> f64 {
        match self {
            Self::Integer(integer) => integer as f64,
            Self::Float(float) => float,
            Self::Date(date) => {
                (date.year() as f64 * 100.0 + date.month() as f64) * 100.0 + date.day() as f64
            }
        }
    }

    #[track_caller]
    const fn check(self, field: &FieldInfo) {
        let is_writable = match self {
            Self::Integer(integer) => integer >= i64::MIN as i128 && integer <= u64::MAX as i128,
            Self::Float(_) | Self::Date(_) => self.position().is_finite(),
        };
        let is_percentage = self.position() >= 0.0 && self.position() <= 100.0;
        let fault = match (field.answer_type, self) {
            (AnswerType::Date, Self::Date(_)) => return,
            (AnswerType::Date, _) => "so its bounds must be dates, such as `date!(\"2027-01-01\")`",
            (AnswerType::Number | AnswerType::Percentage, Self::Date(_)) => {
                "so its bounds must be numbers"
            }
            (AnswerType::Number, _) if !is_writable => {
                "but JSON cannot hold this bound; leave that end open"
            }
            (AnswerType::Percentage, _) if !is_percentage => "so its bounds must be from 0 to 100",
            (AnswerType::Number | AnswerType::Percentage, _) => return,
            _ => "and only a number, a percentage or a date can be in a range",
        };
        fail(&["`", field.name, "` is a ", field.answer_type.as_str(), ", ", fault]);
    }

    fn operand(self) -> Operand {
        match self {
            Self::Integer(integer) => Operand { text: integer.to_string(), is_number: true },
            Self::Float(float) => float.into(),
            Self::Date(date) => date.into(),
        }
    }
}

/// Checks that some answer to the field is within them.
#[track_caller]
pub const fn limits_fit(field: &FieldInfo, limits: Limits) {
    if field.choice.is_stub {
        return;
    }
    let mut low = match field.answer_type {
        AnswerType::Percentage => 0.0,
        AnswerType::Date => Limit::Date(Date::new(0, 1, 1).expect("the first date")).position(),
        _ => f64::MIN,
    };
    if let Some(limit) = limits.low {
        limit.check(field);
        low = limit.position();
    }
    if let Some([least, greatest]) = field.integers {
        if low > greatest {
            fail(&[
                "the type of `",
                field.name,
                "` cannot hold any number in this range; use a larger type",
            ]);
        }
        low = low.max(least);
    }
    let Some(high) = limits.high else { return };
    high.check(field);
    if high.position() < low || (high.position() == low && !limits.is_closed) {
        fail(&["no answer to `", field.name, "` is in this range; correct its bounds"]);
    }
}

impl Limits {
    pub fn condition(self) -> Condition {
        let upper = if self.is_closed { Comparison::AtMost } else { Comparison::LessThan };
        let mut tests = Vec::new();
        for (comparison, limit) in [(Comparison::AtLeast, self.low), (upper, self.high)] {
            if let Some(limit) = limit {
                tests.push((comparison, limit.operand()));
            }
        }
        Condition { tests }
    }
}
