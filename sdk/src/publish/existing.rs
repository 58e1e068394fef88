//! Publishing catalogs that exist as files.

use std::path::Path;

use cuddler_rules::path::FileKind;

use super::{Feed, Package, Published, left_out, review};
use crate::check::{self, Passed};
use crate::format::Formatter;
use crate::wire::listing::Contents;
use crate::{Catalog, Error, Schemas, load};

impl Feed {
    /// Checks catalogs in folders or packages, and publishes the very bytes that it checked, in
    /// canonical form. If one is refused, none is published. Needs the `check` feature.
    ///
    /// Unlike [`Catalog::load`](crate::Catalog::load), this works with schemas whose shapes differ from ours.
    /// A [dialect](Self::dialect) then serves only to write `feed.json` and to judge the bump.
    ///
    /// ```
    #[doc = crate::examples::set_up!(emitted)]
    /// let schemas = cuddler::Schemas::default();
    /// let published = Feed::at("feed").publish_paths(["catalogs/finance"], &schemas)?;
    /// assert_eq!(published[0].id(), "finance");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid), with every diagnostic, if a catalog breaks a rule or
    /// the schemas have a fault. [`Usage`](crate::ErrorKind::Usage) if a folder has no
    /// `catalog.manifest.json`. Otherwise as for [`publish`](Self::publish).
    pub fn publish_paths(
        &self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        schemas: &Schemas,
    ) -> Result<Vec<Published>, Error> {
        let formatter = Formatter::new(schemas)?;
        let mut catalogs = Vec::new();
        for path in paths {
            let mut passed = Passed::read(path.as_ref(), schemas)?;
            make_canonical(&mut passed, &formatter)?;
            catalogs.push(passed);
        }
        let mut packages = Vec::new();
        for catalog in &catalogs {
            let contents = Contents::read(&catalog.files)?;
            packages.push(Package::new(contents, &catalog.files, &catalog.warnings)?);
        }
        let accept = |items: &str| match self.shape.dialect() {
            Some(_) => Ok(()),
            None => check::require_feed_shape(items, schemas),
        };
        review::publish(self, &packages, accept, |results| {
            for (published, catalog) in results.iter_mut().zip(&catalogs) {
                published.left_out = left_out::find(catalog, &self.folder);
                published.judge_bump(&self.shape, &packages, || match self.shape.dialect() {
                    Some(dialect) => Catalog::load_in(&catalog.path, dialect),
                    None => load::to_catalog(catalog),
                });
            }
        })
    }
}

fn make_canonical(passed: &mut Passed, formatter: &Formatter) -> Result<(), Error> {
    for (path, mut bytes) in std::mem::take(&mut passed.files) {
        if FileKind::of(&path) != Some(FileKind::Script) {
            bytes = formatter.format_bytes(&passed.shown(&path), bytes)?.into_bytes();
        }
        passed.files.insert(path, bytes);
    }
    Ok(())
}
