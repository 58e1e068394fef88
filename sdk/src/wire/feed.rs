//! A borrowed view of `feed.json`. It takes any JSON, since `check` also reads feeds that are
//! invalid or have another shape.

use std::borrow::Cow;

use cuddler_rules::json::Node;

/// The folder beside `feed.json` that holds the packages.
pub(crate) const PACKAGES_FOLDER: &str = "packages";

const CATALOG_ID: &str = "catalogId";
const VERSION: &str = "version";
const DOWNLOAD_URL: &str = "downloadUrl";
const PACKAGE_SHA256: &str = "packageSha256";
const MANIFEST: &str = "manifest";

/// One version of one catalog.
#[derive(Clone, Copy)]
pub(crate) struct Item<'a> {
    pub(crate) node: Node<'a>,
}

/// A string, and where it stands.
pub(crate) struct TextAt<'a> {
    pub(crate) text: Cow<'a, str>,
    #[cfg_attr(not(feature = "check"), allow(dead_code))]
    pub(crate) node: Node<'a>,
}

/// The items of a feed; nothing if it is not a list.
pub(crate) fn items(feed: Node<'_>) -> impl Iterator<Item = Item<'_>> {
    feed.elements().map(|node| Item { node })
}

/// Whether a file of any name starts as a feed does.
#[cfg(feature = "check")]
pub(crate) fn looks_like_one(root: Node<'_>) -> bool {
    items(root).next().is_some_and(|item| item.node.get(CATALOG_ID).is_some())
}

impl<'a> Item<'a> {
    pub(crate) fn catalog_id(self) -> Option<TextAt<'a>> {
        self.text(CATALOG_ID)
    }

    pub(crate) fn version(self) -> Option<TextAt<'a>> {
        self.text(VERSION)
    }

    /// Where the package is, without a leading `./`.
    pub(crate) fn download_url(self) -> Option<TextAt<'a>> {
        let mut url = self.text(DOWNLOAD_URL)?;
        if url.text.starts_with("./") {
            url.text = url.text.trim_start_matches("./").to_owned().into();
        }
        Some(url)
    }

    pub(crate) fn package_sha256(self) -> Option<TextAt<'a>> {
        self.text(PACKAGE_SHA256)
    }

    /// The level of some keys is our own choice, so other shapes may have them in the manifest.
    fn text(self, key: &str) -> Option<TextAt<'a>> {
        let node = self.node.get(key).or_else(|| self.in_manifest(key))?;
        Some(TextAt { text: node.as_str()?, node })
    }

    fn in_manifest(self, key: &str) -> Option<Node<'a>> {
        self.node.get(MANIFEST)?.get(key)
    }
}

/// A key that both an item and its manifest have.
#[cfg(feature = "check")]
pub(crate) struct Repeated<'a> {
    pub(crate) key: &'static str,
    pub(crate) in_item: Node<'a>,
    pub(crate) in_manifest: Node<'a>,
}

#[cfg(feature = "check")]
impl<'a> Item<'a> {
    /// What the item repeats from its manifest.
    pub(crate) fn repeated(self) -> impl Iterator<Item = Repeated<'a>> {
        const KEYS: [&str; 8] = [
            CATALOG_ID,
            VERSION,
            "displayName",
            "description",
            "author",
            "organization",
            "categories",
            "tags",
        ];
        KEYS.into_iter().filter_map(move |key| {
            Some(Repeated {
                key,
                in_item: self.node.get(key)?,
                in_manifest: self.in_manifest(key)?,
            })
        })
    }

    /// The paths of the workflows and scripts that the package is said to hold.
    pub(crate) fn listed_paths(self) -> impl Iterator<Item = TextAt<'a>> {
        let manifest = self.node.get(MANIFEST).unwrap_or(self.node);
        manifest.list("workflows").chain(manifest.list("supportAssets")).filter_map(|entry| {
            let node = entry.get("relativePath")?;
            Some(TextAt { text: node.as_str()?, node })
        })
    }
}

/// A piece of the publisher's metadata: no text, one, or a list of them.
#[cfg(feature = "publish")]
pub(crate) struct Label<'a> {
    pub(crate) key: &'static str,
    pub(crate) texts: Vec<Cow<'a, str>>,
}

#[cfg(feature = "publish")]
impl<'a> Item<'a> {
    /// The first part that every item of our shape has, and this one lacks, in words.
    pub(crate) fn missing_part(self) -> Option<String> {
        for key in [CATALOG_ID, VERSION, "publishedOnUtc", DOWNLOAD_URL, PACKAGE_SHA256] {
            if self.node.text(key).is_none() {
                return Some(format!("`{key}` text"));
            }
        }
        if self.node.get(MANIFEST).map(Node::kind) != Some(cuddler_rules::json::Kind::Object) {
            return Some(format!("`{MANIFEST}` object"));
        }
        None
    }

    /// Each piece of metadata that a publisher may add, in a fixed order.
    pub(crate) fn labels(self) -> [Label<'a>; 5] {
        ["author", "organization", "categories", "tags", "installationSummary"].map(|key| {
            let mut texts = Vec::new();
            if let Some(value) = self.in_manifest(key) {
                texts.extend(value.as_str());
                texts.extend(value.elements().filter_map(Node::as_str));
            }
            Label { key, texts }
        })
    }
}
