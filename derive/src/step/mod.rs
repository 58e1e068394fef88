//! `#[derive(Step)]`.

mod analysis;
mod expand;
mod field;
mod fit;
mod paths;
mod route;
mod stub;
mod written_type;

use cuddler_rules::naming;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Expr, Fields};

use crate::container;
use crate::context::Context;
use crate::docs::Docs;
use crate::settings::Settings;
use crate::text;
use field::Field;
pub(crate) use stub::stub;

pub(crate) fn expand(context: &mut Context, input: &DeriveInput) -> TokenStream {
    let name = &input.ident;
    let mut settings = Settings::read_outer(context, &input.attrs);
    let docs = Docs::read(context, &input.attrs, &settings, &["title", "summary"]);
    let id = settings.file_id(context, name, ".process.json");
    let title = text::setting(context, &mut settings, "title", docs.first);
    let summary = text::setting(context, &mut settings, "summary", docs.rest).into_iter();
    let instructions = text::setting(context, &mut settings, "instructions", None).into_iter();
    let script = settings.value(context, "script").map(|value| script(context, &value));
    if settings.finish(context, "a step") && title.is_none() && !docs.is_faulty {
        context
            .error(name, format!("the step `{name}` has no title; write one as its doc comment"));
    }
    for misplaced in input.attrs.iter().filter(|attribute| attribute.path().is_ident("route")) {
        context.error(misplaced, "`#[route]` belongs on the field whose answer it tests");
    }
    let fields = fields(context, input);
    analysis::check(context, &fields);

    let sdk = &context.sdk;
    let is_stub = context.error_count() > 0;
    let (build, parse) = if is_stub {
        (quote!(::core::unreachable!()), quote!(::core::unreachable!()))
    } else {
        let questions = fields.iter().map(|field| expand::question(sdk, field, &fields));
        let script = script.iter();
        let parsers = fields.iter().map(expand::parser);
        (
            quote!(#sdk::__private::proved(
                #sdk::Step::builder(#sdk::__private::id(#id))
                    .title(#title)
                    #(.summary(#summary))*
                    #(.instructions(#instructions))*
                    #(.script(#script))*
                    .ask_all([#(#sdk::Question::from(#questions)),*])
                    .build()
            )),
            quote!(::core::result::Result::Ok(Self { #(#parsers),* })),
        )
    };
    let (fingerprint, has_script) = (naming::fingerprint(&[&id]), script.is_some());
    let infos = fields.iter().map(|field| &field.constant);
    let type_name = name.to_string();
    let uses = container::mark_used(input);
    quote! {
        #uses
        #[automatically_derived]
        impl #sdk::StepDefinition for #name {
            const __INFO: #sdk::__private::StepInfo = #sdk::__private::StepInfo {
                name: ::core::concat!(::core::module_path!(), "::", #type_name),
                id: #id,
                fingerprint: #fingerprint,
                has_script: #has_script,
                fields: &[#(#infos.info),*],
                is_stub: #is_stub,
                build: <Self as #sdk::StepDefinition>::step,
            };
            fn step() -> #sdk::Step { #build }
            fn __cache() -> &'static #sdk::__private::StepCache {
                static __CUDDLER_CACHE: #sdk::__private::StepCache = #sdk::__private::StepCache::new();
                &__CUDDLER_CACHE
            }
            fn __parse(__answers: &#sdk::__private::Answers) -> ::core::result::Result<Self, #sdk::Error> { #parse }
        }
    }
}

fn fields<'a>(context: &mut Context, input: &'a DeriveInput) -> Vec<Field<'a>> {
    let name = &input.ident;
    match &input.data {
        Data::Struct(data) if data.fields.is_empty() => {
            context.error(name, format!("the step `{name}` has no questions; add a field"));
        }
        Data::Struct(data) if matches!(data.fields, Fields::Named(_)) => {
            return data.fields.iter().filter_map(|field| Field::read(context, field)).collect();
        }
        _ => context.error(name, "`Step` needs a struct with a named field for each question"),
    }
    Vec::new()
}

fn script(context: &mut Context, value: &Expr) -> TokenStream {
    let is_bytes = match value {
        Expr::Lit(literal) => matches!(literal.lit, syn::Lit::ByteStr(_)),
        Expr::Macro(call) if call.mac.path.is_ident("include_str") => false,
        other => text::is_constant(other),
    };
    if !is_bytes {
        context.error(value, "`script` takes bytes: write `script = include_bytes!(\"…\")`");
        return TokenStream::new();
    }
    let name = context.constant(quote!(&[::core::primitive::u8]), quote!(#value));
    quote!(#name)
}
