//! A question builder's answer type, as the compiler sees it. You rarely need to name these.

use super::sealed::Sealed;

macro_rules! kinds {
    ($($name:ident: $doc:literal,)*) => {$(
        #[doc = $doc]
        #[derive(Debug, Clone, Copy)]
        pub enum $name {}

        impl Sealed for $name {}
    )*};
}

kinds! {
    SelectOneAnswer: "Exactly one option.",
    SelectManyAnswer: "Any number of options.",
    NumberAnswer: "A number.",
    PercentageAnswer: "A percentage.",
    DateAnswer: "A date.",
    TextAnswer: "Short or long text.",
    AnyAnswer: "Known only at run time, so `build()` checks the options and conditions.",
}

/// The kinds that can have options.
#[diagnostic::on_unimplemented(
    message = "only select-one and select-many questions have options",
    label = "start this question with `Question::select_one` or `Question::select_many`"
)]
pub trait Select: Sealed {}

#[diagnostic::do_not_recommend]
impl Select for SelectOneAnswer {}
#[diagnostic::do_not_recommend]
impl Select for SelectManyAnswer {}
#[diagnostic::do_not_recommend]
impl Select for AnyAnswer {}

/// The kinds that can have a range.
#[diagnostic::on_unimplemented(
    message = "only a number, a percentage or a date can have a range",
    label = "start this question with `Question::number`, `Question::percentage` or `Question::date`"
)]
pub trait Ordered: Sealed {}

#[diagnostic::do_not_recommend]
impl Ordered for NumberAnswer {}
#[diagnostic::do_not_recommend]
impl Ordered for PercentageAnswer {}
#[diagnostic::do_not_recommend]
impl Ordered for DateAnswer {}
#[diagnostic::do_not_recommend]
impl Ordered for AnyAnswer {}

/// The kinds that can have a unit.
#[diagnostic::on_unimplemented(
    message = "only a number or a percentage can have a unit, or be whole",
    label = "start this question with `Question::number` or `Question::percentage`"
)]
pub trait Counted: Sealed {}

#[diagnostic::do_not_recommend]
impl Counted for NumberAnswer {}
#[diagnostic::do_not_recommend]
impl Counted for PercentageAnswer {}
#[diagnostic::do_not_recommend]
impl Counted for AnyAnswer {}
