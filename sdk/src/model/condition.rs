use std::fmt;

use cuddler_rules::flow::view;
use cuddler_rules::json::{Document, Kind};
use cuddler_rules::known::KnownComparison;

use crate::{Comparison, Date, Error};

/// A test of one answer: one or more comparisons, all of which must hold.
///
/// `when` and `only_if` take plain values and ranges, which the compiler checks against the answer
/// type. Build a `Condition` for what those cannot say; `build()` checks it instead.
///
/// ```
/// # use cuddler::prelude::*;
/// let both = Condition::new(Comparison::Includes, "audio").and(Comparison::Includes, "video");
/// assert_eq!(both.to_string(), r#"includes "audio" and includes "video""#);
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Condition {
    /// Never empty, and in the order of [`Comparison`].
    pub(crate) tests: Vec<(Comparison, Operand)>,
}

impl Condition {
    /// A condition of one comparison.
    pub fn new(comparison: Comparison, operand: impl Into<Operand>) -> Self {
        Self { tests: vec![(comparison, operand.into())] }
    }

    /// Adds a comparison. Only `Includes` can be there twice; any other replaces its earlier use.
    #[must_use]
    pub fn and(mut self, comparison: Comparison, operand: impl Into<Operand>) -> Self {
        if comparison != Comparison::Includes {
            self.tests.retain(|test| test.0 != comparison);
        }
        let place = self.tests.partition_point(|test| test.0 <= comparison);
        self.tests.insert(place, (comparison, operand.into()));
        self
    }

    /// Its comparisons, in the order they are written.
    pub fn comparisons(&self) -> impl ExactSizeIterator<Item = (Comparison, &Operand)> {
        self.tests.iter().map(|(comparison, operand)| (*comparison, operand))
    }

    pub(crate) fn view(&self) -> Vec<view::Test<'_>> {
        let mut tests = Vec::new();
        for (comparison, operand) in self.comparisons() {
            let operand = match operand.as_f64() {
                Some(number) => view::Operand::Number(number),
                None => view::Operand::Text(operand.text.as_str().into()),
            };
            tests.push(view::Test { comparison, operand });
        }
        tests
    }

    pub(crate) fn rename_text(&mut self, old: &str, new: &str) {
        for (_, operand) in self.tests.iter_mut().filter(|test| test.1.as_str() == Some(old)) {
            *operand = new.into();
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (comparison, operand)) in self.comparisons().enumerate() {
            let verb = verb(comparison, operand.as_str().is_some());
            write!(f, "{}{verb} {operand}", if index == 0 { "" } else { " and " })?;
        }
        Ok(())
    }
}

pub(crate) fn verb(comparison: Comparison, is_date: bool) -> &'static str {
    match comparison.known() {
        KnownComparison::Includes => "includes",
        KnownComparison::GreaterThan if is_date => "is after",
        KnownComparison::AtLeast if is_date => "is on or after",
        KnownComparison::LessThan if is_date => "is before",
        KnownComparison::AtMost if is_date => "is on or before",
        KnownComparison::GreaterThan => "is more than",
        KnownComparison::AtLeast => "is at least",
        KnownComparison::LessThan => "is less than",
        KnownComparison::AtMost => "is at most",
        KnownComparison::Equals => "is",
    }
}

/// What an answer is compared with: a text, a date or a number. Each of those converts into it.
///
/// It displays as JSON.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Operand {
    /// For a number, its spelling. That is valid JSON unless it came from NaN or an infinity.
    pub(crate) text: String,
    pub(crate) is_number: bool,
}

impl Operand {
    /// A number that is written exactly as `spelling`, such as `19.00`.
    ///
    /// ```
    /// assert_eq!(cuddler::Operand::spelled("19.00")?.to_string(), "19.00");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if `spelling` is not a JSON number.
    pub fn spelled(spelling: &str) -> Result<Self, Error> {
        let operand = Self { text: spelling.into(), is_number: true };
        let fault = || Error::invalid(format!("{spelling:?} is not a JSON number"));
        operand.is_json().then_some(operand).ok_or_else(fault)
    }

    /// The text, or the date as `YYYY-MM-DD`.
    pub fn as_str(&self) -> Option<&str> {
        (!self.is_number).then_some(&self.text)
    }

    /// The `f64` nearest to the number.
    pub fn as_f64(&self) -> Option<f64> {
        self.is_number.then(|| self.text.parse().ok())?
    }

    pub(crate) fn is_json(&self) -> bool {
        !self.is_number
            || Document::parse(&self.text).is_ok_and(|document| {
                document.root().kind() == Kind::Number && document.root().spelling() == self.text
            })
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_str() {
            Some(text) => serde_json::Value::from(text).fmt(f),
            None => f.write_str(&self.text),
        }
    }
}

impl From<f64> for Operand {
    /// Spelled as JavaScript does: `50`, not `50.0`.
    fn from(number: f64) -> Self {
        Self { text: ryu_js::Buffer::new().format(number).into(), is_number: true }
    }
}

macro_rules! operands_from_display {
    ($is_number:literal: $($type:ty),*) => {$(
        impl From<$type> for Operand {
            fn from(value: $type) -> Self {
                Self { text: value.to_string(), is_number: $is_number }
            }
        }
    )*};
}

operands_from_display!(true: i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);
operands_from_display!(false: &str, String, &String, Date);
