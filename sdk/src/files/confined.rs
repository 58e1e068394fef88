//! Keeping paths inside a folder, whatever links it holds.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::or_here;
use crate::Error;

/// What is at `path` itself, without following a link.
pub(crate) fn inspect(path: &Path) -> Result<Option<fs::Metadata>, Error> {
    match fs::symlink_metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        found => found.map(Some).map_err(Error::io("inspect", path)),
    }
}

/// Where `path` really is, if it is a link that stays inside the folder `root`.
pub(crate) fn follow_link(path: &Path, root: &Path) -> Result<PathBuf, Error> {
    let real_root = or_here(root).canonicalize().map_err(Error::io("resolve", root))?;
    path.canonicalize().ok().filter(|target| target.starts_with(real_root)).ok_or_else(|| {
        Error::refused(format!(
            "{} is a link to nothing inside {}; remove the link",
            super::named(path),
            super::named(root)
        ))
    })
}

/// Finds the real places of files under a folder, refusing any that would be outside it.
pub(crate) struct Confined<'a> {
    root: &'a Path,
    /// Whether each folder that has been checked exists.
    folders: HashMap<String, bool>,
    met_a_link: bool,
}

impl<'a> Confined<'a> {
    pub(crate) fn new(root: &'a Path) -> Self {
        Self { root, folders: Default::default(), met_a_link: false }
    }

    pub(crate) fn met_a_link(&self) -> bool {
        self.met_a_link
    }

    /// Where to write the file at the relative `path`, and the regular file that is there now.
    pub(crate) fn file(&mut self, path: &str) -> Result<(PathBuf, Option<fs::Metadata>), Error> {
        for (end, _) in path.match_indices('/') {
            let exists = match self.folders.get(&path[..end]) {
                Some(&exists) => exists,
                None => {
                    let exists =
                        self.entry(&path[..end], "a folder", fs::Metadata::is_dir)?.1.is_some();
                    *self.folders.entry(path[..end].into()).or_insert(exists)
                }
            };
            if !exists {
                return Ok((self.root.join(path), None));
            }
        }
        self.entry(path, "a file", fs::Metadata::is_file)
    }

    /// Like [`file`](Self::file), for a folder directly under the root.
    pub(crate) fn folder(&mut self, name: &str) -> Result<PathBuf, Error> {
        self.entry(name, "a folder", fs::Metadata::is_dir).map(|_| self.root.join(name))
    }

    fn entry(
        &mut self,
        path: &str,
        wanted: &str,
        is_wanted: fn(&fs::Metadata) -> bool,
    ) -> Result<(PathBuf, Option<fs::Metadata>), Error> {
        let named = self.root.join(path);
        let (real, found) = match inspect(&named)? {
            Some(link) if link.is_symlink() => {
                self.met_a_link = true;
                let target = follow_link(&named, self.root)?;
                let found = inspect(&target)?;
                (target, found)
            }
            found => (named.clone(), found),
        };
        if let Some(other) = found.as_ref().filter(|found| !is_wanted(found)) {
            let what = if other.is_dir() {
                "a folder"
            } else if other.is_file() {
                "a file"
            } else {
                "a special file"
            };
            let path = super::named(&named);
            return Err(Error::refused(format!(
                "{path} is {what}, but {wanted} belongs there; move it away"
            )));
        }
        Ok((real, found))
    }
}
