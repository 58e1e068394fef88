use cuddler::prelude::*;
use cuddler::{Operand, Text};
use cuddler_tests::files::{self, scratch};
use cuddler_tests::sample::{self, catalog_of, empty_step, id, text};
use serde_json::{Value, json};

use crate::assert_contains;

/// Each question as `id: rule targets, default target`.
pub(crate) fn outline(step: &Step) -> Vec<String> {
    let name = |next: &Next| if let Next::Goto(id) = next { id.to_string() } else { "end".into() };
    let line = |question: &Question| {
        let targets = question.routes().iter().map(|r| r.next()).chain([question.default_route()]);
        format!("{}: {}", question.id(), targets.map(name).collect::<Vec<_>>().join(" "))
    };
    step.questions().iter().map(line).collect()
}

fn written(question: impl Into<Question>) -> (Value, String) {
    let out = scratch();
    catalog_of([empty_step("s").ask(question)]).emit(&out).unwrap();
    let path = out.path().join("ops/flow/s.process.json");
    (files::json(&path)["questions"][0].take(), files::text(path))
}

#[test]
fn follow_ups_are_listed_depth_first_and_go_on_after_their_parent() {
    let inner = Question::yes_no(id!("b"), "B?").when(true, [text("c"), text("d")]);
    let outer =
        Question::yes_no(id!("a"), "A?").when(true, (inner, text("e"))).otherwise(text("f"));
    let step = empty_step("s").ask(outer).ask(text("g")).build().unwrap();
    assert_eq!(outline(&step), ["a: b f", "b: c e", "c: d", "d: e", "e: g", "f: g", "g: end"]);
}

#[test]
fn a_loop_with_a_way_out_is_fine() {
    let again = Question::yes_no(id!("again"), "Another?").when(true, Next::goto(id!("item")));
    let step = empty_step("s").ask(text("item")).ask(again).build().unwrap();
    assert_eq!(outline(&step), ["item: again", "again: item end"]);
}

#[test]
fn a_question_added_to_a_built_step_follows_every_open_end_but_no_explicit_one() {
    let first = Question::number(id!("a"), "A?").when(0, Next::Complete).when(1, text("b"));
    let built = empty_step("s").ask(first).build().unwrap();
    let step = built.into_builder().ask(text("c")).build().unwrap();
    assert_eq!(outline(&step), ["a: end b c", "b: c", "c: end"]);
}

#[test]
fn an_edited_question_keeps_its_place_in_the_routing() {
    let first = Question::yes_no(id!("a"), "A?").when(true, text("b"));
    let mut draft = empty_step("s").ask(first).ask(text("c")).build().unwrap().into_builder();
    draft.questions_mut().next().unwrap().edit(|question| question.when(false, text("why")));
    assert_eq!(outline(&draft.build().unwrap()), ["a: b why c", "why: c", "b: c", "c: end"]);
}

#[test]
fn conditions_are_written_in_order_with_numbers_as_javascript_spells_them() {
    let exact = Condition::new(Comparison::AtMost, Operand::spelled("19.00").unwrap())
        .and(Comparison::GreaterThan, 18);
    let question = Question::number(id!("n"), "N?")
        .when(exact, Next::Complete)
        .when(50.0..60.5, Next::Complete)
        .when([1e21, 1e-7, -0.0], Next::Complete);
    let compact: String = written(question).1.split_whitespace().collect();
    assert_contains(
        compact,
        &[
            r#"{"greaterThan":18,"atMost":19.00}"#,
            r#"{"atLeast":50,"lessThan":60.5}"#,
            r#"{"equals":1e+21}"#,
            r#"{"equals":1e-7}"#,
            r#"{"equals":0}"#,
        ],
    );
}

#[test]
fn default_prompts_name_the_options_and_invent_no_answer() {
    let (question, _) =
        written(Question::select_many(id!("ways-in"), "How?").option("web", "Website"));
    assert_eq!(question["outputKey"], "waysIn");
    let message =
        json!({"role": "assistant", "content": "How?\n\nChoose all that apply:\n- Website"});
    assert_eq!(question["conversation"], json!([{"messages": [message]}]));
    assert_eq!(question["routing"], json!({"default": {"complete": true}}));
    assert_contains(
        question["for-ai"][0]["output"].as_str().unwrap(),
        &["JSON array", "\"web\" (Website)"],
    );
}

#[test]
fn prompts_can_be_set_in_part_or_in_full() {
    let start = || Question::short_text(id!("q"), "Q?");
    let custom = Guidance::new("Read it.", "", "A word.");
    assert_eq!(written(start().for_ai("A name.")).0["for-ai"][0]["output"], "A name.");
    let (question, _) =
        written(start().guidance(custom).conversation([Message::user("Hi\r\nthere")]));
    assert_eq!(
        question["for-ai"],
        json!([{"instruction": "Read it.", "input": "", "output": "A word."}])
    );
    assert_eq!(
        question["conversation"],
        json!([{"messages": [{"role": "user", "content": "Hi\nthere"}]}])
    );
}

#[test]
fn rare_setters_say_what_existing_files_say() {
    let step = empty_step("s")
        .summary(Text::verbatim("a\r\nb"))
        .ask(
            Question::short_text(id!("last"), "Last?")
                .write_empty_rules()
                .otherwise(Next::Complete),
        )
        .ask(Question::short_text(id!("first"), "First?").otherwise(Next::goto(id!("last"))))
        .entry(id!("first"))
        .manifest_title("Other")
        .manifest_summary(None)
        .write_format()
        .questionnaire_path("steps/x.process.json")
        .script("ls")
        .script_path("bin/script.ps1");
    let workflow = sample::workflow("w", [step]).path("flows/workflow.manifest.json");
    let three = Version::integer(3.try_into().unwrap());
    let catalog = sample::catalog([workflow]).version(three).build().unwrap();
    assert_eq!(catalog.warnings()[0].rule(), Rule::IntegerVersion);

    let out = scratch();
    let root = catalog.emit(&out).unwrap().folder().to_owned();
    assert_eq!(files::json(root.join("catalog.manifest.json"))["version"], 3);
    assert_eq!(
        files::json(root.join("flows/workflow.manifest.json"))["steps"],
        json!([{"id": "s", "title": "Other", "questionnairePath": "steps/x.process.json", "scriptPath": "bin/script.ps1"}])
    );
    let file = files::json(root.join("steps/x.process.json"));
    assert_eq!((&file["entryQuestionId"], &file["format"]), (&json!("first"), &json!("markdown")));
    assert_eq!(
        (&file["summary"], &file["questions"][0]["routing"]["rules"]),
        (&json!("a\r\nb"), &json!([]))
    );
}

#[test]
fn a_loop_can_add_steps_after_dynamic() {
    let build = |rows: &[(&str, &str)]| {
        let mut workflow = Workflow::builder(id!("w"))
            .name("W")
            .description("D")
            .version(version!("1.0.0"))
            .dynamic();
        for (title, summary) in rows {
            let mut step = Step::builder(Id::slug(title)).title(title).ask(text("done"));
            if !summary.is_empty() {
                step = step.summary(summary);
            }
            workflow = workflow.step(step);
        }
        workflow.build()
    };
    let workflow = build(&[("Open the door", ""), ("Sign off", "Last.")]).unwrap();
    let summaries: Vec<_> = workflow.steps().iter().map(Step::summary).collect();
    assert_eq!(summaries, [None, Some("Last.")]);
    assert_contains(build(&[]).unwrap_err(), &["AUT-SCHEMA-003", "no steps"]);
}

#[test]
fn any_text_gives_a_valid_slug() {
    let long = "word ".repeat(40);
    for text in ["", "审批", "1. Résumé check", "--a--b--", "Don't", "🙂", &long, &"9".repeat(300)]
    {
        let slug = Id::slug(text);
        assert!(Id::new(slug.as_str()).is_ok() && slug.as_str().len() <= 60, "{slug}");
    }
    assert_eq!(Id::slug("审批"), "shen-pi");
}

#[test]
fn values_parse_or_say_why_not() {
    assert_contains(Id::new("Lead_Intake").unwrap_err(), &["capital", "\"lead-intake\""]);
    assert_contains("1.02.0".parse::<Version>().unwrap_err(), &["leading zeros"]);
    assert_contains("2026-02-29".parse::<Date>().unwrap_err(), &["days 1 to 28"]);
    assert!("1.10.0".parse::<Version>().unwrap() > version!("1.9.0"));
}

#[test]
fn a_hundred_thousand_questions_need_no_deep_stack() {
    const COUNT: usize = 100_000;
    let chained = empty_step("s").ask_all((0..COUNT).map(|n| text(&format!("q{n}"))));
    let out = scratch();
    assert_eq!(catalog_of([chained]).emit(&out).unwrap().files().len(), 3);

    let nested = (1..COUNT).fold(text("q0"), |below, n| {
        Question::yes_no(id(format!("q{n}")), "More?").when(true, below).into()
    });
    let step = empty_step("s").ask(nested.clone()).build().unwrap();
    assert_eq!(step.questions().len(), COUNT);
}
