//! `flatten` and `repeat`.

use cuddler_rules::naming::MOST_ROUNDS;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Expr, ExprLit, Ident, Lit, Type};

use super::field::{Field, Names};
use crate::context::Context;
use crate::settings::Settings;
use crate::text;
use crate::written_type::WrittenType;

pub(super) enum Group {
    Flattened,
    Repeated {
        max: TokenStream,
        again: TokenStream,
    },
    /// Its fault has been reported.
    Faulty,
}

impl Group {
    pub(super) fn read(
        context: &mut Context,
        settings: &mut Settings,
        ty: &Type,
        written: &WrittenType,
    ) -> Option<Self> {
        let is_repeated = settings.has("repeat");
        let flatten = settings.flag(context, "flatten");
        let mut repeats = settings.lists(context, "repeat").into_iter();
        let group = match (flatten, repeats.next()) {
            (None, None) => return is_repeated.then_some(Self::Faulty),
            (Some(flatten), Some(_)) => {
                context.error(flatten, "`repeat` already asks the step in place; remove `flatten`");
                return Some(Self::Faulty);
            }
            (Some(flatten), None) if written.is_list => {
                let message = "a `Vec` of a step is asked in rounds; write `repeat(max = 3, again = \"Is there another?\")`";
                context.error(flatten, message);
                return Some(Self::Faulty);
            }
            (Some(_), None) => Self::Flattened,
            (None, Some((key, tokens))) => repeat(context, &key, tokens),
        };
        if let Some((again, _)) = repeats.next() {
            context.error(again, "`repeat` is set twice; remove one");
        }
        if context.is_own_type(ty, &written.name) {
            context.error(ty, "a step cannot hold itself, as its questions would never end; use a struct of its own");
            return Some(Self::Faulty);
        }
        Some(group)
    }

    pub(super) fn noun(&self) -> &'static str {
        if let Self::Flattened = self { "a flattened step" } else { "a repeated step" }
    }
}

fn repeat(context: &mut Context, key: &Ident, tokens: TokenStream) -> Group {
    let mut settings = Settings::parse(context, tokens);
    let max = settings.value(context, "max");
    let again = text::setting(context, &mut settings, "again", None);
    let is_understood = settings.finish(context, "`repeat`");
    let (Some(max), Some(again)) = (max, again) else {
        if is_understood {
            let message = "`repeat` needs a limit and a question; write `repeat(max = 3, again = \"Is there another?\")`";
            context.error(key, message);
        }
        return Group::Faulty;
    };
    let message = format!(
        "`max` must be a whole number from 1 to {MOST_ROUNDS}, as each round is written out"
    );
    let max = match &max {
        Expr::Lit(ExprLit { lit: Lit::Int(integer), .. }) => {
            let rounds = integer.base10_parse::<usize>().ok();
            rounds.filter(|rounds| (1..=MOST_ROUNDS).contains(rounds)).map(|rounds| quote!(#rounds))
        }
        Expr::Lit(_) => None,
        constant => Some(context.call(
            quote!(rounds),
            quote!((#constant) as ::core::primitive::i128, #message),
            constant,
        )),
    }
    .ok_or_else(|| syn::Error::new_spanned(&max, message));
    context.ok(max).map_or(Group::Faulty, |max| Group::Repeated { max, again })
}

/// Has the compiler check what the macro cannot see inside the steps that are asked in place.
pub(super) fn check(context: &mut Context, fields: &[Field<'_>]) {
    for (index, field) in fields.iter().enumerate() {
        let Some(group) = &field.group else { continue };
        let info = field.info();
        let mut checks = context.call(quote!(has_no_script), quote!(&#info), field.ty);
        let check = context.call(quote!(keys_stay_apart), quote!(&#info), field.ty);
        checks.extend(quote!(; #check));
        if let Group::Repeated { .. } = group {
            let check = context.call(quote!(can_be_repeated), quote!(&#info), field.ty);
            checks.extend(quote!(; #check));
        }
        context.check(checks);
        for (position, other) in fields.iter().enumerate() {
            let is_new_pair = other.group.is_none() || position < index;
            if is_new_pair
                && other.id.text != field.id.text
                && (may_clash(field, other) || may_clash(other, field))
            {
                let (earlier, later) =
                    if position < index { (other, field) } else { (field, other) };
                let (earlier_info, later_info) = (earlier.info(), later.info());
                let arguments = quote!(&#later_info, &#earlier_info);
                context.check(context.call(
                    quote!(have_no_name_in_common),
                    arguments,
                    &later.id.at,
                ));
            }
        }
    }
}

/// All that a group generates begins with its own id or key.
fn may_clash(group: &Field<'_>, other: &Field<'_>) -> bool {
    let own = Names { id: other.id.text.clone(), key: other.output_key.text.clone() };
    let begins_alike = |names: &Names| {
        let rest = names.key.strip_prefix(&group.output_key.text);
        rest.is_some_and(|rest| !rest.starts_with(char::is_lowercase))
            || names.id.starts_with(&format!("{}-", group.id.text))
    };
    group.group.is_some() && other.first.iter().chain([&own]).any(begins_alike)
}
