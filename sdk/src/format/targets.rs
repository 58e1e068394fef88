//! From the paths that the user gave to the files to format.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use cuddler_rules::path::FileKind;

use crate::Error;
use crate::files::{self, Listing, Visit};

pub(super) struct Target {
    pub(super) path: PathBuf,
    /// Where it really is, unless a folder's listing has shown a regular file.
    pub(super) real: Option<PathBuf>,
    /// The user named the file, and not just its folder.
    pub(super) was_given: bool,
}

/// The files, and an error for each folder that cannot be listed. With `clears_up`, it also removes
/// the temporary files that a killed run left in their folders.
pub(super) fn find(
    paths: &[PathBuf],
    clears_up: bool,
) -> Result<Vec<Result<Target, Error>>, Error> {
    let mut found = Vec::new();
    for Given { path, real, is_folder } in given(paths)? {
        if !is_folder {
            found.push(Ok(Target { path: path.into(), real: Some(real), was_given: true }));
            continue;
        }
        for Visit { listing, .. } in files::walk(path, |_, _| true) {
            match listing {
                Ok(listing) => {
                    add_files(&listing, &mut found);
                    if clears_up {
                        listing.clear_up();
                    }
                }
                Err(error) => found.push(Err(error)),
            }
        }
    }
    if clears_up {
        let unlisted = found.iter().flatten().filter_map(|target| target.real.as_ref()?.parent());
        for folder in BTreeSet::from_iter(unlisted) {
            files::clear_up(folder);
        }
    }
    Ok(found)
}

fn add_files(listing: &Listing, found: &mut Vec<Result<Target, Error>>) {
    for (name, _, file_type) in listing.files() {
        let path = listing.path().join(name);
        if file_type.is_file() {
            found.push(Ok(Target { path, real: None, was_given: false }));
        } else if !path.is_dir() {
            found.push(Ok(Target { real: Some(real(&path)), path, was_given: false }));
        }
    }
}

struct Given<'a> {
    path: &'a Path,
    real: PathBuf,
    is_folder: bool,
}

/// Leaves out a path that is given twice, or that the walk of another would find.
fn given(paths: &[PathBuf]) -> Result<Vec<Given<'_>>, Error> {
    let (mut given, mut all) = (Vec::new(), HashSet::new());
    for path in paths {
        let is_folder = path.metadata().map_err(Error::io("read", path))?.is_dir();
        let real = real(path);
        if all.insert(real.clone()) {
            given.push(Given { path, real, is_folder });
        }
    }
    given.retain(|given| !given.is_reached_from(&all));
    Ok(given)
}

impl Given<'_> {
    fn is_reached_from(&self, roots: &HashSet<PathBuf>) -> bool {
        let above = || self.real.ancestors().skip(1);
        let Some(distance) = above().position(|folder| roots.contains(folder)) else {
            return false;
        };
        let is_taken = if self.is_folder {
            files::is_walked(&self.real)
        } else {
            // A walk passes over a `feed.json` of another format, but a given one is formatted.
            files::kind_of(&self.real).is_some_and(|kind| kind != FileKind::Feed)
        };
        is_taken && above().take(distance).all(files::is_walked)
    }
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}
