//! What is in one folder.

use std::ffi::{OsStr, OsString};
use std::fs::FileType;
use std::io;
use std::path::{Path, PathBuf};

use super::or_here;
use crate::Error;

/// The entries of one folder, sorted by name.
pub struct Listing {
    path: PathBuf,
    entries: Vec<(OsString, FileType)>,
}

impl Listing {
    /// Lists a folder, without following the links in it.
    pub fn read(folder: &Path) -> Result<Self, Error> {
        let mut entries = entries(or_here(folder)).map_err(Error::io("list", folder))?;
        entries.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
        Ok(Self { path: folder.into(), entries })
    }

    /// The folder, spelled as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Each entry's name and type.
    pub fn entries(&self) -> impl Iterator<Item = (&OsStr, FileType)> {
        self.entries.iter().map(|(name, file_type)| (name.as_os_str(), *file_type))
    }

    /// The entry with exactly this name, whatever the file system thinks of letter case.
    pub fn get(&self, name: &str) -> Option<FileType> {
        let name = OsStr::new(name);
        let index = self.entries.binary_search_by(|(other, _)| other.as_os_str().cmp(name)).ok()?;
        Some(self.entries[index].1)
    }

    /// The names that are valid Unicode.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().filter_map(|(name, _)| name.to_str())
    }
}

fn entries(folder: &Path) -> io::Result<Vec<(OsString, FileType)>> {
    let mut entries = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        match entry.file_type() {
            Ok(file_type) => entries.push((entry.file_name(), file_type)),
            // Some file systems are asked for each type, and a temporary file may be gone by then.
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
    }
    Ok(entries)
}
