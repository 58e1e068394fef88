//! `only_if(…)` and `stop_if(…)`. A step and a workflow each say what a name means to them.

mod parse;

use cuddler_rules::flow::logic::Logic;
use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::{Ident, Path};

use crate::context::Context;
use crate::pattern::{Alternative, Subject};
use crate::settings::Settings;
use crate::tokens::spelled;
use crate::written_type::WrittenType;

/// `name = pattern`.
pub(crate) struct Test {
    pub(crate) name: Name,
    pub(crate) any_of: Vec<Alternative>,
}

/// `rented`, `home.town` or `Report::rented`.
pub(crate) struct Name {
    pub(crate) step: Option<Path>,
    /// Never empty.
    pub(crate) fields: Vec<Ident>,
    pub(crate) at: TokenStream,
}

/// Where a name leads.
pub(crate) enum Source<'a> {
    /// To a field of the struct that is being derived, and on along the rest of the name.
    Field { info: TokenStream, written: &'a WrittenType },
    /// To another step, as expressions for its `StepInfo` and its id, and on along `fields`.
    Step { info: TokenStream, id: TokenStream, fields: &'a [Ident] },
}

/// Every use of `key`. Those that cannot be read are reported and left out.
pub(crate) fn read(context: &mut Context, settings: &mut Settings, key: &'static str) -> Vec<Logic<Test>> {
    let mut conditions = Vec::new();
    for (key, tokens) in settings.lists(context, key) {
        conditions.extend(context.ok(parse::parse(&key, tokens)));
    }
    conditions
}

/// Has the compiler check a condition, and returns its `When`.
pub(crate) fn expand<'a>(
    context: &mut Context,
    condition: &'a Logic<Test>,
    resolve: &mut impl FnMut(&mut Context, &'a Name) -> syn::Result<Source<'a>>,
) -> TokenStream {
    let (function, parts) = match condition {
        Logic::Test { test, holds } => {
            let when = resolve(context, &test.name).and_then(|source| test.expand(context, source));
            let when = context.ok(when);
            return if *holds { quote!(#when) } else { quote!(!#when) };
        }
        Logic::All(parts) => (quote!(all), parts),
        Logic::Any(parts) => (quote!(any), parts),
    };
    let parts: Vec<_> = parts.iter().map(|part| expand(context, part, resolve)).collect();
    let sdk = &context.sdk;
    quote!(#sdk::When::#function([#(#parts),*]))
}

impl Test {
    fn expand(&self, context: &mut Context, source: Source<'_>) -> syn::Result<TokenStream> {
        let sdk = context.sdk.clone();
        let (step, path, written) = match source {
            Source::Field { info, written } if self.name.fields.len() == 1 => (None, vec![info], Some(written)),
            Source::Field { info, .. } => {
                let mut path = vec![info.clone()];
                follow(context, quote!(field_inside), info, &self.name.fields[1..], &mut path);
                (None, path, None)
            }
            Source::Step { info, id, fields } => {
                let mut path = Vec::new();
                follow(context, quote!(field_named), info, fields, &mut path);
                (Some(id), path, None)
            }
        };
        let info = path[path.len() - 1].clone();
        let subject = Subject { name: spelled(&self.name.at), info, written };
        let (mut checks, mut conditions) = (Vec::new(), Vec::new());
        for alternative in &self.any_of {
            checks.push(alternative.confirm(context, &subject)?);
            conditions.push(alternative.pattern.condition(context, &subject.info));
        }
        context.check(quote!(#(#checks;)*));
        let step = match step {
            Some(id) => quote!(::core::option::Option::Some(#id)),
            None => quote!(::core::option::Option::None),
        };
        Ok(quote!(#sdk::__private::test(#step, &[#(&#path),*], &[#(#conditions),*])))
    }
}

/// Declares the `FieldInfo` of each name. `lookup` finds the first of them in `start`.
fn follow(
    context: &mut Context,
    mut lookup: TokenStream,
    mut start: TokenStream,
    fields: &[Ident],
    path: &mut Vec<TokenStream>,
) {
    let sdk = context.sdk.clone();
    for (index, field) in fields.iter().enumerate() {
        let name = field.unraw().to_string();
        let mut value = context.call(lookup, quote!(&#start, #name), field);
        if index + 1 == fields.len() {
            value = context.call(quote!(one_question), value, field);
        }
        let constant = context.constant(quote!(#sdk::__private::FieldInfo), value);
        (lookup, start) = (quote!(field_inside), quote!(#constant));
        path.push(start.clone());
    }
}
