//! Packages and the feed that lists them: see [`Feed`].

#[cfg(feature = "check")]
mod bump;
#[cfg(feature = "check")]
mod existing;
mod index;
#[cfg(feature = "check")]
mod left_out;
mod package;
mod published;
mod review;
mod shape;
mod transaction;
mod zip;

use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub use published::Published;

use crate::wire::listing::Metadata;
use crate::{Catalog, Error, Text};
use package::Package;
use shape::Shape;

/// A folder of published catalogs: `feed.json`, and a zip for each version under `packages/`.
///
/// What is published never changes. Publishing the same version again does nothing if its content
/// and metadata are the same, and is refused if they are not. Any number of processes may publish
/// to one feed at once. To read a feed, see [`feed::Index`](crate::feed::Index).
///
/// ```
#[doc = crate::examples::set_up!(folder)]
/// let feed = Feed::at("feed").organization("Finance").tags(["claims"]);
/// assert!(feed.publish(&catalog)?.is_new());
/// assert!(!feed.publish(&catalog)?.is_new());
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Feed {
    folder: PathBuf,
    metadata: Metadata,
    time: Option<SystemTime>,
    is_dry_run: bool,
    denies_warnings: bool,
    shape: Shape,
}

impl Feed {
    /// The feed in `folder`. The first publish creates it.
    pub fn at(folder: impl AsRef<Path>) -> Self {
        let folder = folder.as_ref();
        let folder = if folder.as_os_str().is_empty() { ".".into() } else { folder.into() };
        Self {
            folder,
            metadata: Metadata::default(),
            time: None,
            is_dry_run: false,
            denies_warnings: false,
            shape: Shape::Ours,
        }
    }

    /// Lists what is published next under this author.
    pub fn author(mut self, author: impl Into<Text>) -> Self {
        self.metadata.author = Some(author.into().0);
        self
    }

    /// Lists it under this organization.
    pub fn organization(mut self, organization: impl Into<Text>) -> Self {
        self.metadata.organization = Some(organization.into().0);
        self
    }

    /// Lists it in these categories.
    pub fn categories(mut self, categories: impl IntoIterator<Item = impl Into<Text>>) -> Self {
        self.metadata.categories = categories.into_iter().map(|text| text.into().0).collect();
        self
    }

    /// Lists it with these tags.
    pub fn tags(mut self, tags: impl IntoIterator<Item = impl Into<Text>>) -> Self {
        self.metadata.tags = tags.into_iter().map(|text| text.into().0).collect();
        self
    }

    /// Says what installing it does.
    pub fn installation_summary(mut self, summary: impl Into<Text>) -> Self {
        self.metadata.installation_summary = Some(summary.into().0);
        self
    }

    /// Records this time instead of the current one, for a reproducible feed.
    pub fn published_on(self, time: SystemTime) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Makes every check and returns the same result, but writes nothing.
    ///
    /// ```
    #[doc = crate::examples::set_up!(folder)]
    /// assert!(Feed::at("feed").dry_run(true).publish(&catalog)?.is_new());
    /// assert!(!std::fs::exists("feed/feed.json")?);
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn dry_run(self, is_dry_run: bool) -> Self {
        Self { is_dry_run, ..self }
    }

    /// Refuses, and writes nothing, if a new version has a warning or is too small a bump over the
    /// one before it. A bump that cannot be judged, as without the `check` feature, is refused too.
    /// A version that is in the feed already is not.
    ///
    /// ```
    #[doc = crate::examples::set_up!(feed)]
    /// let mut draft = catalog.into_builder().version(version!("1.1.1"));
    /// draft.workflow_mut("claim")?.remove_step("pay")?; // which needs 2.0.0
    /// let error = Feed::at("feed").deny_warnings(true).publish(&draft.build()?).unwrap_err();
    /// assert_eq!(error.kind(), cuddler::ErrorKind::Refused);
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn deny_warnings(self, denies_warnings: bool) -> Self {
        Self { denies_warnings, ..self }
    }

    /// Writes packages and `feed.json` in a dialect's shape, and reads the earlier ones in it.
    /// Whatever would break its schemas, or not read back, is refused before anything is written.
    /// Needs the `check` feature.
    ///
    /// ```
    #[doc = crate::examples::set_up!(dialect)]
    /// assert!(Feed::at("feed").dialect(&official).publish(&catalog)?.is_new());
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    #[cfg(feature = "check")]
    pub fn dialect(self, dialect: &crate::dialect::Dialect) -> Self {
        Self { shape: Shape::Theirs(dialect.clone()), ..self }
    }

    /// Packages a catalog and lists it in the feed.
    ///
    /// ```
    #[doc = crate::examples::set_up!(folder)]
    /// let published = Feed::at("feed").publish(&catalog)?;
    /// assert!(published.package().ends_with("packages/finance/finance-1.0.0.zip"));
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Refused`](crate::ErrorKind::Refused) if the version is already published with other
    /// content or metadata, if the catalog holds an `<UNRESOLVED…>` marker, or on a
    /// [denied warning](Self::deny_warnings). [`Invalid`](crate::ErrorKind::Invalid) if `feed.json`
    /// is damaged, or is missing though there are packages; if a setting is blank; or if a file,
    /// the package or the feed would be past the limit on reading it. [`Io`](crate::ErrorKind::Io)
    /// if the folder cannot be read, locked or written.
    pub fn publish(&self, catalog: &Catalog) -> Result<Published, Error> {
        self.publish_all([catalog]).map(|mut published| published.remove(0))
    }

    /// Publishes several catalogs. If [`publish`](Self::publish) would refuse one, none is published.
    ///
    /// # Errors
    ///
    /// As for [`publish`](Self::publish).
    pub fn publish_all<'a>(
        &self,
        catalogs: impl IntoIterator<Item = &'a Catalog>,
    ) -> Result<Vec<Published>, Error> {
        let catalogs: Vec<&Catalog> = catalogs.into_iter().collect();
        let packages: Vec<Package> =
            catalogs.iter().map(|catalog| self.shape.package(catalog)).collect::<Result<_, _>>()?;
        #[cfg_attr(not(feature = "check"), allow(unused_variables))]
        let judge = |results: &mut [Published]| {
            #[cfg(feature = "check")]
            for (published, &catalog) in results.iter_mut().zip(&catalogs) {
                published.judge_bump(&self.shape, &packages, || Ok(catalog));
            }
        };
        review::publish(self, &packages, |_| Ok(()), judge)
    }
}
