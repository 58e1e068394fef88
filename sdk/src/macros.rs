//! The literal macros. Their helpers check again, so that a direct call makes no invalid value.

use crate::{Date, Id, Version};

/// An [`Id`] from a literal, checked at compile time.
///
/// ```
/// const INTAKE: cuddler::Id = cuddler::id!("lead-intake");
/// assert_eq!(INTAKE.as_str(), "lead-intake");
/// ```
#[macro_export]
macro_rules! id {
    ($($literal:tt)*) => {
        $crate::__private::id($crate::__private::id_text!($($literal)*))
    };
}

/// A [`Version`] from a literal or from `env!("CARGO_PKG_VERSION")`, checked at compile time.
///
/// ```
/// assert_eq!(cuddler::version!("2.3.0").minor(), 3);
/// ```
#[macro_export]
macro_rules! version {
    ($($literal:tt)*) => {
        $crate::__private::version($crate::__private::version_numbers!($($literal)*))
    };
}

/// A [`Date`] from a `YYYY-MM-DD` literal, checked at compile time.
///
/// ```
/// assert_eq!(cuddler::date!("2028-02-29").day(), 29);
/// ```
#[macro_export]
macro_rules! date {
    ($($literal:tt)*) => {
        $crate::__private::date($crate::__private::date_numbers!($($literal)*))
    };
}

#[doc(hidden)]
pub const fn id(text: &'static str) -> Id {
    Id::from_static(text)
}

#[doc(hidden)]
pub const fn version([major, minor, patch]: [u64; 3]) -> Version {
    Version::new(major, minor, patch)
}

#[doc(hidden)]
pub const fn date((year, month, day): (u16, u8, u8)) -> Date {
    Date::new(year, month, day).expect("`date!` checked the literal")
}
