//! Runs the builders' own routing analysis on the fields, and words its findings for a struct.

use std::collections::HashMap;

use cuddler_rules::routing::{self, Finding, Spot, Value};
use cuddler_rules::{AnswerType, Comparison, Rule};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;

use super::expand;
use super::field::Field;
use super::paths::Paths;
use crate::context::Context;
use crate::pattern::Pattern;
use crate::tokens::spelled;

pub(super) fn check(context: &mut Context, fields: &[Field<'_>]) {
    let Some(entry) = fields.first() else { return };
    let has_repeated_id = check_ids(context, fields);
    let shapes: Vec<_> = (0..fields.len()).map(|index| shape(fields, index)).collect();
    let analysis = routing::analyse(&entry.name.unraw().to_string(), &shapes);

    let paths = Paths::new(context, fields);
    let mut paths_are_known = fields.iter().all(|field| !field.route.is_faulty);
    let mut has_faulty_route = vec![false; fields.len()];
    for finding in &analysis.findings {
        if let Spot::Condition(index, _) = finding.spot {
            has_faulty_route[index] = true;
        }
        let is_news = match finding.rule {
            Rule::UnreachableQuestion | Rule::NoWayOut => paths_are_known,
            Rule::DuplicateOutputKey => paths_are_known && !has_repeated_id,
            // The compiler reports two fields of one name.
            Rule::DuplicateQuestion => false,
            _ => true,
        };
        if is_news {
            report(context, &paths, fields, finding);
        }
    }
    paths_are_known &=
        analysis.findings.iter().all(|finding| finding.rule == Rule::DuplicateOutputKey);

    let always_asked = analysis.graph.filter(|_| paths_are_known).map(|graph| graph.always_asked());
    for (index, field) in fields.iter().enumerate() {
        if !has_faulty_route[index] && field.route.answer.is_some() {
            context.check(expand::confirm_route(context, field));
        }
        if let Some(always_asked) = &always_asked {
            check_option(context, &paths, field, !always_asked[index]);
        }
    }
}

fn check_ids(context: &mut Context, fields: &[Field<'_>]) -> bool {
    let before = context.error_count();
    let mut first_uses = HashMap::new();
    for Field { name, id, .. } in fields {
        if let Some(first) = first_uses.insert(&id.text, name).filter(|first| *first != name) {
            let message = format!(
                "`{name}` and `{first}` both have the id `{}`; give one another with `#[cuddler(id = \"…\")]`",
                id.text
            );
            context.error(&id.at, message);
        }
    }
    context.error_count() > before
}

/// A field under its Rust name, with a rule for every alternative but `_`.
fn shape<'a>(fields: &'a [Field<'_>], index: usize) -> routing::Question<'a> {
    let Field { name, output_key, route, .. } = &fields[index];
    let answer = route.answer.unwrap_or(AnswerType::ShortText);
    let select =
        if answer == AnswerType::SelectMany { Comparison::Includes } else { Comparison::Equals };
    let rules: Vec<_> = (route.alternatives())
        .filter(|(each, _)| !matches!(each.pattern, Pattern::Wildcard))
        .map(|(each, arm)| (each.pattern.tests(select), arm.field().map(Into::into)))
        .collect();

    // The options that no arm names are one unknown option; a constant confirms that it exists.
    let named = rules.iter().flat_map(|(tests, _)| tests).filter(|_| answer.has_options());
    let mut options: Vec<_> = named
        .filter_map(
            |(_, value)| if let Value::Text(name) = value { Some(name.clone()) } else { None },
        )
        .collect();
    options.extend(route.wildcard().map(|_| "_".into()));
    options.sort();
    options.dedup();

    let next_field = || fields.get(index + 1).map(|next| next.name.unraw().to_string());
    let default = route.arms.last().map_or_else(next_field, |arm| arm.field());
    routing::Question {
        id: name.unraw().to_string().into(),
        answer,
        output_key: output_key.text.as_str().into(),
        options,
        rules,
        default: default.map(Into::into),
    }
}

fn report(context: &mut Context, paths: &Paths, fields: &[Field<'_>], finding: &Finding) {
    let Finding { rule, spot, message, help, .. } = finding;
    let at: TokenStream = match *spot {
        Spot::Entry | Spot::Option(..) => return,
        Spot::Question(index) => fields[index].name.to_token_stream(),
        Spot::OutputKey(index) => fields[index].output_key.at.clone(),
        Spot::Condition(index, rule) => fields[index]
            .route
            .alternatives()
            .nth(rule)
            .map(|(each, _)| each.at.clone())
            .unwrap_or_default(),
        Spot::Target(index, rule) => {
            let route = &fields[index].route;
            let arm = rule.map_or(route.arms.last(), |rule| {
                route.alternatives().nth(rule).map(|(_, arm)| arm)
            });
            arm.map(|arm| &arm.target).to_token_stream()
        }
    };
    // An arm's alternatives share its target, and the compiler shows identical errors once.
    let message = match rule {
        Rule::DanglingRoute => {
            let names: Vec<String> = fields.iter().map(|field| field.name.to_string()).collect();
            let targets = names.iter().map(String::as_str).chain(["complete"]);
            format!(
                "this step has no field `{at}`; {}",
                cuddler_rules::suggest::advice(&at.to_string(), targets)
            )
        }
        _ => format!("{message}; {help}"),
    };
    match rule {
        Rule::UnreachableQuestion | Rule::NoWayOut | Rule::DuplicateOutputKey => {
            paths.error(context, at, &message)
        }
        _ => context.error(at, message),
    }
}

/// `Option` is required exactly where some path skips the question.
fn check_option(context: &mut Context, paths: &Paths, field: &Field<'_>, is_skippable: bool) {
    let Field { name, ty, written, constant, .. } = field;
    let message = if is_skippable {
        format!("some paths skip `{name}`, so its type must be `Option<{}>`", spelled(ty))
    } else {
        format!("every path asks `{name}`, so its type must not be an `Option`")
    };
    let is_evident = written.is_option || written.answer_type().is_some();
    if is_evident && written.is_option != is_skippable {
        paths.error(context, ty, &message);
    } else {
        paths.require(context, &quote!(#constant.info.is_optional == #is_skippable), ty, &message);
    }
}
