//! Formatting files in place.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use cuddler_rules::json;
use cuddler_rules::path::FileKind;
use rayon::prelude::*;

use super::Formatter;
use super::report::{FormatReport, difference};
use super::sinks::Comparer;
use crate::Error;
use crate::files::{self, Listing, Lock, or_here, shown};

/// How a file came to be formatted.
#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Given,
    /// Found in a folder, whose listing shows a regular file.
    Regular,
    /// Found in a folder: a link, or a special file.
    Other,
    Folder,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Write,
    Check,
}

impl Formatter {
    /// Formats files in place. In a folder it takes only the standard's file names, and follows no
    /// link to a folder. It keeps permissions and links to files, and goes on after a bad file.
    ///
    /// # Errors
    ///
    /// Only if it could not run: a path does not exist, or no file was found.
    pub fn format_paths(
        &self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<FormatReport, Error> {
        self.run(paths.into_iter().map(|path| path.as_ref().into()).collect(), Mode::Write)
    }

    /// Like [`format_paths`](Self::format_paths), but writes nothing and reports a diff.
    pub fn check_paths(
        &self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<FormatReport, Error> {
        self.run(paths.into_iter().map(|path| path.as_ref().into()).collect(), Mode::Check)
    }

    fn run(&self, paths: Vec<PathBuf>, mode: Mode) -> Result<FormatReport, Error> {
        for path in &paths {
            path.metadata().map_err(Error::io("read", path))?;
        }
        let visit = |path: &PathBuf| {
            if path.is_dir() {
                self.folder(path, true, mode)
            } else {
                self.file(path, Entry::Given, mode)
            }
        };
        let report = without_overlap(&paths)
            .into_par_iter()
            .map(visit)
            .reduce(FormatReport::default, FormatReport::add);
        if report.files == 0 {
            Err(files::nothing_found(&paths))
        } else {
            Ok(FormatReport { was_check: mode == Mode::Check, ..report })
        }
    }

    fn folder(&self, folder: &Path, was_given: bool, mode: Mode) -> FormatReport {
        let listing = match Listing::read(folder) {
            Ok(listing) if listing.is_cache() && !was_given => return FormatReport::default(),
            Ok(listing) => listing,
            Err(error) => return FormatReport::failed(error),
        };
        let files = listing
            .files()
            .filter(|(name, _, found)| found.is_file() || !folder.join(name).is_dir());
        let files = files.map(|(name, _, found)| {
            (folder.join(name), if found.is_file() { Entry::Regular } else { Entry::Other })
        });
        let entries: Vec<_> =
            files.chain(listing.folders().map(|name| (folder.join(name), Entry::Folder))).collect();
        let visit = |(path, entry): &(PathBuf, Entry)| match entry {
            Entry::Folder => self.folder(path, false, mode),
            _ => self.file(path, *entry, mode),
        };
        entries.par_iter().map(visit).reduce(FormatReport::default, FormatReport::add)
    }

    fn file(&self, path: &Path, entry: Entry, mode: Mode) -> FormatReport {
        self.try_file(path, entry, mode).unwrap_or_else(FormatReport::failed)
    }

    fn try_file(&self, path: &Path, entry: Entry, mode: Mode) -> Result<FormatReport, Error> {
        let (name, kind) = (shown(path), files::kind_of(path));
        if kind == Some(FileKind::Script) {
            return Ok(FormatReport::default());
        }
        if path.extension().is_some_and(|extension| extension == "zip") {
            return Err(Error::invalid(format!(
                "{name} is a package, which never changes; format the catalog's folder"
            )));
        }
        // A publisher must not list a package between our reading and our writing.
        let is_feed = kind == Some(FileKind::Feed);
        let _lock = path
            .parent()
            .filter(|_| is_feed && mode == Mode::Write)
            .map(|folder| Lock::folder(or_here(folder)))
            .transpose()?;
        let bytes =
            if entry == Entry::Regular { files::read_listed(path) } else { files::read(path) }?;
        if is_feed
            && entry != Entry::Given
            && json::decode(&bytes).is_ok_and(|text| files::is_foreign_feed(&text))
        {
            return Ok(FormatReport::default());
        }
        let mut report = FormatReport { files: 1, ..FormatReport::default() };
        if self.is_canonical(&name, &bytes) {
            return Ok(report);
        }
        let text = self.format_bytes(&name, bytes.clone())?;
        match mode {
            Mode::Check => report.diff = difference(&name, &bytes, &text),
            Mode::Write => replace(path, &text).map_err(Error::io("write", path))?,
        }
        report.changed.push(path.into());
        Ok(report)
    }

    fn is_canonical(&self, name: &str, bytes: &[u8]) -> bool {
        let document = str::from_utf8(bytes).ok().and_then(|text| json::Document::parse(text).ok());
        document.is_some_and(|document| {
            self.write(name, &document, Comparer { rest: Some(bytes) }).rest == Some(&[])
        })
    }
}

/// Leaves out a path that is given twice, or that the search of another would find.
fn without_overlap(paths: &[PathBuf]) -> Vec<&PathBuf> {
    let real: Vec<PathBuf> =
        paths.iter().map(|path| path.canonicalize().unwrap_or_else(|_| path.clone())).collect();
    let (all, mut seen): (HashSet<&Path>, HashSet<&Path>) =
        (real.iter().map(PathBuf::as_path).collect(), HashSet::new());
    let is_searched = |path: &Path| {
        let mut folders = path
            .ancestors()
            .skip(1)
            .take_while(|folder| all.contains(folder) || files::is_searched(folder));
        let is_ours = files::kind_of(path).is_some_and(|kind| kind != FileKind::Feed)
            || (path.is_dir() && files::is_searched(path));
        all.len() > 1 && is_ours && folders.any(|folder| all.contains(folder))
    };
    paths
        .iter()
        .zip(&real)
        .filter(|(_, real)| seen.insert(real) && !is_searched(real))
        .map(|(path, _)| path)
        .collect()
}

/// Writes beside the real file and renames. No lock is held, so the temporary name is unique.
fn replace(path: &Path, text: &str) -> std::io::Result<()> {
    let real = path.canonicalize()?;
    let original = real.metadata()?;
    let mut file =
        tempfile::Builder::new().prefix(".cuddler-").tempfile_in(real.parent().unwrap_or(&real))?;
    file.write_all(text.as_bytes())?;
    #[cfg(unix)]
    {
        // Only root may give a file away, and only root could have taken it by this rename.
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(file.as_file(), Some(original.uid()), Some(original.gid()));
    }
    file.as_file().set_permissions(original.permissions())?;
    file.as_file().sync_all()?;
    file.persist(&real).map(drop).map_err(|error| error.error)
}
