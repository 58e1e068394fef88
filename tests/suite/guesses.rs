//! An error that rests on our reconstruction says so, and one that rests on the standard does not.

use cuddler::Severity;
use cuddler::check::Checker;
use cuddler::prelude::*;
use cuddler_tests::files::{edit, rich_on_disk};
use cuddler_tests::sample;
use serde_json::Value;

const CATALOG: &str = "ops/catalog.manifest.json";
const WORKFLOW: &str = "ops/intake/workflow.manifest.json";
const STEP: &str = "ops/intake/triage.process.json";
const FEED: &str = "feed/feed.json";

/// The errors after a change: `POINTER = JSON`, `POINTER -> NEW_KEY` or `POINTER gone`.
fn errors_after(file: &str, change: &str) -> Vec<String> {
    let (out, _) = rich_on_disk();
    Feed::at(out.path().join("feed")).publish(&sample::rich().build().unwrap()).unwrap();
    let (pointer, action) = change.split_once(' ').unwrap();
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    edit(out.path().join(file), |document| {
        let parent = document.pointer_mut(parent).unwrap();
        if let Some(json) = action.strip_prefix("= ") {
            let value: Value = serde_json::from_str(json).unwrap();
            match key.parse::<usize>() {
                Ok(index) => parent[index] = value,
                Err(_) => parent[key] = value,
            }
        } else {
            let value = parent.as_object_mut().unwrap().remove(key).unwrap();
            if let Some(new_key) = action.strip_prefix("-> ") {
                parent[new_key] = value;
            }
        }
    });
    let report = Checker::default().check_paths([out.path().join(file)]).unwrap();
    let errors = report.diagnostics().iter().filter(|each| each.severity() == Severity::Error);
    let errors: Vec<String> = errors.map(ToString::to_string).collect();
    assert!(!errors.is_empty(), "{change} passes");
    errors
}

#[test]
fn every_error_in_a_plausible_variant_names_schemas_and_dialects() {
    for (file, change) in [
        (CATALOG, "/workflows/0/path -> manifestPath"),
        (CATALOG, "/workflows/0/path -> paths"),
        (CATALOG, r#"/workflows/0/title = "Intake""#),
        (CATALOG, r#"/sourceRepository = "acme/sops""#),
        (CATALOG, r#"/sourcePlugin = {"name": "x"}"#),
        (CATALOG, r#"/exportedAt = "2026-03-01""#),
        (CATALOG, r#"/pluginManifestPath = "my plugin/plugin.manifest.json""#),
        (CATALOG, r#"/tags = ["x"]"#),
        (CATALOG, r#"/description = """#),
        (CATALOG, "/workflows = []"),
        (WORKFLOW, r#"/owner = "Desk""#),
        (WORKFLOW, r#"/steps/0/nextStepId = "fix""#),
        (WORKFLOW, r#"/steps/0/questionnairePath = "intake/a+b.process.json""#),
        (WORKFLOW, r#"/steps/0/summary = """#),
        (STEP, r#"/format = "text/markdown""#),
        (STEP, "/questions/0/required = true"),
        (STEP, r#"/questions/0/outputKey = "request.kind""#),
        (STEP, r#"/questions/0/options/0/description = "Help""#),
        (STEP, "/questions/0/options/0/value -> optionId"),
        (STEP, "/questions/0/options/0/label -> labels"),
        (STEP, "/questions/0/options/0/label gone"),
        (STEP, "/questions/0/options/0/value = 1"),
        (STEP, r#"/questions/0/options/0 = "support""#),
        (STEP, "/questions/0/routing/rules -> branches"),
        (STEP, "/questions/0/routing/rules -> routes"),
        (STEP, "/questions/0/routing/default -> otherwise"),
        (STEP, "/questions/0/routing/default gone"),
        (STEP, r#"/questions/0/routing/default = {"completeStep": true}"#),
        (STEP, r#"/questions/0/routing/default = {"completed": true}"#),
        (STEP, r#"/questions/0/routing/default = {"complete": "step"}"#),
        (STEP, r#"/questions/0/routing/default = {"nextQuestionId": null}"#),
        (STEP, r#"/questions/0/routing/default = {"nextQuestionId": "END"}"#),
        (STEP, r#"/questions/0/routing/default = {"nextQuestionId": "complete"}"#),
        (STEP, r#"/questions/0/routing/default = "complete""#),
        (STEP, "/questions/0/routing/default = {}"),
        (STEP, "/questions/0/routing/default/complete = false"),
        (STEP, "/questions/0/routing/rules/0/when -> condition"),
        (STEP, "/questions/0/routing/rules/0/when/equals -> equal"),
        (STEP, r#"/questions/0/routing/rules/0/when = "support""#),
        (STEP, r#"/questions/0/conversation/0/id = "first""#),
        (STEP, r#"/questions/0/conversation/0/messages/0/role = "assistants""#),
        (STEP, r#"/questions/0/conversation/0/messages/0/name = "Clerk""#),
        (STEP, r#"/questions/0/for-ai/0/system = "Be brief.""#),
        (STEP, r#"/questions/0/for-ai/0/output = """#),
        (FEED, "/0/downloadUrl gone"),
        (FEED, "/0/packageSha256 gone"),
        (FEED, r#"/0/packageSha256 = "sha256:00""#),
        (FEED, r#"/0/installationSummary = "Adds two workflows.""#),
        (FEED, r#"/0/author = {"name": "Desk"}"#),
        (FEED, r#"/0/manifest/tags = "a, b""#),
        (FEED, "/0/manifest/supportAssets gone"),
        (FEED, r#"/0/manifest/workflows/0/version = "1.0.0""#),
    ] {
        for error in errors_after(file, change) {
            let is_admitted = ["provisional", "--schemas", "dialect"].map(|it| error.contains(it));
            assert!(
                is_admitted == [true; 3] && !error.contains("did you mean"),
                "{change}: {error}"
            );
        }
    }
}

#[test]
fn an_error_against_the_standards_own_text_has_no_such_hint() {
    for (file, change) in [
        (CATALOG, "/name gone"),
        (CATALOG, "/name -> nmae"),
        (CATALOG, r#"/id = "Ops""#),
        (CATALOG, r#"/version = "1.0""#),
        (CATALOG, "/workflows/0/id gone"),
        (CATALOG, r#"/workflows/0/path = "../workflow.manifest.json""#),
        (CATALOG, r#"/pluginManifestPath = "/plugin.manifest.json""#),
        (WORKFLOW, "/steps/0/title gone"),
        (WORKFLOW, r#"/steps/0/questionnairePath = "intake\\triage.process.json""#),
        (WORKFLOW, r#"/steps/1/scriptPath = "intake/fix/run.sh""#),
        (STEP, r#"/owner = "Desk""#),
        (STEP, "/$schema gone"),
        (STEP, "/questions/0/outputKey gone"),
        (STEP, "/questions/0/options gone"),
        (STEP, "/questions/0/routing gone"),
        (STEP, r#"/questions/0/answerType = "boolean""#),
        (STEP, "/questions/0/conversation = []"),
        (STEP, "/questions/0/for-ai/0/input gone"),
        (STEP, r#"/questions/0/routing/default/nextQuestionId = "nowhere""#),
        (FEED, r#"/0/manifest/contractVersion = "2.0.0""#),
        (FEED, r#"/0/publishedOnUtc = "today""#),
    ] {
        for error in errors_after(file, change) {
            assert!(!error.contains("--schemas"), "{change}: {error}");
        }
    }
}
