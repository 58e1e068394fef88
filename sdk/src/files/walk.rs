//! The walk through a folder and the folders below it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::Listing;
use super::threads::Threads;
use crate::Error;

/// Folders of other tools, which hold nothing of the user's.
const SKIPPED: [&str; 5] = [".git", ".hg", ".jj", ".svn", "node_modules"];

/// With this file a build tool marks a folder as its own, as Cargo does with `target`.
const CACHE_TAG: &str = "CACHEDIR.TAG";

/// A folder that a walk has come to.
pub struct Visit {
    /// It starts with the root of the walk.
    pub path: PathBuf,
    /// What is in it, or why that cannot be told.
    pub listing: Result<Listing, Error>,
}

/// Lists `root` and the folders below it, in the order of their paths.
///
/// `enters` is asked about each subfolder, with the listing that names it. No link is followed, and
/// other tools' folders and caches are left out. A folder that cannot be listed stops nothing.
pub fn walk(root: &Path, enters: impl Fn(&Listing, &OsStr) -> bool) -> Vec<Visit> {
    let visit = |path: PathBuf| Visit { listing: Listing::read(&path), path };
    let mut visits = Vec::new();
    // One level at a time, so that no depth of folders can overflow the stack.
    let mut level = vec![visit(root.into())];
    while !level.is_empty() {
        let mut below = Vec::new();
        for found in level {
            if let Ok(listing) = &found.listing {
                if listing.get(CACHE_TAG).is_some() && !listing.is_catalog() && found.path != root {
                    continue;
                }
                for name in listing.folders() {
                    if enters(listing, name) {
                        below.push(found.path.join(name));
                    }
                }
            }
            visits.push(found);
        }
        level = Threads::for_folders(below.len()).map(below, visit);
    }
    visits.sort_by(|a, b| a.path.cmp(&b.path));
    visits
}

/// Whether a walk that comes upon this folder goes into it.
pub(crate) fn is_walked(folder: &Path) -> bool {
    SKIPPED.iter().all(|name| !folder.ends_with(name)) && !folder.join(CACHE_TAG).exists()
}

impl Listing {
    /// The subfolders that are not other tools'. None is a link.
    pub fn folders(&self) -> impl Iterator<Item = &OsStr> {
        self.entries().filter_map(|(name, file_type)| {
            let is_wanted = file_type.is_dir() && SKIPPED.iter().all(|skipped| name != *skipped);
            is_wanted.then_some(name)
        })
    }
}
