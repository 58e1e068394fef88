//! Whether a route's patterns fit the type that its field is written with.

use cuddler_rules::flow::view::Operand;
use cuddler_rules::known::KnownType;
use cuddler_rules::{AnswerType, Comparison};
use syn::{Error, Ident};

use super::written_type::WrittenType;
use crate::pattern::{Alternative, Pattern};
use crate::tokens::spelled;

/// Returns the type that the patterns are for. `first` is the first of `tested`.
pub(super) fn check(
    first: &Alternative,
    tested: &[&Alternative],
    name: &Ident,
    written: &WrittenType,
) -> syn::Result<AnswerType> {
    let answer = answer_type(first, written);
    let enum_name = |each: &Alternative| match &each.pattern {
        Pattern::Variant { of, .. } => of.segments.last().map(|segment| segment.ident.to_string()),
        _ => None,
    };
    let own_enum =
        tested.iter().filter_map(|each| enum_name(each)).find(|name| *name == written.name);
    let own_enum = own_enum.or_else(|| enum_name(first));
    for each in tested {
        let fits = match &each.pattern {
            Pattern::Bool(_) => answer == AnswerType::SelectOne && own_enum.is_none(),
            Pattern::Variant { .. } => {
                answer.has_options() && enum_name(each) == own_enum && written.name != "bool"
            }
            Pattern::Literals(tests)
                if matches!(answer, AnswerType::ShortText | AnswerType::LongText) =>
            {
                tests.iter().all(|(comparison, _)| *comparison == Comparison::Equals)
            }
            _ => !answer.has_options(),
        };
        if !fits {
            let message = format!(
                "`{}` cannot be an answer to `{name}`, which {}",
                spelled(&each.at),
                describe(written)
            );
            return Err(Error::new_spanned(&each.at, message));
        }
        check_integers(each, name, written)?;
    }
    Ok(answer)
}

/// The analysis is over real numbers, so it does not see what an integer type rules out.
fn check_integers(each: &Alternative, name: &Ident, written: &WrittenType) -> syn::Result<()> {
    let (Pattern::Literals(tests), Some(integers)) = (&each.pattern, written.integers()) else {
        return Ok(());
    };
    for (comparison, operand) in tests {
        let Operand::Number(_) = operand.value else { continue };
        let fault = match operand.whole.filter(|whole| integers.contains(whole)) {
            None => "cannot hold this number",
            Some(whole) if *comparison == Comparison::LessThan && whole == *integers.start() => {
                "has no value in this range"
            }
            Some(_) => continue,
        };
        let message = format!("`{}`, the type of `{name}`, {fault}", written.name);
        return Err(Error::new_spanned(&each.at, message));
    }
    Ok(())
}

/// What the field's written type says, or else what its first pattern suggests.
fn answer_type(first: &Alternative, written: &WrittenType) -> AnswerType {
    match (&first.pattern, written.answer_type()) {
        // An author's own enum may be called `Date`.
        (Pattern::Variant { of, .. }, _)
            if !written.is_list && of.segments.last().is_some_and(|s| s.ident == written.name) =>
        {
            AnswerType::SelectOne
        }
        (_, Some(answer)) => answer,
        (Pattern::Literals(tests), None) => match &tests[..] {
            [(_, operand), ..] if matches!(operand.value, Operand::Number(_)) => AnswerType::Number,
            [(Comparison::Equals, _)] => AnswerType::ShortText,
            _ => AnswerType::Date,
        },
        (_, None) => AnswerType::SelectOne,
    }
}

fn describe(written: &WrittenType) -> String {
    match written.answer_type().map(AnswerType::known) {
        Some(KnownType::SelectOne) => "is `true` or `false`".into(),
        Some(KnownType::Number | KnownType::Percentage) => {
            "takes a number or a range like `50.0..`".into()
        }
        Some(KnownType::Date) => "takes a quoted date or a range of them".into(),
        Some(KnownType::ShortText | KnownType::LongText) => "takes one exact text in quotes".into(),
        Some(KnownType::SelectMany) | None => format!("takes the variants of `{}`", written.name),
    }
}
