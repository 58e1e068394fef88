//! The files in a catalog's folder that its package does not hold.

use std::path::{Path, PathBuf};

use crate::check::Passed;
use crate::files::{Listing, shown};

/// Every file of ours, such as the emit record, has a name that starts so.
const OUR_PREFIX: &str = ".cuddler-";

/// Sorted. A folder that cannot be listed, or that is another catalog, stands for all that it holds.
pub(super) fn find(catalog: &Passed, feed: &Path) -> Vec<PathBuf> {
    // In a package, `check` has already warned of each entry that nothing refers to.
    if !catalog.path.is_dir() {
        return Vec::new();
    }
    let feed = feed.canonicalize().ok();
    let (mut left_out, mut pending) = (Vec::new(), vec![PathBuf::new()]);
    while let Some(inside) = pending.pop() {
        let (folder, is_root) = (catalog.path.join(&inside), inside.as_os_str().is_empty());
        let Ok(listing) = Listing::read(&folder) else {
            left_out.push(folder);
            continue;
        };
        if !is_root {
            if listing.is_cache() || (feed.is_some() && folder.canonicalize().ok() == feed) {
                continue;
            }
            if listing.is_catalog() && !is_used(catalog, &inside) {
                left_out.push(folder);
                continue;
            }
        }
        pending.extend(listing.folders().map(|name| inside.join(name)));
        for name in listing.names() {
            let is_folder = listing.get(name).is_some_and(|kind| kind.is_dir());
            if !is_folder && !name.starts_with(OUR_PREFIX) && !is_used(catalog, &inside.join(name))
            {
                left_out.push(folder.join(name));
            }
        }
    }
    left_out.sort();
    left_out
}

/// Whether the catalog declares this path, or a file below it, as it may through a link.
fn is_used(catalog: &Passed, path: &Path) -> bool {
    let path = shown(path);
    let below = format!("{path}/");
    let first_below = catalog.files.range(below.clone()..).next();
    catalog.files.contains_key(&path)
        || first_below.is_some_and(|(path, _)| path.starts_with(&below))
}
