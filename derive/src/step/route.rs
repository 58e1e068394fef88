//! `#[route(pattern => target, …)]`.

use cuddler_rules::routing::Value;
use cuddler_rules::{AnswerType, Comparison};
use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Attribute, Error, Ident, Token};

use super::field::Field;
use super::written_type::WrittenType;
use crate::context::Context;
use crate::pattern::{self, Alternative, Pattern, spelled};

/// With no arms, the field goes on to the next.
#[derive(Default)]
pub(super) struct Route {
    pub(super) arms: Vec<Arm>,
    /// The type that the patterns are for; `None` if there is only `_`.
    pub(super) answer: Option<AnswerType>,
    /// It could not be read, so nothing is known about where the field leads.
    pub(super) is_faulty: bool,
}

pub(super) struct Arm {
    pub(super) alternatives: Vec<Alternative>,
    pub(super) target: Ident,
}

impl Parse for Arm {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let alternatives = pattern::parse(input)?;
        if input.peek(Token![if]) {
            return Err(input
                .error("a route cannot have an `if` guard; use a range, or a follow-up question"));
        }
        input.parse::<Token![=>]>()?;
        let target =
            input.parse::<Ident>().ok().filter(|_| input.is_empty() || input.peek(Token![,]));
        let target = target
            .ok_or_else(|| input.error("expected a field's name or `complete`, then a comma"))?;
        Ok(Self { alternatives, target })
    }
}

impl Arm {
    /// The field that it leads to, or `None` to complete. `r#complete` is a field.
    pub(super) fn field(&self) -> Option<String> {
        (self.target != "complete").then(|| self.target.unraw().to_string())
    }
}

impl Route {
    pub(super) fn read(
        context: &mut Context,
        attributes: &[Attribute],
        name: &Ident,
        written: &WrittenType,
        constant: &Ident,
    ) -> Self {
        let mut attributes =
            attributes.iter().filter(|attribute| attribute.path().is_ident("route"));
        let Some(attribute) = attributes.next() else { return Self::default() };
        let route = match attributes.next() {
            Some(second) => Err(Error::new_spanned(
                second,
                "a field has one `#[route]`; put all its arms there",
            )),
            None => Self::parse(attribute, name, written),
        };
        let route = match route {
            // A `Vec<String>` is the real fault, and the failure of its constant silences this check.
            Err(error) if written.is_list && written.named_type().is_some() => {
                let (message, at) = (error.to_string(), Ident::new("route", error.span()));
                let check = context.call(quote!(require), quote!(false, #message), at);
                context.check(quote!(let _ = &#constant; #check));
                None
            }
            route => context.ok(route),
        };
        route.unwrap_or(Self { is_faulty: true, ..Self::default() })
    }

    fn parse(attribute: &Attribute, name: &Ident, written: &WrittenType) -> syn::Result<Self> {
        let arms = attribute.parse_args_with(Punctuated::<Arm, Token![,]>::parse_terminated)?;
        let mut route = Self { arms: arms.into_iter().collect(), ..Self::default() };
        let Some(last) = route.arms.last() else {
            return Err(Error::new_spanned(
                attribute,
                "this route has no arms; write `pattern => field`",
            ));
        };
        let ends_in_wildcard =
            matches!(last.alternatives[..], [Alternative { pattern: Pattern::Wildcard, .. }]);
        let mut tested: Vec<&Alternative> =
            route.alternatives().map(|(alternative, _)| alternative).collect();
        tested.truncate(tested.len() - usize::from(ends_in_wildcard));
        if let Some(early) = tested.iter().find(|each| matches!(each.pattern, Pattern::Wildcard)) {
            return Err(Error::new_spanned(
                &early.at,
                "`_` matches every answer, so it must be the last arm, alone",
            ));
        }
        let Some(first) = tested.first() else { return Ok(route) };

        let answer = answer_type(first, written);
        let enum_name = |each: &Alternative| match &each.pattern {
            Pattern::Variant { of, .. } => {
                of.segments.last().map(|segment| segment.ident.to_string())
            }
            _ => None,
        };
        let own_enum =
            tested.iter().filter_map(|each| enum_name(each)).find(|name| *name == written.name);
        let own_enum = own_enum.or_else(|| enum_name(first));
        for each in &tested {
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
        if answer != AnswerType::SelectOne && !ends_in_wildcard {
            let message = format!(
                "the route of `{name}` must end in `_ => …`, for the answers that no other arm matches"
            );
            return Err(Error::new_spanned(&last.target, message));
        }
        route.answer = Some(answer);
        Ok(route)
    }

    pub(super) fn alternatives(&self) -> impl Iterator<Item = (&Alternative, &Arm)> {
        self.arms.iter().flat_map(|arm| arm.alternatives.iter().map(move |each| (each, arm)))
    }

    pub(super) fn wildcard(&self) -> Option<&Alternative> {
        self.alternatives()
            .map(|(each, _)| each)
            .find(|each| matches!(each.pattern, Pattern::Wildcard))
    }

    /// The last arm is the default. Earlier ones are rules, less trailing ones that lead to the same.
    pub(super) fn calls(
        &self,
        sdk: &TokenStream,
        info: &TokenStream,
        fields: &[Field<'_>],
    ) -> TokenStream {
        let Some(default) = self.arms.last() else { return TokenStream::new() };
        let next = |arm: &Arm| match arm
            .field()
            .and_then(|name| fields.iter().find(|f| f.name.unraw() == name))
        {
            Some(Field { id, .. }) => {
                let id = &id.text;
                quote!(#sdk::Next::goto(#sdk::__private::id(#id)))
            }
            None => quote!(#sdk::Next::Complete),
        };
        let mut rules: Vec<_> = self.alternatives().collect();
        while rules.pop_if(|(_, arm)| arm.field() == default.field()).is_some() {}
        let conditions = rules.iter().map(|(each, _)| each.pattern.condition(sdk, info));
        let (targets, default) = (rules.iter().map(|(_, arm)| next(arm)), next(default));
        quote!(#(.when(#conditions, #targets))* .otherwise(#default))
    }

    /// Statements by which the compiler confirms that the patterns are for the field's real type.
    pub(super) fn confirm(&self, context: &Context, field: &Field<'_>) -> TokenStream {
        let (Some(answer), Some((first, _))) = (self.answer, self.alternatives().next()) else {
            return TokenStream::new();
        };
        let (sdk, Field { ty, constant, name, .. }) = (&context.sdk, field);
        let Some(select) = first.pattern.select_type() else {
            let answer = format_ident!("{}", format!("{answer:?}"));
            return context.call(
                quote!(routed_as),
                quote!(&#constant.info, #sdk::AnswerType::#answer),
                &first.at,
            );
        };
        let function = if answer == AnswerType::SelectMany {
            quote!(selects_many)
        } else {
            quote!(selects_one)
        };
        // The enum's name carries the blame; `true` and `false` have none, so lend them theirs.
        let at = first.at.clone().into_iter().next().map_or(name.span(), |token| token.span());
        let select = if matches!(first.pattern, Pattern::Bool(_)) {
            quote_spanned!(at=> ::core::primitive::bool)
        } else {
            select
        };
        let (aliases, patterns) =
            pattern::for_match(self.alternatives().map(|(each, _)| &each.pattern));
        let scrutinee = Ident::new("__answer", name.span());
        let wildcard_is_live =
            self.wildcard().filter(|_| answer == AnswerType::SelectOne).map(|wildcard| {
                let named = self.alternatives().count() - 1;
                context.call(
                    quote!(has_more_options),
                    quote!(&#constant.info, #named),
                    &wildcard.at,
                )
            });
        quote! {
            #sdk::__private::#function::<#select, #ty>();
            #aliases
            #[allow(clippy::all, clippy::pedantic)]
            let _ = |#scrutinee: #select| match #scrutinee { #(#patterns => (),)* };
            #wildcard_is_live;
        }
    }
}

/// The analysis is over real numbers, so it does not see what an integer type rules out.
fn check_integers(each: &Alternative, name: &Ident, written: &WrittenType) -> syn::Result<()> {
    let (Pattern::Literals(tests), Some(integers)) = (&each.pattern, written.integers()) else {
        return Ok(());
    };
    for (comparison, operand) in tests {
        let Value::Number(_) = operand.value else { continue };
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
            [(_, operand), ..] if matches!(operand.value, Value::Number(_)) => AnswerType::Number,
            [(Comparison::Equals, _)] => AnswerType::ShortText,
            _ => AnswerType::Date,
        },
        (_, None) => AnswerType::SelectOne,
    }
}

fn describe(written: &WrittenType) -> String {
    match written.answer_type() {
        Some(AnswerType::SelectOne) => "is `true` or `false`".into(),
        Some(AnswerType::Number | AnswerType::Percentage) => {
            "takes a number or a range like `50.0..`".into()
        }
        Some(AnswerType::Date) => "takes a quoted date or a range of them".into(),
        Some(AnswerType::ShortText | AnswerType::LongText) => {
            "takes one exact text in quotes".into()
        }
        _ => format!("takes the variants of `{}`", written.name),
    }
}
