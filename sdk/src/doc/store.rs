//! Putting pages on disk. Each starts with its own digest, so no separate record is needed.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::path::{Path, PathBuf};

use super::Format;
use crate::emit::{Change, EmitMode, EmitReport};
use crate::files::{self, Confined, Durability, Listing, Lock, or_here, shown};
use crate::{Error, ErrorKind};

/// By relative path, without the generated-by line.
pub(super) type Pages = BTreeMap<String, String>;

struct Entry {
    path: String,
    /// Where it really is, after links.
    place: PathBuf,
    change: Change,
    text: String,
    permissions: Option<Permissions>,
    /// The file that is there now was edited, or was never ours.
    is_foreign: bool,
}

pub(super) fn emit(
    pages: &Pages,
    format: Format,
    out: &Path,
    mode: EmitMode,
) -> Result<EmitReport, Error> {
    let out = or_here(out);
    let _lock = (mode != EmitMode::Check).then(|| Lock::folder(out)).transpose()?;
    let entries = plan(pages, format, out)?;
    match mode {
        EmitMode::Check => refuse_drift(&entries, out)?,
        EmitMode::Safe => refuse_foreign(&entries, out).and_then(|()| apply(&entries))?,
        EmitMode::Force => apply(&entries)?,
    }
    let files = entries.into_iter().map(|entry| (entry.path, entry.change));
    Ok(EmitReport::new(out.into(), files.collect()))
}

fn plan(pages: &Pages, format: Format, out: &Path) -> Result<Vec<Entry>, Error> {
    let (mut confined, mut entries) = (Confined::new(out), Vec::new());
    for (path, body) in pages {
        let (place, existing) = confined.file(path)?;
        let text = format!("{}\n{body}", stamp(path, body));
        let (change, is_foreign) = match existing.as_ref().map(|_| read(&place)).transpose()? {
            None => (Change::Created, false),
            Some(old) if old == text => (Change::Unchanged, false),
            Some(old) => (Change::Updated, !is_unedited(path, &old)),
        };
        let permissions = existing.map(|metadata| metadata.permissions());
        entries.push(Entry { path: path.clone(), place, change, text, permissions, is_foreign });
    }
    entries.extend(stale(pages, format, out)?.into_iter().map(|path| Entry {
        place: out.join(&path),
        path,
        change: Change::Removed,
        text: String::new(),
        permissions: None,
        is_foreign: false,
    }));
    Ok(entries)
}

/// Our unedited pages of this format that no workflow stands behind. Links are never followed.
fn stale(pages: &Pages, format: Format, out: &Path) -> Result<Vec<String>, Error> {
    let mut stale = Vec::new();
    if !out.exists() {
        return Ok(stale);
    }
    let suffix = format!(".{}", format.extension());
    for folder in Listing::read(out)?.folders().filter_map(|name| name.to_str()) {
        // What cannot be read cannot be shown to be ours.
        let Ok(listing) = Listing::read(&out.join(folder)) else { continue };
        for name in listing.names().filter(|name| name.ends_with(&suffix)) {
            let path = format!("{folder}/{name}");
            if !pages.contains_key(&path)
                && listing.get(name).is_some_and(|kind| kind.is_file())
                && read(&out.join(&path)).is_ok_and(|text| is_unedited(&path, &text))
            {
                stale.push(path);
            }
        }
    }
    Ok(stale)
}

fn refuse_drift(entries: &[Entry], out: &Path) -> Result<(), Error> {
    let line = |entry: &Entry| {
        let state = match entry.change {
            Change::Created => "missing",
            Change::Updated => "changed",
            Change::Removed => "stale",
            Change::Unchanged => return None,
        };
        Some(format!("\n  {state}: {}", shown(&out.join(&entry.path))))
    };
    let drift: String = entries.iter().filter_map(line).collect();
    if drift.is_empty() {
        return Ok(());
    }
    let message = format!("the pages are out of date{drift}\nhelp: write them again");
    Err(Error::new(ErrorKind::Drift, message))
}

fn refuse_foreign(entries: &[Entry], out: &Path) -> Result<(), Error> {
    let foreign: String = (entries.iter().filter(|entry| entry.is_foreign))
        .map(|entry| format!("\n  {}", shown(&out.join(&entry.path))))
        .collect();
    if foreign.is_empty() {
        return Ok(());
    }
    Err(Error::refused(format!(
        "these files were edited, or we did not generate them:{foreign}\n\
         help: move them away, or force it (`--force`, `EmitMode::Force`)"
    )))
}

fn apply(entries: &[Entry]) -> Result<(), Error> {
    for Entry { place, change, text, permissions, .. } in entries {
        let folder = place.parent().unwrap_or(place);
        match change {
            Change::Created | Change::Updated => {
                fs::create_dir_all(folder).map_err(Error::io("create the folder", folder))?;
                files::replace(place, text.as_bytes(), permissions.clone(), Durability::Cached)?;
            }
            Change::Removed => {
                fs::remove_file(place).map_err(Error::io("delete", place))?;
                // This fails, as it should, while the folder holds anything else.
                let _ = fs::remove_dir(folder);
            }
            Change::Unchanged => {}
        }
    }
    Ok(())
}

/// The path is in the digest, so a copy that someone made of a page is theirs.
fn stamp(path: &str, body: &str) -> String {
    let digest = files::sha256(format!("{path}\n{body}").as_bytes());
    format!("<!-- Generated by cuddler doc; do not edit. sha256:{digest} -->")
}

fn is_unedited(path: &str, text: &str) -> bool {
    text.split_once('\n').is_some_and(|(first, body)| first == stamp(path, body))
}

fn read(path: &Path) -> Result<String, Error> {
    Ok(String::from_utf8_lossy(&files::read(path)?).replace("\r\n", "\n"))
}
