use cuddler_rules::{adjunct, syntax};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{DeriveInput, Expr, LitStr};

use crate::container::{self, Header};
use crate::context::Context;
use crate::literal::constant_text;
use crate::settings::{Literal, Settings};
use crate::text;

pub(crate) fn expand(context: &mut Context, input: &DeriveInput) -> TokenStream {
    let mut settings = Settings::read_outer(context, &input.attrs);
    let extras = extras(context, &mut settings);
    let Header { id, calls } = Header::read(context, input, settings, "catalog");
    let workflows = container::children(context, input, "catalog", "workflow");
    let (sdk, count) = (context.sdk.clone(), workflows.len());
    let types = workflows.iter().map(|workflow| &workflow.ty);
    let infos = context.constant(
        quote!(&[#sdk::__private::WorkflowInfo]),
        quote!(&[#(<#types as #sdk::WorkflowDefinition>::__INFO),*]),
    );
    let ids = container::table(context, quote!(workflow_ids), &infos, count);
    let clashes = context.constant(
        quote!(&[#sdk::__private::AssetClash]),
        quote!(&#sdk::__private::asset_clashes::<#count, { #sdk::__private::count_scripts(#infos) }>(#infos)),
    );
    for (index, workflow) in workflows.iter().enumerate() {
        Settings::read(context, &workflow.attrs).finish(context, "a workflow in a catalog");
        context.check(context.call(
            quote!(distinct_workflow),
            quote!(#infos, #ids, #index),
            &workflow.ty,
        ));
        context.check(context.call(quote!(no_asset_clash), quote!(#clashes[#index]), &workflow.ty));
    }

    let build = if context.error_count() > 0 {
        quote!(::core::unreachable!())
    } else {
        let id = quote!(#sdk::__private::id(#id));
        let builder = context.call_path(quote!(Catalog::builder), id, &input.ident);
        quote!(#sdk::__private::proved(
            #builder
                #calls
                #extras
                .workflows(#sdk::__private::workflows(#infos))
                .build()
        ))
    };
    let (name, uses) = (&input.ident, container::mark_used(input));
    quote! {
        #uses
        #[automatically_derived]
        impl #sdk::CatalogDefinition for #name {
            const __INFO: #sdk::__private::CatalogInfo = #sdk::__private::CatalogInfo;
            fn catalog() -> #sdk::Catalog { #build }
        }
    }
}

/// The builder calls for provenance and adjuncts.
fn extras(context: &mut Context, settings: &mut Settings) -> TokenStream {
    let mut calls = TokenStream::new();
    let repository = settings.literal(context, "source_repository", syntax::repository_fault);
    calls.extend(repository.map(|Literal { text, .. }| quote!(.source_repository(#text))));
    let time = settings.literal(context, "exported_at", syntax::export_time_fault);
    calls.extend(time.map(|Literal { text, .. }| quote!(.exported_at(#text))));
    calls.extend(
        text::setting(context, settings, "source_plugin", None)
            .map(|text| quote!(.source_plugin(#text))),
    );

    for (key, kind, schema) in [
        ("plugin_manifest", quote!(Plugin), cuddler_schemas::PLUGIN),
        ("skill_manifest", quote!(Skill), cuddler_schemas::SKILL),
        ("exec_workflow", quote!(ExecWorkflow), cuddler_schemas::EXEC_WORKFLOW),
    ] {
        let Some(value) = settings.value(context, key) else { continue };
        let Some(json) = json_text(context, key, &value) else { continue };
        if let Err(cause) = adjunct::canonical(&json, schema.id) {
            context.error(&value, format!("`{key}` is not valid: {cause}"));
        }
        let sdk = &context.sdk;
        calls.extend(quote!(.adjunct(#sdk::Adjunct::new(#sdk::AdjunctKind::#kind, #json))));
    }
    calls
}

/// The text of a literal, or of the file that `include_str!` names.
fn json_text(context: &mut Context, key: &str, value: &Expr) -> Option<String> {
    if let Some(text) = constant_text(value) {
        return Some(text);
    }
    let file = match value {
        Expr::Macro(call) if call.mac.path.is_ident("include_str") => {
            call.mac.parse_body::<LitStr>().ok()
        }
        _ => None,
    };
    let Some(file) = file else {
        context.error(
            value,
            format!("`{key}` must be JSON in a string literal, or `include_str!(\"file\")`"),
        );
        return None;
    };
    let source = file.span().unwrap().local_file();
    let text =
        source.and_then(|source| std::fs::read_to_string(source.with_file_name(file.value())).ok());
    // The real `include_str!` reports a missing file, and has Cargo rebuild when the file changes.
    let (was_read, message) =
        (text.is_some(), "this file cannot be checked from here; write its JSON as a literal");
    let check = context.call(quote!(require), quote!(#was_read, #message), value);
    context.check(quote!(let _ = #value; #check;));
    text
}
