//! Measures the importers on real files, which are not part of this project. Run it as
//! `CUDDLER_CORPUS=<folder> cargo test -p cuddler-migrate --test corpus -- --ignored --nocapture`.

mod bpmn;
mod choice;
mod documents;
mod flowcharts;
mod jumps;
mod projects;
mod questions;
mod tables;
mod uipath;
mod xlsform;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use cuddler::{Catalog, Error, Rule};
use cuddler_migrate::Importer;
use cuddler_migrate::report::Report;
use serde_json::Value;

fn corpus() -> PathBuf {
    std::env::var_os("CUDDLER_CORPUS").expect("set CUDDLER_CORPUS to the corpus folder").into()
}

/// The files directly in a folder of the corpus, sorted.
fn files(folder: &str) -> Vec<PathBuf> {
    let mut files: Vec<_> =
        corpus().join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

struct Imported {
    catalog: Catalog,
    report: Report,
    /// Every string in the emitted JSON, each on a line.
    text: String,
}

/// Imports a file twice, and requires one result that passes `check` but for unresolved markers.
fn import(importer: &Importer, path: &Path) -> Result<Imported, Error> {
    let import = importer.import([path])?;
    let report = import.report().clone();
    let (catalog, out) = (import.into_draft()?.build()?, tempfile::tempdir()?);
    assert!(importer.import([path])?.into_draft()?.build()? == catalog, "{path:?} is not stable");
    let emitted = catalog.emit(&out)?;
    let checked = cuddler::check::Checker::default().check_paths([&out])?;
    assert!(
        checked.diagnostics().iter().all(|each| each.rule() == Rule::UnresolvedMarker),
        "{path:?}: {checked}"
    );

    let mut text = String::new();
    let parse = |(file, _)| {
        serde_json::from_slice(&std::fs::read(emitted.folder().join(file)).unwrap()).ok()
    };
    let mut values: Vec<Value> = emitted.files().filter_map(parse).collect();
    while let Some(value) = values.pop() {
        match value {
            Value::String(string) => text.extend([&string, "\n"]),
            Value::Array(elements) => values.extend(elements),
            Value::Object(members) => values.extend(members.into_iter().map(|member| member.1)),
            _ => {}
        }
    }
    Ok(Imported { catalog, report, text })
}

/// With small digits as plain ones.
fn plain_digits(text: &str) -> String {
    let plain = |c| {
        let digit = "⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉".chars().position(|small| small == c);
        digit.map_or(c, |digit| char::from(b'0' + digit as u8 % 10))
    };
    text.chars().map(plain).collect()
}

/// The distinct runs of letters and digits, in lower case and with small digits as plain ones.
fn words(text: &str) -> BTreeSet<String> {
    let text = plain_digits(text);
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}
