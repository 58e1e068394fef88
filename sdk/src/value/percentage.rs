use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Error;

/// The answer to a percentage question: a number from 0 to 100.
///
/// ```
/// # use cuddler::prelude::*;
/// assert_eq!(Percentage::try_from(12.5)?.to_string(), "12.5%");
/// assert_eq!(Percentage::new(101.0), None);
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Percentage(f64);

impl Percentage {
    /// The percentage, if `number` is from 0 to 100.
    pub const fn new(number: f64) -> Option<Self> {
        if number >= 0.0 && number <= 100.0 { Some(Self(number)) } else { None }
    }

    /// The number, from 0 to 100.
    pub const fn get(self) -> f64 {
        self.0
    }
}

/// It is never NaN.
impl Eq for Percentage {}

impl TryFrom<f64> for Percentage {
    type Error = Error;

    fn try_from(number: f64) -> Result<Self, Error> {
        Self::new(number)
            .ok_or_else(|| Error::invalid(format!("{number} is not a percentage from 0 to 100")))
    }
}

impl From<Percentage> for f64 {
    fn from(percentage: Percentage) -> Self {
        percentage.0
    }
}

impl fmt::Display for Percentage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f).and_then(|()| f.write_str("%"))
    }
}
