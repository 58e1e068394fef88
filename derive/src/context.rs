//! What every derive collects while it works: errors, and the constants that check types.

use std::fmt::Display;

use proc_macro_crate::FoundCrate;
use proc_macro2::{Group, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{DeriveInput, Error, Ident};

pub(crate) struct Context {
    /// The path of the `cuddler` crate in the author's crate.
    pub(crate) sdk: TokenStream,
    type_name: Ident,
    errors: Vec<Error>,
    constants: Vec<TokenStream>,
}

type Expand = fn(&mut Context, &DeriveInput) -> TokenStream;

/// A generic type is an error, and gets only what `stub` expands to.
pub(crate) fn run(
    input: proc_macro::TokenStream,
    derive: &str,
    expand: Expand,
    stub: Option<Expand>,
) -> proc_macro::TokenStream {
    let input: DeriveInput = match syn::parse(input) {
        Ok(input) => input,
        Err(error) => return error.into_compile_error().into(),
    };
    let type_name = input.ident.clone();
    let mut context =
        Context { sdk: sdk_path(), type_name, errors: Vec::new(), constants: Vec::new() };
    let items = if input.generics.params.is_empty() {
        expand(&mut context, &input)
    } else {
        let message = format!(
            "`{derive}` cannot be derived for a generic type; remove the parameters, or use the builders"
        );
        context.error(&input.generics, message);
        stub.map(|stub| stub(&mut context, &input)).unwrap_or_default()
    };
    let errors = context.errors.iter().map(Error::to_compile_error);
    let constants = &context.constants;
    quote!(#(#errors)* const _: () = { #(#constants)* #items };).into()
}

fn sdk_path() -> TokenStream {
    let name = match proc_macro_crate::crate_name("cuddler") {
        Ok(FoundCrate::Name(name)) => format_ident!("{name}"),
        Ok(FoundCrate::Itself) | Err(_) => format_ident!("cuddler"),
    };
    quote!(::#name)
}

impl Context {
    pub(crate) fn error(&mut self, at: impl ToTokens, message: impl Display) {
        self.errors.push(Error::new_spanned(at, message));
    }

    /// Notes an error, and goes on without the value.
    pub(crate) fn ok<T>(&mut self, result: syn::Result<T>) -> Option<T> {
        result.map_err(|error| self.errors.push(error)).ok()
    }

    pub(crate) fn error_count(&self) -> usize {
        self.errors.len()
    }

    /// Whether `ty`, whose last name is `name`, is written as the type that is being derived.
    pub(crate) fn is_own_type(&self, ty: impl ToTokens, name: &str) -> bool {
        let has_path = crate::tokens::spelled(ty).contains(&format!("::{name}"));
        name == "Self" || (self.type_name == name && !has_path)
    }

    /// Names the type where the author wrote `Self`, as the constants are outside any `impl`.
    pub(crate) fn without_self(&self, tokens: TokenStream) -> TokenStream {
        let replace = |token: TokenTree| {
            let mut replaced: TokenTree = match &token {
                TokenTree::Ident(name) if name == "Self" => self.type_name.clone().into(),
                TokenTree::Group(group) => {
                    Group::new(group.delimiter(), self.without_self(group.stream())).into()
                }
                _ => return token,
            };
            replaced.set_span(token.span());
            replaced
        };
        tokens.into_iter().map(replace).collect()
    }

    /// Declares a constant. `cargo check` evaluates it, and an error in it silences its users.
    pub(crate) fn constant(&mut self, ty: TokenStream, value: TokenStream) -> Ident {
        let name = format_ident!("__CUDDLER_{}", self.constants.len());
        self.constants.push(quote!(const #name: #ty = #value;));
        name
    }

    /// Has `cargo check` run these statements.
    pub(crate) fn check(&mut self, statements: TokenStream) {
        self.constants.push(quote!(const _: () = { #statements };));
    }

    /// A call of a support function that the compiler blames, if it fails, on the tokens `at`.
    pub(crate) fn call(
        &self,
        function: TokenStream,
        arguments: TokenStream,
        at: impl ToTokens,
    ) -> TokenStream {
        self.call_path(quote!(__private::#function), arguments, at)
    }

    /// Like [`call`](Self::call), for any `path` in the SDK. A builder takes `at` for its origin.
    pub(crate) fn call_path(
        &self,
        path: TokenStream,
        arguments: TokenStream,
        at: impl ToTokens,
    ) -> TokenStream {
        let spans: Vec<Span> =
            at.into_token_stream().into_iter().map(|token| token.span()).collect();
        let first = spans.first().copied().unwrap_or_else(Span::call_site);
        let sdk = &self.sdk;
        let path = quote!(#sdk::#path).into_iter().map(|mut token| {
            token.set_span(first);
            token
        });
        let mut arguments = Group::new(proc_macro2::Delimiter::Parenthesis, arguments);
        arguments.set_span(spans.last().copied().unwrap_or(first));
        path.chain([TokenTree::Group(arguments)]).collect()
    }
}
