//! Closed twins of the public enums.
//!
//! Users must allow for new variants, but our own crates must not: with these, a new answer type or
//! comparison fails to compile wherever one is matched.

macro_rules! twin {
    ($public:ident as $twin:ident { $($variant:ident),* }) => {
        #[doc = concat!("[`", stringify!($public), "`](crate::", stringify!($public), "), to be matched without `_`.")]
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        #[allow(missing_docs)]
        pub enum $twin {
            $($variant),*
        }

        impl crate::$public {
            #[doc(hidden)]
            pub const fn known(self) -> $twin {
                match self {
                    $(Self::$variant => $twin::$variant),*
                }
            }
        }
    };
}

twin!(AnswerType as KnownType {
    SelectOne, SelectMany, Number, ShortText, LongText, Date, Percentage
});
twin!(Comparison as KnownComparison { Equals, Includes, GreaterThan, AtLeast, LessThan, AtMost });
