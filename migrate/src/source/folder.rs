//! The files in a folder that may be sources.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use cuddler::__files::{self as files, FileKind, Listing, PAGE_MARK, Visit};
use cuddler::Error;

use super::json;
use crate::{project, report};

#[derive(Default)]
pub(crate) struct Contents {
    pub(crate) files: Vec<PathBuf>,
    pub(crate) unreadable: Vec<Unreadable>,
}

pub(crate) struct Unreadable {
    pub(crate) folder: PathBuf,
    pub(crate) error: Error,
}

/// Everything in and below `root`, less hidden files and whatever we or a build generated.
///
/// A folder that has a file called `manifest` gives only that file.
pub(crate) fn contents(root: &Path, manifest: Option<&str>) -> Contents {
    let manifest_in = |listing: &Listing| {
        let name = listing.names().find(|name| Some(*name) == manifest)?;
        Some(listing.path().join(name)).filter(|path| path.is_file())
    };
    let is_emitted = |listing: &Listing| listing.is_catalog() && listing.path() != root;
    let enters = |parent: &Listing, name: &OsStr| {
        !is_emitted(parent) && !is_passed_over(parent, name) && manifest_in(parent).is_none()
    };
    let mut contents = Contents::default();
    for Visit { path: folder, listing } in files::walk(root, enters) {
        let listing = match listing {
            Ok(listing) if is_emitted(&listing) => continue,
            Ok(listing) => listing,
            Err(error) => {
                contents.unreadable.push(Unreadable { folder, error });
                continue;
            }
        };
        if let Some(manifest) = manifest_in(&listing) {
            contents.files.push(manifest);
            continue;
        }
        for (name, file_type) in listing.entries() {
            let path = folder.join(name);
            if !file_type.is_dir() && !is_passed_over(&listing, name) && !is_page_or_report(&path) {
                contents.files.push(path);
            }
        }
    }
    contents
}

fn is_passed_over(folder: &Listing, name: &OsStr) -> bool {
    match &*name.to_string_lossy() {
        "Cargo.lock" | "Cargo.toml" | "README.md" | "src" => project::is_ours(folder.path()),
        "feed.json" | "packages" => is_feed(folder),
        // Office keeps a lock file named `~$…` beside an open document.
        name => name.starts_with('.') || name.starts_with("~$") || name == "node_modules",
    }
}

fn is_feed(folder: &Listing) -> bool {
    let start = start(&folder.path().join(FileKind::Feed.file_name()));
    json::starts_with(&start, "[{\"catalogId\":")
}

fn is_page_or_report(path: &Path) -> bool {
    let start = start(path);
    start.starts_with(PAGE_MARK.as_bytes()) || report::is_report(&start)
}

/// Enough of a file to know it for ours. Whoever reads all of it reports why that fails.
fn start(path: &Path) -> Vec<u8> {
    // Opening a pipe would wait for a writer.
    if path.is_file() { files::read_start(path, 64).unwrap_or_default() } else { Vec::new() }
}
