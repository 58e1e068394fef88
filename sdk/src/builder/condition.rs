use std::ops::{Bound, Range, RangeBounds, RangeFrom, RangeInclusive, RangeTo, RangeToInclusive};

use super::kind::{
    AnyAnswer, DateAnswer, NumberAnswer, PercentageAnswer, SelectManyAnswer, SelectOneAnswer,
    TextAnswer,
};
use super::sealed::Token;
use crate::{AnswerType, Comparison, Condition, Date, Operand};

/// What `when` and `only_if` accept for an answer of kind `K`.
///
/// | Answer | Condition |
/// |---|---|
/// | select-one | an option's value; `true` or `false` for `yes` or `no`; a [`Choice`](trait@crate::Choice) variant |
/// | select-many | an option's value, which must be among those selected |
/// | short or long text | the exact text |
/// | number, percentage | a number, or a range such as `50.0..` or `1..=5` |
/// | date | a [`Date`], or a range of dates |
/// | any | an array or a `Vec` of the above, for "any of these"; a [`Condition`] |
///
/// It is sealed: no other crate can implement it.
#[diagnostic::on_unimplemented(
    message = "this condition has the wrong type for the question's answer",
    label = "`{Self}` cannot test a `{K}`",
    note = "a select takes an option's value, text takes a string, a number or a percentage takes \
            a number or a range like `50.0..`, and a date takes `date!(…)` or a range of dates"
)]
pub trait IntoCondition<K> {
    /// One condition for each alternative.
    #[doc(hidden)]
    fn alternatives(self, answer: Option<AnswerType>, _: Token) -> Vec<Condition>;
}

#[diagnostic::do_not_recommend]
impl<K> IntoCondition<K> for Condition {
    fn alternatives(self, _: Option<AnswerType>, _: Token) -> Vec<Condition> {
        vec![self]
    }
}

#[diagnostic::do_not_recommend]
impl<K, C: IntoCondition<K>> IntoCondition<K> for Vec<C> {
    fn alternatives(self, answer: Option<AnswerType>, _: Token) -> Vec<Condition> {
        self.into_iter().flat_map(|each| each.alternatives(answer, Token)).collect()
    }
}

#[diagnostic::do_not_recommend]
impl<K, C: IntoCondition<K>, const N: usize> IntoCondition<K> for [C; N] {
    fn alternatives(self, answer: Option<AnswerType>, _: Token) -> Vec<Condition> {
        Vec::from(self).alternatives(answer, Token)
    }
}

fn value(value: impl Into<Operand>, answer: Option<AnswerType>) -> Vec<Condition> {
    vec![Condition::new(answer.map_or(Comparison::Equals, cuddler_rules::value_comparison), value)]
}

fn yes_or_no(yes: bool, answer: Option<AnswerType>) -> Vec<Condition> {
    value(if yes { "yes" } else { "no" }, answer)
}

fn range<T>(range: impl RangeBounds<T>, _: Option<AnswerType>) -> Vec<Condition>
where
    T: Into<Operand> + Copy,
{
    let test = |bound: Bound<&T>, closed, open| match bound {
        Bound::Included(&limit) => Some((closed, limit.into())),
        Bound::Excluded(&limit) => Some((open, limit.into())),
        Bound::Unbounded => None,
    };
    let start = test(range.start_bound(), Comparison::AtLeast, Comparison::GreaterThan);
    let end = test(range.end_bound(), Comparison::AtMost, Comparison::LessThan);
    vec![Condition { tests: start.into_iter().chain(end).collect() }]
}

macro_rules! conditions {
    ($convert:ident for $kinds:tt: $($type:ty),*) => { $(conditions!(@each $convert, $kinds, $type);)* };
    (@each $convert:ident, [$($kind:ty),*], $type:ty) => {$(
        #[diagnostic::do_not_recommend]
        impl IntoCondition<$kind> for $type {
            fn alternatives(self, answer: Option<AnswerType>, _: Token) -> Vec<Condition> {
                $convert(self, answer)
            }
        }
    )*};
    (ordered for $kinds:tt; $($type:ty),*) => {$(
        conditions!(value for $kinds: $type);
        conditions!(range for $kinds: Range<$type>, RangeFrom<$type>, RangeInclusive<$type>, RangeTo<$type>, RangeToInclusive<$type>);
    )*};
}

conditions!(value for [SelectOneAnswer, SelectManyAnswer, TextAnswer, AnyAnswer]: &str, String, &String);
conditions!(yes_or_no for [SelectOneAnswer, AnyAnswer]: bool);
conditions!(ordered for [NumberAnswer, PercentageAnswer, AnyAnswer]; f64, i32, i64, u8, u16, u32, u64, usize);
conditions!(ordered for [DateAnswer, AnyAnswer]; Date);
