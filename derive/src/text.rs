//! Prose in attributes: known at compile time, and never blank.

use cuddler_rules::syntax;
use proc_macro2::TokenStream;
use quote::quote;
use syn::Expr;

use crate::context::Context;
use crate::literal::constant_text;
use crate::settings::Settings;

/// An expression of type `&'static str` for the text that `key` is set to.
pub(crate) fn checked(context: &mut Context, key: &str, value: &Expr) -> TokenStream {
    let blank = format!("`{key}` is blank; write something there");
    if let Some(text) = constant_text(value) {
        if syntax::is_blank(&text) {
            context.error(value, blank);
        }
        return quote!(#text);
    }
    if !is_constant(value) {
        let message = format!("`{key}` must be a string literal, a constant or `include_str!(…)`");
        context.error(value, message);
        return quote!("");
    }
    let text = context.call(quote!(not_blank), quote!(#value, #blank), value);
    let name = context.constant(quote!(&::core::primitive::str), text);
    quote!(#name)
}

/// Whether it is a constant's name, or a call of a macro that could give a literal.
pub(crate) fn is_constant(value: &Expr) -> bool {
    match value {
        Expr::Group(group) => is_constant(&group.expr),
        Expr::Macro(call) => !call.mac.path.is_ident("format"),
        other => matches!(other, Expr::Path(_)),
    }
}

/// The text of the setting `key`, or else `from_docs`.
pub(crate) fn setting(
    context: &mut Context,
    settings: &mut Settings,
    key: &'static str,
    from_docs: Option<String>,
) -> Option<TokenStream> {
    match settings.value(context, key) {
        Some(value) => Some(checked(context, key, &value)),
        None => from_docs.map(|text| quote!(#text)),
    }
}
