//! From existing files to the typed model.

use std::path::Path;
use std::sync::Arc;

use cuddler_rules::path::FileKind;

use crate::check::store::Store;
use crate::check::{Run, catalog};
use crate::diagnostic::Allowed;
use crate::format::Formatter;
use crate::model::LoadedFrom;
use crate::walk::{self, or_here, shown};
use crate::wire::Files;
use crate::wire::read::Reader;
use crate::{Catalog, Diagnostic, Error, ErrorKind, Rule, Schemas, disk};

/// # Reading it
impl Catalog {
    /// Reads a catalog from its folder or from a package. Needs the `check` feature.
    ///
    /// Emitting it gives exactly the bytes that formatting its files gives. What our own rules
    /// object to is in [`warnings`](Self::warnings).
    ///
    /// # Errors
    ///
    /// [`Invalid`](ErrorKind::Invalid), with every diagnostic, if it breaks a rule of the standard
    /// or holds something that could not be written back as it is.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Existing::read(path.as_ref(), Schemas::ours())?.to_catalog()
    }
}

/// A catalog of any shape that has passed the check, with the very bytes that did.
pub(crate) struct Existing {
    store: Store,
    loaded_from: Option<Arc<LoadedFrom>>,
    /// Exactly the declared files, in canonical form.
    pub(crate) files: Files,
    pub(crate) warnings: Vec<Diagnostic>,
}

impl Existing {
    pub(crate) fn read(given: &Path, schemas: &Schemas) -> Result<Self, Error> {
        schemas.require_sound()?;
        let is_manifest = walk::kind_of(given) == Some(FileKind::Catalog);
        let path = or_here(given.parent().filter(|_| is_manifest).unwrap_or(given));
        let is_folder = path.metadata().map_err(Error::io("read", path))?.is_dir();
        let store = if !is_folder {
            let unreadable = |cause: String| {
                let message =
                    format!("{} is neither a catalog's folder nor a package", shown(path));
                Error::invalid(message)
                    .with_diagnostics(vec![catalog::unreadable_package(path, &cause)])
            };
            Store::package(path)?.map_err(unreadable)?
        } else if disk::inspect(&path.join(FileKind::Catalog.file_name()))?.is_some() {
            Store::folder(path, None)?
        } else {
            let message = format!(
                "{} has no catalog.manifest.json; name a catalog's own folder",
                shown(path)
            );
            return Err(Error::new(ErrorKind::Io, message));
        };

        let (mut store, run) = (store.keeping(), Run::new(schemas));
        let found = catalog::check(&run, &store).found;
        let warnings = run.report(found).into_result(&shown(path))?;
        let mut files = store.take_kept();
        let digests =
            files.iter().map(|(path, bytes)| (path.clone(), disk::sha256(bytes))).collect();
        let loaded_from =
            path.canonicalize().ok().map(|folder| Arc::new(LoadedFrom { folder, digests }));
        let formatter = Formatter::new(schemas)?;
        for (path, bytes) in
            files.iter_mut().filter(|(path, _)| FileKind::of(path) != Some(FileKind::Script))
        {
            *bytes = formatter.format(&store.shown(path), bytes)?.into_bytes();
        }
        Ok(Self { store, loaded_from, files, warnings })
    }

    pub(crate) fn to_catalog(&self) -> Result<Catalog, Error> {
        let reader = Reader { files: &self.files, shown: &|path| self.store.shown(path) };
        let everything =
            Rule::ALL.iter().fold(Allowed::default(), |allowed, &rule| allowed.with(rule));
        let catalog = reader.catalog()?.into_builder().build_allowing(everything)?;
        let written = catalog.files()?;
        if let Some((path, _)) =
            self.files.iter().find(|&(path, bytes)| written.get(path) != Some(bytes))
        {
            return Err(reader.refuse(path, "the model would write it differently"));
        }
        Ok(Catalog {
            warnings: self.warnings.clone(),
            loaded_from: self.loaded_from.clone(),
            ..catalog
        })
    }
}
