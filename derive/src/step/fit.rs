//! Whether a route's patterns fit the type that its field is written with.

use cuddler_rules::flow::view::Operand;
use cuddler_rules::{AnswerType, Comparison};
use syn::{Error, Ident};

use crate::pattern::{Alternative, Pattern};
use crate::written_type::WrittenType;

/// Returns the type that the patterns are for. `first` is the first of `tested`.
pub(super) fn check(
    first: &Alternative,
    tested: &[&Alternative],
    name: &Ident,
    written: &WrittenType,
) -> syn::Result<AnswerType> {
    let literal = tested.iter().find(|each| !each.pattern.has_constant());
    let answer = answer_type(literal.unwrap_or(&first), written);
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
            return Err(Error::new_spanned(&each.at, each.misfit(&name.to_string(), written)));
        }
        each.check_integers(&name.to_string(), written)?;
    }
    Ok(answer)
}

/// What the field's written type says, or else what its first pattern suggests.
pub(super) fn answer_type(first: &Alternative, written: &WrittenType) -> AnswerType {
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
        (Pattern::Constants(_), None) => AnswerType::Number,
        (_, None) => AnswerType::SelectOne,
    }
}
