//! `#[cuddler(only_if(Step::field = pattern))]` on a workflow's field.

use cuddler_rules::flow::view;
use cuddler_rules::{AnswerType, Comparison, lint, suggest};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Ident, Path, Token};

use crate::context::Context;
use crate::pattern::{self, Alternative, Pattern};
use crate::tokens::spelled;

pub(crate) struct OnlyIf {
    step: Path,
    field: Ident,
    any_of: Vec<Alternative>,
}

impl Parse for OnlyIf {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let usage = |span| Error::new(span, "write it as `only_if(EarlierStep::field = pattern)`");
        let start = input.span();
        let path = Path::parse_mod_style(input).map_err(|_| usage(start))?;
        let mut segments: Vec<_> = path.segments.into_iter().collect();
        let field =
            segments.pop().filter(|_| !segments.is_empty()).ok_or_else(|| usage(start))?.ident;
        if input.peek(Token![==]) || input.parse::<Token![=]>().is_err() {
            return Err(usage(input.span()));
        }
        let any_of = pattern::parse(input)?;
        if !input.is_empty() {
            return Err(input
                .error("one `only_if` tests one answer; add another `only_if(…)` for the next"));
        }
        let step =
            Path { leading_colon: path.leading_colon, segments: segments.into_iter().collect() };
        Ok(Self { step, field, any_of })
    }
}

impl OnlyIf {
    /// Has the compiler check it, and returns its builder call. `names` are the steps as written.
    pub(crate) fn expand(
        &self,
        context: &mut Context,
        names: &[String],
        own: usize,
        infos: &Ident,
    ) -> TokenStream {
        let Some(source) = context.ok(self.source(names, own)) else { return TokenStream::new() };
        let (sdk, field) = (context.sdk.clone(), self.field.unraw().to_string());
        let lookup =
            context.call(quote!(field_named), quote!(&#infos[#source], #field), &self.field);
        let info = format_ident!("__field");
        let checks: Vec<_> =
            self.any_of.iter().map(|each| self.confirm(context, each, &info)).collect();
        context.check(quote!(let #info = #lookup; #(#checks;)*));
        let conditions = self.any_of.iter().map(|each| each.pattern.condition(&sdk, &lookup));
        quote!(.only_if(#sdk::__private::id(#infos[#source].id), #sdk::__private::id(#lookup.id), [#(#conditions),*]))
    }

    fn source(&self, names: &[String], own: usize) -> syn::Result<usize> {
        let wanted = spelled(&self.step);
        let with = |matches: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..names.len()).filter(|&index| matches(&names[index])).collect()
        };
        let mut found = with(&|name| name == wanted);
        if found.is_empty() {
            found = with(&|name| {
                name.strip_suffix(&wanted).is_some_and(|modules| modules.ends_with("::"))
            });
        }
        let message = match found[..] {
            [index, ..] if index < own && names[index] == names[found[found.len() - 1]] => {
                return Ok(index);
            }
            [_] => format!(
                "`{wanted}` does not come before this step, so its answers are not known yet"
            ),
            [] => {
                let advice = suggest::advice(&wanted, names[..own].iter().map(String::as_str));
                format!("`{wanted}` is not a step of this workflow; {advice}")
            }
            _ => format!("several steps are called `{wanted}`; write its path as the field does"),
        };
        Err(Error::new_spanned(&self.step, message))
    }

    fn confirm(
        &self,
        context: &mut Context,
        Alternative { pattern, at }: &Alternative,
        info: &Ident,
    ) -> TokenStream {
        let (sdk, field) = (context.sdk.clone(), &self.field);
        let misfit =
            format!("`{}` cannot be an answer to `{field}`, which has another type", spelled(at));
        let option = pattern.option();
        match pattern {
            Pattern::Wildcard => {
                context.error(at, "`_` matches every answer; name the ones that make the step run");
                TokenStream::new()
            }
            Pattern::Bool(_) => context.call(
                quote!(option_of),
                quote!(#info, &#sdk::__private::YES_OR_NO, #option, #misfit),
                at,
            ),
            Pattern::Variant { of, .. } => {
                let (alias, variant) = pattern::for_match([pattern]);
                let check = context.call(
                    quote!(option_of),
                    quote!(#info, &#sdk::__private::OptionsOf::<#of>::INFO, #option, #misfit),
                    at,
                );
                // The trait is used once by name, as a real `Choice` leaves its import unused.
                quote!({
                    use #sdk::__private::NoChoice as __CuddlerNoChoice;
                    let _ = <#sdk::__private::OptionsOf<()> as __CuddlerNoChoice>::INFO;
                    #alias
                    let _ = |__answer: #of| match __answer { #(#variant)* => true, _ => false };
                    #check
                })
            }
            // The answer's type is not known here, so work out the verdict for each.
            Pattern::Literals(_) => {
                let verdicts = AnswerType::ALL.iter().map(|&each| self.verdict(pattern, each));
                context.call(quote!(verdict_for), quote!(#info, &[#(#verdicts),*]), at)
            }
        }
    }

    /// Why a literal or a range cannot test an answer of this type; empty if it can.
    fn verdict(&self, pattern: &Pattern, answer_type: AnswerType) -> String {
        let field = self.field.to_string();
        if answer_type.has_options() {
            return format!("`{field}` is a select, so name a variant, `true` or `false`");
        }
        let source = view::Question::new(field.as_str().into(), answer_type);
        let any_of = vec![pattern.tests(Comparison::Equals)];
        let gate = view::Gate { step: "".into(), question: source.id.clone(), any_of };
        match lint::gate_condition(&gate, &source) {
            Some(fault) => format!("{}; {}", fault.message(), fault.help()),
            None => String::new(),
        }
    }
}
