//! The files in a catalog's folder that its package does not hold.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::check::Passed;
use crate::files::{self, Listing, Visit, shown};

/// Every file of ours, such as the emit record, has a name that starts so.
const OUR_PREFIX: &str = ".cuddler-";

/// Sorted. A folder that cannot be listed, or that is another catalog, stands for all that it holds.
pub(super) fn find(catalog: &Passed, feed: &Path) -> Vec<PathBuf> {
    // In a package, `check` has already warned of each entry that nothing refers to.
    if !catalog.path.is_dir() {
        return Vec::new();
    }
    let feed = feed.canonicalize().ok();
    let is_feed = |folder: PathBuf| feed.is_some() && folder.canonicalize().ok() == feed;
    let is_other_catalog =
        |listing: &Listing| listing.is_catalog() && !is_used(catalog, listing.path());
    let enters = |parent: &Listing, name: &OsStr| {
        !is_other_catalog(parent) && !is_feed(parent.path().join(name))
    };
    let mut left_out = Vec::new();
    for Visit { path: folder, listing } in files::walk(&catalog.path, enters) {
        let listing = match listing {
            Ok(listing) if !is_other_catalog(&listing) => listing,
            Ok(_) | Err(_) => {
                left_out.push(folder);
                continue;
            }
        };
        for (name, file_type) in listing.entries() {
            let path = folder.join(name);
            let is_ours = name.as_encoded_bytes().starts_with(OUR_PREFIX.as_bytes());
            if !file_type.is_dir() && !is_ours && !is_used(catalog, &path) {
                left_out.push(path);
            }
        }
    }
    left_out.sort();
    left_out
}

/// Whether the catalog declares this path, or a file below it, as it may through a link.
fn is_used(catalog: &Passed, path: &Path) -> bool {
    let path = shown(path.strip_prefix(&catalog.path).unwrap_or(path));
    if path.is_empty() {
        return true;
    }
    let below = format!("{path}/");
    let first_below = catalog.files.range(below.clone()..).next();
    catalog.files.contains_key(&path)
        || first_below.is_some_and(|(path, _)| path.starts_with(&below))
}
