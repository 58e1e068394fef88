//! One item of a feed.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::wire::feed::{Item, TextAt};
use crate::{Error, Id, Version};

/// One published version of one catalog, as its feed lists it. It displays as `finance 1.2.0`.
///
/// ```
#[doc = crate::examples::set_up!(feed)]
/// let index = cuddler::feed::Index::open("feed")?;
/// let first = &index.releases()[0];
/// assert_eq!(first.to_string(), "finance 1.0.0");
/// assert_eq!(first.download_url(), "packages/finance/finance-1.0.0.zip");
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Release {
    id: Id,
    version: Version,
    name: Option<String>,
    description: Option<String>,
    published_on: Option<String>,
    download_url: String,
    sha256: String,
    /// The feed's folder, unless the feed was given as bytes.
    #[cfg_attr(not(feature = "check"), allow(dead_code))]
    pub(super) folder: Option<PathBuf>,
    /// The shape of its package, unless that is ours.
    #[cfg(feature = "check")]
    pub(crate) dialect: Option<crate::dialect::Dialect>,
}

impl Release {
    pub(crate) fn of(item: Item<'_>, folder: Option<&Path>) -> Result<Self, Error> {
        let optional = |value: Option<TextAt<'_>>| value.map(|value| value.text.into_owned());
        let required = |value: Option<TextAt<'_>>, what: &str| {
            optional(value).ok_or_else(|| Error::invalid(format!("it has no {what}")))
        };
        Ok(Self {
            id: required(item.catalog_id(), "catalog id")?.parse()?,
            version: required(item.version(), "version")?.parse()?,
            name: optional(item.display_name()),
            description: optional(item.description()),
            published_on: optional(item.published_on()),
            download_url: required(item.download_url(), "download URL")?,
            sha256: required(item.package_sha256(), "SHA-256")?.to_ascii_lowercase(),
            folder: folder.map(PathBuf::from),
            #[cfg(feature = "check")]
            dialect: None,
        })
    }

    /// The catalog's id.
    pub fn id(&self) -> &Id {
        &self.id
    }

    /// The catalog's version. The integer version `n` is listed as `n.0.0`.
    pub fn version(&self) -> Version {
        self.version
    }

    /// The catalog's name, or its id if the feed gives none.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(self.id.as_str())
    }

    /// The catalog's description, if the feed gives one.
    pub fn description(&self) -> Option<&str> {
        self.description.as_deref()
    }

    /// When it was published, as the feed spells it, such as `2027-01-15T08:00:00Z`.
    pub fn published_on(&self) -> Option<&str> {
        self.published_on.as_deref()
    }

    /// Where the package is: as a rule, a path from the folder or the address of `feed.json`.
    ///
    /// A feed may name any address, so look at it before you fetch it with your credentials.
    pub fn download_url(&self) -> &str {
        &self.download_url
    }

    /// The SHA-256 that the package must have, in lower-case hexadecimal.
    pub fn sha256(&self) -> &str {
        &self.sha256
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.id, self.version)
    }
}
