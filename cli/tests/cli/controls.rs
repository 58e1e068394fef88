//! No control character in a user's text or file name reaches an output.

use std::path::Path;
use std::process::Command;

use cuddler::prelude::*;
use cuddler_tests::assert_contains;
use cuddler_tests::files::{self, rich_on_disk, scratch};
use cuddler_tests::sample::{catalog, empty_step, workflow};
use serde_json::{Value, json};

use crate::{CUDDLER, Outcome, run};

/// A line feed before a GitHub command, then ESC, the C1 control CSI, DEL, BEL and a return.
const NAME: &str = "x\n::warning::hello\n\u{1b}[31m\u{9b}\u{7f}\u{7}\ry";
const ESCAPED: &str = r"x\n::warning::hello\n\u{1b}[31m\u{9b}\u{7f}\u{7}\ry";
const TRIAGE: &str = "intake/triage.process.json";

#[track_caller]
fn assert_no_controls(text: &str) {
    let control = text.chars().find(|&c| c.is_control() && c != '\n' && c != '\t');
    assert_eq!(control, None, "in {text:?}");
}

#[track_caller]
fn assert_harmless(text: &str) {
    assert_no_controls(text);
    let is_command = |line: &str| line.trim_start().starts_with("::warning::");
    assert!(!text.lines().any(is_command), "a workflow command in:\n{text}");
}

/// Runs `cuddler`, and expects this exit status and harmless output.
#[track_caller]
fn harmless(folder: impl AsRef<Path>, words: &[&str], code: i32) -> Outcome {
    let outcome = run(Command::new(CUDDLER).args(words).current_dir(folder));
    assert_eq!(outcome.code, code, "{words:?}\n{}{}", outcome.stdout, outcome.stderr);
    assert_harmless(&outcome.stdout);
    assert_harmless(&outcome.stderr);
    outcome
}

/// A valid catalog with `text` in every place that takes text.
fn catalog_with(text: &str) -> Catalog {
    let pick = Question::select_one(id!("pick"), text).option(text, text).option("b", "B");
    let step = empty_step("s")
        .title(text)
        .summary(text)
        .instructions(format!("{text}\n\n&#27;[0m [link](https://example.com \"&#27;\")"))
        .ask(pick.for_ai(text).when(text, Question::short_text(id!("more"), text)));
    let flow = workflow("flow", [step]).name(text).description(text);
    catalog([flow]).name(text).description(text).build().unwrap()
}

#[test]
fn check_escapes_keys_values_and_file_names_in_each_format() {
    let (out, root) = rich_on_disk();
    files::edit(root.join(TRIAGE), |file| {
        file[NAME] = json!(1);
        file["entryQuestionId"] = json!(NAME);
    });
    files::write(root.join(format!("{NAME}.process.json")), "{}");
    files::write(root.join("close/thank.process.json"), "{\"a\": \u{1b}[2J\0\u{9b}}");

    let human = harmless(&out, &["check", "ops"], 1).stdout;
    assert_contains(human, &[&format!("ops/{ESCAPED}.process.json"), r"\u{1b}[2J\0\u{9b}"]);
    let github = harmless(&out, &["check", "ops", "--format", "github"], 1).stdout;
    assert!(github.lines().all(|line| line.contains(" file=ops/")), "{github}");
    let json = harmless(&out, &["check", "ops", "--format", "json"], 1).stdout;
    let report: Value = serde_json::from_str(&json).unwrap();
    let diagnostics = report["diagnostics"].as_array().unwrap();
    let path = format!("ops/{NAME}.process.json");
    assert!(diagnostics.iter().any(|each| each["artifactPath"] == path), "{json}");

    assert_harmless(&Catalog::load(&root).unwrap_err().to_string());
    for words in [&["publish", "ops", "--feed", "f"][..], &["diff", "ops", "ops"]] {
        assert_contains(harmless(&out, words, 1).stderr, &[ESCAPED]);
    }
}

#[test]
fn fmt_escapes_its_diff_and_its_messages_but_not_the_file() {
    let out = scratch();
    let path = out.path().join(format!("{NAME}.process.json"));
    files::write(&path, "{\"title\":\r\"\u{9b}2J\"}");
    let diff = harmless(&out, &["fmt", "--check", "."], 1).stdout;
    assert_contains(diff, &[ESCAPED, r#"+  "title": "\u{9b}2J""#]);
    assert_contains(harmless(&out, &["fmt", "."], 0).stderr, &[ESCAPED]);
    assert_eq!(files::json(path)["title"], "\u{9b}2J");
}

#[test]
fn a_path_that_names_nothing_is_escaped_by_every_command() {
    let out = scratch();
    for words in [
        &["check", NAME][..],
        &["fmt", NAME],
        &["diff", NAME, NAME],
        &["doc", NAME, "--out", "site"],
        &["publish", NAME, "--feed", "feed"],
        &["run", NAME, "flow"],
        &["import", NAME, "--out", "catalogs"],
        &["to-rust", NAME, "--out", "project"],
    ] {
        assert_contains(harmless(&out, words, 2).stderr, &[ESCAPED]);
    }
}

#[test]
fn a_valid_catalog_is_escaped_in_diffs_runs_pages_and_rust() {
    let (out, text) = (scratch(), format!("{NAME}\0"));
    catalog_with(&text).emit(&out).unwrap();
    catalog_with("plain").emit(out.path().join("old")).unwrap();
    for format in ["human", "json", "markdown"] {
        let diff = harmless(&out, &["diff", "old/ops", "ops", "--format", format], 1).stdout;
        assert_contains(diff, &["hello"]);
    }

    assert_contains(harmless(&out, &["run", "ops", "flow"], 1).stderr, &[ESCAPED]);
    let answers = json!({"s": {"pick": text, "more": text}});
    files::write(out.path().join("a.json"), answers.to_string());
    let printed = harmless(&out, &["run", "ops", "flow", "--answers", "a.json"], 0).stdout;
    assert_eq!(serde_json::from_str::<Value>(&printed).unwrap(), answers);
    files::write(out.path().join("no.json"), json!({"cannotAnswer": NAME}).to_string());
    let declined = harmless(&out, &["run", "ops", "flow", "--worker", "cat no.json"], 1).stderr;
    assert_contains(declined, &[ESCAPED]);

    harmless(&out, &["doc", "ops", "--out", "made/html"], 0);
    harmless(&out, &["doc", "ops", "--out", "made/markdown", "--format", "markdown"], 0);
    harmless(&out, &["to-rust", "ops", "--out", "made/rust"], 0);
    let made = files::tree(out.path().join("made"));
    for (path, bytes) in &made {
        // The project's copy of the catalog is in canonical form, which has only JSON's escapes.
        if !path.ends_with(".json") {
            assert_no_controls(str::from_utf8(bytes).unwrap());
        }
    }
    assert_contains(String::from_utf8_lossy(&made["html/ops/flow.html"]), &[r"\u{1b}[31m"]);
}

#[test]
fn drift_and_publish_escape_what_they_quote() {
    let (out, catalog) = (scratch(), catalog_with("plain"));
    let root = catalog.emit(&out).unwrap().folder().to_owned();
    files::write(root.join(NAME), "");
    let published = harmless(&out, &["publish", "ops", "--feed", NAME], 0);
    assert_contains(published.stdout, &[ESCAPED]);
    assert_contains(published.stderr, &[&format!("ops/{ESCAPED}")]);
    files::edit(out.path().join(NAME).join("feed.json"), |feed| {
        feed[0]["packageSha256"] = json!(NAME);
    });
    assert_contains(harmless(&out, &["publish", "ops", "--feed", NAME], 1).stderr, &[ESCAPED]);

    files::write(root.join("catalog.manifest.json"), NAME);
    let drift = catalog.emit_with(&out, EmitMode::Check).unwrap_err().to_string();
    assert_harmless(&drift);
    assert_contains(drift, &[r"\u{1b}[31m"]);
}

#[test]
fn import_escapes_its_refusals_its_summary_and_its_report() {
    let out = scratch();
    files::write(out.path().join(format!("sops/{NAME}.docx")), "not a document");
    files::write(out.path().join(format!("sops/{NAME}.png")), "not a source");
    files::write(out.path().join("sops/good.md"), "# Good\n\n1. Open \u{9b} it\n2. Close it\n");
    let refused = harmless(&out, &["import", "sops", "--out", "c"], 1).stderr;
    assert_contains(refused, &[&format!("{ESCAPED}.docx")]);
    let words = ["import", "sops", "--out", NAME, "--keep-going", "--report", "r.json"];
    assert_contains(harmless(&out, &words, 0).stderr, &[&format!("{ESCAPED}.docx")]);
    assert_no_controls(&files::text(out.path().join("r.json")));
}
