//! The code for one field.

use cuddler_rules::AnswerType;
use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::Ident;
use syn::ext::IdentExt;

use super::field::Field;
use super::route::{Arm, Route};
use crate::context::Context;
use crate::pattern::{self, Pattern};
use crate::settings::Literal;

/// The builder calls that make its question.
pub(super) fn question(sdk: &TokenStream, field: &Field<'_>, fields: &[Field<'_>]) -> TokenStream {
    let Field { constant, title, calls, route, .. } = field;
    let routes = route_calls(route, sdk, &quote!(#constant.info), fields);
    quote!(#constant.info.question(#title) #calls #routes)
}

/// Its part of the struct expression in `from_outputs`.
pub(super) fn parser(field: &Field<'_>) -> TokenStream {
    let Field { name, constant, output_key: Literal { text: key, .. }, .. } = field;
    quote!(#name: #constant.parse(__answers, #key)?)
}

/// The last arm is the default. Earlier ones are rules, less trailing ones that lead to the same.
fn route_calls(
    route: &Route,
    sdk: &TokenStream,
    info: &TokenStream,
    fields: &[Field<'_>],
) -> TokenStream {
    let Some(default) = route.arms.last() else { return TokenStream::new() };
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
    let mut rules: Vec<_> = route.alternatives().collect();
    while rules.pop_if(|(_, arm)| arm.field() == default.field()).is_some() {}
    let conditions = rules.iter().map(|(each, _)| each.pattern.condition(sdk, info));
    let (targets, default) = (rules.iter().map(|(_, arm)| next(arm)), next(default));
    quote!(#(.when(#conditions, #targets))* .otherwise(#default))
}

/// Statements by which the compiler confirms that the patterns are for the field's real type.
pub(super) fn confirm_route(context: &Context, field: &Field<'_>) -> TokenStream {
    let route = &field.route;
    let (Some(answer), Some((first, _))) = (route.answer, route.alternatives().next()) else {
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
    let function =
        if answer == AnswerType::SelectMany { quote!(selects_many) } else { quote!(selects_one) };
    // The enum's name carries the blame; `true` and `false` have none, so lend them theirs.
    let at = first.at.clone().into_iter().next().map_or(name.span(), |token| token.span());
    let select = if matches!(first.pattern, Pattern::Bool(_)) {
        quote_spanned!(at=> ::core::primitive::bool)
    } else {
        select
    };
    let (aliases, patterns) =
        pattern::for_match(route.alternatives().map(|(each, _)| &each.pattern));
    let scrutinee = Ident::new("__answer", name.span());
    let wildcard_is_live =
        route.wildcard().filter(|_| answer == AnswerType::SelectOne).map(|wildcard| {
            let named = route.alternatives().count() - 1;
            context.call(quote!(has_more_options), quote!(&#constant.info, #named), &wildcard.at)
        });
    quote! {
        #sdk::__private::#function::<#select, #ty>();
        #aliases
        #[allow(clippy::all, clippy::pedantic)]
        let _ = |#scrutinee: #select| match #scrutinee { #(#patterns => (),)* };
        #wildcard_is_live;
    }
}
