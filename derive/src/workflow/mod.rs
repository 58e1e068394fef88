//! `#[derive(Workflow)]`.

mod listed;
mod names;

use std::collections::HashMap;

use cuddler_rules::naming;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{DeriveInput, Ident};

use crate::condition;
use crate::container::{self, Header};
use crate::context::Context;
use crate::settings::Settings;
use listed::Listed;

pub(crate) fn expand(context: &mut Context, input: &DeriveInput) -> TokenStream {
    let settings = Settings::read_outer(context, &input.attrs);
    let Header { id, calls } = Header::read(context, input, settings, "workflow");
    let mut steps = Vec::new();
    for (index, field) in
        container::children(context, input, "workflow", "step").into_iter().enumerate()
    {
        steps.push(Listed::read(context, field, index));
    }
    let sdk = context.sdk.clone();
    let infos = steps.iter().map(Listed::info);
    let infos = context.constant(quote!(&[#sdk::__private::StepInfo]), quote!(&[#(#infos),*]));
    check_order(context, &steps, &infos);
    let settings = builder_calls(context, &steps, &infos);

    let never = quote!(::core::unreachable!());
    let (build, read, write) = if context.error_count() > 0 {
        (never.clone(), never.clone(), never)
    } else {
        let members: Vec<_> = steps.iter().map(|step| &step.member).collect();
        let constants: Vec<_> = steps.iter().map(|step| &step.constant).collect();
        let indices = Vec::from_iter((0..steps.len()).map(syn::Index::from));
        let id = quote!(#sdk::__private::id(#id));
        let builder = context.call_path(quote!(Workflow::builder), id, &input.ident);
        (
            quote!(#sdk::__private::proved(
                #builder
                    #calls
                    .steps(#sdk::__private::steps(#infos, &[#(#settings),*]))
                    .build()
            )),
            quote! {
                let mut __in_turn = #sdk::__private::InTurn::new(__readers);
                let mut __steps = (#(__in_turn.read(#constants),)*);
                __in_turn.finish()?;
                ::core::result::Result::Ok(Self { #(#members: #sdk::__private::taken(&mut __steps.#indices)),* })
            },
            quote!(#(#constants.write(&self.#members, &mut __writers[#indices]);)*),
        )
    };
    let (name, fingerprint) = (&input.ident, naming::fingerprint(&[&id]));
    let (type_name, uses) = (name.to_string(), container::mark_used(input));
    quote! {
        #uses
        #[automatically_derived]
        impl #sdk::WorkflowDefinition for #name {
            const __INFO: #sdk::__private::WorkflowInfo = #sdk::__private::WorkflowInfo {
                name: ::core::concat!(::core::module_path!(), "::", #type_name),
                id: #id,
                fingerprint: #fingerprint,
                steps: #infos,
                build: <Self as #sdk::WorkflowDefinition>::workflow,
            };
            fn workflow() -> #sdk::Workflow { #build }
            fn __cache() -> &'static #sdk::__private::WorkflowCache {
                static __CUDDLER_CACHE: #sdk::__private::WorkflowCache = #sdk::__private::WorkflowCache::new();
                &__CUDDLER_CACHE
            }
            fn __read(__readers: &[#sdk::__private::Reader<'_>]) -> ::core::result::Result<Self, #sdk::Error> { #read }
            fn __write(&self, __writers: &mut [#sdk::__private::Writer]) { #write }
        }
    }
}

/// Checks each step against those before it.
fn check_order(context: &mut Context, steps: &[Listed<'_>], infos: &Ident) {
    let ids = container::table(context, quote!(step_ids), infos, steps.len());
    let types = container::table(context, quote!(step_types), infos, steps.len());
    let (mut unnamed, mut may_have_stopped) = (HashMap::new(), false);
    for (index, step) in steps.iter().enumerate() {
        if step.id.is_none()
            && step.is_understood
            && unnamed.insert(&step.type_name, index).is_some()
        {
            context.error(step.ty, step.used_twice());
        } else {
            let at = step
                .id
                .as_ref()
                .map_or(quote::ToTokens::to_token_stream(step.ty), |id| id.at.clone());
            let distinct = context.call(quote!(distinct_step), quote!(#infos, #ids, #index), at);
            let needs = context.call(
                quote!(needs_are_met),
                quote!(&#infos[#index], #types, #index),
                step.ty,
            );
            context.check(quote!(#distinct; #needs));
        }
        if !may_have_stopped {
            step.check_option(context);
        }
        may_have_stopped |= step.may_stop;
    }
}

/// For each step that has settings, its position and a function that applies them.
fn builder_calls(context: &mut Context, steps: &[Listed<'_>], infos: &Ident) -> Vec<TokenStream> {
    let mut all = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        let mut calls = TokenStream::new();
        if let Some(title) = &step.title {
            calls.extend(quote!(.title(#title)));
        }
        let uses = [
            (quote!(only_when), &step.only_if, index),
            (quote!(stop_when), &step.stop_if, index + 1),
        ];
        for (method, conditions, known) in uses {
            for each in conditions {
                let when = condition::expand(context, each, &mut |_, name| {
                    names::resolve(name, steps, known, infos)
                });
                calls.extend(quote!(.#method(#when)));
            }
        }
        if !calls.is_empty() {
            all.push(quote!((#index, |__step| __step #calls)));
        }
    }
    all
}
