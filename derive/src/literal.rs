//! `id!`, `version!` and `date!`. A macro checks them, as `cargo check` skips inline `const`.

use cuddler_rules::syntax;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, Expr, ExprLit, Lit};

pub(crate) fn id(input: TokenStream) -> TokenStream {
    expand(input, "id", "`Id::new` or `Id::slug`", |text| match syntax::id_fault(text) {
        Some(fault) => Err(fault),
        None => Ok(quote!(#text)),
    })
}

pub(crate) fn version(input: TokenStream) -> TokenStream {
    expand(input, "version", "`.parse::<Version>()`", |text| {
        let numbers = syntax::parse_version(text).ok_or_else(|| syntax::version_fault(text))?;
        Ok(quote!([#(#numbers),*]))
    })
}

pub(crate) fn date(input: TokenStream) -> TokenStream {
    expand(input, "date", "`.parse::<Date>()`", |text| {
        let (year, month, day) = syntax::parse_date(text)?;
        Ok(quote!((#year, #month, #day)))
    })
}

fn expand(
    input: TokenStream,
    name: &str,
    at_run_time: &str,
    check: impl FnOnce(&str) -> Result<TokenStream, String>,
) -> TokenStream {
    let text = syn::parse2(input.clone()).ok().and_then(|expr| constant_text(&expr));
    let usage = || format!("`{name}!` takes a string literal; for run-time text use {at_run_time}");
    (text.ok_or_else(usage).and_then(|text| check(&text)))
        .unwrap_or_else(|fault| Error::new_spanned(input, fault).into_compile_error())
}

/// The value of a string literal, or of `env!("NAME")`.
pub(crate) fn constant_text(expr: &Expr) -> Option<String> {
    match expr {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        Expr::Group(group) => constant_text(&group.expr),
        // Only Cargo's own variables: it rebuilds when they change, and would not for others.
        Expr::Macro(call) if call.mac.path.is_ident("env") => {
            let name = call.mac.parse_body::<syn::LitStr>().ok()?.value();
            std::env::var(&name).ok().filter(|_| name.starts_with("CARGO_PKG_"))
        }
        _ => None,
    }
}
