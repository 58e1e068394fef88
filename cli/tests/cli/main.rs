//! Tests through the binary.

mod commands;
#[cfg(unix)]
mod controls;
mod doc;
mod feed;
mod files;
#[cfg(unix)]
mod golden;
mod import;
#[cfg(unix)]
mod limits;
mod projects;
mod publish;
#[cfg(unix)]
mod run;
mod run_input;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod transcripts;

use std::path::Path;
use std::process::Command;

const CUDDLER: &str = env!("CARGO_BIN_EXE_cuddler");

struct Outcome {
    code: i32,
    stdout: String,
    stderr: String,
}

fn run(command: &mut Command) -> Outcome {
    let output = command.output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome {
        code: output.status.code().unwrap_or_else(|| panic!("killed: {stderr}")),
        stdout,
        stderr,
    }
}

/// Runs `cuddler` with these words in a folder, and expects this exit status.
#[track_caller]
fn cuddler(folder: impl AsRef<Path>, words: &str, code: i32) -> Outcome {
    let outcome = run(Command::new(CUDDLER).args(words.split(' ')).current_dir(folder));
    assert_eq!(outcome.code, code, "cuddler {words}\n{}{}", outcome.stdout, outcome.stderr);
    outcome
}
