//! Runs the builders' own routing analysis on the fields, and words its findings for a struct.

use std::collections::HashMap;

use cuddler_rules::lint::{self, Finding, Level, Spot};
use cuddler_rules::{Rule, suggest};
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::ext::IdentExt;

use super::field::Field;
use super::paths::Paths;
use super::{expand, options, views};
use crate::context::Context;

pub(super) fn check(context: &mut Context, fields: &[Field<'_>]) {
    if fields.is_empty() {
        return;
    }
    let has_repeated_name = check_names(context, fields);
    if !check_constant_targets(context, fields) {
        return;
    }
    let routes = views::of_routes(fields);
    let widened = views::with_hidden_paths(fields, &routes.flow);
    let mut findings = lint::step(&routes);
    findings.retain(|finding| place(fields, finding.at).is_some());
    if let Some(widened) = &widened {
        findings.retain(|finding| !is_about_paths(finding));
        if findings.is_empty() {
            findings = lint::step(widened);
        }
    }
    // A derive cannot warn, so `Catalog::warnings` has those.
    findings.retain(|finding| finding.fault.level() != Level::Warning);
    findings.sort_by_key(|each| (each.at.question(), matches!(each.at, Spot::Target { .. })));

    let paths = Paths::new(context, fields);
    let mut paths_are_known = fields.iter().all(|field| !field.route.is_faulty);
    let mut has_faulty_route = vec![false; fields.len()];
    for finding in &findings {
        if let Spot::Condition { question, .. } = finding.at {
            has_faulty_route[question] = true;
        }
        let is_news = match finding.fault.rule() {
            Rule::UnreachableQuestion | Rule::NoWayOut => paths_are_known,
            Rule::DuplicateOutputKey => paths_are_known && !has_repeated_name,
            // The compiler reports two fields of one name.
            Rule::DuplicateQuestion => false,
            _ => true,
        };
        if is_news {
            report(context, &paths, fields, finding);
        }
    }
    paths_are_known &= findings.iter().all(|each| each.fault.rule() == Rule::DuplicateOutputKey);

    for (index, field) in fields.iter().enumerate() {
        if !has_faulty_route[index] && field.route.answer.is_some() {
            let checks = expand::confirm_route(context, field);
            context.check(checks);
        }
        if paths_are_known && field.is_understood {
            options::check(context, &paths, fields, index, &widened.as_ref().unwrap_or(&routes).flow);
        }
    }
}

fn is_about_paths(finding: &Finding<Spot>) -> bool {
    let rules = [Rule::UnreachableQuestion, Rule::NoWayOut, Rule::DuplicateOutputKey];
    rules.contains(&finding.fault.rule()) || finding.fault.level() == Level::Warning
}

/// Reports repeated ids, and what `optional` generates where another field has that name.
fn check_names(context: &mut Context, fields: &[Field<'_>]) -> bool {
    let before = context.error_count();
    let (mut ids, mut keys) = (HashMap::new(), HashMap::new());
    for Field { name, id, output_key, .. } in fields {
        keys.insert(&output_key.text, name);
        if let Some(first) = ids.insert(&id.text, name).filter(|first| *first != name) {
            let message = format!(
                "`{name}` and `{first}` both have the id `{}`; give one another with `#[cuddler(id = \"…\")]`",
                id.text
            );
            context.error(&id.at, message);
        }
    }
    for Field { name, first, .. } in fields {
        let Some(first) = first else { continue };
        let (what, text, other) = match (ids.get(&first.id), keys.get(&first.key)) {
            (Some(other), _) => ("id", &first.id, other),
            (None, Some(other)) => ("output key", &first.key, other),
            (None, None) => continue,
        };
        let message = format!(
            "`optional` asks a question with the {what} `{text}`, which `{other}` has too; rename `{other}`, \
             or replace `optional` with `only_if({other} = true)`"
        );
        context.error(name, message);
    }
    context.error_count() > before
}

/// `None` where the author wrote nothing that could be wrong.
fn place(fields: &[Field<'_>], spot: Spot) -> Option<TokenStream> {
    Some(match spot {
        Spot::Entry | Spot::Option { .. } => return None,
        Spot::Question(index) => fields[index].name.to_token_stream(),
        Spot::OutputKey(index) => fields[index].output_key.at.clone(),
        Spot::Condition { question, rule } => views::rules(&fields[question]).get(rule)?.written?.0.at.clone(),
        Spot::Target { question, route } => {
            let field = &fields[question];
            match views::rules(field).get(route) {
                Some(rule) => rule.written?.1.target.to_token_stream(),
                None => field.route.arms.last()?.target.to_token_stream(),
            }
        }
    })
}

fn report(context: &mut Context, paths: &Paths, fields: &[Field<'_>], finding: &Finding<Spot>) {
    let at = place(fields, finding.at).unwrap_or_default();
    // An arm's alternatives share its target, and the compiler shows identical errors once.
    let message = if finding.fault.rule() == Rule::DanglingRoute {
        no_such_field(&at.to_string(), fields)
    } else {
        format!("{}; {}", finding.fault.message(), finding.fault.help())
    };
    if is_about_paths(finding) {
        paths.error(context, at, &message);
    } else {
        context.error(at, message);
    }
}

/// The analysis has no rule for an arm with a constant. Returns whether each leads somewhere.
fn check_constant_targets(context: &mut Context, fields: &[Field<'_>]) -> bool {
    let before = context.error_count();
    for (alternative, arm) in fields.iter().flat_map(|field| field.route.alternatives()) {
        if let Some(target) = arm.field().filter(|_| alternative.pattern.has_constant())
            && !fields.iter().any(|field| field.name.unraw() == target)
        {
            context.error(&arm.target, no_such_field(&arm.target.to_string(), fields));
        }
    }
    context.error_count() == before
}

fn no_such_field(name: &str, fields: &[Field<'_>]) -> String {
    let names: Vec<String> = fields.iter().map(|field| field.name.to_string()).collect();
    let targets = names.iter().map(String::as_str).chain(["complete"]);
    format!("this step has no field `{name}`; {}", suggest::advice(name, targets))
}
