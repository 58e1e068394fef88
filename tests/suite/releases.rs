//! A folder of other people's schemas, which may be a whole release.

use std::fs;
use std::path::Path;

use cuddler::Schemas;
use cuddler::check::{CheckReport, Checker};
use cuddler::prelude::*;
use cuddler_schemas::{ALL, FEED, INDEX, PLUGIN, QUESTIONNAIRE, SKILL};
use cuddler_tests::assert_contains;
use cuddler_tests::files::{self, edit, replace_in, rich_on_disk, scratch};
use serde_json::{Value, json};

const INDEX_FILE: &str = "specification.index.json";

fn put_schemas(folder: &Path) {
    for schema in ALL {
        files::write(folder.join(schema.file_name), schema.text);
    }
}

fn check_with(schemas: impl AsRef<Path>) -> CheckReport {
    let (_out, root) = rich_on_disk();
    Checker::new(&Schemas::from_folder(schemas).unwrap()).check_paths([root]).unwrap()
}

fn rules(report: &CheckReport) -> Vec<Rule> {
    report.diagnostics().iter().map(|each| each.rule()).collect()
}

fn refusing(id: &str) -> String {
    json!({"$id": id, "not": {}}).to_string()
}

#[test]
fn fixtures_and_unused_schemas_stop_nothing() {
    let folder = scratch();
    put_schemas(folder.path());
    let put = |path: &str, text: &str| files::write(folder.path().join(path), text);
    put("a/questionnaire.schema.json", &refusing(QUESTIONNAIRE.id));
    put("tests/questionnaire.schema.json", &refusing(QUESTIONNAIRE.id));
    put("tests/cut/questionnaire.schema.json", "{");
    put("unused.json", r#"{"$id": "https://example.invalid/a.json", "$ref": "b.json"}"#);
    put("odd.json", r#"{"$id": "not a uri", "type": 7}"#);
    put(SKILL.file_name, &json!({"$id": SKILL.id, "$ref": "gone.json"}).to_string());
    assert_eq!(rules(&check_with(&folder)), []);

    put(INDEX_FILE, "{}");
    put("tests/specification.index.json", &json!({QUESTIONNAIRE.id: "0".repeat(64)}).to_string());
    assert_eq!(rules(&check_with(&folder)), []);
}

#[test]
fn the_indexed_file_wins_over_a_shallower_one() {
    let folder = scratch();
    put_schemas(&folder.path().join("support"));
    files::write(
        folder.path().join(INDEX_FILE),
        INDEX.replace(r#""path": ""#, r#""path": "support/"#),
    );
    files::write(folder.path().join("draft.json"), refusing(QUESTIONNAIRE.id));
    let report = check_with(&folder);
    assert!(report.diagnostics().is_empty() && report.notes().is_empty(), "{report}");
}

#[test]
fn a_tie_or_a_broken_schema_in_use_is_reported_once() {
    let broken = |id: &str| json!({"$id": id, "$ref": "gone.json"}).to_string();
    for (name, text) in [
        ("extra.json", FEED.text.to_owned()),
        (QUESTIONNAIRE.file_name, broken(QUESTIONNAIRE.id)),
        (PLUGIN.file_name, broken(PLUGIN.id)),
        (QUESTIONNAIRE.file_name, "{".into()),
    ] {
        let folder = scratch();
        put_schemas(folder.path());
        files::write(folder.path().join(name), text);
        let report = check_with(&folder);
        assert_eq!(rules(&report), [Rule::UnknownSchema], "{report}");
        assert_contains(&report, &[name]);
    }
}

#[test]
fn an_index_of_any_shape_is_enforced_and_unpinned_schemas_are_named() {
    let ours: Value = serde_json::from_str(INDEX).unwrap();
    let (id, digest) = (QUESTIONNAIRE.id, ours["schemas"][2]["sha256"].as_str().unwrap());
    for index in [
        json!({"schemas": [{"id": FEED.id}, {"id": id, "sha256": digest}]}),
        json!({"$schema": FEED.id, "artifacts": [{"schemaId": id, "digest": format!("sha256:{digest}")}]}),
        json!([{"$id": id, "integrity": {"algorithm": "SHA-256", "value": digest.to_uppercase()}}]),
        json!([{"id": id, "path": "example.json", "sha256": digest}]),
        json!({"release": {"schemas": {id: {"sha256": digest}}}}),
        json!([{"url": id, "hashes": [{"sha256": digest}]}]),
        json!({id: digest, "examples": [{"path": "example.json", "schema": id, "sha256": "0".repeat(64)}]}),
    ] {
        let folder = scratch();
        put_schemas(folder.path());
        files::write(folder.path().join("example.json"), "{}");
        files::write(folder.path().join(INDEX_FILE), index.to_string());
        let report = check_with(&folder);
        let notes = report.notes().join("\n");
        assert!(report.is_valid() && !notes.contains(QUESTIONNAIRE.file_name), "{index}: {report}");
        assert_contains(notes, &["not pinned", FEED.file_name]);

        // A sound copy among the fixtures does not hide the change.
        files::write(folder.path().join("tests/copy.json"), QUESTIONNAIRE.text);
        replace_in(folder.path().join(QUESTIONNAIRE.file_name), "{", "{ ");
        assert_eq!(rules(&check_with(&folder)), [Rule::SchemaDigest], "{index}");
    }
}

#[test]
fn other_schemas_decide_the_alphabet_of_paths() {
    let ((out, root), folder) = (rich_on_disk(), scratch());
    for schema in ALL {
        files::write(folder.path().join(schema.file_name), json!({"$id": schema.id}).to_string());
    }
    let schemas = Schemas::from_folder(&folder).unwrap();
    let check = |path: &Path| Checker::new(&schemas).check_paths([path]).unwrap();
    let manifest = root.join("intake/workflow.manifest.json");
    for (old, new) in
        [("triage.process.json", "a+b.process.json"), ("fix/script.ps1", "fix/é script.ps1")]
    {
        fs::rename(root.join("intake").join(old), root.join("intake").join(new)).unwrap();
        replace_in(&manifest, old, new);
    }
    assert_eq!(rules(&check(&root)), []);
    assert!(!Checker::default().check_paths([&root]).unwrap().is_valid());
    let feed = out.path().join("feed");
    Feed::at(&feed).publish_paths([&root], &schemas).unwrap();
    assert_eq!(rules(&check(&feed)), []);

    for path in ["../a.process.json", "/a.process.json", "C:/a.process.json", "a\\b.process.json"] {
        edit(&manifest, |file| file["steps"][0]["questionnairePath"] = json!(path));
        assert_eq!(rules(&check(&root)), [Rule::MissingQuestionnaire], "{path}");
    }
}
