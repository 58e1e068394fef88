//! Why a plan is not carried out.

use std::fmt::Write;

use super::Change;
use super::plan::{Entry, Owner, Plan, with_line_ends};
use crate::error::MOST_SHOWN;
use crate::{Error, ErrorKind, text_diff};

pub(super) fn collisions(plan: &Plan) -> Result<(), Error> {
    let collisions = plan.entries.iter().filter_map(|entry| {
        let why = match (entry.existing.as_ref()?.owner, &entry.wanted) {
            (Owner::Editor, Some(_)) => "was edited after it was emitted or loaded",
            (Owner::Editor, None) => "was edited, and the catalog no longer has it",
            (Owner::Stranger, _) => "is in the way, and no record says that emit wrote it",
            _ => return None,
        };
        Some(format!("  {} {why}\n", plan.root.join(&entry.path).display()))
    });
    let Some(list) = listing(collisions) else { return Ok(()) };
    Err(Error::refused(format!(
        "nothing was written, because these files would be lost:\n{list}\
         help: carry the edits over to the source and delete the files, or force it (`--force`, `EmitMode::Force`)"
    )))
}

pub(super) fn drift(plan: &Plan) -> Result<(), Error> {
    let describe = |entry: &Entry| {
        let path = plan.root.join(&entry.path).display().to_string();
        let text = |bytes| String::from_utf8_lossy(&with_line_ends(bytes, b"\n")).into_owned();
        match (&entry.existing, &entry.wanted) {
            (Some(found), Some((wanted, _))) => {
                format!(
                    "{path} differs:\n{}",
                    text_diff::unified(&text(&found.bytes), &text(wanted))
                )
            }
            (Some(_), None) => format!("{path} is no longer part of the catalog\n"),
            (None, _) => format!("{path} is missing\n"),
        }
    };
    let drift = plan.entries.iter().filter(|entry| entry.change != Change::Unchanged);
    let Some(list) = listing(drift.map(describe)) else { return Ok(()) };
    let folder = plan.root.display();
    Err(Error::new(ErrorKind::Drift, format!("{folder} is out of date\n{list}help: emit it again")))
}

fn listing(mut lines: impl Iterator<Item = String>) -> Option<String> {
    let mut list: String = lines.by_ref().take(MOST_SHOWN).collect();
    if let more @ 1.. = lines.count() {
        let _ = writeln!(list, "… and {more} more");
    }
    (!list.is_empty()).then_some(list)
}
