use std::fs;
use std::path::Path;

use cuddler::check::{CheckReport, Checker};
use cuddler::prelude::*;
use cuddler::{ErrorKind, Schemas};
use cuddler_tests::files::{self, edit, replace_in, rich_on_disk, scratch};
use cuddler_tests::sample::{self, empty_step, text};
use serde_json::{Value, json};

use crate::assert_contains;

pub(crate) fn check(path: impl AsRef<Path>) -> CheckReport {
    Checker::default().check_paths([path]).unwrap()
}

fn rules(report: &CheckReport) -> Vec<Rule> {
    report.diagnostics().iter().map(|diagnostic| diagnostic.rule()).collect()
}

#[test]
fn a_file_that_is_not_json_gets_its_line_column_and_cause() {
    let cases: [(&[u8], _, _, _); 8] = [
        (br#"{"id":"a","\u0069d":"b"}"#, (1, 11), "duplicate-key", "appears twice"),
        (b"{\n  \"a\": 1,\n}", (2, 9), "invalid-json", "trailing comma"),
        (b"{\n  // why\n}", (2, 3), "invalid-json", "comment"),
        (b"{\n<<<<<<< HEAD\n}", (2, 1), "invalid-json", "merge conflict"),
        (b"{\"a\": \"caf\xE9\"}", (1, 11), "invalid-encoding", "Windows-1252"),
        (b"", (1, 1), "invalid-json", "empty"),
        (br#"{"a": "C:\dir"}"#, (1, 10), "invalid-json", "escape"),
        (&[b'['; 129], (1, 129), "limit-exceeded", "128"),
    ];
    for (bytes, position, code, cause) in cases {
        let (_out, root) = rich_on_disk();
        files::write(root.join("intake/triage.process.json"), bytes);
        let report = check(&root);
        let [only] = report.diagnostics() else { panic!("{report}") };
        assert_eq!(
            (only.rule(), only.code(), only.origin().line().zip(only.origin().column())),
            (Rule::SchemaViolation, Some(code), Some(position))
        );
        assert_contains(only.message(), &[cause]);
    }
}

#[test]
fn a_typo_deep_in_a_file_gets_one_error_with_a_suggestion() {
    let out = scratch();
    let pick = Question::yes_no(id!("pick"), "Pick?");
    let step = empty_step("s").ask_all((0..39).map(|n| text(&format!("q{n}")))).ask(pick);
    let path = sample::catalog_of([step]).emit(&out).unwrap().folder().join("flow/s.process.json");
    replace_in(&path, "select-one", "selct-one");
    replace_in(&path, "\"title\"", "\"a/b~c\": 1,\n  \"title\"");
    replace_in(&path, "\"outputKey\": \"q3\"", "\"outputKy\": \"q3\"");

    let report = check(&out);
    let pointers: Vec<_> =
        report.diagnostics().iter().map(|each| each.origin().pointer().unwrap()).collect();
    assert_eq!(pointers, ["/a~1b~0c", "/questions/3/outputKy", "/questions/39/answerType"]);
    let line = files::text(&path).lines().position(|line| line.contains("selct")).unwrap() + 1;
    let place = format!("s.process.json:{line}:21");
    assert_contains(
        &report,
        &[
            &place,
            "AUT-SCHEMA-003",
            "^^^^",
            "did you mean `select-one`?",
            "did you mean `outputKey`?",
        ],
    );
}

#[test]
fn schema_errors_are_in_plain_words_and_say_when_the_shape_is_provisional() {
    for (pointer, value, words, is_provisional) in [
        ("/title", json!(null), "expected string, found null", false),
        ("/questions/0/questionId", json!("Kind"), "no capital letters", false),
        (
            "/questions/0/answerType",
            json!("number"),
            "`options` is not allowed when `answerType` is `number`",
            false,
        ),
        ("/questions/2/answerType", json!("select-one"), "`options` is required when", false),
        (
            "/questions/0/routing/default",
            json!({}),
            "exactly one of `nextQuestionId` and `complete`",
            true,
        ),
        ("/questions/0/options/0", json!("support"), "expected object, found a string", true),
        (
            "/questions/0/routing/rules/0/when",
            json!({"equals": true}),
            "expected number or string",
            true,
        ),
        (
            "/questions/3/routing/rules/0/when",
            json!({"atMost": "2027-02-29"}),
            "not a valid date",
            true,
        ),
    ] {
        let (_out, root) = rich_on_disk();
        edit(root.join("intake/triage.process.json"), |file| {
            *file.pointer_mut(pointer).unwrap() = value
        });
        let report = check(&root);
        assert_eq!(rules(&report), [Rule::SchemaViolation], "{report}");
        assert_contains(&report, &[words]);
        assert_eq!(report.to_string().contains("--schemas"), is_provisional, "{report}");
    }
}

#[test]
fn faults_in_several_files_come_in_one_run() {
    let (_out, root) = rich_on_disk();
    edit(root.join("catalog.manifest.json"), |file| file["name"] = json!(""));
    edit(root.join("intake/triage.process.json"), |file| {
        file["title"] = json!(1);
        file["entryQuestionId"] = json!("gone");
    });
    fs::remove_file(root.join("intake/fix/script.ps1")).unwrap();
    let mut found = rules(&check(&root));
    found.sort();
    assert_eq!(
        found,
        [Rule::SchemaViolation, Rule::SchemaViolation, Rule::MissingScript, Rule::UnknownEntry]
    );
}

#[test]
fn files_of_a_catalog_stand_for_the_catalog_once() {
    let (_out, root) = rich_on_disk();
    fs::remove_file(root.join("close/thank.process.json")).unwrap();
    let given = ["intake/triage.process.json", "intake", "intake/fix/script.ps1"]
        .map(|path| root.join(path));
    let report = Checker::default().check_paths(given).unwrap();
    assert_eq!(rules(&report), [Rule::MissingQuestionnaire]);
}

#[test]
fn a_tree_holds_nested_catalogs_lone_files_and_feeds_of_other_formats() {
    let (out, root) = rich_on_disk();
    sample::catalog_of([sample::step("s")]).emit(root.join("samples")).unwrap();
    replace_in(
        root.join("samples/ops/flow/s.process.json"),
        "\"entryQuestionId\": \"note\"",
        "\"entryQuestionId\": \"x\"",
    );
    files::write(out.path().join("lone/a.process.json"), "{}");
    files::write(out.path().join("blog/feed.json"), "{\"items\": []}");
    files::write(out.path().join("node_modules/b.process.json"), "");
    assert_eq!(rules(&check(&out)), [Rule::UnknownSchema, Rule::UnknownEntry]);
    let error = Checker::default().check_paths([out.path().join("blog")]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Usage);
}

#[test]
fn a_feed_is_checked_with_its_packages() {
    let folder = scratch();
    let package =
        Feed::at(&folder).publish(&sample::rich().build().unwrap()).unwrap().package().to_owned();
    let code = || {
        check(&folder)
            .diagnostics()
            .iter()
            .map(|each| each.code().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert!(check(&package).is_valid() && code().is_empty());
    replace_in(folder.path().join("feed.json"), "close/workflow", "other/workflow");
    assert_eq!(code(), ["package-content"]);
    replace_in(folder.path().join("feed.json"), "other/workflow", "close/workflow");
    edit(folder.path().join("feed.json"), |feed| {
        feed[0]["version"] = json!("9.0.0");
        feed[0]["manifest"]["version"] = json!("9.0.0");
    });
    assert_eq!(code(), ["package-content"]);
    files::write(&package, "altered");
    assert_eq!(code(), ["package-digest"]);
    assert_eq!(check(&package).diagnostics()[0].code(), Some("invalid-package"));
    fs::remove_file(package).unwrap();
    assert_eq!(code(), ["missing-package"]);
}

#[test]
#[cfg(unix)]
fn a_script_linked_to_a_file_outside_is_refused() {
    let (out, root) = rich_on_disk();
    let script = root.join("intake/fix/script.ps1");
    for (target, is_valid) in [(root.join("shared.ps1"), true), (out.path().join("secret"), false)]
    {
        files::write(&target, "ls");
        fs::remove_file(&script).unwrap();
        std::os::unix::fs::symlink(target, &script).unwrap();
        assert_eq!(check(&root).is_valid(), is_valid);
        assert_eq!(
            Feed::at(scratch().path()).publish_paths([&root], &Schemas::default()).is_ok(),
            is_valid
        );
    }
}

/// A release in which routes and workflow references have other shapes than ours.
fn other_release(folder: &Path, root: &Path) {
    let id = |name: &str| {
        format!("https://www.cuddler.dev/standards/document-role/process/v1.0.0/{name}.schema.json")
    };
    let shared = json!({"$id": id("common"), "$defs": {"step": {"required": ["questions"], "properties": {"title": {}, "$schema": {}}}}});
    files::write(folder.join("support/common.json"), shared.to_string());
    files::write(
        folder.join("q.json"),
        json!({"$id": id("questionnaire"), "$ref": "common.schema.json#/$defs/step"}).to_string(),
    );
    for name in ["catalog.manifest", "workflow.manifest", "plugin.manifest"] {
        files::write(
            folder.join(format!("{name}.json")),
            json!({"$id": id(name), "type": "object"}).to_string(),
        );
    }
    replace_in(root.join("catalog.manifest.json"), "\"path\"", "\"manifestPath\"");
    edit(root.join("close/thank.process.json"), |file| {
        file["questions"][0]["routing"] = json!({"cases": [{"then": {"nextQuestionId": "note"}}]})
    });
}

#[test]
fn other_schemas_replace_ours_and_the_standards_rules_still_hold() {
    let ((out, root), folder) = (rich_on_disk(), scratch());
    other_release(folder.path(), &root);
    let schemas = Schemas::from_folder(&folder).unwrap();
    let with_theirs = || Checker::new(&schemas).check_paths([&root]).unwrap();
    assert!(!check(&root).is_valid() && with_theirs().diagnostics().is_empty());
    assert_contains(with_theirs().notes().join("\n"), &["nothing was pinned", "SDK- rules"]);
    Feed::at(out.path().join("feed")).publish_paths([&root], &schemas).unwrap();
    let feed: Value = files::json(out.path().join("feed/feed.json"));
    assert_eq!(
        feed[0]["manifest"]["workflows"][0]["relativePath"],
        "intake/workflow.manifest.json"
    );

    replace_in(
        root.join("close/thank.process.json"),
        "\"nextQuestionId\": \"note\"",
        "\"nextQuestionId\": \"gone\"",
    );
    fs::remove_file(folder.path().join("plugin.manifest.json")).unwrap();
    let report =
        Checker::new(&Schemas::from_folder(&folder).unwrap()).check_paths([&root]).unwrap();
    assert_eq!(rules(&report), [Rule::UnknownSchema, Rule::DanglingRoute]);
}

#[test]
fn a_missing_file_is_matched_only_with_one_of_a_like_name() {
    let (out, root) = rich_on_disk();
    let help = || check(&root).diagnostics()[0].help().unwrap().to_owned();
    fs::rename(root.join("intake/triage.process.json"), root.join("intake/traige.process.json"))
        .unwrap();
    assert_eq!(help(), "did you mean `traige.process.json`?");
    fs::remove_file(root.join("intake/traige.process.json")).unwrap();
    assert_contains(help(), &["restore the file"]);
    assert_contains(Catalog::load(&out).unwrap_err(), &["such as", "ops"]);
}
