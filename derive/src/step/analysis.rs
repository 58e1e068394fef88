//! Runs the builders' own routing analysis on the fields, and words its findings for a struct.

use std::collections::{BTreeSet, HashMap};

use cuddler_rules::flow::{Analysed, view};
use cuddler_rules::lint::{self, Finding, Level, Spot};
use cuddler_rules::{AnswerType, Comparison, Rule};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;

use super::expand;
use super::field::Field;
use super::paths::Paths;
use super::route::Arm;
use crate::context::Context;
use crate::pattern::{Alternative, Pattern};
use crate::tokens::spelled;

pub(super) fn check(context: &mut Context, fields: &[Field<'_>]) {
    let Some(entry) = fields.first() else { return };
    let has_repeated_id = check_ids(context, fields);
    let questions = (0..fields.len()).map(|index| question(fields, index)).collect();
    let entry = entry.name.unraw().to_string();
    let step = Analysed::new(view::Step::new("".into(), entry.into(), questions));
    // A derive cannot warn, so `Catalog::warnings` has those.
    let mut findings = lint::step(&step);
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
            Rule::DuplicateOutputKey => paths_are_known && !has_repeated_id,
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
            context.check(expand::confirm_route(context, field));
        }
        if paths_are_known {
            check_option(context, &paths, field, !step.flow.paths().is_always_asked(index));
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
fn question<'a>(fields: &'a [Field<'_>], index: usize) -> view::Question<'a> {
    let Field { name, output_key, route, .. } = &fields[index];
    let answer = route.answer.unwrap_or(AnswerType::ShortText);
    let select =
        if answer == AnswerType::SelectMany { Comparison::Includes } else { Comparison::Equals };
    let mut question = view::Question::new(name.unraw().to_string().into(), answer);
    question.output_key = output_key.text.as_str().into();

    let mut options = BTreeSet::new();
    for (Alternative { pattern, .. }, arm) in route.alternatives() {
        if let Pattern::Wildcard = pattern {
            // The options that no arm names are one unknown option; a constant confirms it.
            options.insert("_".to_owned());
        } else {
            options.extend(pattern.option());
            let target = arm.field().map(Into::into);
            question.rules.push(view::Rule { tests: pattern.tests(select), target });
        }
    }
    for value in options {
        question.options.push(view::Choice { value: value.into(), label: "".into() });
    }

    let next_field = || fields.get(index + 1).map(|next| next.name.unraw().to_string());
    question.default = route.arms.last().map_or_else(next_field, Arm::field).map(Into::into);
    question
}

fn report(context: &mut Context, paths: &Paths, fields: &[Field<'_>], finding: &Finding<Spot>) {
    let at: TokenStream = match finding.at {
        Spot::Entry | Spot::Option { .. } => return,
        Spot::Question(index) => fields[index].name.to_token_stream(),
        Spot::OutputKey(index) => fields[index].output_key.at.clone(),
        Spot::Condition { question, rule } => match fields[question].route.alternatives().nth(rule)
        {
            Some((alternative, _)) => alternative.at.clone(),
            None => TokenStream::new(),
        },
        Spot::Target { question, route: number } => {
            let route = &fields[question].route;
            let arm = route.alternatives().nth(number).map(|(_, arm)| arm).or(route.arms.last());
            arm.map(|arm| &arm.target).to_token_stream()
        }
    };
    let rule = finding.fault.rule();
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
        _ => format!("{}; {}", finding.fault.message(), finding.fault.help()),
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
