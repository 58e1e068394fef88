//! A condition as JSON holds it, with a place for each comparison.

use cuddler_rules::known::KnownComparison;

use super::scalar::Operand;
use crate::{Comparison, Condition};

#[derive(Default)]
pub(super) struct Fields {
    pub(super) equals: Option<Operand>,
    pub(super) includes: Vec<String>,
    pub(super) greater_than: Option<Operand>,
    pub(super) at_least: Option<Operand>,
    pub(super) less_than: Option<Operand>,
    pub(super) at_most: Option<Operand>,
}

impl Fields {
    pub(super) fn of(condition: &Condition) -> Self {
        let mut fields = Self::default();
        for (comparison, operand) in condition.comparisons() {
            let value = Some(Operand(operand.clone()));
            match comparison.known() {
                KnownComparison::Equals => fields.equals = value,
                KnownComparison::Includes => fields.includes.push(operand.text.clone()),
                KnownComparison::GreaterThan => fields.greater_than = value,
                KnownComparison::AtLeast => fields.at_least = value,
                KnownComparison::LessThan => fields.less_than = value,
                KnownComparison::AtMost => fields.at_most = value,
            }
        }
        fields
    }

    pub(super) fn into_condition(self) -> Condition {
        let mut tests = Vec::new();
        if let Some(Operand(operand)) = self.equals {
            tests.push((Comparison::Equals, operand));
        }
        for value in self.includes {
            tests.push((Comparison::Includes, value.into()));
        }
        for (comparison, bound) in [
            (Comparison::GreaterThan, self.greater_than),
            (Comparison::AtLeast, self.at_least),
            (Comparison::LessThan, self.less_than),
            (Comparison::AtMost, self.at_most),
        ] {
            if let Some(Operand(operand)) = bound {
                tests.push((comparison, operand));
            }
        }
        Condition { tests }
    }
}
