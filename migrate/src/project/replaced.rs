//! Copies of the files that a forced write replaces or deletes, if they may hold someone's work.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use cuddler::__files::{self as files, Plan};
use cuddler::Error;
use cuddler::emit::{Change, EmitMode};

use super::Source;
use crate::rust::Files;

const FOLDER: &str = ".replaced";

/// Copies what `plan` would lose, less the files of the `earlier` source, into a new folder.
pub(super) fn keep(project: &Path, plan: &Plan, earlier: &Files) -> Result<Option<PathBuf>, Error> {
    let mut number = 1_u64;
    while project.join(FOLDER).join(number.to_string()).symlink_metadata().is_ok() {
        number += 1;
    }
    let mut copies = Files::new();
    for (path, change) in plan.changes() {
        if matches!(change, Change::Updated | Change::Removed) {
            let now = files::read(&project.join(path))?;
            if !earlier.get(path).is_some_and(|written| files::is_same_text(&now, written)) {
                copies.insert(format!("{FOLDER}/{number}/{path}"), now);
            }
        }
    }
    if copies.is_empty() {
        return Ok(None);
    }
    let copying = Plan::make(project, copies, BTreeSet::new(), &Source { stale: Files::new() })?;
    copying.allow(EmitMode::Safe)?;
    copying.apply()?;
    Ok(Some(project.join(FOLDER).join(number.to_string())))
}
