//! From a release to its catalog. Nothing is unzipped before its digest is verified.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use cuddler_rules::suggest::quoted;
use cuddler_rules::{path, printable};

use super::Release;
use crate::check::Passed;
use crate::files::limits::{Limit, MAX_ARCHIVE_BYTES};
use crate::files::{self, Confined, named, or_here};
use crate::{Catalog, Error, ErrorKind, load};

/// # Loading it
impl Release {
    /// Loads the catalog from its package in the feed's folder. Needs the `check` feature.
    ///
    /// ```
    #[doc = crate::examples::set_up!(feed)]
    /// let catalog = cuddler::feed::Index::open("feed")?.latest("finance")?.load()?;
    /// assert_eq!(catalog.version(), version!("1.1.0"));
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`load_bytes`](Self::load_bytes). Also [`Io`](ErrorKind::Io) if the package is
    /// missing or on a server; [`Invalid`](ErrorKind::Invalid) if its path leaves the folder, and
    /// [`Refused`](ErrorKind::Refused) if a link does; and [`Usage`](ErrorKind::Usage) if the feed
    /// was given as bytes, and so has no folder.
    pub fn load(&self) -> Result<Catalog, Error> {
        let path = self.locate()?;
        // One reading serves the digest and the zip, so the file cannot change between the two.
        let bytes = files::read_start(&path, MAX_ARCHIVE_BYTES + 1)?;
        self.unpack(&path, bytes.into())
    }

    /// Loads the catalog from the package that you fetched from its
    /// [`download_url`](Self::download_url). Needs the `check` feature.
    ///
    /// ```
    #[doc = crate::examples::set_up!(feed)]
    /// # let fetch = |address: &str| std::fs::read(format!("feed/{address}"));
    /// let index = cuddler::feed::Index::from_bytes(fetch("feed.json")?)?;
    /// let release = index.latest("finance")?;
    /// assert_eq!(release.load_bytes(fetch(release.download_url())?)?.id(), "finance");
    /// assert!(release.load_bytes(b"tampered").is_err());
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid`](ErrorKind::Invalid) if the package is past the limit of 1 GiB, has another
    /// digest than the feed lists, holds another catalog or version, or is one that
    /// [`Catalog::load`] refuses.
    pub fn load_bytes(&self, package: impl AsRef<[u8]>) -> Result<Catalog, Error> {
        self.unpack(Path::new(self.download_url()), package.as_ref().into())
    }

    fn locate(&self) -> Result<PathBuf, Error> {
        let (url, shown_url) = (self.download_url(), quoted(self.download_url()));
        let Some(folder) = &self.folder else {
            return Err(Error::usage(format!(
                "{self} is listed in a feed that was given as bytes, so it has no folder\n\
                 help: fetch {shown_url}, and pass it to `Release::load_bytes`"
            )));
        };
        let feed = named(or_here(folder));
        if url.contains("://") {
            let message = format!(
                "the package of {self} is not in {feed} but at {shown_url}, and nothing is fetched\n\
                 help: download it, and name that file or pass it to `Release::load_bytes`"
            );
            return Err(Error::new(ErrorKind::Io, message));
        }
        if !path::is_relative(url) {
            return Err(Error::invalid(format!(
                "the package of {self} is listed at {shown_url}, which is not a path inside {feed}\n\
                 help: put the package in that folder, and correct the item's download URL"
            )));
        }
        let path = folder.join(url);
        let (_, Some(file)) = Confined::new(or_here(folder)).file(url)? else {
            let message = format!(
                "the package of {self} is missing: there is no {}\n\
                 help: restore it, or publish the same catalog again",
                named(&path)
            );
            return Err(Error::new(ErrorKind::Io, message));
        };
        self.require_within_limit(&path, file.len())?;
        Ok(path)
    }

    /// The one way from a package's bytes to a catalog. `path` names them in messages.
    fn unpack(&self, path: &Path, bytes: Cow<'_, [u8]>) -> Result<Catalog, Error> {
        self.require_within_limit(path, bytes.len() as u64)?;
        let digest = files::sha256(&bytes);
        if digest != self.sha256() {
            return Err(Error::invalid(format!(
                "{} does not have the digest that the feed lists for {self}, so it was not opened\n  \
                 listed: sha256 {}\n  actual: sha256 {digest}\n\
                 help: it is damaged or was changed; fetch it again, or restore it from a copy",
                named(path),
                printable::line(self.sha256())
            )));
        }
        let passed = Passed::unzip(path, bytes.into_owned(), self.dialect.as_ref())?;
        let catalog = load::from_passed(passed, None)?;
        if catalog.id() != self.id() || catalog.version().release() != self.version() {
            return Err(Error::invalid(format!(
                "{} holds {} {}, but the feed lists it as {self}\n\
                 help: correct the item, or restore the feed from a copy",
                named(path),
                catalog.id(),
                catalog.version()
            )));
        }
        Ok(catalog)
    }

    fn require_within_limit(&self, path: &Path, size: u64) -> Result<(), Error> {
        if size > MAX_ARCHIVE_BYTES {
            return Err(Error::invalid(format!(
                "{}, the package of {self}, is past the limit of {}\n\
                 help: restore it from a copy, or split the catalog",
                named(path),
                Limit::Archive
            )));
        }
        Ok(())
    }
}
