//! Times importing and emitting generated SOPs. Each size runs in a process of its own, which
//! reports its peak memory where Linux tells it. Then times importing XLSForms of growing length.

#[allow(dead_code, unused_imports, reason = "only its writer of workbooks is needed here")]
#[path = "../tests/suite/support.rs"]
mod support;

use std::fmt::Write;
use std::process::Command;
use std::time::Instant;

use cuddler_migrate::Importer;
use cuddler_tests::files::{self, scratch};

use self::support::{xlsx_parts, zipped};

/// About 5 kB: ten steps, each with prose and three checklist items.
fn sop(number: usize) -> String {
    let prose =
        "Record what you find in the log, and tell the duty manager about anything unusual. "
            .repeat(4);
    let mut text = format!("# Procedure {number}\n\n## Purpose\n\n{prose}\n\n## Steps\n\n");
    for step in 1..=10 {
        let _ = writeln!(text, "### {step}. Inspect unit {step} of line {number}\n\n{prose}\n");
        for part in ["seal", "gauge", "valve"] {
            let _ = writeln!(text, "- [ ] The {part} is clean and undamaged");
        }
        text.push('\n');
    }
    text
}

fn measure(count: usize) -> Result<(), cuddler::Error> {
    let folder = scratch();
    (0..count).for_each(|n| files::write(folder.path().join(format!("sops/sop-{n}.md")), sop(n)));
    let start = Instant::now();
    let catalog = Importer::new().import([folder.path().join("sops")])?.into_draft()?.build()?;
    let imported = start.elapsed();
    catalog.emit(folder.path().join("out"))?;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown").trim();
    println!(
        "{count} SOPs: read in {imported:.2?}, with writing {:.2?}, peak memory {peak}",
        start.elapsed()
    );
    Ok(())
}

/// The condition of a form's question, by its index.
type Relevant = fn(usize) -> Option<String>;

const FORM_SHAPES: [(&str, Relevant); 4] = [
    ("every other question on the first", |row| (row % 2 == 1).then(|| equals(0, 0))),
    ("each question on the one before", |row| Some(equals(row.checked_sub(1)?, 0))),
    ("ten values of the first in turn", |row| (row % 2 == 1).then(|| equals(0, row / 2 % 10))),
    ("every other question on one halfway back", |row| (row % 2 == 1).then(|| equals(row / 2, 0))),
];

fn equals(question: usize, option: usize) -> String {
    format!("${{q{question}}} = 'o{option}'")
}

fn measure_form(shape: &str, relevant: Relevant, rows: usize) -> Result<(), cuddler::Error> {
    let mut survey = String::from("type|name|label|relevant\n");
    for row in 0..rows {
        let relevant = relevant(row).unwrap_or_default();
        let _ = writeln!(survey, "select_one ten|q{row}|Question {row}|{relevant}");
    }
    let mut choices = String::from("list_name|name|label\n");
    for option in 0..10 {
        let _ = writeln!(choices, "ten|o{option}|Option {option}");
    }
    let folder = scratch();
    let path = folder.path().join("form.xlsx");
    files::write(&path, zipped(xlsx_parts(&[("survey", &survey), ("choices", &choices)])));
    let start = Instant::now();
    Importer::new().import([path])?.into_draft()?.build()?;
    println!("XLSForm of {rows} rows, {shape}: read in {:.2?}", start.elapsed());
    Ok(())
}

fn main() -> Result<(), cuddler::Error> {
    if let Some(count) = std::env::args().nth(1).and_then(|count| count.parse().ok()) {
        return measure(count);
    }
    for count in ["200", "2000"] {
        assert!(Command::new(std::env::current_exe()?).arg(count).status()?.success());
    }
    for (shape, relevant) in FORM_SHAPES {
        for rows in [1_000, 2_000, 4_000] {
            measure_form(shape, relevant, rows)?;
        }
    }
    Ok(())
}
