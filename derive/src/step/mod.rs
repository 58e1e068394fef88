//! `#[derive(Step)]`.

mod analysis;
mod conditions;
mod expand;
mod field;
mod fit;
mod group;
mod options;
mod paths;
mod prompts;
mod route;
mod stub;
mod views;

use cuddler_rules::naming;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Data, DeriveInput, Expr, Fields};

use crate::container;
use crate::context::Context;
use crate::docs::Docs;
use crate::settings::Settings;
use crate::text;
use conditions::Conditions;
use field::Field;
pub(crate) use stub::stub;

pub(crate) fn expand(context: &mut Context, input: &DeriveInput) -> TokenStream {
    let name = &input.ident;
    let mut settings = Settings::read_outer(context, &input.attrs);
    let docs = Docs::read(context, &input.attrs, &settings, &["title", "summary"]);
    let id = settings.file_id(context, name, ".process.json");
    let title = text::setting(context, &mut settings, "title", docs.first);
    let mut calls = quote!(.title(#title));
    for (key, from_docs) in
        [("summary", docs.rest), ("instructions", None), ("owner", None), ("due", None)]
    {
        if let Some(text) = text::setting(context, &mut settings, key, from_docs) {
            let method = format_ident!("{key}");
            calls.extend(quote!(.#method(#text)));
        }
    }
    let script = settings.value(context, "script").map(|value| script(context, &value));
    if settings.finish(context, "a step") && title.is_none() && !docs.is_faulty {
        context
            .error(name, format!("the step `{name}` has no title; write one as its doc comment"));
    }
    for misplaced in input.attrs.iter().filter(|attribute| attribute.path().is_ident("route")) {
        context.error(misplaced, "`#[route]` belongs on the field whose answer it tests");
    }
    let fields = fields(context, input);
    let Conditions { calls: conditions, needs } = Conditions::expand(context, &fields, &id);
    group::check(context, &fields);
    analysis::check(context, &fields);

    let sdk = context.sdk.clone();
    let is_stub = context.error_count() > 0;
    let never = quote!(::core::unreachable!());
    let (draft, read, write) = if is_stub {
        (never.clone(), never.clone(), never)
    } else {
        let mut questions = Vec::new();
        for (field, conditions) in fields.iter().zip(&conditions) {
            questions.push(expand::question(context, field, conditions, &fields));
        }
        let (script, allowed) = (script.iter(), unproved_rules(&fields));
        let names: Vec<_> = fields.iter().map(|field| field.name).collect();
        let constants: Vec<_> = fields.iter().map(|field| &field.constant).collect();
        let builder = context.call_path(quote!(Step::builder), quote!(__id), name);
        (
            quote!(#builder
                #calls
                #(.script(#script))*
                #(.allow(#sdk::Rule::#allowed))*
                .ask_all([#(#sdk::Question::from(#questions)),*])),
            quote!(::core::result::Result::Ok(Self { #(#names: #constants.read(__reader)?),* })),
            quote!(#(#constants.write(&self.#names, __writer);)*),
        )
    };
    let (fingerprint, has_script) = (naming::fingerprint(&[&id]), script.is_some());
    let infos = fields.iter().map(|field| &field.constant);
    let type_name = name.to_string();
    let uses = container::mark_used(input);
    quote! {
        #uses
        fn __cuddler_draft(__id: #sdk::Id, __uses: &#sdk::__private::Uses) -> #sdk::builder::StepBuilder { #draft }
        #[automatically_derived]
        impl #sdk::StepDefinition for #name {
            const __IDENTITY: ::core::primitive::u128 =
                #sdk::__private::identity(::core::module_path!(), #type_name, ::core::line!());
            const __INFO: #sdk::__private::StepInfo = #sdk::__private::StepInfo {
                name: ::core::concat!(::core::module_path!(), "::", #type_name),
                identity: <Self as #sdk::StepDefinition>::__IDENTITY,
                id: #id,
                fingerprint: #fingerprint,
                has_script: #has_script,
                fields: &[#(#infos.info),*],
                needs: &[#(#needs),*],
                is_stub: #is_stub,
                draft: __cuddler_draft,
            };
            fn step() -> #sdk::Step { #sdk::__private::step(&<Self as #sdk::StepDefinition>::__INFO) }
            fn __cache() -> &'static #sdk::__private::StepCache {
                static __CUDDLER_CACHE: #sdk::__private::StepCache = #sdk::__private::StepCache::new();
                &__CUDDLER_CACHE
            }
            fn __read(__reader: &#sdk::__private::Reader<'_>) -> ::core::result::Result<Self, #sdk::Error> { #read }
            fn __write(&self, __writer: &mut #sdk::__private::Writer) { #write }
        }
    }
}

/// What only the lowered step can show. These become warnings, so that a derive never panics.
fn unproved_rules(fields: &[Field<'_>]) -> Vec<TokenStream> {
    let has_constant = fields.iter().any(Field::has_constant);
    let mut rules = Vec::new();
    if has_constant {
        rules.extend([quote!(DeadRule), quote!(UnreachableQuestion)]);
    }
    if has_constant || fields.iter().any(|field| field.is_guarded) {
        rules.push(quote!(NoWayOut));
    }
    if fields.iter().any(|field| field.group.is_some() || field.first.is_some()) {
        rules.push(quote!(DuplicateOutputKey));
    }
    rules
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
