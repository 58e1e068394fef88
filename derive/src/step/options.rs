//! A field is an `Option` exactly when some path skips it.

use std::collections::VecDeque;

use cuddler_rules::flow::Flow;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::field::Field;
use super::paths::Paths;
use crate::context::Context;
use crate::tokens::spelled;

pub(super) fn check(context: &mut Context, paths: &Paths, fields: &[Field<'_>], index: usize, flow: &Flow) {
    let Field { name, ty, written, constant, is_guarded, .. } = &fields[index];
    let is_evident = written.is_option || written.answer_type().is_some();
    if *is_guarded || !flow.paths().is_always_asked(index) {
        // A missing arm can only add paths, so this holds whatever else is wrong.
        let message = format!("some paths skip `{name}`, so its type must be `Option<{}>`", spelled(ty));
        if written.is_option {
            paths.require(context, &quote!(#constant.info.is_optional), ty, &message);
        } else if is_evident {
            context.error(ty, message);
        } else {
            require_option(context, &fields[index], &message);
        }
        return;
    }
    let message = format!("every path asks `{name}`, so its type must not be an `Option`");
    if !written.is_option {
        paths.require(context, &quote!(!#constant.info.is_optional), ty, &message);
    } else if let Some(message) = falls_through(fields, index, flow) {
        context.error(ty, message);
    } else {
        let advice = "to skip it, add `#[cuddler(only_if(…))]` or `#[cuddler(optional = \"…\")]`";
        paths.error(context, ty, &format!("{message}; {advice}"));
    }
}

/// The type may be an alias of an `Option`. A bound finds out, and fails in our own words.
fn require_option(context: &mut Context, Field { ty, .. }: &Field<'_>, message: &str) {
    let message = message.replace('{', "{{").replace('}', "}}");
    let check = quote_spanned!(ty.span()=> __cuddler_skipped::<#ty>(););
    context.check(quote! {
        #[diagnostic::on_unimplemented(message = #message, label = "not an `Option`")]
        trait Skipped {}
        #[diagnostic::do_not_recommend]
        impl<T> Skipped for ::core::option::Option<T> {}
        const fn __cuddler_skipped<T: Skipped>() {}
        #check
    });
}

/// Explains a branch that every path comes to, because the one before it does not end.
fn falls_through(fields: &[Field<'_>], index: usize, flow: &Flow) -> Option<String> {
    let runs_into_a_branch = |from: usize| {
        let is_jump = |&other: &usize| other < from && !fields[other].route.arms.is_empty();
        fields[from].route.arms.is_empty()
            && !flow.paths().is_always_asked(from)
            && flow.paths().previous(from + 1).iter().any(is_jump)
    };
    let last = index.checked_sub(1).filter(|&from| runs_into_a_branch(from))?;
    let name = |node: usize| format!("`{}`", fields[node].name);
    let start = flow.paths().last_before(index).unwrap_or(flow.entry());
    let mut path = shortest_path(flow, start, last);
    path.push(index);
    let path: Vec<_> = path.into_iter().map(name).collect();
    let open: Vec<_> = (start..index).filter(|&from| runs_into_a_branch(from)).map(name).collect();
    Some(format!(
        "every path asks {}, as the branch before it runs on into it ({}); end that branch with \
         `#[route(_ => complete)]` on {}, or remove this `Option`",
        name(index),
        path.join(" → "),
        if open.is_empty() { name(last) } else { open.join(" and on ") },
    ))
}

fn shortest_path(flow: &Flow, start: usize, goal: usize) -> Vec<usize> {
    let mut came_from = vec![None; flow.end() + 1];
    let mut queue = VecDeque::from([start]);
    while let Some(node) = queue.pop_front() {
        for next in flow.next_nodes(node) {
            if next != start && came_from[next].is_none() {
                came_from[next] = Some(node);
                queue.push_back(next);
            }
        }
    }
    let mut path = Vec::from_iter(std::iter::successors(Some(goal), |&node| came_from[node]));
    path.reverse();
    path
}
