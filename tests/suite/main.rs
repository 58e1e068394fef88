//! Tests of behaviour through the public API. One binary, so that it is linked once.

mod builders;
mod derives;
mod emit;
mod faults;
mod gates;
mod outputs;
mod outside;
mod publish;
mod random;
mod schemas;

use cuddler::{Error, Rule};

const CHILD: &str = env!("CARGO_BIN_EXE_child");

/// The rules that a failed build broke, in order.
#[track_caller]
fn broken<T: std::fmt::Debug>(result: Result<T, Error>) -> Vec<Rule> {
    result.unwrap_err().diagnostics().iter().map(|diagnostic| diagnostic.rule()).collect()
}

#[track_caller]
fn assert_contains(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

fn sha256(bytes: impl AsRef<[u8]>) -> String {
    <sha2::Sha256 as sha2::Digest>::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
