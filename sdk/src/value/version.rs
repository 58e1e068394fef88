use std::fmt;
use std::num::NonZeroU64;
use std::str::FromStr;

use cuddler_rules::syntax;

use crate::Error;

/// The version of a catalog or a workflow: `MAJOR.MINOR.PATCH`.
///
/// Write a literal with [`version!`](crate::version). Versions are ordered by SemVer precedence;
/// the [integer](Self::integer) `n` is not equal to `n.0.0`, and comes just after it.
///
/// ```
/// # use cuddler::prelude::*;
/// assert!("1.10.0".parse::<Version>()? > version!("1.9.3"));
/// assert!("1.10".parse::<Version>().is_err());
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version {
    numbers: [u64; 3],
    is_integer: bool,
}

impl Version {
    /// `major.minor.patch`.
    pub const fn new(major: u64, minor: u64, patch: u64) -> Self {
        Self { numbers: [major, minor, patch], is_integer: false }
    }

    /// The legacy form, written as a bare integer `n` and published as `n.0.0`.
    pub const fn integer(n: NonZeroU64) -> Self {
        Self { numbers: [n.get(), 0, 0], is_integer: true }
    }

    /// The first number.
    pub const fn major(self) -> u64 {
        self.numbers[0]
    }

    /// The second number.
    pub const fn minor(self) -> u64 {
        self.numbers[1]
    }

    /// The third number.
    pub const fn patch(self) -> u64 {
        self.numbers[2]
    }

    /// Whether it has the legacy form.
    pub const fn is_integer(self) -> bool {
        self.is_integer
    }

    /// The same version as three numbers.
    pub(crate) const fn release(self) -> Self {
        Self { is_integer: false, ..self }
    }
}

impl FromStr for Version {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let numbers = syntax::parse_version(text);
        let numbers = numbers.ok_or_else(|| Error::invalid(syntax::version_fault(text)))?;
        Ok(Self { numbers, is_integer: false })
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [major, minor, patch] = self.numbers;
        if self.is_integer { write!(f, "{major}") } else { write!(f, "{major}.{minor}.{patch}") }
    }
}

impl fmt::Debug for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
