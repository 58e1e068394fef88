//! The way in for whoever goes on to use a catalog's files.

use std::path::{Path, PathBuf};

use cuddler_rules::path::FileKind;

use super::catalog;
use super::run::Run;
use super::store::Store;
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
    /// The bytes on disk of each file that has been rewritten in `files` since.
    pub(crate) as_read: Files,
    pub(crate) warnings: Vec<Diagnostic>,
}

impl Passed {
    /// `given` is a folder, the manifest in it, or a package.
    pub(crate) fn read(given: &Path, schemas: &Schemas) -> Result<Self, Error> {
        schemas.require_sound()?;
        let is_manifest = files::kind_of(given) == Some(FileKind::Catalog);
        let path = or_here(given.parent().filter(|_| is_manifest).unwrap_or(given));
        Self::check(open(path)?, path, schemas)
    }

    /// For a package in memory, which `path` only names.
    pub(crate) fn unzip(path: &Path, bytes: Vec<u8>, schemas: &Schemas) -> Result<Self, Error> {
        schemas.require_sound()?;
        let store = Store::zipped(path, bytes).map_err(|cause| {
            Error::invalid(format!("{} is not a package", named(path)))
                .with_diagnostics(vec![catalog::unreadable_package(path, &cause)])
        })?;
        Self::check(store, path, schemas)
    }

    fn check(store: Store, path: &Path, schemas: &Schemas) -> Result<Self, Error> {
        let (mut store, run) = (store.keeping(), Run::new(schemas));
        let found = catalog::check(&run, &store).found;
        let warnings = run.report(found).into_result(&named(path))?;
        Ok(Self {
            files: store.take_kept(),
            as_read: Files::new(),
            store,
            path: path.into(),
            warnings,
        })
    }

    /// How a path in the catalog is shown to the user.
    pub(crate) fn shown(&self, path: &str) -> String {
        self.store.shown(path)
    }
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
