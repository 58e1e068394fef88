//! What a feed lists, and finding a release in it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use cuddler_rules::json::{self, Document, Kind};
use cuddler_rules::path::FileKind;
use cuddler_rules::printable;
use cuddler_rules::suggest::{self, quoted};

use super::Release;
#[cfg(feature = "check")]
use crate::dialect::Dialect;
use crate::files::{self, named, or_here};
use crate::wire::feed::{self, Item};
use crate::{Error, ErrorKind, Id, Version};

/// What a `feed.json` lists. It is read once, and does not see what is published later.
///
/// ```
#[doc = crate::examples::set_up!(feed)]
/// let index = cuddler::feed::Index::open("feed")?;
/// assert_eq!(Vec::from_iter(index.catalogs()), ["finance"]);
/// assert_eq!(index.versions("finance").len(), 2);
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Index {
    /// How messages name the feed.
    name: String,
    /// Sorted by id, then by version.
    releases: Vec<Release>,
    unusable: Vec<Unusable>,
}

/// An item that gives no release, with as much as can be told of it.
#[derive(Debug, Clone)]
struct Unusable {
    id: Option<String>,
    version: Option<String>,
    /// Its place, and what is wrong.
    reason: String,
}

impl Index {
    /// Reads the feed in a folder, or the feed file itself, whatever its name.
    ///
    /// # Errors
    ///
    /// [`Io`](ErrorKind::Io) if it cannot be read; otherwise as for [`from_bytes`](Self::from_bytes).
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let file = feed_file(path.as_ref());
        Self::parse(named(&file), &files::read(&file)?, file.parent())
    }

    /// Reads a `feed.json` that you fetched. Load its releases with `Release::load_bytes`.
    ///
    /// ```
    /// let error = cuddler::feed::Index::from_bytes("<h1>Not found</h1>").unwrap_err();
    /// assert!(error.message().starts_with("feed.json is not a feed"));
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid`](ErrorKind::Invalid) if it is not a JSON list, or is past the limit of 256 MiB. A
    /// bad item is no error here: it is [passed over](Self::passed_over).
    pub fn from_bytes(feed_json: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::parse(FileKind::Feed.file_name().into(), within_limit(feed_json.as_ref())?, None)
    }

    /// Every release, by id and then from the lowest version to the highest.
    pub fn releases(&self) -> &[Release] {
        &self.releases
    }

    /// The id of each catalog, in order.
    pub fn catalogs(&self) -> impl Iterator<Item = &Id> {
        self.releases.chunk_by(|a, b| a.id() == b.id()).map(|versions| versions[0].id())
    }

    /// The releases of one catalog, from the lowest version to the highest; none if it was never
    /// published.
    pub fn versions(&self, id: impl AsRef<str>) -> &[Release] {
        let id = id.as_ref();
        let start = self.releases.partition_point(|release| release.id().as_str() < id);
        let end = self.releases.partition_point(|release| release.id().as_str() <= id);
        &self.releases[start..end]
    }

    /// The highest version of a catalog, whenever it was published.
    ///
    /// ```
    #[doc = crate::examples::set_up!(feed)]
    /// let index = cuddler::feed::Index::open("feed")?;
    /// assert_eq!(index.latest("finance")?.version(), version!("1.1.0"));
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Usage`](ErrorKind::Usage) if the catalog was never published here.
    /// [`Invalid`](ErrorKind::Invalid) if an item that was [passed over](Self::passed_over) may be
    /// its latest version. A pre-release, such as `2.0.0-rc.1`, is never that.
    pub fn latest(&self, id: impl AsRef<str>) -> Result<&Release, Error> {
        let id = id.as_ref();
        let latest = self.versions(id).last();
        let may_be_later = |item: &&Unusable| match latest {
            Some(latest) => item.may_be_after(latest.version()),
            None => true,
        };
        if let Some(item) = self.unusable_of(id).find(may_be_later) {
            return Err(item.refuse(&format!("the latest version of {}", quoted(id))));
        }
        latest.ok_or_else(|| self.never_published(id))
    }

    /// One version of a catalog.
    ///
    /// ```
    #[doc = crate::examples::set_up!(feed)]
    /// let index = cuddler::feed::Index::open("feed")?;
    /// assert_eq!(index.release("finance", version!("1.0.0"))?.load()?, catalog);
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Usage`](ErrorKind::Usage) if it was never published here; the message says what was.
    /// [`Invalid`](ErrorKind::Invalid) if its item was [passed over](Self::passed_over).
    pub fn release(&self, id: impl AsRef<str>, version: Version) -> Result<&Release, Error> {
        let (id, version) = (id.as_ref(), version.release());
        let versions = self.versions(id);
        let place = match versions.binary_search_by_key(&version, Release::version) {
            Ok(found) => return Ok(&versions[found]),
            Err(place) => place,
        };
        let spelling = Some(version.to_string());
        if let Some(item) = self.unusable_of(id).find(|item| item.version == spelling) {
            return Err(item.refuse(&format!("{} {version}", quoted(id))));
        }
        if versions.is_empty() {
            return Err(self.never_published(id));
        }
        let start = place.saturating_sub(MOST_NAMED / 2);
        let nearest = versions.iter().skip(start).take(MOST_NAMED);
        let message = format!(
            "{} has no version {version} of `{id}`\nhelp: it has {}",
            self.name,
            some_of(nearest.map(|release| release.version().to_string()), versions.len())
        );
        Err(Error::new(ErrorKind::Usage, message))
    }

    /// A line for each item that gives no release, with its place and the cause: it is another
    /// tool's, lacks its digest, has a version that we cannot order, or contradicts another item.
    pub fn passed_over(&self) -> impl Iterator<Item = &str> {
        self.unusable.iter().map(|item| item.reason.as_str())
    }

    fn parse(name: String, bytes: &[u8], folder: Option<&Path>) -> Result<Self, Error> {
        let no_feed = |cause: &dyn std::fmt::Display| {
            Error::invalid(format!(
                "{name} is not a feed: {}\nhelp: fetch it again, or restore it from a copy",
                printable::line(&cause.to_string())
            ))
        };
        let text = json::decode(bytes).map_err(|fault| no_feed(&fault))?;
        let document = Document::parse(&text).map_err(|fault| no_feed(&fault))?;
        let kind = document.root().kind();
        if kind != Kind::Array {
            return Err(no_feed(&format!("it is {kind}, not a list of packages")));
        }

        let mut unusable = Vec::new();
        let mut listings: BTreeMap<(Id, Version), Vec<(usize, Release)>> = BTreeMap::new();
        for (number, item) in (1..).zip(feed::items(document.root())) {
            match Release::of(item, folder) {
                Ok(release) => {
                    let key = (release.id().clone(), release.version());
                    listings.entry(key).or_default().push((number, release));
                }
                Err(_) if unusable.len() == MOST_UNUSABLE => {
                    return Err(no_feed(&format!("over {MOST_UNUSABLE} items are no packages")));
                }
                Err(cause) => {
                    let reason = format!("item {number} of {name}: {}", cause.message());
                    unusable.push(Unusable::of(item, &reason));
                }
            }
        }
        let mut releases = Vec::new();
        for ((id, version), mut listed) in listings {
            let (first, release) = listed.remove(0);
            match listed.iter().find(|(_, other)| other.sha256() != release.sha256()) {
                None => releases.push(release),
                Some((second, _)) => unusable.push(Unusable {
                    id: Some(id.to_string()),
                    version: Some(version.to_string()),
                    reason: format!(
                        "items {first} and {second} of {name}: they list {release} with different digests"
                    ),
                }),
            }
        }
        Ok(Self { name, releases, unusable })
    }

    fn unusable_of<'a>(&'a self, id: &'a str) -> impl Iterator<Item = &'a Unusable> {
        self.unusable.iter().filter(move |item| item.id.as_deref() == Some(id))
    }

    fn never_published(&self, id: &str) -> Error {
        let ids: Vec<&str> = self.catalogs().map(Id::as_str).collect();
        let listed = some_of(ids.iter().take(MOST_NAMED).map(|id| format!("`{id}`")), ids.len());
        let help = match suggest::closest(id, ids.iter().copied()) {
            Some(near) => format!("did you mean `{near}`? The feed has {listed}"),
            None if ids.is_empty() => match self.passed_over().next() {
                Some(reason) => format!("no item of the feed can be read, such as {reason}"),
                None => "the feed has no catalog yet".into(),
            },
            None => format!("the feed has {listed}"),
        };
        let message = format!("{} was never published to {}\nhelp: {help}", quoted(id), self.name);
        Error::new(ErrorKind::Usage, message)
    }
}

/// # Feeds of another shape
#[cfg(feature = "check")]
impl Index {
    /// Reads a feed that was published in a dialect. Its releases load in that dialect. Needs the
    /// `check` feature.
    ///
    /// ```
    #[doc = crate::examples::set_up!(dialect)]
    /// # Feed::at("feed").dialect(&official).publish(&catalog)?;
    /// let index = cuddler::feed::Index::open_in("feed", &official)?;
    /// assert_eq!(index.latest("finance")?.load()?.name(), "Finance");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open). Also [`Invalid`](ErrorKind::Invalid) if the feed breaks the
    /// dialect's feed schema, or its functions fail on the feed or do not give it back.
    pub fn open_in(path: impl AsRef<Path>, dialect: &Dialect) -> Result<Self, Error> {
        let file = feed_file(path.as_ref());
        Self::parse_in(named(&file), files::read(&file)?, file.parent(), dialect)
    }

    /// Like [`from_bytes`](Self::from_bytes), for a feed that was published in a dialect.
    ///
    /// # Errors
    ///
    /// As for [`open_in`](Self::open_in).
    pub fn from_bytes_in(feed_json: impl AsRef<[u8]>, dialect: &Dialect) -> Result<Self, Error> {
        let bytes = within_limit(feed_json.as_ref())?;
        Self::parse_in(FileKind::Feed.file_name().into(), bytes.into(), None, dialect)
    }

    fn parse_in(
        name: String,
        bytes: Vec<u8>,
        folder: Option<&Path>,
        dialect: &Dialect,
    ) -> Result<Self, Error> {
        let ours = dialect.read_feed(&name, bytes)?;
        let mut index = Self::parse(name, ours.as_bytes(), folder)?;
        for release in &mut index.releases {
            release.dialect = Some(dialect.clone());
        }
        Ok(index)
    }
}

fn feed_file(given: &Path) -> PathBuf {
    if or_here(given).is_dir() { given.join(FileKind::Feed.file_name()) } else { given.into() }
}

fn within_limit(bytes: &[u8]) -> Result<&[u8], Error> {
    if bytes.len() as u64 > files::limits::MAX_FILE_BYTES {
        return Err(files::past_limit(FileKind::Feed.file_name()));
    }
    Ok(bytes)
}

/// How many ids or versions a message names.
const MOST_NAMED: usize = 10;

/// Each unusable item costs a message, which a huge list of numbers must not multiply.
const MOST_UNUSABLE: usize = 10_000;

fn some_of(named: impl Iterator<Item = String>, total: usize) -> String {
    let named: Vec<String> = named.collect();
    match total - named.len() {
        0 => named.join(", "),
        more => format!("{} and {more} more", named.join(", ")),
    }
}

impl Unusable {
    fn of(item: Item<'_>, reason: &str) -> Self {
        Self {
            id: item.catalog_id().map(|id| id.text.into_owned()),
            version: item.version().map(|version| version.text.into_owned()),
            reason: printable::line(reason).into_owned(),
        }
    }

    fn may_be_after(&self, latest: Version) -> bool {
        let spelling = self.version.as_deref().unwrap_or_default();
        match spelling.split_once('-') {
            Some((numbers, _pre_release)) => numbers.parse::<Version>().is_err(),
            None => !spelling.parse::<Version>().is_ok_and(|version| version <= latest),
        }
    }

    fn refuse(&self, wanted: &str) -> Error {
        Error::invalid(format!(
            "{wanted} cannot be read, because of {}\nhelp: repair the feed, or ask for another version",
            self.reason
        ))
    }
}
