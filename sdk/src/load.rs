//! From existing files to the typed model.

use std::path::Path;
use std::sync::Arc;

use cuddler_rules::path::FileKind;

use crate::check::{self, Passed};
use crate::dialect::{self, Dialect};
use crate::format::Formatter;
use crate::model::LoadedFrom;
use crate::wire::read::Reader;
use crate::{Catalog, Error, Schemas, files};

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

/// The catalog remembers its files, so that emit may replace them.
fn from_disk(passed: Passed) -> Result<Catalog, Error> {
    let digests = passed.dialect_digests.clone().unwrap_or_else(|| {
        passed.files.iter().map(|(path, bytes)| (path.clone(), files::sha256(bytes))).collect()
    });
    let folder = passed.path.canonicalize().ok();
    let loaded_from = folder.map(|folder| Arc::new(LoadedFrom { folder, digests }));
    Ok(Catalog { loaded_from, ..from_our_shape(passed)? })
}

pub(crate) fn from_our_shape(mut passed: Passed) -> Result<Catalog, Error> {
    make_canonical(&mut passed, &Formatter::default())?;
    let catalog = to_catalog(&passed);
    if passed.dialect_digests.is_some() {
        catalog.map_err(dialect::of_rewritten_file)
    } else {
        catalog
    }
}

pub(crate) fn make_canonical(passed: &mut Passed, formatter: &Formatter) -> Result<(), Error> {
    let mut files = std::mem::take(&mut passed.files);
    for (path, bytes) in &mut files {
        if FileKind::of(path) != Some(FileKind::Script) {
            let canonical = formatter.format_bytes(&passed.shown(path), bytes.clone())?;
            if canonical.as_bytes() != bytes.as_slice() {
                let as_read = std::mem::replace(bytes, canonical.into_bytes());
                passed.as_read.entry(path.clone()).or_insert(as_read);
            }
        }
    }
    passed.files = files;
    Ok(())
}

/// For files in canonical form. It refuses what the model would write differently.
pub(crate) fn to_catalog(passed: &Passed) -> Result<Catalog, Error> {
    let reader = Reader { files: &passed.files, shown: &|path| passed.shown(path) };
    let mut catalog = reader.catalog()?.build_as_written()?;
    let written = catalog.files()?;
    if let Some((path, _)) =
        passed.files.iter().find(|&(path, bytes)| written.get(path) != Some(bytes))
    {
        return Err(reader.refuse(path, "the model would write it differently"));
    }
    check::point_at_files(&mut catalog, passed, written);
    Ok(Catalog { warnings: passed.warnings.clone(), ..catalog })
}
