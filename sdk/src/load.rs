//! From existing files to the typed model.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::check::{self, Passed};
use crate::dialect::{self, Dialect};
use crate::files::loaded::{Contents, LoadedFrom, SharedFiles};
use crate::format::Formatter;
use crate::wire::Part;
use crate::wire::read::Reader;
use crate::{Catalog, Error, Schemas};

/// # Reading it
impl Catalog {
    /// Reads a catalog from its folder or from a package. Needs the `check` feature.
    ///
    /// Emitting it gives exactly the bytes that formatting its files gives. What our own rules
    /// object to is in [`warnings`](Self::warnings).
    ///
    /// ```
    #[doc = crate::examples::set_up!(emitted)]
    /// let loaded = Catalog::load("catalogs/finance")?;
    /// assert_eq!(loaded, catalog);
    /// loaded.into_builder().version(version!("1.0.1")).build()?.emit("catalogs")?;
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid), with every diagnostic, if it breaks a rule of the
    /// standard or holds something that could not be written back as it is.
    /// [`Usage`](crate::ErrorKind::Usage) if the folder has no `catalog.manifest.json`, and
    /// [`Io`](crate::ErrorKind::Io) if `path` cannot be read.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        from_disk(Passed::read(path.as_ref(), Schemas::ours())?)
    }

    /// Reads a catalog whose files are in a dialect's shape. Write it back with
    /// [`emit_in`](Self::emit_in).
    ///
    /// ```
    #[doc = crate::examples::set_up!(dialect)]
    /// # catalog.emit_in("catalogs", &official, EmitMode::Safe)?;
    /// assert_eq!(Catalog::load_in("catalogs/finance", &official)?.name(), "Finance");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`load`](Self::load). Also [`Invalid`](crate::ErrorKind::Invalid) if a file breaks
    /// the dialect's schemas, if one of its functions fails, or if the two do not give a file back
    /// as it was.
    pub fn load_in(path: impl AsRef<Path>, dialect: &Dialect) -> Result<Self, Error> {
        from_disk(Passed::read_in(path.as_ref(), dialect)?)
    }
}

fn from_disk(passed: Passed) -> Result<Catalog, Error> {
    let folder = passed.path.canonicalize().ok();
    from_passed(passed, folder)
}

/// The catalog remembers its files in `folder`, if it has one, so that emit may replace them.
pub(crate) fn from_passed(mut passed: Passed, folder: Option<PathBuf>) -> Result<Catalog, Error> {
    let mut catalog = match to_catalog(&passed) {
        Err(error) if passed.stored.is_some() => Err(dialect::of_rewritten_file(error)),
        outcome => outcome,
    }?;

    let (mut files, mut digests) = (std::mem::take(&mut passed.files), None);
    if let Some(stored) = passed.stored.take() {
        files.extend(stored.texts);
        digests = Some(stored.digests);
    }
    let files: SharedFiles = files.into_iter().map(|(path, bytes)| (path, bytes.into())).collect();
    check::point_at_files(&mut catalog, &files, |path| passed.shown(path));
    if let Some(folder) = folder {
        let contents = digests.map_or(Contents::Bytes(files), Contents::Digests);
        catalog.loaded_from = Some(Arc::new(LoadedFrom { folder, contents }));
    }
    Ok(catalog)
}

/// Refuses a file that the model would write differently than the formatter does.
pub(crate) fn to_catalog(passed: &Passed) -> Result<Catalog, Error> {
    let formatter = LazyCell::new(Formatter::default);
    let formatted = |path: &str| {
        let bytes = passed.files.get(path).cloned().unwrap_or_default();
        formatter.format_bytes(&passed.shown(path), bytes)
    };
    let reader = Reader { files: &passed.files, shown: &|path| passed.shown(path) };
    let mut draft = reader.catalog()?;
    // The model keeps an adjunct's keys in the order in which it is given them.
    for adjunct in &mut draft.adjuncts {
        adjunct.json = formatted(adjunct.path())?;
    }
    let catalog = draft.build_as_written()?;

    let parts = catalog.parts();
    for (path, bytes) in &passed.files {
        let is_given_back = match parts.get(path) {
            Some(Part::Script(script)) => script == bytes,
            Some(part) => {
                // What the model writes is canonical, so a file that equals it needs no formatting.
                let written = part.to_bytes()?;
                written == *bytes || written == formatted(path)?.as_bytes()
            }
            None => false,
        };
        if !is_given_back {
            return Err(reader.refuse(path, "the model would write it differently"));
        }
    }
    Ok(Catalog { warnings: passed.warnings.clone(), ..catalog })
}
