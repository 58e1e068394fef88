//! Putting pages on disk. Each starts with its own digest, so no separate record is needed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::Format;
use crate::Error;
use crate::emit::{EmitMode, EmitReport};
use crate::files::{self, Lock, Output, Owner, PAGE_MARK, Plan, Visit, Wording};

/// By relative path, without the generated-by line.
pub(super) type Pages = BTreeMap<String, String>;

pub(super) fn emit(
    pages: &Pages,
    format: Format,
    out: &Path,
    mode: EmitMode,
) -> Result<EmitReport, Error> {
    let out = files::or_here(out);
    let mut wanted = BTreeMap::new();
    for (path, body) in pages {
        wanted.insert(path.clone(), format!("{}\n{body}", stamp(path, body)).into_bytes());
    }
    let stale = stale(pages, format, out);
    let _lock = Lock::for_mode(out, mode)?;
    let plan = Plan::make(out, wanted, stale, &Stamped)?;
    plan.allow(mode)?;
    if mode != EmitMode::Check {
        plan.apply()?;
    }
    Ok(EmitReport::of(&plan))
}

/// Our unedited pages of this format that no workflow stands behind. Links are never followed.
fn stale(pages: &Pages, format: Format, out: &Path) -> BTreeSet<String> {
    let suffix = format!(".{}", format.extension());
    let mut stale = BTreeSet::new();
    for Visit { path: folder, listing } in files::walk(out, |parent, _| parent.path() == out) {
        // What cannot be read cannot be shown to be ours.
        let Ok(listing) = listing else { continue };
        for name in listing.names().filter(|name| name.ends_with(&suffix)) {
            let place = folder.join(name);
            let path = files::shown(place.strip_prefix(out).unwrap_or(&place));
            if !pages.contains_key(&path)
                && listing.get(name).is_some_and(|kind| kind.is_file())
                && files::read(&place).is_ok_and(|found| Stamped.owner(&path, &found) == Owner::Us)
            {
                stale.insert(path);
            }
        }
    }
    stale
}

/// A page is ours for as long as its first line fits the rest.
struct Stamped;

impl Output for Stamped {
    const WORDING: Wording = Wording {
        shows_diffs: false,
        out_of_date: "write the pages again",
        in_the_way: "move them away",
    };

    fn owner(&self, path: &str, found: &[u8]) -> Owner {
        let text = String::from_utf8_lossy(found).replace("\r\n", "\n");
        match text.split_once('\n') {
            Some((first, body)) if first == stamp(path, body) => Owner::Us,
            _ => Owner::Stranger,
        }
    }
}

/// The path is in the digest, so a copy that someone made of a page is theirs.
fn stamp(path: &str, body: &str) -> String {
    let digest = files::sha256(format!("{path}\n{body}").as_bytes());
    format!("{PAGE_MARK} do not edit. sha256:{digest} -->")
}
