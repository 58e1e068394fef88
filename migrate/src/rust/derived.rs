//! A step as a struct with `#[derive(Step)]`.

use std::collections::HashSet;

use cuddler::prelude::*;

use super::defaults::{self, Overrides, bare};
use super::module::Module;
use super::plan::StepItem;
use super::text::{self, literal};
use super::{names, pattern};

/// A derived step is one expression, which an unoptimised build gives stack for all at once.
const MOST_FIELDS: usize = 150;

pub(super) fn can_say(step: &Step) -> bool {
    let is_usual = step.entry() == step.questions()[0].id()
        && (step.manifest_title(), step.manifest_summary()) == (step.title(), step.summary())
        && !step.writes_format()
        && step.questionnaire_path().or(step.script_path()).is_none();
    let texts = [step.title()].into_iter().chain(step.summary()).chain(step.instructions());
    is_usual
        && step.questions().len() <= MOST_FIELDS
        && !texts.into_iter().any(text::is_verbatim)
        && step.questions().iter().all(can_say_question)
        && needs_nothing_allowed(step)
}

fn can_say_question(question: &Question) -> bool {
    let overrides = Overrides::of(question);
    let mut texts = overrides
        .texts()
        .chain([question.title()])
        .chain(question.options().iter().map(|option| option.label()));
    let routes = question.routes();
    // The derive leaves out last rules that lead where the default does, and needs a live default.
    let keeps_all_rules = routes.last().is_none_or(|last| last.next() != question.default_route())
        && (question.answer_type() != AnswerType::SelectOne
            || routes.len() < question.options().len());
    !question.writes_empty_rules()
        && keeps_all_rules
        && routes.iter().all(|route| has_pattern(question, route.condition()))
        && overrides.guidance.iter().all(|each| !each.input().starts_with("{\"onlyIf\":"))
        && !texts.any(text::is_verbatim)
}

pub(super) fn has_pattern(question: &Question, condition: &Condition) -> bool {
    pattern::option(question, condition).is_some()
        || pattern::range(question.answer_type(), condition, |date| date).is_some()
}

/// Builds the step afresh, without what its original was allowed.
fn needs_nothing_allowed(step: &Step) -> bool {
    let question = |question: &Question| {
        let overrides = Overrides::of(question);
        // The derive also refuses an input that is blank, so each text is tried as a message.
        let texts =
            overrides.texts().filter(|text| !text.is_empty()).chain(["-"]).map(Message::user);
        let start = bare(question)
            .output_key(question.output_key())
            .conversation(texts)
            .otherwise(question.default_route().clone());
        question
            .routes()
            .iter()
            .fold(start, |draft, route| draft.when(route.condition().clone(), route.next().clone()))
    };
    let [summary, instructions] =
        [step.summary(), step.instructions()].map(|text| text.unwrap_or("-"));
    let fresh = Step::builder(step.id().clone())
        .title(step.title())
        .summary(summary)
        .instructions(instructions);
    fresh.ask_all(step.questions().iter().map(question)).build().is_ok()
}

pub(super) fn write(StepItem { step, name, .. }: &StepItem, module: &mut Module<'_>) {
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
    settings.extend(
        step.instructions().map(|text| format!("instructions = {}", module.prose(id, text))),
    );
    settings.extend(step.script().map(|bytes| {
        format!("script = include_bytes!({})", module.file(&format!("{id}.ps1"), bytes))
    }));

    let schema = step.output_schema();
    let required: HashSet<&str> = schema["required"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|key| key.as_str())
        .collect();
    let fields: Vec<String> = (step.questions().iter().enumerate())
        .map(|(index, question)| {
            field(
                question,
                defaults::falls_through(step, index),
                required.contains(&*question.output_key()),
                module,
            )
        })
        .collect();
    let (settings, visibility) = (text::settings(&settings, ""), module.visibility());
    module.add(format!(
        "{docs}#[derive(Step)]\n{settings}{visibility}struct {name} {{\n{}}}\n",
        fields.join("\n")
    ));
}

/// The doc comment for a title and what follows it. What does not fit one goes into `settings`.
pub(super) fn heading(
    module: &mut Module<'_>,
    settings: &mut Vec<String>,
    id: &str,
    (key, title): (&str, &str),
    rest: Option<(&str, &str)>,
) -> String {
    let mut docs = Vec::new();
    if text::fits_paragraph(title) {
        docs.push(title);
    } else {
        settings.push(format!("{key} = {}", literal(title)));
    }
    match rest {
        Some((_, text)) if !docs.is_empty() && text::fits_docs(text) => docs.push(text),
        Some((key, text)) => {
            settings.push(format!("{key} = {}", module.prose(&format!("{id}.{key}"), text)))
        }
        None => {}
    }
    if docs.is_empty() { String::new() } else { text::docs(&docs.join("\n\n"), "") }
}

fn field(
    question: &Question,
    falls_through: bool,
    is_required: bool,
    module: &mut Module<'_>,
) -> String {
    let Overrides { output_key, conversations, for_ai, guidance } = Overrides::of(question);
    let (title, mut settings, mut code) = (question.title(), Vec::new(), String::new());
    if text::fits_paragraph(title) {
        code += &text::docs(title, "    ");
    } else {
        settings.push(format!("title = {}", literal(title)));
    }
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
    if !falls_through || !question.routes().is_empty() {
        code += &route(question, module);
    }

    let choice = module.plan.choice(question).map(|choice| module.refer(&choice.name, choice.home));
    let ty = match (question.answer_type(), choice) {
        (AnswerType::SelectMany, Some(choice)) => format!("Vec<{choice}>"),
        (_, Some(choice)) => choice,
        (AnswerType::SelectOne, None) => "bool".into(),
        (AnswerType::Number, _) => "f64".into(),
        (AnswerType::ShortText, _) => "String".into(),
        (other, _) => names::pascal_case(other.as_str()),
    };
    format!(
        "{code}    {}: {},\n",
        names::field(question.id()),
        if is_required { ty } else { format!("Option<{ty}>") }
    )
}

fn route(question: &Question, module: &mut Module<'_>) -> String {
    let target = |next: &Next| match next {
        Next::Goto(id) if id == "complete" => "r#complete".into(),
        Next::Goto(id) => names::field(id),
        _ => "complete".into(),
    };
    let mut arms = Vec::new();
    for run in question.routes().chunk_by(|a, b| a.next() == b.next()) {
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

/// For a condition that [has one](has_pattern).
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
        .and_then(|choice| choice.variant(value, module))
        .unwrap_or_else(|| (value == "yes").to_string())
}
