//! A step as a struct with `#[derive(Step)]`.

use std::collections::HashSet;

use cuddler::__meaning::{Field, KnownType, Test};
use cuddler::prelude::*;

use super::defaults::{self, Overrides};
use super::header::{VALUE_DERIVES, heading};
use super::module::Module;
use super::plan::StepItem;
use super::text::{self, literal};
use super::{choice, conditions, names, pattern};

pub(super) fn write<'a>(item: &'a StepItem, module: &mut Module<'a>) {
    let (step, name) = (&item.source.step, &item.name);
    let id = step.id().as_str();
    let mut settings =
        Vec::from_iter((!names::implies(name, id)).then(|| format!("id = \"{id}\"")));
    let docs = heading(
        module,
        &mut settings,
        id,
        ("title", step.title()),
        step.summary().map(|text| ("summary", text)),
    );
    for (key, text) in item.source.assignment() {
        let text = if key == "instructions" { module.prose(id, text) } else { literal(text) };
        settings.push(format!("{key} = {text}"));
    }
    settings.extend(step.script().map(|bytes| {
        format!("script = include_bytes!({})", module.file(&format!("{id}.ps1"), bytes))
    }));

    let mut fields = Vec::new();
    for index in 0..item.source.fields.len() {
        fields.push(field(item, index, module));
    }
    let settings = text::settings(&settings, "");
    module.add(format!(
        "{docs}#[derive(Step, {VALUE_DERIVES})]\n{settings}pub struct {name} {{\n{}}}\n",
        fields.join("\n")
    ));
}

fn field<'a>(item: &'a StepItem, index: usize, module: &mut Module<'a>) -> String {
    let Field { question, is_skippable, .. } = &item.source.fields[index];
    let Overrides { output_key, conversations, for_ai, guidance } = Overrides::of(question);
    let (title, mut settings, mut code) = (question.title(), Vec::new(), String::new());
    if text::fits_paragraph(title) {
        code += &text::docs(title, "    ");
    } else {
        code += &format!("    /// The answer to `{}`.\n", question.id());
        settings.push(format!("title = {}", literal(title)));
    }
    settings.append(&mut meaning(item, &item.source.fields[index], module));
    settings.extend(output_key.map(|key| format!("output_key = {}", literal(&key))));
    settings.extend(for_ai.map(|text| format!("for_ai = {}", literal(&text))));
    for messages in conversations {
        let turns: Vec<String> = messages
            .iter()
            .map(|turn| format!("{} = {}", defaults::role(turn), literal(turn.content())))
            .collect();
        settings.push(format!("conversation({})", turns.join(", ")));
    }
    for each in guidance {
        let input = if each.input().is_empty() {
            String::new()
        } else {
            format!("input = {}, ", literal(each.input()))
        };
        settings.push(format!(
            "guidance(instruction = {}, {input}output = {})",
            literal(each.instruction()),
            literal(each.output())
        ));
    }
    code += &text::settings(&settings, "    ");
    if !defaults::falls_through(&item.source.fields, index)
        || !defaults::own_routes(question).is_empty()
    {
        code += &route(question, module);
    }

    let choice = module.plan.choice(question).map(|choice| module.refer(&choice.name, choice.home));
    let ty = match question.answer_type().known() {
        KnownType::SelectOne => choice.unwrap_or("bool".into()),
        KnownType::SelectMany => format!("Vec<{}>", choice.unwrap_or_default()),
        KnownType::Number => if question.is_whole() { "i64" } else { "f64" }.into(),
        KnownType::ShortText => "String".into(),
        KnownType::LongText => "LongText".into(),
        KnownType::Date => "Date".into(),
        KnownType::Percentage => "Percentage".into(),
    };
    format!(
        "{code}    pub {}: {},\n",
        names::field(question.id()),
        if *is_skippable { format!("Option<{ty}>") } else { ty }
    )
}

/// The settings that say when it is asked, and what it takes.
fn meaning<'a>(item: &'a StepItem, field: &Field, module: &mut Module<'a>) -> Vec<String> {
    let (Field { question, only_if, optional, .. }, plan) = (field, module.plan);
    let name = |test: &Test, module: &mut Module<'a>| {
        let (read, field) = (plan.read_by_field(item, test)?, names::field(&test.question));
        match test.step {
            Some(_) => {
                Some((format!("{}::{field}", module.refer(&read.step.name, read.step.home)), read))
            }
            None => Some((field, read)),
        }
    };
    let mut settings = Vec::new();
    if !only_if.is_empty() {
        settings.push(format!("only_if({})", conditions::attribute(only_if, module, &name)));
    }
    if let Some(first) = optional {
        settings.push(format!("optional = {}", literal(first)));
    }
    if let Some(range) = question.range() {
        settings.push(format!("range = {}", pattern(question, range, module)));
    }
    if let Some(unit) = question.unit() {
        settings.push(format!("unit = {}", literal(unit)));
    }
    for hint in question.hints() {
        settings.push(format!("hint = {}", literal(hint)));
    }
    settings
}

fn route(question: &Question, module: &mut Module<'_>) -> String {
    let target = |next: &Next| match next {
        Next::Goto(id) if id == "complete" => "r#complete".into(),
        Next::Goto(id) => names::field(id),
        _ => "complete".into(),
    };
    let mut arms = Vec::new();
    for run in defaults::own_routes(question).chunk_by(|a, b| a.next() == b.next()) {
        let patterns: Vec<String> =
            run.iter().map(|route| pattern(question, route.condition(), module)).collect();
        arms.push(format!("{} => {}", patterns.join(" | "), target(run[0].next())));
    }
    // Naming the last option makes the compiler point here when someone adds another.
    let named: HashSet<_> = question
        .routes()
        .iter()
        .filter_map(|route| pattern::option(question, route.condition()))
        .collect();
    let rest = match question
        .options()
        .iter()
        .filter(|option| !named.contains(option.value()))
        .collect::<Vec<_>>()[..]
    {
        [last] if question.answer_type() == AnswerType::SelectOne => {
            option(question, last.value(), module)
        }
        _ => "_".into(),
    };
    arms.push(format!("{rest} => {}", target(question.default_route())));
    match arms.join(", ") {
        line if line.len() <= 86 => format!("    #[route({line})]\n"),
        _ => format!("    #[route(\n        {},\n    )]\n", arms.join(",\n        ")),
    }
}

/// For a condition that has one.
pub(super) fn pattern(
    question: &Question,
    condition: &Condition,
    module: &mut Module<'_>,
) -> String {
    match pattern::option(question, condition) {
        Some(value) => option(question, value, module),
        None => pattern::range(question.answer_type(), condition, |date| date).unwrap_or_default(),
    }
}

fn option(question: &Question, value: &str, module: &mut Module<'_>) -> String {
    module
        .plan
        .choice(question)
        .and_then(|item| choice::variant(item, value, module))
        .unwrap_or_else(|| (value == "yes").to_string())
}
