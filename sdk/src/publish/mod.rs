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
mod transaction;
mod zip;

use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub use published::Published;

use crate::wire::listing::Metadata;
use crate::{Catalog, Error, Text};
use package::Package;

/// A folder of published catalogs: `feed.json`, and a zip for each version under `packages/`.
///
/// What is published never changes. Publishing the same version again does nothing if its content
/// and metadata are the same, and is refused if they are not. Any number of processes may publish
/// to one feed at once. To read a feed, see [`feed::Index`](crate::feed::Index).
///
/// ```
/// # use cuddler::prelude::*;
/// # fn publish(catalog: &Catalog) -> Result<(), cuddler::Error> {
/// let published = Feed::at("feed").organization("Support").tags(["intake"]).publish(catalog)?;
/// println!("{published}");
/// # Ok(())
/// # }
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Feed {
    folder: PathBuf,
    metadata: Metadata,
    time: Option<SystemTime>,
    is_dry_run: bool,
    denies_warnings: bool,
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
    pub fn dry_run(self, is_dry_run: bool) -> Self {
        Self { is_dry_run, ..self }
    }

    /// Refuses, and writes nothing, if a new version has a warning or is too small a bump over the
    /// one before it. A bump that cannot be judged, as without the `check` feature, is refused too.
    /// A version that is in the feed already is not.
    ///
    /// ```
    /// # use cuddler::prelude::*;
    /// # fn release(catalog: &Catalog) -> Result<(), cuddler::Error> {
    /// Feed::at("feed").deny_warnings(true).publish(catalog)?;
    /// # Ok(())
    /// # }
    /// ```
    pub fn deny_warnings(self, denies_warnings: bool) -> Self {
        Self { denies_warnings, ..self }
    }

    /// Packages a catalog and lists it.
    ///
    /// # Errors
    ///
    /// [`Refused`](crate::ErrorKind::Refused) if the version is already published with other
    /// content or metadata, if the catalog holds an `<UNRESOLVED…>` marker, or on a
    /// [denied warning](Self::deny_warnings).
    /// [`Invalid`](crate::ErrorKind::Invalid) if `feed.json` is damaged, or is missing though there
    /// are packages; or if a file, the package or the feed would be past the limit on reading it.
    pub fn publish(&self, catalog: &Catalog) -> Result<Published, Error> {
        self.publish_all([catalog]).map(|mut published| published.remove(0))
    }

    /// Publishes several catalogs. If [`publish`](Self::publish) would refuse one, none is published.
    pub fn publish_all<'a>(
        &self,
        catalogs: impl IntoIterator<Item = &'a Catalog>,
    ) -> Result<Vec<Published>, Error> {
        let catalogs: Vec<&Catalog> = catalogs.into_iter().collect();
        let packages: Vec<Package> =
            catalogs.iter().copied().map(Package::of).collect::<Result<_, _>>()?;
        #[cfg_attr(not(feature = "check"), allow(unused_variables))]
        let judge = |results: &mut [Published]| {
            #[cfg(feature = "check")]
            for (published, &catalog) in results.iter_mut().zip(&catalogs) {
                published.judge_bump(&packages, || Ok(catalog));
            }
        };
        review::publish(self, &packages, |_| Ok(()), judge)
    }
}
