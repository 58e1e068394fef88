//! What a workflow and a catalog share: a header, and fields whose types are the children.

use cuddler_rules::syntax;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Expr, Field, Ident};

use crate::context::Context;
use crate::docs::Docs;
use crate::literal::constant_text;
use crate::settings::Settings;
use crate::text;

pub(crate) struct Header {
    pub(crate) id: String,
    /// The builder calls for the name, the description and the version.
    pub(crate) calls: TokenStream,
}

impl Header {
    /// Takes the last of the type's settings. `noun` is `workflow` or `catalog`.
    pub(crate) fn read(
        context: &mut Context,
        input: &DeriveInput,
        mut settings: Settings,
        noun: &str,
    ) -> Self {
        let ident = &input.ident;
        let docs = Docs::read(context, &input.attrs, &settings, &["name", "description"]);
        let id = settings.file_id(context, ident, "");
        let name = text::setting(context, &mut settings, "name", docs.first);
        let description = text::setting(context, &mut settings, "description", docs.rest);
        let version = settings.value(context, "version").map(|value| version(context, &value));
        if settings.finish(context, &format!("a {noun}")) && !docs.is_faulty {
            let mut missing =
                |what: &str| context.error(ident, format!("the {noun} `{ident}` has no {what}"));
            if name.is_none() {
                missing(
                    "name; write a doc comment with its name, a blank line, and its description",
                );
            } else if description.is_none() {
                missing("description; add a second paragraph to its doc comment");
            }
            if version.is_none() {
                missing("version; add `#[cuddler(version = \"1.0.0\")]`");
            }
        }
        Self { id, calls: quote!(.name(#name).description(#description).version(#version)) }
    }
}

fn version(context: &mut Context, value: &Expr) -> TokenStream {
    let sdk = context.sdk.clone();
    if let Some(text) = constant_text(value) {
        let numbers = syntax::parse_version(&text).unwrap_or_else(|| {
            context.error(value, syntax::version_fault(&text));
            [0; 3]
        });
        return quote!(#sdk::Version::new(#(#numbers),*));
    }
    if !text::is_constant(value) {
        context.error(value, "`version` must be a string like \"1.0.0\", or a constant");
        return TokenStream::new();
    }
    let wrapped = context.call(quote!(AsVersion), quote!(#value), value);
    let get = quote_spanned!(value.span()=> .get());
    let checked = context.call(quote!(valid_version), quote!(#wrapped #get), value);
    let name = context.constant(quote!(#sdk::Version), checked);
    quote!(#name)
}

/// The fields, of which there must be one. `child` is `step` or `workflow`.
pub(crate) fn children<'a>(
    context: &mut Context,
    input: &'a DeriveInput,
    noun: &str,
    child: &str,
) -> Vec<&'a Field> {
    let name = &input.ident;
    match &input.data {
        Data::Struct(data) if !data.fields.is_empty() => return data.fields.iter().collect(),
        Data::Struct(_) => context
            .error(name, format!("the {noun} `{name}` has no {child}s; list them as its fields")),
        _ => context.error(name, format!("a {noun} is a struct, with a field for each {child}")),
    }
    Vec::new()
}

/// Declares a hash table over the children's `infos`, which the support function `maker` fills.
///
/// Each child then looks up its own key, so the time is linear and each error is at its own field.
pub(crate) fn table(context: &mut Context, maker: TokenStream, infos: &Ident, count: usize) -> Ident {
    let sdk = context.sdk.clone();
    context.constant(quote!(&#sdk::__private::Table<#count>), quote!(&#sdk::__private::#maker::<#count>(#infos)))
}

/// The derive is what uses the fields, so that the author gets no dead-code warning.
pub(crate) fn mark_used(input: &DeriveInput) -> TokenStream {
    let Data::Struct(data) = &input.data else { return TokenStream::new() };
    let name = &input.ident;
    let members: Vec<_> = data.fields.members().collect();
    // Small closures, as the borrow checker is slow on one long body.
    let groups = members
        .chunks(64)
        .map(|group| quote!(const _: fn(&#name) = |__all| { #(let _ = &__all.#group;)* };));
    groups.collect()
}
