//! The items of `feed.json`. They stay as parsed text, so that existing ones are kept whole.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::path::Path;

use cuddler_rules::json::{Document, Kind, Node, Position, Writer};
use cuddler_rules::printable;

use crate::wire::feed::{self, Item, Label};
use crate::{Error, Id, Version};

/// Names one version of one catalog. These sort as the standard wants a feed's items.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ReleaseId {
    pub(super) id: Id,
    pub(super) version: Version,
}

impl ReleaseId {
    fn of(item: Item<'_>) -> Result<Self, Error> {
        if let Some(part) = item.missing_part() {
            return Err(Error::invalid(format!("an item has no {part}")));
        }
        let id = item.catalog_id().map(|id| id.text).unwrap_or_default();
        let version = item.version().map(|version| version.text).unwrap_or_default();
        Ok(Self { id: id.parse()?, version: version.parse()? })
    }
}

impl fmt::Display for ReleaseId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.id, self.version)
    }
}

#[derive(Default)]
pub(super) struct Items<'a> {
    items: BTreeMap<ReleaseId, Item<'a>>,
    /// Whose package each download URL names.
    owners: HashMap<String, ReleaseId>,
}

impl<'a> Items<'a> {
    pub(super) fn read(document: &'a Document<'a>, path: &Path) -> Result<Self, Error> {
        let fail = |node: Node<'_>, cause: &str| {
            let Position { line, .. } = Position::after(&document.text()[..node.span().start]);
            damaged(path, format_args!("{cause} (line {line})"))
        };
        let root = document.root();
        if root.kind() != Kind::Array {
            return Err(fail(root, &format!("it is {}, not a list of packages", root.kind())));
        }
        let mut index = Self::default();
        for item in feed::items(root) {
            let release = ReleaseId::of(item).map_err(|cause| fail(item.node, cause.message()))?;
            if index.items.contains_key(&release) {
                return Err(fail(item.node, &format!("it lists {release} twice")));
            }
            index.insert(release, item);
        }
        Ok(index)
    }

    pub(super) fn get(&self, release: &ReleaseId) -> Option<Item<'a>> {
        self.items.get(release).copied()
    }

    /// The highest lower version of the same catalog.
    pub(super) fn before(&self, release: &ReleaseId) -> Option<Item<'a>> {
        let (earlier, &item) = self.items.range(..release).next_back()?;
        (earlier.id == release.id).then_some(item)
    }

    pub(super) fn owner(&self, url: &str) -> Option<&ReleaseId> {
        self.owners.get(url)
    }

    pub(super) fn insert(&mut self, release: ReleaseId, item: Item<'a>) {
        if let Some(url) = item.download_url() {
            self.owners.entry(url.text.into()).or_insert_with(|| release.clone());
        }
        self.items.insert(release, item);
    }

    pub(super) fn to_text(&self) -> String {
        let mut writer = Writer::new(String::new());
        writer.open('[');
        for item in self.items.values() {
            writer.element();
            writer.copy(item.node);
        }
        writer.close(']');
        writer.finish()
    }
}

pub(super) fn damaged(path: &Path, cause: impl fmt::Display) -> Error {
    let problem = format!("{} is damaged, so nothing was published: {cause}", path.display());
    Error::invalid(format!(
        "{}\nhelp: repair it, or restore it from a copy",
        printable::line(&problem)
    ))
}

/// The first piece of listing metadata in which two items differ, and both its values.
pub(super) fn metadata_difference(listed: Item<'_>, new: Item<'_>) -> Option<String> {
    for (listed, new) in listed.labels().iter().zip(&new.labels()) {
        if listed.texts != new.texts {
            let (key, listed, new) = (listed.key, in_words(listed), in_words(new));
            return Some(format!("`{key}` is listed as {listed}, and would be {new}"));
        }
    }
    None
}

fn in_words(label: &Label<'_>) -> String {
    if label.texts.is_empty() {
        return "nothing".into();
    }
    label.texts.iter().map(|text| format!("{text:?}")).collect::<Vec<_>>().join(", ")
}
