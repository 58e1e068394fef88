//! Listing folders in a stable order.

use std::ffi::OsString;
use std::fs::FileType;
use std::path::{Path, PathBuf};

use cuddler_rules::path::FileKind;

use super::{or_here, shown};
use crate::Error;

/// The entries of one folder, sorted by name.
pub(crate) struct Listing(Vec<(OsString, FileType)>);

/// Folders of other tools, which hold no catalog of the user's.
const SKIPPED: [&str; 5] = [".git", ".hg", ".jj", ".svn", "node_modules"];

impl Listing {
    pub(crate) fn read(folder: &Path) -> Result<Self, Error> {
        let list = || -> std::io::Result<Vec<_>> {
            let entries = or_here(folder).read_dir()?;
            entries
                .map(|entry| entry.and_then(|entry| Ok((entry.file_name(), entry.file_type()?))))
                .collect()
        };
        let mut entries = list().map_err(Error::io("list", folder))?;
        entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Ok(Self(entries))
    }

    /// The entry with exactly this name, whatever the file system thinks of letter case.
    pub(crate) fn get(&self, name: &str) -> Option<FileType> {
        let index = self.0.binary_search_by(|entry| entry.0.as_os_str().cmp(name.as_ref())).ok()?;
        Some(self.0[index].1)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|entry| entry.0.to_str())
    }

    /// The files, and links, that have one of the standard's names.
    pub(crate) fn files(&self) -> impl Iterator<Item = (&str, FileKind, FileType)> {
        let files = self.0.iter().filter(|entry| !entry.1.is_dir());
        files.filter_map(|(name, file_type)| {
            Some((name.to_str()?, FileKind::of(name.to_str()?)?, *file_type))
        })
    }

    /// The folders to search, which are never links.
    pub(crate) fn folders(&self) -> impl Iterator<Item = &OsString> {
        let is_searched = |name: &OsString| SKIPPED.iter().all(|skipped| name != skipped);
        self.0
            .iter()
            .filter(move |entry| entry.1.is_dir() && is_searched(&entry.0))
            .map(|entry| &entry.0)
    }

    /// Whether a build tool has marked the folder as its own, as Cargo does with `target`.
    pub(crate) fn is_cache(&self) -> bool {
        self.get("CACHEDIR.TAG").is_some()
    }

    pub(crate) fn is_catalog(&self) -> bool {
        self.get(FileKind::Catalog.file_name()).is_some()
    }
}

/// Whether a search that comes upon this folder goes into it.
pub(crate) fn is_searched(folder: &Path) -> bool {
    SKIPPED.iter().all(|name| !folder.ends_with(name)) && !folder.join("CACHEDIR.TAG").exists()
}

pub(crate) fn kind_of(path: &Path) -> Option<FileKind> {
    FileKind::of(path.file_name()?.to_str()?)
}

/// `feed.json` is also the name of another format, whose root is an object.
pub(crate) fn is_foreign_feed(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

pub(crate) fn nothing_found(paths: &[PathBuf]) -> Error {
    let paths: Vec<String> = paths.iter().map(|path| shown(path)).collect();
    let message = format!(
        "found no catalog, process file or feed in {}\nhelp: name a folder with a catalog.manifest.json, or one above it",
        paths.join(", ")
    );
    Error::usage(message)
}
