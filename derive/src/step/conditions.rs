//! `only_if` on a step's field: what its names mean, and whether its tests can hold together.

use cuddler_rules::flow::logic::Logic;
use cuddler_rules::flow::{Demand, view};
use cuddler_rules::{AnswerType, suggest, value_comparison};
use proc_macro2::TokenStream;
use quote::quote;
use syn::Error;
use syn::ext::IdentExt;

use super::field::Field;
use super::group::Group;
use crate::condition::{self, Name, Source, Test};
use crate::context::Context;
use crate::pattern::Pattern;
use crate::tokens::spelled;

/// What the conditions of one step expand to.
#[derive(Default)]
pub(super) struct Conditions {
    /// The builder calls of each field.
    pub(super) calls: Vec<TokenStream>,
    /// A `Need` for each name in another step.
    pub(super) needs: Vec<TokenStream>,
}

impl Conditions {
    pub(super) fn expand(context: &mut Context, fields: &[Field<'_>], step_id: &str) -> Self {
        let mut all = Self::default();
        for (index, field) in fields.iter().enumerate() {
            let (mut calls, before) = (TokenStream::new(), context.error_count());
            for each in &field.only_if {
                let when =
                    condition::expand(context, each, &mut |context, name| match &name.step {
                        Some(step) if !context.is_own_type(step, &spelled(step)) => {
                            Ok(other_step(context, name, step_id, &mut all.needs))
                        }
                        _ => own_field(name, fields, index),
                    });
                calls.extend(quote!(.only_when(#when)));
            }
            if context.error_count() == before {
                check_contradictions(context, field, fields);
            }
            all.calls.push(calls);
        }
        all
    }
}

fn other_step<'a>(
    context: &mut Context,
    name: &'a Name,
    own_id: &str,
    needs: &mut Vec<TokenStream>,
) -> Source<'a> {
    let (sdk, step, written) = (context.sdk.clone(), &name.step, spelled(&name.at));
    let definition = quote!(<#step as #sdk::StepDefinition>);
    let info = context.constant(quote!(#sdk::__private::StepInfo), quote!(#definition::__INFO));
    needs.push(
        quote!(#sdk::__private::Need { identity: #definition::__IDENTITY, written: #written }),
    );
    context.check(context.call(quote!(is_another_step), quote!(&#info, #own_id), step));
    Source::Step { info: quote!(#info), id: quote!(__uses.id(&#info)), fields: &name.fields }
}

fn own_field<'a>(name: &Name, fields: &'a [Field<'_>], own: usize) -> syn::Result<Source<'a>> {
    let first = &name.fields[0];
    let Some(index) = fields.iter().position(|field| field.name.unraw() == first.unraw()) else {
        let earlier: Vec<String> =
            fields[..own].iter().map(|field| field.name.to_string()).collect();
        let advice = match &name.fields[..] {
            [_, .., last]
                if suggest::closest(&first.to_string(), earlier.iter().map(String::as_str))
                    .is_none() =>
            {
                format!("for an answer of another step, name its type, as in `ThatStep::{last}`")
            }
            _ if earlier.is_empty() => {
                format!("for an answer of another step, write `ThatStep::{first}`")
            }
            _ => suggest::advice(&first.to_string(), earlier.iter().map(String::as_str)),
        };
        return Err(Error::new_spanned(
            first,
            format!("this step has no field `{first}`; {advice}"),
        ));
    };
    let field = &fields[index];
    let message = match (&field.group, &name.fields[..]) {
        _ if index == own => {
            format!("`{first}` cannot depend on its own answer; name an earlier field")
        }
        _ if index > own => {
            format!("`{first}` comes after this field, so its answer is not known yet; move it up")
        }
        (Some(Group::Repeated { .. }), _) => format!(
            "`{first}` is repeated, so it has no one answer to test; ask a question after it, and test that"
        ),
        (Some(Group::Flattened), [_]) => {
            format!("`{first}` is several questions; name one of them, as in `{first}.field`")
        }
        _ => return Ok(Source::Field { info: field.info(), written: &field.written }),
    };
    Err(Error::new_spanned(first, message))
}

fn check_contradictions(context: &mut Context, field: &Field<'_>, fields: &[Field<'_>]) {
    let (mut outermost, mut lists) = (Vec::new(), Vec::new());
    for condition in &field.only_if {
        let mut inner = condition.conjunctions();
        match condition {
            Logic::Test { test, holds } => outermost.push((test, *holds)),
            Logic::All(_) => outermost.extend(inner.pop().unwrap_or_default()),
            Logic::Any(_) => {}
        }
        lists.append(&mut inner);
    }
    for tests in [outermost].iter().chain(&lists) {
        let is_at_fault = |&count: &usize| contradicts_earlier(&tests[..count], fields);
        if let Some(count) = (2..=tests.len()).find(is_at_fault) {
            let Name { at, .. } = &tests[count - 1].0.name;
            let message = format!(
                "no answer to `{0}` passes both this test and the one before, so they never hold; for either \
                 answer, write `{0} = A | B` or `any(…)`",
                spelled(at)
            );
            return context.error(at, message);
        }
    }
}

/// Whether the last test excludes the earlier ones of the same field.
fn contradicts_earlier(tests: &[(&Test, bool)], fields: &[Field<'_>]) -> bool {
    let [.., (last, _)] = tests else { return false };
    let (None, [name]) = (&last.name.step, &last.name.fields[..]) else { return false };
    let Some(field) = fields.iter().find(|field| field.name.unraw() == name.unraw()) else {
        return false;
    };
    let answer = match (&last.any_of[0].pattern, field.written.answer_type()) {
        (Pattern::Variant { of, .. }, _) => {
            let is_named = of.segments.last().is_some_and(|last| last.ident == field.written.name);
            // An alias may hide a `Vec`, which can hold two variants at once.
            if is_named && !field.written.is_list {
                AnswerType::SelectOne
            } else {
                AnswerType::SelectMany
            }
        }
        (_, Some(answer)) => answer,
        (_, None) => super::fit::answer_type(&last.any_of[0], &field.written),
    };
    let select = value_comparison(answer);
    let mut source = view::Question::new("".into(), answer);
    // An enum may have options that no test names.
    let mut options = vec!["_".to_owned()];
    let mut outcomes = Vec::new();
    for (Test { name: other, any_of }, holds) in tests {
        let is_rival = other.step.is_none() && other.fields == last.name.fields;
        if is_rival && !any_of.iter().any(|each| each.pattern.has_constant()) {
            options.extend(any_of.iter().filter_map(|each| each.pattern.option()));
            let any_of = any_of.iter().map(|each| each.pattern.tests(select)).collect();
            outcomes.push((view::Gate { step: "".into(), question: "".into(), any_of }, *holds));
        }
    }
    options.sort();
    options.dedup();
    if answer.has_options() {
        source.options.extend(
            options.into_iter().map(|value| view::Choice { value: value.into(), label: "".into() }),
        );
    }
    outcomes.len() > 1 && Demand::contradict(&source, &outcomes)
}
