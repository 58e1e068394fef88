//! Telling the standard's files by their names.

use std::fs::FileType;
use std::path::{Path, PathBuf};

use cuddler_rules::path::FileKind;

use super::{Listing, named};
use crate::Error;

impl Listing {
    /// The files, and links, that have one of the standard's names.
    pub(crate) fn files(&self) -> impl Iterator<Item = (&str, FileKind, FileType)> {
        let files = self.entries().filter(|(_, file_type)| !file_type.is_dir());
        files.filter_map(|(name, file_type)| {
            let name = name.to_str()?;
            Some((name, FileKind::of(name)?, file_type))
        })
    }

    /// Whether the folder has a catalog's manifest.
    pub fn is_catalog(&self) -> bool {
        self.get(FileKind::Catalog.file_name()).is_some()
    }
}

pub(crate) fn kind_of(path: &Path) -> Option<FileKind> {
    FileKind::of(path.file_name()?.to_str()?)
}

/// `feed.json` is also the name of another format, whose root is an object.
pub(crate) fn is_foreign_feed(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

pub(crate) fn nothing_found(paths: &[PathBuf]) -> Error {
    let paths: Vec<String> = paths.iter().map(|path| named(path)).collect();
    let message = format!(
        "found no catalog, process file or feed in {}\nhelp: name a folder with a catalog.manifest.json, or one above it",
        paths.join(", ")
    );
    Error::usage(message)
}
