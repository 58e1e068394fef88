//! Reports faults of a step's paths. A missing arm hides a path, and is then the only error.

use std::collections::HashSet;

use cuddler_rules::AnswerType;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Ident;

use super::field::Field;
use crate::context::Context;
use crate::pattern::Pattern;

pub(super) struct Paths {
    /// A constant that tells whether an arm is missing, if some route without `_` could lack one.
    lacks_arms: Option<Ident>,
}

impl Paths {
    pub(super) fn new(context: &mut Context, fields: &[Field<'_>]) -> Self {
        let routes: Vec<_> = fields.iter().filter_map(named_options).collect();
        let sdk = context.sdk.clone();
        let value = quote!(#sdk::__private::lacks_arms(&[#(#routes),*]));
        let lacks_arms =
            (!routes.is_empty()).then(|| context.constant(quote!(::core::primitive::bool), value));
        Self { lacks_arms }
    }

    pub(super) fn error(&self, context: &mut Context, at: impl ToTokens, message: &str) {
        match self.lacks_arms {
            Some(_) => self.require(context, &quote!(false), at, message),
            None => context.error(at, message),
        }
    }

    pub(super) fn require(
        &self,
        context: &mut Context,
        holds: &TokenStream,
        at: impl ToTokens,
        message: &str,
    ) {
        let excuse = self.lacks_arms.iter();
        context.check(context.call(quote!(require), quote!(#(#excuse ||)* #holds, #message), at));
    }
}

/// The field's `info` and how many options its route names, unless it is known to cover them all.
fn named_options(Field { route, constant, .. }: &Field<'_>) -> Option<TokenStream> {
    if route.answer != Some(AnswerType::SelectOne) || route.wildcard().is_some() {
        return None;
    }
    let names: HashSet<_> = route.alternatives().map(|(each, _)| each.pattern.option()).collect();
    let count = names.len();
    let is_whole_bool = count == 2
        && route.alternatives().all(|(each, _)| matches!(each.pattern, Pattern::Bool(_)));
    (!is_whole_bool).then(|| quote!((#constant.info, #count)))
}
