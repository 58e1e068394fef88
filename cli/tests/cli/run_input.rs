//! Where `cuddler run` gets its answers from: pipes, and each system's shell.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use cuddler::prelude::*;
use cuddler_tests::assert_contains;
use cuddler_tests::files::{self, scratch};
use cuddler_tests::sample::{catalog_of, step};
use serde_json::{Value, json};

use crate::{CUDDLER, run};

/// The answers and the messages of a run that gets `input` through a pipe.
fn piped(folder: impl AsRef<Path>, flags: &[&str], input: &[u8]) -> (Value, String) {
    let mut command = Command::new(CUDDLER);
    command.args(["run", "ops", "flow"]).args(flags).current_dir(folder);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let messages = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{messages}");
    (serde_json::from_slice(&output.stdout).unwrap(), messages)
}

#[test]
fn bytes_that_are_not_utf8_are_asked_again_and_piped_input_is_not_edited() {
    let out = scratch();
    catalog_of([step("s").ask(Question::long_text(id!("story"), "Story?"))]).emit(&out).unwrap();
    let input = b"caf\xe9\nab\x1b[Dc\none\n\xff\n\ntwo\nthree\n\n";
    let (answers, messages) = piped(&out, &[], input);
    assert_eq!(answers, json!({"s": {"note": "ab\u{1b}[Dc", "story": "two\nthree"}}));
    assert_eq!(messages.matches("that is not UTF-8").count(), 2, "{messages}");
}

#[test]
#[cfg(unix)]
fn answers_are_read_from_a_pipe_up_to_the_limit() {
    let out = scratch();
    catalog_of([step("s")]).emit(&out).unwrap();
    let answers = json!({"s": {"note": "n".repeat(100_000)}});
    assert_eq!(
        piped(&out, &["--answers", "/dev/stdin"], answers.to_string().as_bytes()).0,
        answers
    );
    crate::limits::refused(&out, "run ops flow --answers /dev/zero", "256 MiB");
}

#[test]
fn a_workers_command_reaches_the_shell_with_its_quotes() {
    let out = scratch();
    catalog_of([step("s")]).emit(&out).unwrap();
    files::write(out.path().join("my answer.txt"), "from a file");
    let worker = if cfg!(windows) { r#"type "my answer.txt""# } else { r#"cat "my answer.txt""# };
    let words = ["run", "ops", "flow", "--worker", worker];
    let outcome = run(Command::new(CUDDLER).args(words).current_dir(&out));
    assert_contains(outcome.stdout + &outcome.stderr, &[r#""note": "from a file""#]);
}
