//! A step as a function of builder calls, for what a derive cannot say.

use cuddler::__meaning::{Field, StepSource};
use cuddler::Operand;
use cuddler::prelude::*;

use super::conditions::{self, Methods};
use super::defaults::{self, Overrides};
use super::module::Module;
use super::pattern;
use super::plan::StepItem;
use super::text::{LONGEST_CHAIN, chain, literal};

pub(super) fn write(item: &StepItem, module: &mut Module<'_>) {
    let (step, name) = (&item.source.step, &item.name);
    module.import("cuddler::builder::StepBuilder");
    let mut calls = header(&item.source, module);
    let mut asks = Vec::new();
    for index in 0..item.source.fields.len() {
        asks.push(format!("ask(\n            {},\n        )", question(item, index, module)));
    }
    let mut parts = asks.chunks(LONGEST_CHAIN);
    calls.extend_from_slice(parts.next().unwrap_or_default());

    let mut body = chain(&format!("Step::builder(id!(\"{}\"))", step.id()), &calls, "        ");
    let mut inner = String::new();
    for (part, number) in parts.zip(2..) {
        inner += &format!(
            "    fn part_{number}(step: StepBuilder) -> StepBuilder {{\n        {}\n    }}\n\n",
            chain("step", part, "            ")
        );
        body = match body.rsplit_once("\n    part_").filter(|_| number > 2) {
            Some((earlier, last)) => {
                format!("{earlier}\n    let step = part_{last};\n    part_{number}(step)")
            }
            None => format!("let step = {body};\n    part_{number}(step)"),
        };
    }
    let docs = format!("/// The step `{}`.\n", step.id());
    module.add(format!("{docs}pub fn {name}() -> StepBuilder {{\n{inner}    {body}\n}}\n"));
}

fn header(source: &StepSource, module: &mut Module<'_>) -> Vec<String> {
    let (step, id) = (&source.step, source.step.id().as_str());
    let mut calls = vec![format!("title({})", module.text(step.title()))];
    calls.extend(
        step.summary()
            .map(|text| format!("summary({})", module.prose(&format!("{id}.summary"), text))),
    );
    for (method, text) in source.assignment() {
        let text = if method == "instructions" { module.prose(id, text) } else { literal(text) };
        calls.push(format!("{method}({text})"));
    }
    calls.extend(step.script().map(|bytes| {
        format!("script(include_bytes!({}))", module.file(&format!("{id}.ps1"), bytes))
    }));
    calls.extend(
        (step.manifest_title() != step.title())
            .then(|| format!("manifest_title({})", module.text(step.manifest_title()))),
    );
    if step.manifest_summary() != step.summary() {
        let some = |text| {
            format!(
                "Some({}{})",
                module.text(text),
                if super::text::is_verbatim(text) { "" } else { ".into()" }
            )
        };
        calls.push(format!(
            "manifest_summary({})",
            step.manifest_summary().map_or("None".into(), some)
        ));
    }
    calls.extend(step.writes_format().then(|| "write_format()".into()));
    calls.extend(
        step.questionnaire_path().map(|path| format!("questionnaire_path({})", literal(path))),
    );
    calls.extend(step.script_path().map(|path| format!("script_path({})", literal(path))));
    calls.extend(
        (step.entry() != step.questions()[0].id())
            .then(|| format!("entry(id!(\"{}\"))", step.entry())),
    );
    calls
}

fn question(item: &StepItem, index: usize, module: &mut Module<'_>) -> String {
    let field = &item.source.fields[index];
    let (question, falls_through) =
        (&field.question, defaults::falls_through(&item.source.fields, index));
    let is_yes_no = defaults::is_yes_no(question);
    let mut calls = if is_yes_no { Vec::new() } else { options(question, module) };
    calls.append(&mut meaning(item, field, module));
    let Overrides { output_key, conversations, for_ai, guidance } = Overrides::of(question);
    calls.extend(output_key.map(|key| format!("output_key({})", literal(&key))));
    calls.extend(for_ai.map(|text| format!("for_ai({})", module.text(&text))));
    for messages in conversations {
        let turns: Vec<String> = messages
            .iter()
            .map(|turn| {
                format!("Message::{}({})", defaults::role(turn), module.text(turn.content()))
            })
            .collect();
        calls.push(format!("conversation([{}])", turns.join(", ")));
    }
    for each in guidance {
        let texts = [each.instruction(), each.input(), each.output()].map(|text| module.text(text));
        calls.push(format!("guidance(Guidance::new({}))", texts.join(", ")));
    }

    let next = |next: &Next| {
        if let Next::Goto(id) = next {
            format!("Next::goto(id!(\"{id}\"))")
        } else {
            "Next::Complete".into()
        }
    };
    for run in defaults::own_routes(question).chunk_by(|a, b| a.next() == b.next()) {
        let conditions: Vec<&Condition> = run.iter().map(|route| route.condition()).collect();
        let groups = conditions.chunk_by(|a, b| {
            pattern::option(question, a).and(pattern::option(question, b)).is_some()
        });
        calls.extend(groups.map(|group| {
            format!("when({}, {})", any_of(Some(question), group, module), next(run[0].next()))
        }));
    }
    calls
        .extend((!falls_through).then(|| format!("otherwise({})", next(question.default_route()))));
    calls.extend(question.writes_empty_rules().then(|| "write_empty_rules()".into()));

    let constructor =
        if is_yes_no { "yes_no".into() } else { question.answer_type().as_str().replace('-', "_") };
    let start = format!(
        "Question::{constructor}(id!(\"{}\"), {})",
        question.id(),
        module.text(question.title())
    );
    chain(&start, &calls, "                ")
}

/// The calls that say when it is asked, and what it takes.
fn meaning(item: &StepItem, field: &Field, module: &mut Module<'_>) -> Vec<String> {
    const ONLY_IF: Methods = Methods { plain: "only_if", names_step: false, general: "only_when" };
    let (Field { question, only_if, optional, .. }, plan) = (field, module.plan);
    let mut calls = Vec::new();
    for condition in only_if {
        calls.push(conditions::call(&ONLY_IF, condition, module, &|test| {
            plan.read_by_field(item, test)
        }));
    }
    if let Some(first) = optional {
        calls.push(format!("optional({})", module.text(first)));
    }
    if let Some(range) = question.range() {
        calls.push(format!("range({})", any_of(Some(question), &[range], module)));
    }
    if let Some(unit) = question.unit() {
        calls.push(format!("unit({})", module.text(unit)));
    }
    if question.is_whole() {
        calls.push("whole()".into());
    }
    for hint in question.hints() {
        calls.push(format!("hint({})", module.text(hint)));
    }
    calls
}

fn options(question: &Question, module: &mut Module<'_>) -> Vec<String> {
    if let Some(choice) = module.plan.choice(question) {
        return vec![format!("options({}::options())", module.refer(&choice.name, choice.home))];
    }
    let pairs = question
        .options()
        .iter()
        .map(|option| format!("({}, {})", literal(option.value()), module.text(option.label())));
    let pairs: Vec<String> = pairs.collect();
    // An array's labels must all have one type.
    if pairs.len() <= 8
        || question.options().iter().any(|option| super::text::is_verbatim(option.label()))
    {
        return pairs.iter().map(|pair| format!("option{pair}")).collect();
    }
    vec![format!(
        "options([{}\n                ])",
        pairs.iter().flat_map(|pair| ["\n                    ", pair, ","]).collect::<String>()
    )]
}

/// The argument of `when` or `only_if`: plain values or a range if they say it, else `Condition`s.
pub(super) fn any_of(
    question: Option<&Question>,
    conditions: &[&Condition],
    module: &mut Module<'_>,
) -> String {
    let plain = |condition: &&Condition| match pattern::option(question?, condition) {
        Some(value @ ("yes" | "no")) if conditions.len() == 1 && defaults::is_yes_no(question?) => {
            Some((value == "yes").to_string())
        }
        Some(value) => Some(literal(value)),
        None => pattern::range(question?.answer_type(), condition, |date| format!("date!({date})"))
            .filter(|_| conditions.len() == 1),
    };
    let all: Option<Vec<String>> = conditions.iter().map(plain).collect();
    match &all.unwrap_or_else(|| conditions.iter().map(|each| in_full(each, module)).collect())[..]
    {
        [only] => only.clone(),
        several => format!("[{}]", several.join(", ")),
    }
}

fn in_full(condition: &Condition, module: &mut Module<'_>) -> String {
    let mut operand = |operand: &Operand| {
        operand.as_str().map(literal).or_else(|| pattern::number(operand)).unwrap_or_else(|| {
            module.import("cuddler::Operand");
            format!("Operand::spelled(\"{operand}\").expect(\"a JSON number\")")
        })
    };
    let tests: Vec<String> = condition
        .comparisons()
        .map(|(test, value)| format!("(Comparison::{test:?}, {})", operand(value)))
        .collect();
    format!("Condition::new{}", tests.join(".and"))
}
