//! One field of a step: one question.

use cuddler_rules::{naming, syntax};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::{Ident, Type};

use super::route::Route;
use super::written_type::WrittenType;
use crate::context::Context;
use crate::docs::Docs;
use crate::literal::constant_text;
use crate::settings::{Literal, Settings};
use crate::text;

pub(super) struct Field<'a> {
    pub(super) name: &'a Ident,
    pub(super) ty: &'a Type,
    pub(super) written: WrittenType,
    pub(super) id: Literal,
    pub(super) output_key: Literal,
    pub(super) route: Route,
    /// Its `Field<T>`: the one place where the type must be an answer, so that is said once.
    pub(super) constant: Ident,
    pub(super) title: Option<TokenStream>,
    /// Builder calls for its other settings.
    pub(super) calls: TokenStream,
}

impl<'a> Field<'a> {
    pub(super) fn read(context: &mut Context, field: &'a syn::Field) -> Option<Self> {
        let (name, ty) = (field.ident.as_ref()?, &field.ty);
        let mut settings = Settings::read(context, &field.attrs);
        let docs = Docs::read(context, &field.attrs, &settings, &["title"]);
        let id = settings.id(context, name);
        let title = text::setting(context, &mut settings, "title", docs.first);
        let output_key = settings.literal(context, "output_key", syntax::output_key_fault);

        let mut calls = TokenStream::new();
        calls.extend(output_key.as_ref().map(|Literal { text, .. }| quote!(.output_key(#text))));
        calls.extend(
            text::setting(context, &mut settings, "for_ai", None)
                .map(|text| quote!(.for_ai(#text))),
        );
        for (key, tokens) in settings.lists(context, "conversation") {
            calls.extend(conversation(context, &key, tokens));
        }
        for (key, tokens) in settings.lists(context, "guidance") {
            calls.extend(guidance(context, &key, tokens));
        }
        if settings.finish(context, "a question") && title.is_none() && !docs.is_faulty {
            context.error(
                name,
                format!("`{name}` has no question text; write it as the field's doc comment"),
            );
        }

        let output_key = output_key
            .unwrap_or_else(|| Literal { text: naming::output_key(&id.text), at: id.at.clone() });
        let (sdk, rust_name, id_text) = (&context.sdk, name.unraw().to_string(), &id.text);
        let constant = context.constant(
            quote!(#sdk::__private::Field<#ty>),
            quote!(#sdk::__private::field::<#ty>(#rust_name, #id_text)),
        );
        let written = WrittenType::of(ty);
        let route = Route::read(context, &field.attrs, name, &written, &constant);
        Some(Self { name, ty, written, id, output_key, route, constant, title, calls })
    }
}

fn conversation(context: &mut Context, key: &Ident, tokens: TokenStream) -> TokenStream {
    let mut settings = Settings::parse(context, tokens);
    let turns = settings.all(&["assistant", "user", "system"]);
    if settings.finish(context, "a conversation") && turns.is_empty() {
        context.error(
            key,
            "this conversation is empty; write `conversation(assistant = \"…\", user = \"…\")`",
        );
    }
    let sdk = context.sdk.clone();
    let messages = turns.into_iter().filter_map(|turn| {
        let role = turn.key.to_string();
        let content = turn.assigned(context)?;
        let (content, role) = (text::checked(context, &role, &content), format_ident!("{role}"));
        Some(quote!(#sdk::Message::#role(#content)))
    });
    quote!(.conversation([#(#messages),*]))
}

fn guidance(context: &mut Context, key: &Ident, tokens: TokenStream) -> TokenStream {
    let mut settings = Settings::parse(context, tokens);
    let instruction = text::setting(context, &mut settings, "instruction", None);
    let input = (settings.value(context, "input"))
        .filter(|input| constant_text(input).as_deref() != Some(""))
        .map_or(quote!(""), |input| {
            let text = text::checked(context, "input", &input);
            context.check(context.call(quote!(not_a_gate), text.clone(), &input));
            text
        });
    let output = text::setting(context, &mut settings, "output", None);
    if settings.finish(context, "`guidance`") && (instruction.is_none() || output.is_none()) {
        context.error(key, "`guidance` needs both `instruction = \"…\"` and `output = \"…\"`");
    }
    let sdk = &context.sdk;
    quote!(.guidance(#sdk::Guidance::new(#instruction, #input, #output)))
}
