//! From existing files to the typed model.

use std::path::Path;
use std::sync::Arc;

use cuddler_rules::path::FileKind;

use crate::check::{self, Passed};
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
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid), with every diagnostic, if it breaks a rule of the standard
    /// or holds something that could not be written back as it is.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let mut passed = Passed::read(path.as_ref(), Schemas::ours())?;
        let digests = passed.files.iter().map(|(path, bytes)| (path.clone(), files::sha256(bytes)));
        let folder = passed.path.canonicalize().ok();
        let loaded_from =
            folder.map(|folder| Arc::new(LoadedFrom { folder, digests: digests.collect() }));
        make_canonical(&mut passed, &Formatter::default())?;
        Ok(Self { loaded_from, ..to_catalog(&passed)? })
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
