use std::fs::File;
use std::process::{Command, Stdio};

use cuddler::prelude::*;
use cuddler_tests::assert_contains;
use cuddler_tests::example::GuestSpeakers;
use cuddler_tests::files::{self, replace_in, rich_on_disk, scratch, tree};
use serde_json::Value;

use crate::{CUDDLER, cuddler, run};

#[test]
fn a_copy_saved_by_powershell_is_checked_compared_published_and_formatted() {
    let out = scratch();
    let clean = GuestSpeakers::catalog().emit(&out).unwrap().folder().to_owned();
    let mut original = tree(&clean);
    original.remove(".cuddler-emit.json");
    for (path, bytes) in &original {
        let saved = if path.ends_with(".json") {
            files::as_powershell(&files::text(clean.join(path)))
        } else {
            bytes.clone()
        };
        files::write(out.path().join("copy").join(path), saved);
    }
    cuddler(&out, "check copy --deny-warnings", 0);
    assert_contains(cuddler(&out, "diff guest-speakers copy", 0).stdout, &["no change"]);
    cuddler(&out, "publish copy --feed feed", 0);
    assert_contains(
        cuddler(&out, "publish guest-speakers --feed feed", 0).stdout,
        &["already published"],
    );
    assert_contains(cuddler(&out, "fmt --check copy", 1).stdout, &["UTF-8", "CRLF"]);
    cuddler(&out, "fmt copy", 0);
    assert_eq!(tree(out.path().join("copy")), original);
}

#[test]
fn fmt_check_exits_with_0_1_or_2_and_never_writes() {
    let (out, root) = rich_on_disk();
    assert_eq!(cuddler(&out, "fmt --check ops", 0).stdout, "");
    replace_in(root.join("catalog.manifest.json"), "\"id\": ", "\"id\":");
    let before = tree(&out);
    assert_contains(
        cuddler(&out, "fmt --check ops", 1).stdout,
        &["--- ops/catalog.manifest.json", "+  \"id\": \"ops\""],
    );
    assert_contains(
        cuddler(&out, "fmt --check ops ops/catalog.manifest.json ops/intake ./ops", 1).stderr,
        &["7 files: 1 not canonical"],
    );
    cuddler(&out, "fmt --check missing", 2);
    cuddler(&out, "fmt --check ops/intake/fix", 2);
    assert_eq!(tree(&out), before);
}

#[test]
fn fmt_reads_stdin() {
    let (out, root) = rich_on_disk();
    let path = root.join("intake/workflow.manifest.json");
    files::write(out.path().join("input"), files::json(&path).to_string());
    let outcome = run(Command::new(CUDDLER)
        .args(["fmt", "-"])
        .stdin(File::open(out.path().join("input")).unwrap()));
    assert_eq!((outcome.code, outcome.stdout), (0, files::text(path)));
}

#[test]
fn check_names_files_from_the_path_given_in_each_format() {
    let (out, root) = rich_on_disk();
    replace_in(root.join("intake/workflow.manifest.json"), "\"1.0.0\"", "4");
    cuddler(&out, "check ops", 0);
    for (folder, given, shown) in [
        ("", "./ops/", "./ops/intake/"),
        ("ops", ".", "./intake/"),
        ("ops/intake", "fix.process.json", ""),
    ] {
        let outcome = cuddler(
            out.path().join(folder),
            &format!("check {given} --format json --deny-warnings"),
            1,
        );
        let report: Value = serde_json::from_str(&outcome.stdout).unwrap();
        assert_eq!(
            report["diagnostics"][0]["artifactPath"],
            format!("{shown}workflow.manifest.json")
        );
        assert_eq!(report["valid"], true);
    }
    let annotation = "::warning file=ops/intake/workflow.manifest.json,line=4,col=14,title=SDK-009::the version is an integer%0Ahelp:";
    assert_contains(cuddler(&out, "check ops --format github", 0).stdout, &[annotation]);
}

#[test]
fn publish_takes_metadata_a_time_and_a_dry_run() {
    let (out, root) = rich_on_disk();
    assert_contains(
        cuddler(&out, "publish ops --feed feed --dry-run", 0).stdout,
        &["would have published ops 1.0.0"],
    );
    assert!(!out.path().join("feed").exists());
    let publish = |time| {
        let words = "publish ops --feed feed --author A --organization O --category C --tag a --tag b --installation-summary S";
        run(Command::new(CUDDLER)
            .args(words.split(' '))
            .env("SOURCE_DATE_EPOCH", time)
            .current_dir(&out))
        .code
    };
    assert_eq!([publish("soon"), publish("86400")], [2, 0]);
    let manifest = &files::json(out.path().join("feed/feed.json"))[0]["manifest"];
    assert_eq!(
        (manifest["publishedOnUtc"].as_str(), manifest["tags"][1].as_str()),
        (Some("1970-01-02T00:00:00Z"), Some("b"))
    );

    replace_in(root.join("catalog.manifest.json"), "\"1.0.0\"", "\"1.0.1\"");
    replace_in(
        root.join("intake/triage.process.json"),
        "\"outputKey\": \"due\"",
        "\"outputKey\": \"by\"",
    );
    cuddler(&out, "diff feed/packages/ops/ops-1.0.0.zip ops --format json", 1);
    assert_contains(
        cuddler(&out, "publish ops --feed feed", 0).stderr,
        &["warning: ops: 1.0.0 to 1.0.1 is too small"],
    );
    for (broken, rule) in [("<UNRESOLVED: x>", "SDK-011"), ("", "AUT-SCHEMA-003")] {
        files::edit(root.join("catalog.manifest.json"), |file| file["name"] = broken.into());
        assert_contains(cuddler(&out, "publish ops --feed other", 1).stderr, &[rule]);
        assert!(!out.path().join("other").exists());
    }
}

#[test]
fn help_has_examples_and_a_closed_pipe_is_no_panic() {
    for command in ["--help", "check --help", "fmt --help", "diff --help", "publish --help"] {
        assert_contains(cuddler(".", command, 0).stdout, &["Examples:"]);
    }
    cuddler(".", "check", 2);
    assert_contains(cuddler(".", "completions zsh", 0).stdout, &["--deny-warnings"]);

    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let outcome =
        run(Command::new(CUDDLER).args(["completions", "bash"]).stdout(Stdio::from(writer)));
    assert_eq!((outcome.code, outcome.stderr.as_str()), (0, ""));
}
