//! Conditions as patterns and ranges, where those say exactly the same.

use cuddler::__meaning::KnownType;
use cuddler::{AnswerType, Comparison, Condition, Operand, Question};

use super::text::literal;

/// The option's value, if the condition names exactly one in the way that fits the question.
pub(super) fn option<'a>(question: &Question, condition: &'a Condition) -> Option<&'a str> {
    let wanted = cuddler_rules::value_comparison(question.answer_type());
    let mut tests = condition.comparisons();
    let (comparison, operand) =
        tests.next().filter(|_| tests.next().is_none() && question.answer_type().has_options())?;
    operand.as_str().filter(|_| comparison == wanted)
}

/// A literal or a range, for an answer that is no select. `date` writes a date from its literal.
pub(super) fn range(
    answer_type: AnswerType,
    condition: &Condition,
    date: fn(String) -> String,
) -> Option<String> {
    let has_fraction =
        condition.comparisons().any(|(_, operand)| operand.to_string().contains('.'));
    let write = |operand: &Operand| match answer_type.known() {
        KnownType::Number | KnownType::Percentage => {
            number(operand).map(|n| if has_fraction && !n.contains('.') { n + ".0" } else { n })
        }
        KnownType::Date => operand
            .as_str()
            .filter(|text| text.parse::<cuddler::Date>().is_ok())
            .map(literal)
            .map(date),
        KnownType::ShortText | KnownType::LongText => operand.as_str().map(literal),
        KnownType::SelectOne | KnownType::SelectMany => None,
    };
    let tests: Vec<(Comparison, String)> = condition
        .comparisons()
        .map(|(test, operand)| Some((test, write(operand)?)))
        .collect::<Option<_>>()?;
    let is_text = matches!(answer_type, AnswerType::ShortText | AnswerType::LongText);
    Some(match &tests[..] {
        [(Comparison::Equals, only)] => only.clone(),
        _ if is_text => return None,
        [(Comparison::AtLeast, low)] => format!("{low}.."),
        [(Comparison::LessThan, high)] => format!("..{high}"),
        [(Comparison::AtMost, high)] => format!("..={high}"),
        // Clippy refuses a range that it can see is empty.
        _ if !is_ascending(condition) => return None,
        [(Comparison::AtLeast, low), (Comparison::LessThan, high)] => format!("{low}..{high}"),
        [(Comparison::AtLeast, low), (Comparison::AtMost, high)] => format!("{low}..={high}"),
        _ => return None,
    })
}

fn is_ascending(condition: &Condition) -> bool {
    condition
        .comparisons()
        .map(|(_, operand)| operand.as_f64())
        .is_sorted_by(|low, high| low.is_none() || low < high)
}

/// A plain literal that is written back with this spelling, and that Clippy does not take for π.
pub(super) fn number(operand: &Operand) -> Option<String> {
    use std::f64::consts::{E, FRAC_1_SQRT_2, LN_2, PI, SQRT_2, TAU};
    let (value, spelling) = (operand.as_f64()?, operand.to_string());
    let decimals = spelling.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let is_near_constant = decimals == 2
        && [PI, TAU, E, SQRT_2, LN_2, FRAC_1_SQRT_2].iter().any(|c| (c - value.abs()).abs() < 0.01);
    let is_plain = value.abs() < f64::from(i32::MAX) && decimals <= 2 && !spelling.contains('e');
    (is_plain && !is_near_constant && Operand::from(value) == *operand).then_some(spelling)
}
