//! The macros of the `cuddler` crate. Use them through that crate.

mod literal;

use proc_macro::TokenStream;

/// Checks the literal of `id!`.
#[proc_macro]
pub fn id_text(input: TokenStream) -> TokenStream {
    literal::id(input.into()).into()
}

/// Turns the literal of `version!` into three numbers.
#[proc_macro]
pub fn version_numbers(input: TokenStream) -> TokenStream {
    literal::version(input.into()).into()
}

/// Turns the literal of `date!` into three numbers.
#[proc_macro]
pub fn date_numbers(input: TokenStream) -> TokenStream {
    literal::date(input.into()).into()
}
