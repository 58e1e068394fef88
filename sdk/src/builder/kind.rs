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
