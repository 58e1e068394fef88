//! Constraints that only bound a number or a date. Scripts read their wording, so it never changes.

use cuddler::{AnswerType, Date};

use super::expression::{Expression, Operator, number, parse};

/// The reason for the report. `answer` is the type of the field's question, if it has one.
pub(super) fn reason(constraint: &str, answer: Option<AnswerType>) -> String {
    match answer.and_then(|answer| bounds(constraint, answer)) {
        Some(bounds) => {
            format!("its constraint is a simple range ({bounds}), kept as text and not enforced")
        }
        None => "its constraint is kept as text, and not enforced".into(),
    }
}

/// Such as "at least 0, less than 120". The lower bound comes first.
fn bounds(constraint: &str, answer: AnswerType) -> Option<String> {
    let (mut lower, mut upper) = (None, None);
    let parts = match parse(constraint)? {
        Expression::All(parts) => parts,
        single => vec![single],
    };
    for part in parts {
        let Expression::Compare(operator, sides) = part else { return None };
        let (operator, limit) = match &*sides {
            [Expression::Own, limit] => (operator, limit),
            [limit, Expression::Own] => (operator.mirrored(), limit),
            _ => return None,
        };
        let (bound, words) = match operator {
            Operator { less: false, equal: true, greater: true } => (&mut lower, "at least"),
            Operator { less: false, equal: false, greater: true } => (&mut lower, "more than"),
            Operator { less: true, equal: true, greater: false } => (&mut upper, "at most"),
            Operator { less: true, equal: false, greater: false } => (&mut upper, "less than"),
            _ => return None,
        };
        if bound.replace(format!("{words} {}", literal(limit, answer)?)).is_some() {
            return None;
        }
    }
    Some(Vec::from_iter(lower.into_iter().chain(upper)).join(", "))
}

fn literal(limit: &Expression<'_>, answer: AnswerType) -> Option<String> {
    match (answer, limit) {
        (AnswerType::Number, Expression::Number(value)) => Some(value.to_string()),
        (AnswerType::Number, Expression::Text(text)) => Some(number(text)?.to_string()),
        (AnswerType::Date, Expression::Call("date", arguments)) => match arguments[..] {
            [Expression::Text(text)] if text.parse::<Date>().is_ok() => Some(text.into()),
            _ => None,
        },
        _ => None,
    }
}
