//! What a release writes it writes for good, and what it stored keeps opening.

use std::path::{Path, PathBuf};
use std::process::Command;

use cuddler::prelude::*;
use cuddler_tests::example::GuestSpeakers;
use cuddler_tests::files::{self, replace_in, scratch, tree};
use cuddler_tests::golden::assert_pinned;
use cuddler_tests::outside::checkout;
use cuddler_tests::{assert_contains, sample};
use serde_json::Value;

use crate::{CUDDLER, cuddler, run};

/// The worker answers what the file leaves out, after one attempt that is rejected.
const RUN: &str = "run catalogs/ops intake --answers answers.json --journal journal";
const ANSWERS: &str = r#"{"triage": {"requestKind": "support", "share": 5, "seats": 3,
    "due": "2027-02-01", "channels": ["mail"]}}"#;
const WORKER: &str = "test -e request.json && echo done || { cat > request.json; echo; }";

pub(crate) fn golden(name: &str) -> PathBuf {
    checkout().join("tests/golden").join(name)
}

pub(crate) fn copy(from: &Path, to: &Path) {
    tree(from).iter().for_each(|(path, bytes)| files::write(to.join(path), bytes));
}

/// Without each event's `time`, which differs from run to run.
pub(crate) fn timeless(journal: &Path) -> Vec<String> {
    let line = |line: &str| {
        let event: Value = serde_json::from_str(line).unwrap();
        line.replace(&event["time"].to_string(), "_")
    };
    files::text(journal.join("journal/events.jsonl")).lines().map(line).collect()
}

#[test]
fn the_stored_formats_are_written_as_they_were_released() {
    let out = scratch();
    sample::rich().build().unwrap().emit(out.path().join("catalogs")).unwrap();
    let publish = "publish catalogs/ops --feed feed --author A --organization O --category c --tag t --installation-summary S";
    let command = |words: &str| {
        let mut command = Command::new(CUDDLER);
        command.args(words.split(' ')).current_dir(&out);
        command
    };
    assert_eq!(run(command(publish).env("SOURCE_DATE_EPOCH", "1800000000")).code, 0);
    files::write(out.path().join("answers.json"), ANSWERS);
    files::write(
        out.path().join("outputs.json"),
        run(command(RUN).args(["--worker", WORKER])).stdout,
    );

    let mut written = tree(&out);
    written.retain(|path, _| path != "journal/events.jsonl" && path != "request.json");
    assert_pinned(golden("stored-v1"), written);

    // A request and a journal have gained keys since, and are otherwise the same.
    let mut request = files::json(out.path().join("request.json"));
    request.as_object_mut().unwrap().remove("howToReply");
    assert_eq!(request, files::json(golden("stored-v1/request.json")));
    let worker = format!(r#","worker":{}"#, Value::from(WORKER));
    let journal = timeless(out.path()).join("\n").replace(&worker, "");
    let journal = journal.replace(r#""journalVersion":2"#, r#""journalVersion":1"#);
    assert_eq!(journal, timeless(&golden("stored-v1")).join("\n"));
}

#[test]
fn what_the_first_release_stored_still_opens() {
    let out = scratch();
    copy(&golden("stored-v1"), out.path());
    let rich = sample::rich().build().unwrap();
    assert_eq!(Catalog::load(out.path().join("catalogs/ops")).unwrap(), rich);
    assert_eq!(Catalog::load(out.path().join("feed/packages/ops/ops-1.0.0.zip")).unwrap(), rich);
    cuddler(&out, "check catalogs feed --deny-warnings", 0);

    // The journal holds the worker's answer, so none is needed now.
    assert_eq!(cuddler(&out, RUN, 0).stdout, files::text(out.path().join("outputs.json")));

    // The emit record and the pages' marks still say what may be replaced or deleted.
    let mut draft = rich.into_builder().version(version!("2.0.0"));
    drop(draft.remove_workflow("close").unwrap());
    draft.build().unwrap().emit(out.path().join("catalogs")).unwrap();
    cuddler(&out, "doc catalogs --out pages --format markdown", 0);
    assert!(tree(&out).keys().all(|path| !path.contains("close")), "{:?}", tree(&out).keys());

    let listed = files::json(out.path().join("feed/feed.json"));
    assert_contains(cuddler(&out, "publish catalogs/ops --feed feed", 0).stdout, &["ops 2.0.0"]);
    assert_eq!(files::json(out.path().join("feed/feed.json"))[0], listed[0]);
}

#[test]
fn outputs_for_programs_are_as_they_were_released() {
    let out = scratch();
    let derived = GuestSpeakers::catalog().emit(&out).unwrap();
    let rich = sample::rich().build().unwrap();
    let schema = rich.workflows()[0].steps()[0].output_schema();
    rich.emit(out.path().join("old")).unwrap();
    copy(&out.path().join("old/ops"), &out.path().join("new"));
    let step = out.path().join("new/intake/triage.process.json");
    replace_in(&step, r#""outputKey": "due""#, r#""outputKey": "dueOn""#);
    replace_in(&step, "Seats?", "How many seats?");
    let diff = cuddler(&out, "diff old/ops new --format json", 1).stdout;
    replace_in(&step, r#""answerType": "date""#, r#""answerType": "data""#);
    replace_in(out.path().join("new/close/workflow.manifest.json"), r#""1.0.0""#, "1");

    assert_pinned(
        golden("outputs"),
        [
            ("derived-digests.json", files::text(derived.folder().join(".cuddler-emit.json"))),
            ("output-schema.json", format!("{schema:#}\n")),
            ("diff.json", diff),
            ("check.json", cuddler(&out, "check new --format json", 1).stdout),
            ("check-github.txt", cuddler(&out, "check new --format github", 1).stdout),
        ],
    );
}

#[test]
fn the_commands_and_flags_are_the_released_ones() {
    let mut listing = String::new();
    let help = cuddler(".", "-h", 0).stdout;
    let commands = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    for name in
        commands.map_while(|line| line.split_whitespace().next()).filter(|&name| name != "help")
    {
        for line in cuddler(".", &format!("{name} -h"), 0).stdout.lines() {
            if line.starts_with("Usage:") {
                listing += &format!("{line}\n");
            } else if line.trim_start().starts_with("--") {
                let flag = line.trim_start().split("  ").next().unwrap();
                let values = line.find("[possible values").map_or("", |start| &line[start..]);
                listing += &format!("{}\n", format!("  {flag} {values}").trim_end());
            }
        }
    }
    assert_pinned(golden("api"), [("cuddler-cli.txt", listing)]);
}
