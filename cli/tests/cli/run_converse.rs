//! `cuddler run --converse`, and journals that outlive their worker.

use std::fs::File;
use std::path::Path;
use std::process::Command;

use cuddler::prelude::*;
use cuddler_tests::assert_contains;
use cuddler_tests::files::{self, scratch};
use cuddler_tests::golden::assert_pinned;
use cuddler_tests::sample::{self, catalog_of, empty_step};
use serde_json::{Value, json};

use crate::golden::{copy, golden, timeless};
use crate::{CUDDLER, Outcome, cuddler, run};

/// Answers with the last number that the user said, and asks if there is none.
const MODEL: &str = r#"tee -a requests | grep -o 'say [0-9]*' | tail -n 1 | cut -c 5- | grep . || printf '%s\n' '{"ask": "In digits?\u001b[2J"}'"#;

/// Writes `ops`, which asks the numbers `a` and `b`.
fn set_up(folder: impl AsRef<Path>) {
    let step =
        empty_step("s").ask(Question::number(id!("a"), "A?")).ask(Question::number(id!("b"), "B?"));
    catalog_of([step]).emit(folder).unwrap();
}

fn typing(folder: &Path, words: &str, worker: &str, typed: &str) -> Outcome {
    files::write(folder.join("typed"), typed);
    let mut command = Command::new(CUDDLER);
    command.args(words.split(' ')).args(["--journal", "journal", "--worker", worker]);
    run(command.current_dir(folder).stdin(File::open(folder.join("typed")).unwrap()))
}

fn converse(folder: impl AsRef<Path>, worker: &str, typed: &str) -> Outcome {
    typing(folder.as_ref(), "run ops flow --converse", worker, typed)
}

fn requests(folder: impl AsRef<Path>) -> Vec<Value> {
    let text = files::text(folder.as_ref().join("requests"));
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn answers(outcome: &Outcome) -> Value {
    assert_eq!(outcome.code, 0, "{}", outcome.stderr);
    serde_json::from_str::<Value>(&outcome.stdout).unwrap()["s"].take()
}

#[test]
fn the_worker_hears_the_user_and_asks_back() {
    let out = scratch();
    set_up(&out);
    let outcome = converse(&out, MODEL, ":back\na few\n\nsay 3\nhm\n:back\nsay 4\nsay 5\n");
    assert_eq!(answers(&outcome), json!({"a": 4, "b": 5}));
    assert_contains(&outcome.stderr, &["first question", "In digits?\\u{1b}[2J\n", "Recorded: 3"]);
    let requests = requests(&out);
    assert_eq!(
        requests[1]["transcript"],
        json!([
            {"role": "user", "content": "a few"},
            {"role": "assistant", "content": "In digits?\u{1b}[2J"},
            {"role": "user", "content": "say 3"},
        ])
    );
    assert_eq!(requests[3]["transcript"], json!([{"role": "user", "content": "say 4"}]));
    assert_contains(&requests[0]["howToReply"], &[r#"{\"ask\""#, r#"{\"cannotAnswer\""#]);
    let again = converse(&out, MODEL, "");
    assert_eq!((again.stdout, &*again.stderr), (outcome.stdout, ""));
}

#[test]
fn a_conversation_is_written_as_released_and_another_worker_resumes_it() {
    let out = scratch();
    set_up(&out);
    let ended = converse(&out, MODEL, "say 3\na few\n");
    assert_eq!((ended.code, &*ended.stdout), (1, ""));
    assert_contains(ended.stderr, &["the input ended before flow/s/b was answered"]);
    let pinned = golden("stored-v2");
    if !pinned.join("journal").exists() {
        assert_pinned(pinned.join("journal"), files::tree(out.path().join("journal")));
    }
    assert_eq!(timeless(out.path()), timeless(&pinned));
    assert_pinned(&pinned, [("requests.jsonl", files::text(out.path().join("requests")))]);

    copy(&pinned.join("journal"), &out.path().join("journal"));
    let resumed = converse(&out, "cat > requests; echo 9", "nine\n");
    assert_eq!(answers(&resumed), json!({"a": 3, "b": 9}));
    let notice = format!("note: reusing 1 answer from another worker, `{MODEL}`");
    assert_contains(
        resumed.stderr,
        &[&notice, "continuing the conversation", "> a few\nIn digits?"],
    );
    assert_eq!(requests(&out)[0]["transcript"].as_array().unwrap().len(), 3);
}

#[test]
fn a_worker_that_asks_for_ever_is_stopped_and_nothing_is_lost() {
    let out = scratch();
    set_up(&out);
    let stopped = converse(&out, MODEL, &format!("say 3\n{}", "hm\n".repeat(50)));
    assert_eq!((stopped.code, stopped.stderr.matches("In digits?").count()), (1, 10));
    assert_contains(stopped.stderr, &["flow/s/b: the worker keeps asking", "limit is 10"]);
    assert_contains(&requests(&out)[11]["howToReply"]["ask"], &["cannot ask the user again"]);

    // The user's last words are still unanswered, so they need not type them again.
    assert_eq!(answers(&converse(&out, "cat > requests; echo 9", "")), json!({"a": 3, "b": 9}));
    assert_eq!(requests(&out)[0]["transcript"].as_array().unwrap().len(), 21);
}

#[test]
fn asking_needs_a_conversation_and_a_conversation_needs_a_worker() {
    let out = scratch();
    set_up(&out);
    assert_contains(cuddler(&out, "run ops flow --converse", 2).stderr, &["--worker"]);
    let alone = typing(out.path(), "run ops flow", MODEL, "say 1\n");
    assert_eq!(alone.code, 1);
    assert_contains(alone.stderr, &["it asks the user", "`--converse`"]);
    assert_eq!(requests(&out)[0].get("transcript"), None);
    assert_contains(&requests(&out)[0]["howToReply"], &["cannot ask", "cannotAnswer"]);
    assert_eq!(answers(&converse(&out, MODEL, "say 1\nsay 2\n")), json!({"a": 1, "b": 2}));
}

#[test]
fn a_journal_of_version_1_goes_on_with_a_conversation() {
    let out = scratch();
    sample::rich().build().unwrap().emit(&out).unwrap();
    let words = "run ops intake --converse";
    let stored = files::text(golden("stored-v1/journal/events.jsonl"));
    let journal = out.path().join("journal/events.jsonl");
    files::write(&journal, &stored);
    let reused = typing(out.path(), words, MODEL, "");
    assert_contains(reused.stderr, &["reusing 1 answer from an earlier worker"]);
    assert_eq!((reused.code, &files::text(&journal)), (0, &stored));

    let unfinished: String = stored.split_inclusive('\n').take(7).collect();
    files::write(&journal, &unfinished);
    for typed in ["say 8\n", ""] {
        assert_contains(typing(out.path(), words, MODEL, typed).stdout, &[r#""note": "8""#]);
    }
    let added = files::text(&journal).strip_prefix(&unfinished).unwrap().to_owned();
    assert_eq!(added.matches(r#""journalVersion":2"#).count(), 1);

    files::replace_in(&journal, r#""journalVersion":2"#, r#""journalVersion":3"#);
    assert_contains(typing(out.path(), words, MODEL, "").stderr, &["later release"]);
}

#[test]
fn without_a_workflow_the_catalogs_are_listed() {
    let out = scratch();
    sample::rich().build().unwrap().emit(&out).unwrap();
    let listed = cuddler(&out, "run ops", 2);
    assert_contains(listed.stderr, &["\n  intake  Flow intake\n  close   Flow close\n"]);
    assert_eq!(listed.stdout, "");
    files::write(out.path().join("ops/catalog.manifest.json"), "{}");
    cuddler(&out, "run ops", 2);
}
