//! The way in for whoever goes on to use a catalog's files.

use std::path::{Path, PathBuf};

use cuddler_rules::path::FileKind;

use super::catalog;
use super::run::Run;
use super::store::Store;
use crate::dialect::{Dialect, Reading, Stored};
use crate::files::{self, Listing, named, or_here};
use crate::wire::Files;
use crate::{Diagnostic, Error, Schemas};

/// A catalog of any shape that has no error, with the very bytes that were checked.
pub(crate) struct Passed {
    store: Store,
    /// Its folder or its package.
    pub(crate) path: PathBuf,
    /// Exactly the files that it declares.
    pub(crate) files: Files,
    pub(crate) warnings: Vec<Diagnostic>,
    /// What the files were before, if a dialect has rewritten them.
    pub(crate) stored: Option<Stored>,
}

impl Passed {
    /// `given` is a folder, the manifest in it, or a package.
    pub(crate) fn read(given: &Path, schemas: &Schemas) -> Result<Self, Error> {
        schemas.require_sound()?;
        let path = catalog_path(given);
        Self::check(open(path)?, path, Run::new(schemas))
    }

    /// Like [`read`](Self::read), but gives the files in our shape.
    pub(crate) fn read_in(given: &Path, dialect: &Dialect) -> Result<Self, Error> {
        let path = catalog_path(given);
        Self::check_in(open(path)?, path, dialect)
    }

    /// For a package in memory, which `path` only names. It gives the files in our shape.
    pub(crate) fn unzip(
        path: &Path,
        bytes: Vec<u8>,
        dialect: Option<&Dialect>,
    ) -> Result<Self, Error> {
        let store = Store::zipped(path, bytes).map_err(|cause| {
            Error::invalid(format!("{} is not a package", named(path)))
                .with_diagnostics(vec![catalog::unreadable_package(path, &cause)])
        })?;
        match dialect {
            Some(dialect) => Self::check_in(store, path, dialect),
            None => Self::check(store, path, Run::new(Schemas::ours())),
        }
    }

    fn check_in(mut store: Store, path: &Path, dialect: &Dialect) -> Result<Self, Error> {
        store.reading = Some(Box::new(Reading::new(dialect)));
        Self::check(store, path, Run::for_dialect(Schemas::ours()))
    }

    fn check(store: Store, path: &Path, run: Run<'_>) -> Result<Self, Error> {
        let (mut store, name) = (store.keeping(), named(path));
        let found = catalog::check(&run, &store).found;
        let checked = run.report(found).into_result(&name);
        let (warnings, stored) = match &store.reading {
            Some(reading) => {
                let (warnings, stored) = reading.finish(&name, checked)?;
                (warnings, Some(stored))
            }
            None => (checked?, None),
        };
        let files = store.take_kept();
        Ok(Self { store, path: path.into(), files, warnings, stored })
    }

    /// How a path in the catalog is shown to the user.
    pub(crate) fn shown(&self, path: &str) -> String {
        self.store.shown(path)
    }
}

fn catalog_path(given: &Path) -> &Path {
    let is_manifest = files::kind_of(given) == Some(FileKind::Catalog);
    or_here(given.parent().filter(|_| is_manifest).unwrap_or(given))
}

fn open(path: &Path) -> Result<Store, Error> {
    let name = named(path);
    if !path.metadata().map_err(Error::io("read", path))?.is_dir() {
        return Store::package(path)?.map_err(|cause| {
            Error::invalid(format!("{name} is neither a catalog's folder nor a package"))
                .with_diagnostics(vec![catalog::unreadable_package(path, &cause)])
        });
    }
    if files::inspect(&path.join(FileKind::Catalog.file_name()))?.is_none() {
        let listing = Listing::read(path)?;
        let mut below = listing.folders().map(|folder| path.join(folder));
        let example = below.find(|folder| folder.join(FileKind::Catalog.file_name()).exists());
        let example =
            example.map(|folder| format!(", such as {}", named(&folder))).unwrap_or_default();
        let message =
            format!("{name} has no catalog.manifest.json; name a catalog's own folder{example}");
        return Err(Error::usage(message));
    }
    Store::folder(path, None)
}
