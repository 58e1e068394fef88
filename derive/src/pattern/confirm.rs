//! Whether a pattern of a condition, or a `range`, fits the answer that it tests.

use cuddler_rules::flow::view::{self, Operand};
use cuddler_rules::lint::{self, Fault};
use cuddler_rules::{AnswerType, Comparison};
use proc_macro2::TokenStream;
use quote::quote;
use syn::Error;

use super::{Alternative, Pattern, for_match};
use crate::context::Context;
use crate::tokens::spelled;
use crate::written_type::WrittenType;

/// The answer that is tested.
pub(crate) struct Subject<'a> {
    pub(crate) name: String,
    /// Its `FieldInfo`, as a constant expression.
    pub(crate) info: TokenStream,
    /// Known only for a field of the struct that is being derived.
    pub(crate) written: Option<&'a WrittenType>,
}

impl Alternative {
    /// Statements by which the compiler confirms it. A fault that the tokens show is an error at once.
    pub(crate) fn confirm(
        &self,
        context: &mut Context,
        subject: &Subject<'_>,
    ) -> syn::Result<TokenStream> {
        let (Self { pattern, at }, Subject { name, info, written }) = (self, subject);
        let sdk = context.sdk.clone();
        let misfit = match written {
            Some(written) => self.misfit(name, written),
            None => {
                format!("`{}` cannot be an answer to `{name}`, which has another type", spelled(at))
            }
        };
        let evident = written.and_then(WrittenType::answer_type);
        let option = pattern.option();
        Ok(match pattern {
            Pattern::Wildcard => {
                return Err(Error::new_spanned(
                    at,
                    "`_` matches every answer, so name the ones that count; to test whether one was given, ask that \
                     in a `bool` field",
                ));
            }
            Pattern::Bool(_) if evident.is_some_and(|answer| answer != AnswerType::SelectOne) => {
                return Err(Error::new_spanned(at, misfit));
            }
            Pattern::Bool(_) => context.call(
                quote!(option_of),
                quote!(&#info, &#sdk::__private::YES_OR_NO, #option, #misfit),
                at,
            ),
            Pattern::Variant { of, .. } => {
                let (alias, variant) = for_match([pattern]);
                let arguments =
                    quote!(&#info, &#sdk::__private::OptionsOf::<#of>::INFO, #option, #misfit);
                let check = context.call(quote!(option_of), arguments, at);
                // The trait is used once by name, as a real `Choice` leaves its import unused.
                quote!({
                    use #sdk::__private::NoChoice as __CuddlerNoChoice;
                    let _ = <#sdk::__private::OptionsOf<()> as __CuddlerNoChoice>::INFO;
                    #alias
                    let _ = |__answer: #of| match __answer { #(#variant)* => true, _ => false };
                    #check
                })
            }
            Pattern::Constants(constants) => {
                let limits = constants.declared(context);
                context.call(quote!(limits_fit), quote!(&#info, #limits), at)
            }
            Pattern::Literals(_) => {
                if let (Some(written), Some(answer)) = (written, evident) {
                    let verdict = self.verdict(name, answer);
                    if !verdict.is_empty() {
                        return Err(Error::new_spanned(at, verdict));
                    }
                    self.check_integers(name, written)?;
                }
                // The real type is not known here, so work out the verdict for each.
                let verdicts = AnswerType::ALL.iter().map(|&each| self.verdict(name, each));
                context.call(quote!(verdict_for), quote!(&#info, &[#(#verdicts),*]), at)
            }
        })
    }

    pub(crate) fn misfit(&self, name: &str, written: &WrittenType) -> String {
        format!(
            "`{}` cannot be an answer to `{name}`, which {}",
            spelled(&self.at),
            written.describe()
        )
    }

    /// Why a literal or a range cannot test an answer of this type; empty if it can.
    fn verdict(&self, name: &str, answer_type: AnswerType) -> String {
        let tests = self.pattern.tests(Comparison::Equals);
        let is_range = tests.iter().any(|test| test.comparison != Comparison::Equals);
        let source = view::Question::new(name.into(), answer_type);
        if is_range && !tests.iter().all(|test| test.can_compare(answer_type)) {
            return format!(
                "`{name}` is a {answer_type}, and only a number, a percentage or a date can be in a range"
            );
        }
        if answer_type.has_options() {
            return format!("`{name}` is a select, so name a variant, `true` or `false`");
        }
        let gate = view::Gate { step: "".into(), question: name.into(), any_of: vec![tests] };
        match lint::gate_condition(&gate, &source) {
            Some(Fault::UnfitGate { misfit, .. }) => {
                format!("this cannot test `{name}`: {}; {}", misfit.cause(), misfit.help())
            }
            Some(_) => format!("no answer to `{name}` is in this range; correct its bounds"),
            None => String::new(),
        }
    }

    /// The analysis is over real numbers, so it does not see what an integer type rules out.
    pub(crate) fn check_integers(&self, name: &str, written: &WrittenType) -> syn::Result<()> {
        let (Pattern::Literals(tests), Some(integers)) = (&self.pattern, written.integers()) else {
            return Ok(());
        };
        for (comparison, operand) in tests {
            let Operand::Number(_) = operand.value else { continue };
            let fault = match operand.whole.filter(|whole| integers.contains(whole)) {
                None => "cannot hold this number",
                Some(whole)
                    if *comparison == Comparison::LessThan && whole == *integers.start() =>
                {
                    "has no value in this range"
                }
                Some(_) => continue,
            };
            let message = format!("`{}`, the type of `{name}`, {fault}", written.name);
            return Err(Error::new_spanned(&self.at, message));
        }
        Ok(())
    }
}
