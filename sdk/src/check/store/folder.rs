//! A catalog's folder. Each folder in it is listed once, so that names are matched exactly.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs::File;
use std::path::{Path, PathBuf};

use cuddler_rules::path::FileKind;

use super::{PAST_FILE_LIMIT, Unreadable, no_such_name, with_slash};
use crate::Error;
use crate::files::limits::MAX_FILE_BYTES;
use crate::files::{self, Listing, Visit};

pub(super) struct Folder {
    pub(super) root: PathBuf,
    /// By path from the root, with a final `/`. No link leads to any of these.
    listings: HashMap<String, Listing>,
    /// The files with one of the standard's names.
    pub(super) files: Vec<(String, FileKind)>,
    /// Folders that are catalogs of their own.
    pub(super) catalogs: Vec<String>,
}

impl Folder {
    pub(super) fn open(root: &Path) -> Result<Self, Error> {
        let mut folder = Self {
            root: root.into(),
            listings: HashMap::new(),
            files: Vec::new(),
            catalogs: Vec::new(),
        };
        let enters = |parent: &Listing, name: &OsStr| {
            (!parent.is_catalog() || parent.path() == root) && name.to_str().is_some()
        };
        for Visit { path, listing } in files::walk(root, enters) {
            let listing = listing?;
            let prefix = with_slash(path.strip_prefix(root).unwrap_or(&path));
            if !prefix.is_empty() && listing.is_catalog() {
                folder.catalogs.push(prefix.clone());
            } else {
                for (name, kind, _) in listing.files() {
                    folder.files.push(([&prefix, name].concat(), kind));
                }
            }
            folder.listings.insert(prefix, listing);
        }
        Ok(folder)
    }

    pub(super) fn read(&self, path: &str) -> Result<Vec<u8>, Unreadable> {
        files::read_open(self.open_file(path)?).map_err(unreadable)?.ok_or(PAST_FILE_LIMIT)
    }

    /// Whether [`read`](Self::read) would succeed.
    pub(super) fn probe(&self, path: &str) -> Result<(), Unreadable> {
        let size = self.open_file(path)?.metadata().map_err(unreadable)?.len();
        if size > MAX_FILE_BYTES { Err(PAST_FILE_LIMIT) } else { Ok(()) }
    }

    /// The regular file at a valid `path`.
    fn open_file(&self, path: &str) -> Result<File, Unreadable> {
        let (prefix, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let listed = self.listings.get(prefix).and_then(|listing| listing.get(name));
        if !listed.is_some_and(|found| found.is_file()) {
            self.resolve(path)?;
        }
        File::open(self.root.join(path)).map_err(unreadable)
    }

    /// Follows a path one segment at a time, to find what is wrong with it or where its links go.
    fn resolve(&self, path: &str) -> Result<(), Unreadable> {
        let missing = |cause: &str, help: &str| Unreadable::Missing(cause.into(), help.into());
        let mut prefix = String::new();
        for segment in path.split('/') {
            let fresh;
            let listing = match self.listings.get(&prefix) {
                Some(listing) => listing,
                None => {
                    fresh = Listing::read(&self.root.join(&prefix));
                    fresh.as_ref().map_err(|_| no_such_name(segment, std::iter::empty()))?
                }
            };
            let found =
                listing.get(segment).ok_or_else(|| no_such_name(segment, listing.names()))?;
            prefix.push_str(segment);
            if found.is_symlink()
                && files::follow_link(&self.root.join(&prefix), &self.root).is_err()
            {
                return Err(missing(
                    "follows a link that does not stay inside the catalog",
                    "replace the link with a copy",
                ));
            }
            prefix.push('/');
        }
        if self.root.join(path).is_file() {
            Ok(())
        } else {
            Err(missing("is not a regular file", "put the file there"))
        }
    }
}

fn unreadable(cause: std::io::Error) -> Unreadable {
    Unreadable::Missing(format!("cannot be read: {cause}"), "check its permissions".into())
}
