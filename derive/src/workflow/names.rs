//! Which step of a workflow a condition names: `report.rented`, or `Report::rented`.

use cuddler_rules::suggest;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{Error, Ident, Path};

use super::listed::Listed;
use crate::condition::{Name, Source};
use crate::tokens::spelled;

/// Only the first `known` steps have been answered.
pub(super) fn resolve<'a>(
    name: &'a Name,
    steps: &[Listed<'_>],
    known: usize,
    infos: &Ident,
) -> syn::Result<Source<'a>> {
    let (index, at, fields) = match &name.step {
        Some(path) => (by_type(path, steps, known)?, path.to_token_stream(), &name.fields[..]),
        None => (by_field(name, steps, known)?, name.fields[0].to_token_stream(), &name.fields[1..]),
    };
    if index >= known {
        let message = format!("`{}` does not come before this step, so its answers are not known yet", spelled(&at));
        return Err(Error::new_spanned(at, message));
    }
    Ok(Source::Step { info: quote!(#infos[#index]), id: quote!(#infos[#index].id), fields })
}

fn by_field(name: &Name, steps: &[Listed<'_>], known: usize) -> syn::Result<usize> {
    let first = &name.fields[0];
    let wanted = first.unraw().to_string();
    let found = steps.iter().position(|step| step.name == wanted);
    let message = match (found, &name.fields[..]) {
        (Some(index), [_, _, ..]) => return Ok(index),
        (Some(_), _) => format!("`{first}` is a whole step; name one of its answers, as in `{first}.field`"),
        (None, [_]) => {
            let step = &steps[known.saturating_sub(1)];
            let example = match &step.member {
                syn::Member::Named(field) => format!("{field}.{first}"),
                syn::Member::Unnamed(_) => format!("{}::{first}", step.type_name),
            };
            format!("in a workflow, an answer is named with its step, as in `{example}`")
        }
        (None, _) => {
            let advice = suggest::advice(&wanted, steps[..known].iter().map(|step| step.name.as_str()));
            format!("this workflow has no field `{first}`; {advice}")
        }
    };
    Err(Error::new_spanned(first, message))
}

fn by_type(path: &Path, steps: &[Listed<'_>], known: usize) -> syn::Result<usize> {
    let wanted = spelled(path);
    let with = |matches: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..steps.len()).filter(|&index| matches(&steps[index].type_name)).collect()
    };
    let mut found = with(&|name| name == wanted);
    if found.is_empty() {
        found = with(&|name| name.strip_suffix(&wanted).is_some_and(|modules| modules.ends_with("::")));
    }
    let message = match found[..] {
        [index] => return Ok(index),
        [first, second, ..] if steps[first].type_name == steps[second].type_name => {
            // Without an id of its own, the second use is the fault, and is reported as that.
            if steps[first].id.is_none() && steps[second].id.is_none() {
                return Ok(first);
            }
            format!(
                "`{wanted}` is used twice in this workflow, so this could mean either; name the field that \
                 holds it, as in `step.answer`"
            )
        }
        [] => {
            let advice = suggest::advice(&wanted, steps[..known].iter().map(|step| step.type_name.as_str()));
            format!("`{wanted}` is not a step of this workflow; {advice}")
        }
        _ => format!("several steps are called `{wanted}`; write its path as the field does"),
    };
    Err(Error::new_spanned(path, message))
}
