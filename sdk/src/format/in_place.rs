//! Formatting files in place.

use std::path::{Path, PathBuf};

use cuddler_rules::json;
use cuddler_rules::path::FileKind;
use rayon::prelude::*;

use super::Formatter;
use super::report::{FormatReport, difference};
use super::sinks::Comparer;
use super::targets::{self, Target};
use crate::Error;
use crate::files::threads::Threads;
use crate::files::{self, Durability, Lock, shown};

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Write,
    Check,
}

impl Formatter {
    /// Formats files in place. In a folder it takes only the standard's file names, and follows no
    /// link to a folder. It keeps permissions and links to files, and goes on after a bad file.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # std::env::set_current_dir(&folder)?;
    /// std::fs::write("workflow.manifest.json", r#"{"name":"Claim","id":"claim"}"#)?;
    /// let report = cuddler::format::Formatter::default().format_paths(["."])?;
    /// assert_eq!(report.summary(), "1 file: 1 reformatted, 0 failed");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Only if it could not run: [`Io`](crate::ErrorKind::Io) if a path does not exist, and
    /// [`Usage`](crate::ErrorKind::Usage) if no file was found. A file that cannot be formatted is
    /// in the report's [`errors`](FormatReport::errors).
    pub fn format_paths(
        &self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<FormatReport, Error> {
        self.run(paths.into_iter().map(|path| path.as_ref().into()).collect(), Mode::Write)
    }

    /// Reports what [`format_paths`](Self::format_paths) would change, with a diff, and writes
    /// nothing.
    ///
    /// ```
    #[doc = crate::examples::set_up!(emitted)]
    /// let report = cuddler::format::Formatter::default().check_paths(["catalogs"])?;
    /// assert!(report.changed().is_empty(), "{report}");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`format_paths`](Self::format_paths).
    pub fn check_paths(
        &self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<FormatReport, Error> {
        self.run(paths.into_iter().map(|path| path.as_ref().into()).collect(), Mode::Check)
    }

    fn run(&self, paths: Vec<PathBuf>, mode: Mode) -> Result<FormatReport, Error> {
        let visit = |target: Result<Target, Error>| {
            target.and_then(|target| self.file(&target, mode)).unwrap_or_else(FormatReport::failed)
        };
        let targets = targets::find(&paths, mode == Mode::Write)?;
        // A folder that could not be listed counts as a file that is not small.
        let files =
            targets.iter().map(|target| target.as_ref().map_or(Path::new(""), |it| &it.path));
        let report = match Threads::for_files(files) {
            Threads::One => {
                targets.into_iter().map(visit).fold(FormatReport::default(), FormatReport::add)
            }
            Threads::All => {
                targets.into_par_iter().map(visit).reduce(FormatReport::default, FormatReport::add)
            }
        };
        if report.files == 0 {
            Err(files::nothing_found(&paths))
        } else {
            Ok(FormatReport { was_check: mode == Mode::Check, ..report })
        }
    }

    fn file(&self, target: &Target, mode: Mode) -> Result<FormatReport, Error> {
        let Target { path, real, was_given } = target;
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
        let _lock = match path.parent() {
            Some(folder) if is_feed && mode == Mode::Write => Some(Lock::folder(folder)?),
            _ => None,
        };
        let bytes = if real.is_none() { files::read_listed(path) } else { files::read(path) }?;
        if is_feed
            && !was_given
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
            // Writing behind a link keeps the link.
            Mode::Write => {
                files::replace(real.as_ref().unwrap_or(path), text.as_bytes(), Durability::Synced)?
            }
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
