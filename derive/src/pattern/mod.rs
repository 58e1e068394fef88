//! The patterns of `#[route]`, conditions and `range`.

mod confirm;
mod constants;
pub(crate) mod operator;
mod parse;

use cuddler_rules::Comparison;
use cuddler_rules::flow::view::{Operand, Test};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Ident, Path};

use crate::context::Context;
use crate::tokens::spelled;
pub(crate) use confirm::Subject;
use constants::Constants;
pub(crate) use parse::{parse, range};

/// One `|` alternative.
pub(crate) struct Alternative {
    pub(crate) pattern: Pattern,
    pub(crate) at: TokenStream,
}

pub(crate) enum Pattern {
    Wildcard,
    Bool(bool),
    Variant {
        of: Path,
        name: Ident,
    },
    /// A literal or a range.
    Literals(Vec<(Comparison, Literal)>),
    /// A range with a bound that only the compiler can evaluate.
    Constants(Box<Constants>),
}

pub(crate) struct Literal {
    pub(crate) value: Operand<'static>,
    /// Its exact value, if that is a whole number.
    pub(crate) whole: Option<i128>,
    /// The literal for the builder. An integer stays one, so that no digit is lost.
    tokens: TokenStream,
}

impl Pattern {
    /// For the analysis. A variant stands in for its value under its own name.
    pub(crate) fn tests(&self, select: Comparison) -> Vec<Test<'static>> {
        let mut tests = Vec::new();
        if let Some(option) = self.option() {
            tests.push(Test { comparison: select, operand: Operand::Text(option.into()) });
        }
        if let Self::Literals(literals) = self {
            for (comparison, literal) in literals {
                tests.push(Test { comparison: *comparison, operand: literal.value.clone() });
            }
        }
        tests
    }

    /// Its `Condition`. `field` is the answer's `FieldInfo`, which knows each variant's value.
    pub(crate) fn condition(&self, context: &mut Context, field: &TokenStream) -> TokenStream {
        let sdk = context.sdk.clone();
        match self {
            Self::Wildcard => TokenStream::new(),
            Self::Bool(_) | Self::Variant { .. } => {
                let name = self.option();
                quote!(#field.option(#name))
            }
            Self::Constants(constants) => {
                let limits = constants.declared(context);
                quote!(#limits.condition())
            }
            Self::Literals(tests) => {
                let mut calls = tests.iter().map(|(comparison, Literal { tokens, .. })| {
                    let comparison = format_ident!("{}", format!("{comparison:?}"));
                    quote!((#sdk::Comparison::#comparison, #tokens))
                });
                let first = calls.next();
                quote!(#sdk::Condition::new #first #(.and #calls)*)
            }
        }
    }

    pub(crate) fn has_constant(&self) -> bool {
        matches!(self, Self::Constants(_))
    }

    /// The Rust name of the option that it stands for.
    pub(crate) fn option(&self) -> Option<String> {
        match self {
            Self::Bool(truth) => Some(truth.to_string()),
            Self::Variant { name, .. } => Some(name.unraw().to_string()),
            Self::Wildcard | Self::Literals(_) | Self::Constants(_) => None,
        }
    }

    /// The enum or `bool` that it belongs to.
    pub(crate) fn select_type(&self) -> Option<TokenStream> {
        match self {
            Self::Bool(_) => Some(quote!(::core::primitive::bool)),
            Self::Variant { of, .. } => Some(quote!(#of)),
            Self::Wildcard | Self::Literals(_) | Self::Constants(_) => None,
        }
    }
}

/// Type aliases, and the patterns for a real `match`. With one alias for each enum, a mistyped name
/// is one error. Braces make a pattern name a variant, never an associated constant.
pub(crate) fn for_match<'a>(
    patterns: impl IntoIterator<Item = &'a Pattern>,
) -> (TokenStream, Vec<TokenStream>) {
    let (mut aliases, mut enums) = (TokenStream::new(), Vec::new());
    let convert = |pattern: &Pattern| match pattern {
        Pattern::Bool(truth) => quote!(#truth),
        Pattern::Variant { of, name } => {
            let path = spelled(of);
            let index = enums.iter().position(|known| *known == path).unwrap_or(enums.len());
            let alias = format_ident!("__CuddlerEnum{index}", span = of.span());
            if index == enums.len() {
                enums.push(path);
                aliases.extend(quote!(type #alias = #of;));
            }
            quote!(#alias::#name {})
        }
        Pattern::Wildcard | Pattern::Literals(_) | Pattern::Constants(_) => quote!(_),
    };
    let patterns = patterns.into_iter().map(convert).collect();
    (aliases, patterns)
}
