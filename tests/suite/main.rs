//! Tests of behaviour through the public API. One binary, so that it is linked once.

mod agreement;
#[cfg(unix)]
mod api;
mod builders;
mod check;
mod conditions;
mod derives;
mod dialect;
mod diff;
mod drafts;
mod emit;
mod faults;
mod feed;
mod flow;
mod format;
mod fuzz;
mod gates;
mod guesses;
mod house_rules;
mod language;
mod load;
mod meaning;
mod option_edits;
mod outputs;
mod outside;
mod packages;
mod pages;
mod publish;
mod releases;
mod replies;
mod review;
mod rules;
mod run;
mod schemas;
mod sessions;
mod strict;
mod typed;

use cuddler::{Error, Rule};
use cuddler_tests::{assert_contains, random};

const CHILD: &str = env!("CARGO_BIN_EXE_child");

/// The rules that a failed build broke, in order.
#[track_caller]
fn broken<T: std::fmt::Debug>(result: Result<T, Error>) -> Vec<Rule> {
    result.unwrap_err().diagnostics().iter().map(|diagnostic| diagnostic.rule()).collect()
}

fn sha256(bytes: impl AsRef<[u8]>) -> String {
    <sha2::Sha256 as sha2::Digest>::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
