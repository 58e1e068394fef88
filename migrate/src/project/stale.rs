//! What a project held before it is written again, and which of that is no longer wanted.
//!
//! A project keeps no record of its source. But it holds the catalog that it was last written for,
//! and a file that is still just what that catalog gives is unedited.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use cuddler::__files::{self as files, Listing};
use cuddler::Catalog;

use crate::rust::{self, Files};

/// What release 0.1.0 wrote where today's source has other words, in small letters.
const EARLIER_WORDS: &str =
    "allow clippy complete enum false include instructions md names route str true variant";

/// The source that is written today for the catalogs that the project holds.
pub(super) fn earlier_source(project: &Path) -> Files {
    let mut source = Files::new();
    let Ok(catalogs) = Listing::read(&project.join("catalogs")) else { return source };
    for name in catalogs.folders() {
        // Without the catalog, nothing can be shown to be unedited.
        if let Ok(catalog) = Catalog::load(catalogs.path().join(name)) {
            source.extend(rust::source(&catalog));
        }
    }
    source
}

/// The files of the `earlier` source that are not `wanted` and show no edits, as they are now.
pub(super) fn find(project: &Path, earlier: &Files, wanted: &Files) -> Files {
    let read = |path: &str| files::read(&project.join(path)).ok();
    let mut paths: BTreeSet<String> = earlier.keys().cloned().collect();
    // Release 0.1.0 wrote no library, and its source was not today's. So there an edit shows only by
    // a word of its own. That can miss one, which is why `replaced` keeps a copy of such a file.
    let mut known_words = None;
    if !project.join("src/lib.rs").exists() {
        paths.insert("src/shared.rs".into());
        for module in paths.clone() {
            if let Some(folder) = module.strip_suffix(".rs") {
                paths.extend(included_texts(folder, &read(&module).unwrap_or_default()));
            }
        }
        let texts = earlier.values().map(Vec::as_slice).chain([EARLIER_WORDS.as_bytes()]);
        known_words = Some(texts.flat_map(words).collect::<HashSet<_>>());
    }

    let (mut stale, mut edited) = (Files::new(), BTreeSet::new());
    for path in paths.into_iter().filter(|path| !wanted.contains_key(path)) {
        let now = read(&path);
        let is_unedited = |now: &Vec<u8>| match &known_words {
            Some(known) => words(now).iter().all(|word| known.contains(word)),
            None => earlier.get(&path).is_some_and(|written| files::is_same_text(now, written)),
        };
        if let Some(now) = now.filter(is_unedited) {
            stale.insert(path, now);
        } else if project.join(&path).exists() {
            edited.insert(path);
        }
    }
    // A module that stays still includes the texts in its folder.
    stale.retain(|path, _| {
        let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
        !edited.contains(&format!("{folder}.rs"))
    });
    stale
}

/// The files in a module's own folder that its code names.
fn included_texts(folder: &str, code: &[u8]) -> Vec<String> {
    let start = format!("!(\"{}/", folder.trim_start_matches("src/"));
    let mut paths = Vec::new();
    for rest in String::from_utf8_lossy(code).split(&start).skip(1) {
        if let Some((name, _)) = rest.split_once('"')
            && name.ends_with(".md")
            && !name.contains(['/', '\\'])
        {
            paths.push(format!("{folder}/{name}"));
        }
    }
    paths
}

fn words(text: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(text).to_lowercase();
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(String::from).collect()
}
