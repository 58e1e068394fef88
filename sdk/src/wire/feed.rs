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
const DISPLAY_NAME: &str = "displayName";
const DESCRIPTION: &str = "description";
const PUBLISHED_ON: &str = "publishedOnUtc";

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

/// Whether a file of any name is a list of packages, or an empty list.
#[cfg(feature = "check")]
pub(crate) fn looks_like_one(root: Node<'_>) -> bool {
    let is_package = |item: Item<'_>| {
        let has = |key: &str| item.node.get(key).or_else(|| item.in_manifest(key)).is_some();
        has(CATALOG_ID) || has(PACKAGE_SHA256)
    };
    let is_empty = root.kind() == cuddler_rules::json::Kind::Array && items(root).next().is_none();
    is_empty || items(root).any(is_package)
}

/// Like [`looks_like_one`], for a text that is not JSON.
#[cfg(feature = "check")]
pub(crate) fn looks_like_a_damaged_one(text: &str) -> bool {
    text.trim_start().starts_with('[') && text.contains(&format!("\"{CATALOG_ID}\""))
}

impl<'a> Item<'a> {
    pub(crate) fn catalog_id(self) -> Option<TextAt<'a>> {
        self.text(CATALOG_ID)
    }

    pub(crate) fn version(self) -> Option<TextAt<'a>> {
        self.text(VERSION)
    }

    pub(crate) fn display_name(self) -> Option<TextAt<'a>> {
        self.text(DISPLAY_NAME)
    }

    pub(crate) fn description(self) -> Option<TextAt<'a>> {
        self.text(DESCRIPTION)
    }

    pub(crate) fn published_on(self) -> Option<TextAt<'a>> {
        self.text(PUBLISHED_ON)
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

/// A value in an item's manifest that is not what follows from its package.
#[cfg(feature = "check")]
pub(crate) struct Contradiction<'a> {
    pub(crate) key: &'static str,
    pub(crate) at: Node<'a>,
    /// One text, or the ids in a list.
    pub(crate) listed: Vec<String>,
    pub(crate) derived: Vec<String>,
}

/// A list in an item's manifest, and the keys of its entries.
#[cfg(feature = "check")]
struct List {
    key: &'static str,
    id: &'static str,
    text: &'static str,
}

#[cfg(feature = "check")]
const LISTS: [List; 2] = [
    List { key: "workflows", id: "workflowId", text: "title" },
    List { key: "supportAssets", id: "assetId", text: DESCRIPTION },
];

#[cfg(feature = "check")]
const RELATIVE_PATH: &str = "relativePath";

#[cfg(feature = "check")]
impl<'a> Contradiction<'a> {
    fn in_text(key: &'static str, listed: Node<'a>, derived: Node<'_>) -> Option<Self> {
        let at = listed.get(key)?;
        let (listed, derived) = (at.as_str()?, derived.text(key)?);
        (listed != derived).then(|| Self {
            key,
            at,
            listed: vec![listed.into_owned()],
            derived: vec![derived.into_owned()],
        })
    }
}

#[cfg(feature = "check")]
impl<'a> Item<'a> {
    /// The time of publishing, at each level that has one.
    pub(crate) fn times(self) -> impl Iterator<Item = TextAt<'a>> {
        let nodes = [self.node.get(PUBLISHED_ON), self.in_manifest(PUBLISHED_ON)];
        nodes.into_iter().flatten().filter_map(|node| Some(TextAt { text: node.as_str()?, node }))
    }

    /// Where it differs from the item that is derived from its package. A key that it lacks is no
    /// difference, since it may have another shape.
    pub(crate) fn contradictions(self, derived: Item<'_>) -> Vec<Contradiction<'a>> {
        let (manifest, derived) = (self.manifest(), derived.manifest());
        let mut found = Vec::new();
        for key in [DISPLAY_NAME, DESCRIPTION] {
            found.extend(Contradiction::in_text(key, manifest, derived));
        }
        for List { key, id, text } in LISTS {
            let ids = |manifest: Node<'_>| -> Option<Vec<String>> {
                manifest.list(key).map(|entry| entry.text(id).map(String::from)).collect()
            };
            let (Some(at), Some(listed_ids), Some(derived_ids)) =
                (manifest.get(key), ids(manifest), ids(derived))
            else {
                continue;
            };
            if listed_ids != derived_ids {
                found.push(Contradiction { key, at, listed: listed_ids, derived: derived_ids });
                continue;
            }
            for (listed, derived) in at.elements().zip(derived.list(key)) {
                found.extend(Contradiction::in_text(text, listed, derived));
                found.extend(Contradiction::in_text(RELATIVE_PATH, listed, derived));
            }
        }
        found
    }

    fn manifest(self) -> Node<'a> {
        self.node.get(MANIFEST).unwrap_or(self.node)
    }

    /// What the item repeats from its manifest.
    pub(crate) fn repeated(self) -> impl Iterator<Item = Repeated<'a>> {
        const KEYS: [&str; 8] = [
            CATALOG_ID,
            VERSION,
            DISPLAY_NAME,
            DESCRIPTION,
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
        let entries = LISTS.into_iter().flat_map(move |list| self.manifest().list(list.key));
        entries.filter_map(|entry| {
            let node = entry.get(RELATIVE_PATH)?;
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
        for key in [CATALOG_ID, VERSION, PUBLISHED_ON, DOWNLOAD_URL, PACKAGE_SHA256] {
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
