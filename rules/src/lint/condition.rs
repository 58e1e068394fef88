//! Whether a condition fits the question that it tests.

use std::collections::BTreeSet;

use super::Fault;
use crate::flow::Router;
use crate::flow::view::{Gate, Operand, Question, Test};
use crate::{AnswerType, Comparison, suggest, syntax};

/// Why a condition does not fit its question.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub enum Misfit {
    WrongComparison { comparison: Comparison, answer_type: AnswerType },
    TextForNumber { text: String, answer_type: AnswerType },
    NumberForText { number: f64, answer_type: AnswerType },
    NoPercentage { number: f64 },
    NoDate { cause: String },
    NoOption { value: String, advice: String },
}

impl Misfit {
    /// The first test that does not fit. `options` has the values of the question's options.
    pub(super) fn find(
        tests: &[Test<'_>],
        question: &Question<'_>,
        options: &BTreeSet<&str>,
    ) -> Option<Self> {
        tests.iter().find_map(|test| Self::of_test(test, question, options))
    }

    fn of_test(test: &Test<'_>, question: &Question<'_>, options: &BTreeSet<&str>) -> Option<Self> {
        let answer_type = question.answer_type;
        if !test.can_compare(answer_type) {
            return Some(Self::WrongComparison { comparison: test.comparison, answer_type });
        }
        match &test.operand {
            &Operand::Number(number) if !test.applies_to(answer_type) => {
                Some(Self::NumberForText { number, answer_type })
            }
            &Operand::Number(number)
                if answer_type == AnswerType::Percentage && !(0.0..=100.0).contains(&number) =>
            {
                Some(Self::NoPercentage { number })
            }
            Operand::Text(text) if !test.applies_to(answer_type) => {
                Some(Self::TextForNumber { text: text.to_string(), answer_type })
            }
            Operand::Text(text) if answer_type == AnswerType::Date => {
                Some(Self::NoDate { cause: syntax::parse_date(text).err()? })
            }
            Operand::Text(text) if answer_type.has_options() && !options.contains(&**text) => {
                let advice = suggest::advice(text, question.values());
                Some(Self::NoOption { value: text.to_string(), advice })
            }
            Operand::Number(_) | Operand::Text(_) => None,
        }
    }

    /// What is wrong.
    pub fn cause(&self) -> String {
        match self {
            Self::WrongComparison { comparison, answer_type } => {
                format!("`{comparison}` cannot test a {answer_type} answer")
            }
            Self::TextForNumber { text, answer_type } => {
                format!("a {answer_type} answer is compared with the text {text:?}")
            }
            Self::NumberForText { number, answer_type } => {
                format!("a {answer_type} answer is compared with the number {number}")
            }
            Self::NoPercentage { number } => format!("{number} is not a percentage"),
            Self::NoDate { cause } => cause.clone(),
            Self::NoOption { value, .. } => format!("{value:?} is not one of its options"),
        }
    }

    /// How to fix it.
    pub fn help(&self) -> &str {
        use AnswerType::{Date, LongText, Number, Percentage, SelectMany, SelectOne, ShortText};
        match self {
            Self::WrongComparison { answer_type, .. } => match answer_type {
                SelectMany => "use `includes`",
                Number | Percentage | Date => "use `equals` or a bound",
                SelectOne | ShortText | LongText => "use `equals`",
            },
            Self::TextForNumber { .. } => "write a number, without quotes",
            Self::NumberForText { .. } => "write the value as text, in quotes",
            Self::NoPercentage { .. } => "percentages run from 0 to 100",
            Self::NoDate { .. } => "write a real date as YYYY-MM-DD",
            Self::NoOption { advice, .. } => advice,
        }
    }
}

/// Why a gate's conditions do not fit the question that it reads, if they do not.
pub fn gate_condition(gate: &Gate<'_>, source: &Question<'_>) -> Option<Fault> {
    let question = source.id.to_string();
    let options = source.values().collect();
    for tests in &gate.any_of {
        if let Some(misfit) = Misfit::find(tests, source, &options) {
            return Some(Fault::UnfitGate { question, misfit });
        }
    }
    let router = Router::of_gate(gate, source);
    let can_hold = router.shares()[..gate.any_of.len()].iter().any(|share| share.is_live());
    if can_hold { None } else { Some(Fault::UnmeetableGate { question }) }
}

/// Why the schema would refuse a test, whatever question it is on.
pub fn unwritable(test: &Test<'_>) -> Option<String> {
    use Comparison::{AtLeast, AtMost, Equals, GreaterThan, Includes, LessThan};
    match (test.comparison, &test.operand) {
        (Includes, Operand::Number(number)) => Some(format!("{number} is no option's value")),
        (Includes, Operand::Text(text)) if text.is_empty() => {
            Some("\"\" is no option's value".into())
        }
        (Equals | Includes, _) | (_, Operand::Number(_)) => None,
        (GreaterThan | AtLeast | LessThan | AtMost, Operand::Text(bound)) => {
            syntax::parse_date(bound).err()
        }
    }
}
