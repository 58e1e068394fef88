//! The code for one field.

use cuddler_rules::AnswerType;
use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::Ident;
use syn::ext::IdentExt;

use super::field::Field;
use super::group::Group;
use super::route::Arm;
use crate::context::Context;
use crate::pattern::{self, Pattern};
use crate::tokens::spelled;

/// The builder calls that make its question, or its group. `conditions` are those of `only_if`.
pub(super) fn question(
    context: &mut Context,
    field: &Field<'_>,
    conditions: &TokenStream,
    fields: &[Field<'_>],
) -> TokenStream {
    let (Field { title, calls, route, .. }, info, sdk) = (field, field.info(), context.sdk.clone());
    let default = route.arms.last().map(|arm| next(&sdk, arm, fields)).into_iter();
    // The span of the first call becomes the origin.
    let at = field.name.span();
    let Some(group) = &field.group else {
        let method = Ident::new(if field.is_measured { "measured" } else { "question" }, at);
        let start = quote_spanned!(at=> .#method(#title));
        let rules = rules(context, field, fields);
        return quote!(#info #start #calls #conditions #rules #(.otherwise(#default))*);
    };
    let rounds = match group {
        Group::Repeated { again, .. } => quote!(.repeat(#info.rounds(), #again)),
        Group::Flattened | Group::Faulty => TokenStream::new(),
    };
    let title = title.iter();
    let uses = quote!(__uses);
    let start = quote_spanned!(at=> .group(#uses));
    quote!(#info #start #(.title(#title))* #rounds #calls #conditions #(.then(#default))*)
}

fn next(sdk: &TokenStream, arm: &Arm, fields: &[Field<'_>]) -> TokenStream {
    match arm.field().and_then(|name| fields.iter().find(|field| field.name.unraw() == name)) {
        Some(Field { id, .. }) => {
            let id = &id.text;
            quote!(#sdk::Next::goto(#sdk::__private::id(#id)))
        }
        None => quote!(#sdk::Next::Complete),
    }
}

/// The last arm is the default. Earlier ones are rules, less trailing ones that lead to the same.
fn rules(context: &mut Context, field: &Field<'_>, fields: &[Field<'_>]) -> TokenStream {
    let mut calls = TokenStream::new();
    let Some(default) = field.route.arms.last() else { return calls };
    let mut rules: Vec<_> = field.route.alternatives().collect();
    while rules.pop_if(|(_, arm)| arm.field() == default.field()).is_some() {}
    for (alternative, arm) in rules {
        let condition = alternative.pattern.condition(context, &field.info());
        let target = next(&context.sdk, arm, fields);
        calls.extend(quote!(.when(#condition, #target)));
    }
    calls
}

/// Statements by which the compiler confirms that the patterns are for the field's real type.
pub(super) fn confirm_route(context: &mut Context, field: &Field<'_>) -> TokenStream {
    let mut checks = TokenStream::new();
    for (alternative, _) in
        field.route.alternatives().filter(|(each, _)| each.pattern.has_constant())
    {
        let check = alternative.confirm(context, &field.subject());
        checks.extend(context.ok(check).map(|check| quote!(#check;)));
    }
    checks.extend(confirm_literals(context, field));
    checks
}

fn confirm_literals(context: &Context, field: &Field<'_>) -> TokenStream {
    let route = &field.route;
    let is_literal =
        |pattern: &Pattern| !matches!(pattern, Pattern::Constants(_) | Pattern::Wildcard);
    let first = route.alternatives().find(|(each, _)| is_literal(&each.pattern));
    let (Some(answer), Some((first, _))) = (route.answer, first) else {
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
    // A type of the author's own is routed as its base is.
    let is_named =
        spelled(&select).ends_with(&field.written.name) || field.written.answer_type().is_some();
    let ty = if is_named { quote!(#ty) } else { quote!(#sdk::__private::Root<#ty>) };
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
