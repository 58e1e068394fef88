//! The files of one catalog, in a folder or in a package.

mod folder;
mod package;

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};
use std::io::Cursor;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use cuddler_rules::path::{self, FileKind};
use cuddler_rules::suggest;

use super::targets::Target;
use crate::Error;
use crate::dialect::{Reading, paths};
use crate::files::limits::Limit;
use crate::files::threads::Threads;
use crate::files::{or_here, shown};
use crate::wire::Files;
use folder::Folder;
use package::Package;

pub(super) struct Store {
    backend: Backend,
    /// How the root is shown, with a final `/` unless it is empty.
    prefix: String,
    /// A folder of the catalog that the user named from inside, and their spelling of it.
    alias: Option<(String, String)>,
    /// Every file that was read, for a caller that will use exactly the bytes that were checked.
    kept: Option<Mutex<Files>>,
    /// A script that several steps share is read once, and so counts once against the limits.
    probed: Mutex<HashSet<String>>,
    /// With a dialect, files are handed out in our shape, and asked for by the paths in those.
    pub(super) reading: Option<Box<Reading>>,
}

enum Backend {
    Folder(Folder),
    Package(Package),
}

/// Why a path gives no bytes.
pub(super) enum Unreadable {
    /// It leads to no file in the catalog: the cause, and the fix.
    Missing(String, String),
    PastLimit(Limit),
}

const PAST_FILE_LIMIT: Unreadable = Unreadable::PastLimit(Limit::File);

fn with_slash(path: &Path) -> String {
    let shown = shown(path);
    if shown.is_empty() || shown.ends_with('/') { shown } else { shown + "/" }
}

impl Store {
    /// `given` is the folder of a path that the user named inside the catalog.
    pub(super) fn folder(root: &Path, given: Option<&Path>) -> Result<Self, Error> {
        let alias = given.filter(|_| root.ends_with("..")).and_then(|given| {
            let (real, real_root) =
                (or_here(given).canonicalize().ok()?, root.canonicalize().ok()?);
            Some((with_slash(real.strip_prefix(real_root).ok()?), with_slash(given)))
        });
        Ok(Self {
            backend: Backend::Folder(Folder::open(root)?),
            prefix: with_slash(root),
            alias,
            kept: None,
            probed: Mutex::default(),
            reading: None,
        })
    }

    /// The inner error says why the file is no package that we can read.
    pub(super) fn package(path: &Path) -> Result<Result<Self, String>, Error> {
        Ok(Package::open(path)?.map(|package| Self::of_package(package, path)))
    }

    /// Like [`package`](Self::package), for bytes within the limit. `path` only names them.
    pub(super) fn zipped(path: &Path, bytes: Vec<u8>) -> Result<Self, String> {
        Ok(Self::of_package(Package::index(Box::new(Cursor::new(bytes)))?, path))
    }

    fn of_package(package: Package, path: &Path) -> Self {
        Self {
            backend: Backend::Package(package),
            prefix: with_slash(path),
            alias: None,
            kept: None,
            probed: Mutex::default(),
            reading: None,
        }
    }

    pub(super) fn keeping(self) -> Self {
        Self { kept: Some(Mutex::new(BTreeMap::new())), ..self }
    }

    pub(super) fn take_kept(&mut self) -> Files {
        self.kept.take().and_then(|kept| kept.into_inner().ok()).unwrap_or_default()
    }

    /// What the file at `path` is really called.
    pub(super) fn stored_path<'a>(&self, path: &'a str) -> Cow<'a, str> {
        if self.reading.is_some() { paths::real(path) } else { path.into() }
    }

    pub(super) fn shown(&self, path: &str) -> String {
        let path = &*self.stored_path(path);
        let aliased = self
            .alias
            .as_ref()
            .and_then(|(inside, given)| Some([given, path.strip_prefix(inside)?].concat()));
        aliased.unwrap_or_else(|| [&self.prefix, path].concat())
    }

    pub(super) fn read(&self, path: &str) -> Result<Vec<u8>, Unreadable> {
        check_syntax(path)?;
        if let Some(Ok(kept)) = self.kept.as_ref().map(Mutex::lock)
            && let Some(bytes) = kept.get(path)
        {
            return Ok(bytes.clone());
        }
        let mut bytes = match &self.backend {
            Backend::Folder(folder) => folder.read(&self.stored_path(path)),
            Backend::Package(package) => package.read(&self.stored_path(path)),
        }?;
        if let Some(reading) = &self.reading {
            let refused = || Unreadable::Missing("does not fit the dialect".into(), String::new());
            bytes = reading.rewrite(path, &self.shown(path), bytes).ok_or_else(refused)?;
        }
        if let Some(Ok(mut kept)) = self.kept.as_ref().map(Mutex::lock) {
            kept.entry(path.into()).or_insert_with(|| bytes.clone());
        }
        Ok(bytes)
    }

    /// Like [`read`](Self::read), for a file whose content is not checked.
    pub(super) fn probe(&self, path: &str) -> Result<(), Unreadable> {
        match &self.backend {
            Backend::Folder(folder) if self.kept.is_none() => {
                check_syntax(path).and_then(|()| folder.probe(path))
            }
            _ => {
                let mut probed = self.probed.lock().unwrap_or_else(PoisonError::into_inner);
                if !probed.contains(path) {
                    self.read(path)?;
                    probed.insert(path.into());
                }
                Ok(())
            }
        }
    }

    /// Whether its files are worth reading on several threads.
    pub(super) fn threads(&self) -> Threads {
        match &self.backend {
            Backend::Folder(folder) => {
                Threads::for_files(folder.files.iter().map(|(path, _)| folder.root.join(path)))
            }
            Backend::Package(_) => Threads::All,
        }
    }

    /// The files that the catalog should refer to: in a folder its process files, in a package all.
    pub(super) fn expected_files(&self) -> Vec<&str> {
        match &self.backend {
            Backend::Package(package) => package.names().collect(),
            Backend::Folder(folder) => (folder.files.iter())
                .filter(|(_, kind)| matches!(kind, FileKind::Workflow | FileKind::Questionnaire))
                .map(|(path, _)| path.as_str())
                .collect(),
        }
    }

    /// The catalogs and feeds inside this catalog's folder.
    pub(super) fn others(&self) -> impl Iterator<Item = Target> {
        let folder = if let Backend::Folder(folder) = &self.backend { Some(folder) } else { None };
        folder.into_iter().flat_map(|folder| {
            let feeds = folder.files.iter().filter(|file| file.1 == FileKind::Feed);
            let feeds = feeds
                .map(|(path, _)| Target::File { path: folder.root.join(path), was_given: false });
            feeds.chain(
                folder.catalogs.iter().map(|path| Target::Catalog {
                    folder: folder.root.join(path),
                    given: Vec::new(),
                }),
            )
        })
    }

    /// Whether the file that the user called `path` is one of `paths`.
    pub(super) fn is_among(&self, path: &Path, paths: &HashSet<String>) -> bool {
        let Backend::Folder(folder) = &self.backend else { return false };
        let inside = || {
            let real = or_here(path.parent()?).canonicalize().ok()?.join(path.file_name()?);
            Some(shown(real.strip_prefix(or_here(&folder.root).canonicalize().ok()?).ok()?))
        };
        inside().is_some_and(|path| paths.contains(&path))
    }
}

fn check_syntax(path: &str) -> Result<(), Unreadable> {
    path::confinement_fault(path).map_or(Ok(()), |fault| {
        Err(Unreadable::Missing("is not a valid path".into(), fault.into()))
    })
}

/// Why nothing is called `name`, given what else is there.
fn no_such_name<'a>(name: &str, others: impl Iterator<Item = &'a str>) -> Unreadable {
    let others: Vec<&str> = others.take(1000).collect();
    if let Some(real) = others.iter().find(|other| other.eq_ignore_ascii_case(name)) {
        return Unreadable::Missing(
            format!("differs in letter case from `{real}`"),
            "spell it as the file is spelled".into(),
        );
    }
    // The ending that all such files share makes no two of them alike.
    let ending = FileKind::of(name).map_or("", FileKind::file_name);
    let stem = name.strip_suffix(ending).unwrap_or(name);
    let stems = others.iter().filter_map(|other| other.strip_suffix(ending));
    let advice =
        suggest::closest(stem, stems).map(|other| format!("did you mean `{other}{ending}`?"));
    Unreadable::Missing(
        "does not exist".into(),
        advice.unwrap_or(
            "restore the file, or correct the path; it starts at the catalog's folder".into(),
        ),
    )
}
