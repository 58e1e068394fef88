//! `cuddler run`, with real workers.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Stdio};

use cuddler::prelude::*;
use cuddler_tests::assert_contains;
use cuddler_tests::files::{self, scratch};
use cuddler_tests::sample::{catalog_of, empty_step};
use serde_json::{Value, json};

use crate::{CUDDLER, Outcome, cuddler, run};

/// Writes `ops`, which asks the numbers `a` and `b`. A `b` of 0 leads back to `a`.
fn set_up(folder: impl AsRef<Path>) {
    let second = Question::number(id!("b"), "B?").when(0, Next::goto(id!("a")));
    let step = empty_step("s")
        .script("touch ran")
        .ask(Question::number(id!("a"), "A?").for_ai("Count them."))
        .ask(second);
    catalog_of([step]).emit(folder).unwrap();
}

fn command(folder: impl AsRef<Path>, worker: &str, flags: &str) -> Command {
    let mut command = Command::new(CUDDLER);
    command
        .args(["run", "ops", "flow", "--journal", "j", "--worker", worker])
        .args(flags.split_whitespace())
        .current_dir(folder);
    command
}

fn work(folder: impl AsRef<Path>, worker: &str, flags: &str) -> Outcome {
    run(&mut command(folder, worker, flags))
}

fn events(folder: &Path) -> Vec<Value> {
    files::text(folder.join("j/events.jsonl"))
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn fixed_answers_are_checked_and_printed_back() {
    let out = scratch();
    set_up(&out);
    let with = |answers: &str, code| {
        files::write(out.path().join("a.json"), files::as_powershell(answers));
        cuddler(&out, "run ops flow --answers a.json", code)
    };
    let printed = with(r#"{"s": {"b": 2, "a": 1}}"#, 0).stdout;
    assert_eq!(printed, "{\n  \"s\": {\n    \"a\": 1,\n    \"b\": 2\n  }\n}\n");
    for (answers, reason) in [
        (r#"{"s": {"a": 1, "b": 0}}"#, "can never leave"),
        (r#"{"s": {"a": "1"}}"#, "must be a number"),
        (r#"{"s": {"a": 1}}"#, "give `b` under `s`"),
        (r#"{"s": {"c": 1}}"#, "no output \"c\""),
        (r#"{"t": {}}"#, "no step \"t\""),
    ] {
        assert_contains(with(answers, 1).stderr, &[reason]);
    }
    assert_contains(cuddler(&out, "run ops flwo", 2).stderr, &["did you mean `flow`?"]);
    assert_contains(cuddler(&out, "run ops flow", 1).stderr, &["A? (a number)", "the input ended"]);
    assert!(!out.path().join("ran").exists());
}

#[test]
fn a_worker_gets_the_question_and_the_reason_for_a_retry() {
    let out = scratch();
    set_up(&out);
    let outcome =
        work(&out, "cat >> requests; [ $(wc -l < requests) = 2 ] && echo lots || echo 4", "");
    assert_eq!(
        serde_json::from_str::<Value>(&outcome.stdout).unwrap(),
        json!({"s": {"a": 4, "b": 4}})
    );
    let requests: Vec<Value> = files::text(out.path().join("requests"))
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(
        (&requests[0]["guidance"][0]["output"], &requests[0]["schema"]),
        (&json!("Count them."), &json!({"type": "number"}))
    );
    assert_eq!(requests[2]["answers"], json!({"s": {"a": 4}}));
    assert_contains(&requests[2]["failedAttempts"][0], &["rejected", "must be a number", "lots"]);

    let events = events(out.path());
    assert!(events.iter().all(|event| {
        ["id", "time", "actor", "type", "summary", "target"]
            .iter()
            .all(|key| event[key].is_string())
    }));
    assert_eq!(
        (&events[2]["evidence"]["output"], &events[2]["target"]),
        (&json!("lots\n"), &json!("flow/s/b"))
    );
    let mode = |path| out.path().join(path).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!([mode("j"), mode("j/events.jsonl")], [0o700, 0o600]);
}

#[test]
fn each_way_to_fail_is_told_apart() {
    for (worker, code, outcome, attempts, words) in [
        ("./no-such-program", 2, "launch-failed", 1, "could not be launched"),
        ("sleep 60 & wait", 1, "timed-out", 2, "timed out"),
        ("echo 1; exit 3", 1, "failed", 2, "exit status: 3"),
        ("true", 1, "no-output", 2, "no output"),
        (r#"echo '{"cannotAnswer": "no idea"}'"#, 1, "declined", 1, "cannot answer: no idea"),
        (r"printf '\377'", 1, "rejected", 2, "not UTF-8"),
        ("yes", 1, "rejected", 2, "1 MiB"),
    ] {
        let out = scratch();
        set_up(&out);
        let result = work(
            &out,
            worker,
            if outcome == "timed-out" { "--attempts 2 --timeout 0.2" } else { "--attempts 2" },
        );
        assert_eq!(result.code, code, "{worker}");
        assert_contains(result.stderr, &[words]);
        let outcomes: Vec<Value> = events(out.path())[1..]
            .iter()
            .map(|event| event["evidence"]["outcome"].clone())
            .collect();
        assert_eq!(outcomes, vec![json!(outcome); attempts], "{worker}");
    }
}

#[test]
fn retry_counts_carry_over_and_a_worker_cannot_loop_for_ever() {
    let out = scratch();
    set_up(&out);
    for (attempts, launches) in [(2, 2), (2, 2), (3, 3)] {
        assert_eq!(work(&out, "echo >> launches", &format!("--attempts {attempts}")).code, 1);
        assert_eq!(files::text(out.path().join("launches")).len(), launches);
    }
    assert_contains(work(&out, "echo 0", "--attempts 4").stderr, &["has not left this loop"]);
}

#[test]
fn a_killed_run_resumes_and_a_second_or_foreign_one_is_refused() {
    let out = scratch();
    set_up(&out);
    // It answers `a`, then waits at `b`.
    let worker = "[ -e first ] || { touch first; echo 7; exit; }; touch waiting; sleep 60";
    let mut child = command(&out, worker, "").stderr(Stdio::null()).spawn().unwrap();
    while !out.path().join("waiting").exists() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert_contains(work(&out, "echo 1", "").stderr, &["in use by another run"]);
    child.kill().unwrap();
    child.wait().unwrap();

    assert_contains(work(&out, "echo 8", "").stdout, &["\"a\": 7", "\"b\": 8"]);
    let finished = events(out.path());
    assert_eq!((work(&out, "exit 1", "").code, events(out.path())), (0, finished));
    files::replace_in(out.path().join("ops/flow/s.process.json"), "B?", "C?");
    assert_contains(work(&out, "echo 1", "").stderr, &["different catalog"]);
}

#[test]
fn a_worker_and_what_it_started_end_with_the_run() {
    let out = scratch();
    set_up(&out);
    let mut command = command(&out, "(sleep 20; echo survived >&2) & echo started >&2; wait", "");
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().as_deref(), Some("started"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(lines.next(), None);
}

#[test]
fn a_journal_that_does_not_begin_with_its_start_is_damaged() {
    let out = scratch();
    set_up(&out);
    work(&out, "echo 1", "");
    let mut finish = events(out.path()).pop().unwrap();
    finish["id"] = json!("event-1");
    files::write(out.path().join("j/events.jsonl"), format!("{finish}\n"));
    assert_contains(work(&out, "echo 1", "").stderr, &["events.jsonl:1 is damaged"]);
}
