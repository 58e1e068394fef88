//! Ranges that the macro cannot evaluate. The compiler checks them, as `Limits`.

use std::cell::OnceCell;

use cuddler_rules::flow::view::Operand;
use cuddler_rules::syntax;
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Error, Expr, Ident};

use super::Literal;
use crate::context::Context;

pub(crate) struct Constants {
    written: Written,
    /// Declared once, so that a fault in the author's expression is one error.
    name: OnceCell<Ident>,
}

#[expect(clippy::large_enum_variant, reason = "the pattern boxes it")]
enum Written {
    Whole(Expr),
    Between { low: Option<Bound>, high: Option<Bound>, is_closed: bool },
}

pub(super) struct Bound {
    pub(super) literal: Option<Literal>,
    expr: Expr,
}

impl Bound {
    pub(super) fn literal(literal: Literal, expr: &Expr) -> Self {
        Self { literal: Some(literal), expr: expr.clone() }
    }

    pub(super) fn constant(expr: &Expr) -> Self {
        Self { literal: None, expr: expr.clone() }
    }

    /// As an `Option<Limit>`.
    fn limit(&self, context: &Context) -> TokenStream {
        let (sdk, expr) = (&context.sdk, &self.expr);
        let value = match &self.literal {
            Some(Literal { value: Operand::Text(_), .. }) => quote!(#sdk::date!(#expr)),
            Some(Literal { tokens, .. }) => tokens.clone(),
            // `60 * 60` has no type until it is given one.
            None if !has_name(expr.to_token_stream()) => quote!((#expr) as ::core::primitive::f64),
            None => quote!(#expr),
        };
        let constant = context.call(quote!(Constant), value, expr);
        quote_spanned!(expr.span()=> #constant.limit())
    }
}

fn has_name(tokens: TokenStream) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Group(group) => has_name(group.stream()),
        other => matches!(other, TokenTree::Ident(_)),
    })
}

impl Constants {
    pub(super) fn whole(range: Expr) -> Self {
        Self { written: Written::Whole(range), name: OnceCell::new() }
    }

    pub(super) fn between(
        low: Option<Bound>,
        high: Option<Bound>,
        is_closed: bool,
    ) -> syn::Result<Self> {
        for Bound { literal, expr } in low.iter().chain(&high) {
            if let Some(Literal { value: Operand::Text(date), .. }) = literal {
                syntax::parse_date(date).map_err(|fault| Error::new_spanned(expr, fault))?;
            }
        }
        Ok(Self { written: Written::Between { low, high, is_closed }, name: OnceCell::new() })
    }

    /// The name of a constant that holds its `Limits`.
    pub(super) fn declared(&self, context: &mut Context) -> &Ident {
        self.name.get_or_init(|| {
            let sdk = context.sdk.clone();
            let value = match &self.written {
                Written::Whole(range) => {
                    let constant = context.call(quote!(Constant), quote!(#range), range);
                    quote_spanned!(range.span()=> #constant.limits())
                }
                Written::Between { low, high, is_closed } => {
                    let [low, high] = [low, high].map(|bound| match bound {
                        Some(bound) => bound.limit(context),
                        None => quote!(::core::option::Option::None),
                    });
                    quote!(#sdk::__private::Limits { low: #low, high: #high, is_closed: #is_closed })
                }
            };
            context.constant(quote!(#sdk::__private::Limits), value)
        })
    }
}
