//! The bounds and the unit of an answer. Their words are emitted bytes, so they never change.

use cuddler_rules::known::KnownType;

use crate::{AnswerType, Comparison, Condition, Question};

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Measure {
    /// A lower bound, an upper bound or both. The question's first routes lead back to it, one for each.
    pub(crate) range: Option<Condition>,
    pub(crate) unit: Option<String>,
    pub(crate) is_whole: bool,
}

/// # Its bounds
impl Question {
    /// What an answer must meet, or else the question is asked again.
    pub fn range(&self) -> Option<&Condition> {
        self.measure.range.as_ref()
    }

    /// The unit that its prompts ask for.
    pub fn unit(&self) -> Option<&str> {
        self.measure.unit.as_deref()
    }

    /// Whether its prompts ask for a whole number.
    pub fn is_whole(&self) -> bool {
        self.measure.is_whole
    }
}

/// Whether it has one lower bound, one upper bound, or one of each.
pub(crate) fn is_range(condition: &Condition) -> bool {
    use Comparison::{AtLeast, AtMost, GreaterThan, LessThan};
    matches!(
        condition.tests[..],
        [(GreaterThan | AtLeast | LessThan | AtMost, _)]
            | [(GreaterThan | AtLeast, _), (LessThan | AtMost, _)]
    )
}

impl Measure {
    /// How many of the question's routes are those of its bounds.
    pub(crate) fn route_count(&self) -> usize {
        self.range.as_ref().map_or(0, |range| range.tests.len())
    }

    /// Such as "a whole number from 1 to 10, in euros". `None` if there is nothing to say.
    pub(crate) fn words(&self, answer_type: AnswerType) -> Option<String> {
        if *self == Self::default() {
            return None;
        }
        let mut bounds = Vec::new();
        for (comparison, operand) in self.range.iter().flat_map(|range| &range.tests) {
            bounds.push((*comparison, operand.text.as_str()));
        }
        let mut words = String::from(match answer_type.known() {
            KnownType::Number if self.is_whole => "a whole number",
            KnownType::Number => "a number",
            KnownType::Percentage => {
                if bounds.first().is_none_or(|bound| bound.0 >= Comparison::LessThan) {
                    bounds.insert(0, (Comparison::AtLeast, "0"));
                }
                if bounds.len() == 1 {
                    bounds.push((Comparison::AtMost, "100"));
                }
                if self.is_whole { "a whole percentage" } else { "a percentage" }
            }
            KnownType::Date => "a date",
            KnownType::SelectOne
            | KnownType::SelectMany
            | KnownType::ShortText
            | KnownType::LongText => return None,
        });
        if let [(Comparison::AtLeast, low), (Comparison::AtMost, high)] = bounds[..] {
            words += &format!(" from {low} to {high}");
        } else {
            let is_date = answer_type == AnswerType::Date;
            for (index, (comparison, limit)) in bounds.into_iter().enumerate() {
                let joint = match index {
                    0 if is_date => "",
                    0 => " of",
                    _ => " and",
                };
                let verb = super::condition::verb(comparison, is_date);
                words += &format!("{joint} {} {limit}", verb.trim_start_matches("is "));
            }
        }
        if let Some(unit) = &self.unit {
            words += &format!(", in {unit}");
        }
        Some(words)
    }
}
