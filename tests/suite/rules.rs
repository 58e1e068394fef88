//! For each rule, a tree that passes and the one change that makes it fail.

use std::fs;
use std::path::Path;

use cuddler::builder::{CatalogBuilder, StepBuilder};
use cuddler::prelude::*;
use cuddler::{Schemas, Severity};
use cuddler_tests::files::{self, edit, replace_in, rich_on_disk};
use cuddler_tests::sample::{self, empty_step, step};
use serde_json::{Value, json};

use crate::assert_contains;
use crate::schemas::assert_valid;

const CATALOG: &str = "ops/catalog.manifest.json";
const WORKFLOW: &str = "ops/intake/workflow.manifest.json";
const TRIAGE: &str = "ops/intake/triage.process.json";

fn set(path: impl AsRef<Path>, pointer: &str, value: Value) {
    edit(path, |file| *file.pointer_mut(pointer).unwrap() = value);
}

fn repeat_last(path: impl AsRef<Path>, pointer: &str) {
    edit(path, |file| {
        let list = file.pointer_mut(pointer).unwrap().as_array_mut().unwrap();
        list.push(list.last().unwrap().clone());
    });
}

/// Breaks the rule, and returns the pointer that the diagnostic should have.
fn break_rule(rule: Rule, root: &Path) -> Option<&'static str> {
    let at = |path: &str| root.join(path);
    let change = |path, pointer: &'static str, value| {
        set(at(path), pointer, value);
        pointer
    };
    let reemit = |catalog: CatalogBuilder| {
        fs::remove_dir_all(at("ops")).unwrap();
        catalog.allow(rule).build().unwrap().emit(root).unwrap();
    };
    Some(match rule {
        Rule::UnknownSchema => change(TRIAGE, "/$schema", json!("https://example.com/other.json")),
        Rule::SchemaDigest => {
            replace_in(at("schemas/feed.schema.json"), "{", "{ ");
            ""
        }
        Rule::SchemaViolation => change(CATALOG, "/exportedAt", json!("2026-02-30T00:00:00Z")),
        Rule::WorkflowIdMismatch => change(CATALOG, "/workflows/0/id", json!("other")),
        Rule::MissingWorkflow => {
            change(CATALOG, "/workflows/0/path", json!("Intake/workflow.manifest.json"))
        }
        Rule::DuplicateStep => {
            repeat_last(at(WORKFLOW), "/steps");
            "/steps/2/id"
        }
        Rule::MissingQuestionnaire => {
            change(WORKFLOW, "/steps/0/questionnairePath", json!("triage.process.json"))
        }
        Rule::MissingScript => change(WORKFLOW, "/steps/1/scriptPath", json!("script.ps1")),
        Rule::QuestionnaireIdMismatch => {
            change(TRIAGE, "/questionnaireId", json!("other"));
            "/steps/0/id"
        }
        Rule::WrongAdjunct => {
            replace_in(at("ops/plugin.manifest.json"), "plugin.manifest", "skill.manifest");
            "/$schema"
        }
        Rule::FeedMismatch => change("feed/feed.json", "/0/displayName", json!("Other")),
        Rule::MisderivedFeed => {
            change("feed/feed.json", "/0/publishedOnUtc", json!("2027-01-15T10:00:00+02:00"))
        }
        Rule::DuplicateWorkflow => {
            repeat_last(at(CATALOG), "/workflows");
            "/workflows/2/id"
        }
        Rule::DuplicatePackage => {
            repeat_last(at("feed/feed.json"), "");
            "/1/version"
        }
        Rule::UnknownEntry => change(TRIAGE, "/entryQuestionId", json!("gone")),
        Rule::DuplicateQuestion => {
            repeat_last(at(TRIAGE), "/questions");
            "/questions/7/questionId"
        }
        Rule::DanglingRoute => {
            change(TRIAGE, "/questions/0/routing/rules/0/nextQuestionId", json!("gone"))
        }
        Rule::UnreachableQuestion => {
            change(TRIAGE, "/questions/0/routing/rules", json!([]));
            "/questions/1/questionId"
        }
        Rule::NoWayOut => {
            change(TRIAGE, "/questions/6/routing/default", json!({"nextQuestionId": "handle"}));
            "/questions/6/questionId"
        }
        Rule::UnfitCondition => {
            change(TRIAGE, "/questions/0/routing/rules/0/when", json!({"atLeast": 1}))
        }
        Rule::DeadRule => {
            repeat_last(at(TRIAGE), "/questions/0/routing/rules");
            "/questions/0/routing/rules/1/when"
        }
        Rule::DuplicateOption => {
            repeat_last(at(TRIAGE), "/questions/5/options");
            "/questions/5/options/2/value"
        }
        Rule::DuplicateOutputKey => change(TRIAGE, "/questions/3/outputKey", json!("seats")),
        Rule::DuplicateAsset => {
            reemit(sample::catalog(
                [("a-b", "c"), ("a", "b-c")]
                    .map(|(w, s)| sample::workflow(w, [step(s).script("ls")])),
            ));
            "/steps/0/scriptPath"
        }
        Rule::WindowsName => change(CATALOG, "/id", json!("nul")),
        Rule::IntegerVersion => change(WORKFLOW, "/version", json!(2)),
        Rule::UnreferencedFile => {
            files::write(at("ops/intake/old.process.json"), "{}");
            ""
        }
        Rule::UnresolvedMarker => change(TRIAGE, "/instructions", json!("Ask <UNRESOLVED: whom?>")),
        Rule::BrokenGate => {
            replace_in(at("ops/intake/fix.process.json"), r#"\"support\""#, r#"\"help\""#);
            "/questions/0/for-ai/0/input"
        }
        Rule::BlankText => change(TRIAGE, "/summary", json!(" \n")),
        Rule::OverlappingFollowUps => {
            let channels = Question::select_many(id!("channels"), "Channels?")
                .options([("mail", "Mail"), ("chat", "Chat")])
                .when("mail", Next::goto(id!("only-mail")))
                .when("chat", Next::goto(id!("only-chat")))
                .otherwise(Next::Complete);
            let last = |id| Question::date(sample::id(id), "When?").otherwise(Next::Complete);
            let step = empty_step("s").ask(channels).ask_all(["only-mail", "only-chat"].map(last));
            reemit(sample::catalog([sample::workflow("w", [step])]));
            "/questions/0/routing/rules/1/when"
        }
        Rule::MalformedGate => {
            replace_in(at("ops/intake/fix.process.json"), r#"\"equals\""#, r#"\"equal\""#);
            "/questions/0/for-ai/0/input"
        }
        Rule::DeadGate => {
            let is = |step: StepBuilder, text| step.only_if(id!("s"), id!("note"), text);
            reemit(sample::catalog([sample::workflow(
                "w",
                [step("s"), is(is(step("t"), "a"), "b")],
            )]));
            "/questions/1/for-ai/0/input"
        }
        Rule::StaleGate => {
            let first = empty_step("s")
                .ask(Question::yes_no(id!("late"), "Late?").when(true, sample::text("why")))
                .ask(Question::yes_no(id!("again"), "Again?").when(true, Next::goto(id!("late"))));
            let second = step("t").only_if(id!("s"), id!("why"), "rain");
            reemit(sample::catalog([sample::workflow("w", [first, second])]));
            "/questions/0/for-ai/0/input"
        }
        // Files cannot have two contents at one path.
        Rule::PathCollision => return None,
        _ => panic!("{rule} has no fixture"),
    })
}

pub(crate) fn copy_schemas(folder: &Path) {
    files::write(folder.join("specification.index.json"), cuddler_schemas::INDEX);
    cuddler_schemas::ALL
        .iter()
        .for_each(|schema| files::write(folder.join(schema.file_name), schema.text));
}

#[test]
fn each_rule_passes_and_fails_alone() {
    for &rule in Rule::ALL {
        let (out, root) = rich_on_disk();
        Feed::at(out.path().join("feed")).publish(&Catalog::load(root).unwrap()).unwrap();
        copy_schemas(&out.path().join("schemas"));
        let check = || {
            let pinned = (rule == Rule::SchemaDigest)
                .then(|| Schemas::from_folder(out.path().join("schemas")).unwrap());
            cuddler::check::Checker::new(&pinned.unwrap_or_default()).check_paths([&out]).unwrap()
        };
        assert_eq!(check().diagnostics(), []);
        let Some(pointer) = break_rule(rule, out.path()) else { continue };

        let report = check();
        let [only] = report.diagnostics() else { panic!("{rule}: {report}") };
        let is_ours = rule.id().starts_with("SDK");
        assert_eq!(
            (only.rule(), only.origin().pointer().unwrap_or("")),
            (rule, pointer),
            "{report}"
        );
        assert_eq!((only.severity() == Severity::Warning, report.is_valid()), (is_ours, is_ours));
        let json: Value = serde_json::from_str(&report.to_json()).unwrap();
        assert_valid(cuddler_schemas::DIAGNOSTICS.id, &json);
        if rule.id().starts_with("AUT-SEM") {
            let entry = &json["diagnostics"][0];
            assert!(!entry["expected"].is_null() && !entry["actual"].is_null(), "{entry}");
            assert_ne!(entry["expected"], entry["actual"]);
        }
    }
}

/// The `expected` and `actual` of each diagnostic under this rule.
fn values(rule: Rule, root: &Path) -> Vec<Value> {
    let report = cuddler::check::Checker::default().check_paths([root]).unwrap();
    let json: Value = serde_json::from_str(&report.to_json()).unwrap();
    let entries = json["diagnostics"].as_array().unwrap().iter();
    let entries = entries.filter(|entry| entry["ruleId"] == rule.id());
    entries.map(|entry| json!([entry["expected"], entry["actual"]])).collect()
}

#[test]
fn expected_and_actual_are_the_values_in_question() {
    let ids = ["request-kind", "share", "seats", "due", "rush-reason", "channels", "handle"];
    for (rule, expected) in [
        (Rule::UnknownEntry, json!([ids, "gone"])),
        (Rule::DanglingRoute, json!([ids, "gone"])),
        (Rule::DuplicateStep, json!(["an id that no other step of the workflow has", "fix"])),
        (Rule::MissingScript, json!(["the path of an existing script.ps1", "script.ps1"])),
        (Rule::FeedMismatch, json!(["Operations", "Other"])),
        (Rule::WrongAdjunct, json!([cuddler_schemas::PLUGIN.id, cuddler_schemas::SKILL.id])),
    ] {
        let (out, root) = rich_on_disk();
        Feed::at(out.path().join("feed")).publish(&Catalog::load(root).unwrap()).unwrap();
        break_rule(rule, out.path());
        assert_eq!(values(rule, out.path()), [expected]);
    }
}

#[test]
fn the_ids_of_a_long_step_are_counted_and_not_listed() {
    let out = files::scratch();
    let questions = (0..101).map(|n| sample::text(&format!("q-{n}")));
    sample::catalog_of([empty_step("s").ask_all(questions)]).emit(&out).unwrap();
    set(out.path().join("ops/flow/s.process.json"), "/entryQuestionId", json!("gone"));
    let expected = json!(["the id of a question of the step, which has 101", "gone"]);
    assert_eq!(values(Rule::UnknownEntry, out.path()), [expected]);
}

#[test]
fn every_mix_up_of_adjuncts_is_named() {
    let kinds = [
        ("pluginManifestPath", "plugin.manifest.json", cuddler_schemas::PLUGIN.id),
        ("skillManifestPath", "skill.manifest.json", cuddler_schemas::SKILL.id),
        ("workflowBundlePath", "exec.workflow.json", cuddler_schemas::EXEC_WORKFLOW.id),
    ];
    for (key, wanted, _) in kinds {
        for (_, other, schema) in kinds.into_iter().filter(|kind| kind.0 != key) {
            for name in [other, "adjunct.json"] {
                let (out, root) = rich_on_disk();
                files::write(root.join(name), json!({"$schema": schema}).to_string());
                edit(out.path().join(CATALOG), |manifest| manifest[key] = name.into());
                assert_eq!(values(Rule::WrongAdjunct, &root), [json!([wanted, other])]);
                assert_eq!(values(Rule::SchemaViolation, &root).len(), 1);
            }
        }
    }
}

#[test]
fn each_rule_is_in_the_manual() {
    for rule in Rule::ALL {
        assert_contains(include_str!("../../docs/rules.md"), &[&format!("| {rule} |")]);
    }
}
