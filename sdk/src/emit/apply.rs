//! Carries out a plan, in an order that a kill at any point cannot harm.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use cuddler_rules::path::EMIT_RECORD;

use super::Change;
use super::plan::{Entry, Plan};
use super::record::Record;
use crate::Error;
use crate::files::{self, Durability, TEMPORARY};

pub(super) fn apply(plan: &Plan) -> Result<(), Error> {
    let digests = |digest: fn(&Entry) -> Option<&String>| -> BTreeMap<String, String> {
        plan.entries.iter().filter_map(|e| Some((e.path.clone(), digest(e)?.clone()))).collect()
    };
    let files = digests(|entry| entry.wanted.as_ref().map(|(_, digest)| digest));
    let previous = digests(|entry| entry.existing.as_ref().map(|existing| &existing.digest));
    clear_up_after_a_kill(plan);

    // With both digests on record, the next emit owns each file whether or not it was written.
    let mut record = Record::new(files, previous);
    if record != plan.record {
        save(&record, &plan.root)?;
    }
    write_files(plan)?;
    for entry in plan.entries.iter().filter(|entry| entry.change == Change::Removed) {
        let path = plan.root.join(&entry.path);
        fs::remove_file(&path).map_err(Error::io("delete", &path))?;
        remove_empty_folders(&plan.root, &entry.path);
    }
    if !record.previous.is_empty() {
        record.previous.clear();
        save(&record, &plan.root)?;
    }
    Ok(())
}

fn save(record: &Record, root: &Path) -> Result<(), Error> {
    files::replace(&root.join(EMIT_RECORD), &record.to_bytes(), None, Durability::Cached)
}

fn write_files(plan: &Plan) -> Result<(), Error> {
    let mut folders = BTreeSet::new();
    for entry in plan.entries.iter().filter(|entry| entry.change != Change::Unchanged) {
        let Some((bytes, _)) = &entry.wanted else { continue };
        if let Some(folder) = entry.place.parent().filter(|&folder| folders.insert(folder)) {
            fs::create_dir_all(folder).map_err(Error::io("create the folder", folder))?;
        }
        let permissions = entry.existing.as_ref().map(|existing| existing.permissions.clone());
        files::replace(&entry.place, bytes, permissions, plan.durability)?;
    }
    Ok(())
}

/// Removes a killed run's temporary files, and the folders that it made for files now unwanted.
fn clear_up_after_a_kill(plan: &Plan) {
    let folders: BTreeSet<&Path> =
        plan.entries.iter().filter_map(|entry| entry.place.parent()).collect();
    for folder in folders {
        let _ = fs::remove_file(folder.join(TEMPORARY));
    }
    for entry in
        plan.entries.iter().filter(|entry| entry.wanted.is_none() && entry.existing.is_none())
    {
        remove_empty_folders(&plan.root, &entry.path);
    }
}

fn remove_empty_folders(root: &Path, file: &str) {
    for (end, _) in file.rmatch_indices('/') {
        // This fails, as it should, on a folder that still holds something.
        let _ = fs::remove_dir(root.join(&file[..end]));
    }
}
