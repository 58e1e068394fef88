//! `init` and `to-rust`, down to building what they write.

use cuddler::prelude::*;
use cuddler::{Operand, Text};
use cuddler_tests::authored::Procedure;
use cuddler_tests::example::GuestSpeakers;
use cuddler_tests::files::{self, scratch, tree};
use cuddler_tests::outside::{cargo, failing_cargo, verify_project};
use cuddler_tests::plan::dice;
use cuddler_tests::purchasing::Purchasing;
use cuddler_tests::sample::{self, empty_step, id, step, text, workflow};
use cuddler_tests::{assert_contains, random};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::cuddler;

/// Takes a catalog through the command and the compiler, and returns the project's Rust.
fn round_trip(catalog: &Catalog) -> String {
    let out = scratch();
    catalog.emit(out.path().join("original")).unwrap();
    cuddler(&out, &format!("to-rust original/{} --out project", catalog.id()), 0);
    let project = out.path().join("project");
    files::replace_in(
        project.join("src/lib.rs"),
        "workflow.\n\n",
        "workflow.\n\n#![deny(missing_docs)]\n\n",
    );
    verify_project(&project);
    assert!(tree(project.join("fresh")) == tree(out.path().join("original")));
    let code = tree(project.join("src")).into_iter().filter(|(path, _)| path.ends_with(".rs"));
    code.map(|(_, bytes)| String::from_utf8(bytes).unwrap()).collect()
}

#[test]
fn a_new_project_builds_and_its_test_finds_drift() {
    let out = scratch();
    cuddler(&out, "init Test", 0);
    let project = out.path().join("Test");
    verify_project(&project);
    cargo(&project, &["test"]);
    let settings = files::json(project.join(".vscode/settings.json"));
    assert!(project.join(settings["json.schemas"][2]["url"].as_str().unwrap()).is_file());

    files::replace_in(project.join("src/requests.rs"), "Who made", "Who sent");
    let before = tree(&project);
    assert_contains(cuddler(&out, "init Test", 1).stderr, &["requests.rs", "--force"]);
    assert!(tree(&project) == before);
    assert_contains(failing_cargo(&project, &["test"]), &["is out of date", "Who sent"]);

    let manifest = project.join("catalogs/test/catalog.manifest.json");
    files::write(&manifest, "edited");
    assert_contains(failing_cargo(&project, &["run"]), &["would be lost", "--force"]);
    assert_contains(failing_cargo(&project, &["run", "--", "--help"]), &["usage:"]);
    cargo(&project, &["run", "--", "--force"]);
    assert_eq!(files::json(manifest)["id"], "test");

    files::replace_in(project.join("src/requests.rs"), "Who sent", "<UNRESOLVED: who?> sent");
    assert_contains(cargo(&project, &["run"]), &["warning[SDK-011]", "<UNRESOLVED: who?>"]);
}

#[test]
fn a_service_imports_the_types_whatever_the_project_is_called() {
    let out = scratch();
    for name in ["core", "std", "cuddler", "2027-plans", "fn", "main"] {
        cuddler(&out, &format!("init {name}"), 0);
        let project = out.path().join(name);
        verify_project(&project);
        let manifest = files::text(project.join("Cargo.toml"));
        let library = manifest.split('"').nth(1).unwrap().replace('-', "_");
        files::write(project.join("tests/service.rs"), SERVICE.replace("LIBRARY", &library));
        assert_contains(cargo(&project, &["test"]), &["reads_answers ... ok", "up_to_date ... ok"]);
    }
}

const SERVICE: &str = r##"
use LIBRARY::requests::{Decision, Requests};
use cuddler::prelude::*;

#[test]
fn reads_answers() {
    let run = r#"{"review": {"requester": "A", "decision": "rejected", "reason": "B"}}"#;
    let answers = Requests::from_outputs(run).unwrap();
    assert_eq!((answers.review.decision, answers.deliver), (Decision::Rejected, None));
}
"##;

/// What `init` wrote for the starter's workflow in release 0.1.0.
const FIRST_MODULE: &str = r#"use cuddler::prelude::*;

#[derive(Choice)]
enum Decision {
    Approved,
    Rejected,
}

/// Review the request
///
/// Decide whether to go ahead.
#[derive(Step)]
struct Review {
    /// Who made the request?
    requester: String,

    /// What is your decision?
    #[route(Decision::Rejected => reason, Decision::Approved => complete)]
    decision: Decision,

    /// Why is it rejected?
    reason: Option<LongText>,
}

/// Deliver
#[derive(Step)]
struct Deliver {
    /// When was it delivered?
    delivered_on: Date,
}

/// Requests
///
/// Take one request from review to delivery.
#[derive(Workflow)]
#[cuddler(version = "1.0.0")]
pub struct Requests(
    Review,
    #[cuddler(only_if(Review::decision = Decision::Approved))] Deliver,
);
"#;

#[test]
fn forcing_a_project_of_the_first_release_leaves_no_stale_module_and_loses_no_edit() {
    for edit in ["", "// Mine.\n"] {
        let (out, module) = (scratch(), format!("{FIRST_MODULE}{edit}"));
        let (project, main) = (out.path().join("old"), "mod requests;\n\nfn main() {}\n");
        cuddler(&out, "init old", 0);
        std::fs::remove_file(project.join("src/lib.rs")).unwrap();
        files::write(project.join("src/requests.rs"), &module);
        files::write(project.join("src/main.rs"), main);

        Purchasing::catalog()
            .into_builder()
            .id(id!("old"))
            .build()
            .unwrap()
            .emit(out.path().join("new"))
            .unwrap();
        cuddler(&out, "to-rust new/old --out fresh", 0);
        assert_contains(
            cuddler(&out, "to-rust new/old --out old --force", 0).stderr,
            &[".replaced"],
        );
        assert_eq!(files::text(project.join(".replaced/1/src/main.rs")), main);

        let mut source = tree(project.join("src"));
        if edit.is_empty() {
            assert_eq!(files::text(project.join(".replaced/1/src/requests.rs")), module);
        } else {
            assert_eq!(source.remove("requests.rs"), Some(module.into_bytes()));
        }
        assert!(source == tree(out.path().join("fresh/src")));
    }
}

#[test]
fn forcing_keeps_a_copy_of_each_edited_file_and_of_no_other() {
    let out = scratch();
    let project = out.path().join("ours");
    cuddler(&out, "init ours", 0);
    for number in ["1", "2"] {
        files::write(project.join("src/requests.rs"), number);
        cuddler(&out, "init ours --force", 0);
    }
    Purchasing::catalog()
        .into_builder()
        .id(id!("ours"))
        .build()
        .unwrap()
        .emit(out.path().join("new"))
        .unwrap();
    cuddler(&out, "to-rust new/ours --out ours --force", 0);
    let copies =
        [("1/src/requests.rs".into(), "1".into()), ("2/src/requests.rs".into(), "2".into())];
    assert_eq!(tree(project.join(".replaced")), copies.into());
}

#[test]
fn the_sdk_comes_from_a_url_or_a_checkout() {
    let out = scratch();
    cuddler(&out, "init a --sdk https://example.com/x.git", 0);
    assert_contains(
        files::text(out.path().join("a/Cargo.toml")),
        &["git = \"https://example.com/x.git\""],
    );
    files::write(out.path().join("vendor/sdk/Cargo.toml"), "[package]\nname = \"cuddler\"\n");
    cuddler(&out, "init deep/b --sdk vendor", 0);
    assert_contains(
        files::text(out.path().join("deep/b/Cargo.toml")),
        &["path = \"../../vendor/sdk\""],
    );
    cuddler(&out, "init c --sdk nowhere", 2);
    assert!(!out.path().join("c").exists());
}

#[test]
fn what_derives_can_say_is_derived_and_written_once() {
    let code = round_trip(&GuestSpeakers::catalog());
    assert!(!code.contains("builder") && !code.contains("for_ai = \"Return the"), "{code}");
    assert_eq!(
        (code.matches("struct ScreenTalk").count(), code.matches("enum Verdict").count()),
        (1, 1)
    );
    assert_contains(
        code,
        &[
            "include_str!(\"shared/screen-talk.md\")",
            "only_if(screen_talk.verdict = Verdict::Cleared)",
        ],
    );
}

#[test]
fn conditions_bounds_and_owners_come_back_as_attributes() {
    let code = round_trip(&Purchasing::catalog());
    assert!(!code.contains("builder") && !code.contains("guidance"), "{code}");
    assert_contains(
        code,
        &[
            "only_if(needs = Needs::Software)",
            "only_if(known_supplier = false)",
            "only_if(Request::needs = Needs::Software)",
            "only_if(any(request.known_supplier = false, request.needs = Needs::PersonalData))",
            "stop_if(approve.decision = Decision::Rejected)",
            "optional = \"Is there a deadline?\"",
            "range = 1..=500",
            "unit = \"euros\"",
            "hint = \"Leave out VAT.\"",
            "owner = \"Budget holder\", due = \"3 working days\"",
            "order: Option<Order>",
        ],
    );
}

#[test]
fn random_conditions_come_back_with_the_same_bytes() {
    let count =
        std::env::var("MEANING_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(25);
    let (mut runner, mut workflows) = (TestRunner::new(random::seeded(1)), Vec::new());
    for n in 0..count {
        let procedure = Procedure::roll(&mut dice().new_tree(&mut runner).unwrap().current());
        workflows.push(procedure.builder().id(id(format!("flow-{n}"))));
    }
    let code = round_trip(&sample::catalog(workflows).build().unwrap());
    assert_contains(code, &["#[derive(Workflow, ", "only_if(any(", "not(", "stop_if("]);
}

#[test]
fn awkward_text_and_ids_stay_what_they_are() {
    let texts = [
        "a \"# b",
        "C:\\new",
        "lone\rCR",
        "  leading",
        "🙂 */ \u{202e}\u{200b}",
        "- item\n\n```\nx",
        "1. Résumé check",
        "审批",
    ];
    let ids = ["type", "self", "complete", "a-1", "a1", "main", "option", "a-b-c"];
    let question = |(index, (name, text)): (usize, (&str, &str))| {
        let options = [("01", text), ("2.00", "Self"), ("self", "x"), ("a b", "A b")];
        let question = Question::select_one(id(name), text)
            .options(options)
            .output_key(format!("k{index}"))
            .for_ai(text);
        if index == 0 { question.when("01", Next::goto(id!("complete"))) } else { question }
    };
    let step = |(name, text): (&str, &str)| {
        empty_step(name)
            .title(text)
            .summary(text)
            .instructions(text.repeat(30))
            .ask_all(ids.into_iter().zip(texts).enumerate().map(question))
    };
    let flows = ids.into_iter().zip(texts).map(|(name, text)| {
        workflow(name, [step((name, text)), step(("same", "Same"))]).name(text).description(text)
    });
    let code = round_trip(&sample::catalog(flows).id(id!("type")).build().unwrap());
    assert!(!code.contains("builder"), "{code}");
}

#[test]
fn everything_else_is_said_with_builders() {
    let exact = Condition::new(Comparison::GreaterThan, Operand::spelled("19.00").unwrap());
    let rare = empty_step("rare")
        .summary(Text::verbatim("a\r\nb"))
        .ask(
            Question::number(id!("n"), "N?")
                .when(exact.clone(), Next::Complete)
                .when(std::f64::consts::PI.., Next::Complete)
                .otherwise(Next::Complete),
        )
        .ask(Question::date(id!("first"), "D?").write_empty_rules().otherwise(Next::goto(id!("n"))))
        .entry(id!("first"))
        .manifest_title("Other")
        .manifest_summary(Some("Short".into()))
        .write_format()
        .questionnaire_path("steps/x.process.json");
    let mut reworded =
        workflow("reworded", [step("a"), step("b").only_if(id!("a"), id!("note"), "x")])
            .build()
            .unwrap()
            .into_builder();
    reworded
        .step_mut("b")
        .unwrap()
        .question_mut("only-if")
        .unwrap()
        .edit(|gate| gate.title("Was it x?"));
    let long = empty_step("long").ask_all((0..350).map(|n| text(&format!("q{n}"))));
    let odd = workflow("odd", [rare, step("after").only_if(id!("rare"), id!("n"), exact), long])
        .version(Version::integer(2.try_into().unwrap()));
    let mut catalog = sample::rich()
        .id(id!("rare"))
        .workflow(odd.path("x/workflow.manifest.json"))
        .workflow(reworded);

    let mut runner = TestRunner::new(random::seeded(1));
    for n in 0..12 {
        let random = random::catalog().new_tree(&mut runner).unwrap().current().build().unwrap();
        catalog = catalog
            .workflow(workflow(&format!("random-{n}"), random.workflows()[0].steps()))
            .allow(Rule::BrokenGate);
    }
    assert_contains(
        round_trip(&catalog.build().unwrap()),
        &["#[derive(Step, ", "Operand::spelled(\"19.00\")", ".allow(Rule::"],
    );
}
