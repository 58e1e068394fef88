//! The settings of a question that are about its prompts.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Ident;

use crate::context::Context;
use crate::literal::constant_text;
use crate::settings::Settings;
use crate::text;

/// Their builder calls.
pub(super) fn read(context: &mut Context, settings: &mut Settings) -> TokenStream {
    let mut calls = TokenStream::new();
    for hint in settings.all(&["hint"]) {
        if let Some(value) = hint.assigned(context) {
            let text = text::checked(context, "hint", &value);
            calls.extend(quote!(.hint(#text)));
        }
    }
    if let Some(text) = text::setting(context, settings, "for_ai", None) {
        calls.extend(quote!(.for_ai(#text)));
    }
    for (key, tokens) in settings.lists(context, "conversation") {
        calls.extend(conversation(context, &key, tokens));
    }
    for (key, tokens) in settings.lists(context, "guidance") {
        calls.extend(guidance(context, &key, tokens));
    }
    calls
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
