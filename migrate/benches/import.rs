//! Times importing and emitting generated SOPs. Each size runs in a process of its own, which
//! reports its peak memory where Linux tells it.

use std::fmt::Write;
use std::process::Command;
use std::time::Instant;

use cuddler_migrate::Importer;
use cuddler_tests::files::{self, scratch};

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

fn main() -> Result<(), cuddler::Error> {
    if let Some(count) = std::env::args().nth(1).and_then(|count| count.parse().ok()) {
        return measure(count);
    }
    for count in ["200", "2000"] {
        assert!(Command::new(std::env::current_exe()?).arg(count).status()?.success());
    }
    Ok(())
}
