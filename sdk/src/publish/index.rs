//! The items of `feed.json`. They stay as parsed text, so that existing ones are kept whole.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use cuddler_rules::json::{Document, Kind, Node, Position, Writer};

use crate::{Error, Id, Version};

#[derive(Default)]
pub(super) struct Index<'a> {
    /// In the order that the standard asks for.
    pub(super) items: BTreeMap<(Id, Version), Node<'a>>,
    /// Whose package each `downloadUrl` names.
    pub(super) owners: HashMap<String, (Id, Version)>,
}

impl<'a> Index<'a> {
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
        for item in root.elements() {
            let key = identity(item).map_err(|cause| fail(item, &cause))?;
            if index.items.contains_key(&key) {
                return Err(fail(item, &format!("it lists {} {} twice", key.0, key.1)));
            }
            index.insert(key, item);
        }
        Ok(index)
    }

    pub(super) fn insert(&mut self, key: (Id, Version), item: Node<'a>) {
        let url = item.text("downloadUrl").unwrap_or_default();
        self.owners.entry(url.trim_start_matches("./").into()).or_insert_with(|| key.clone());
        self.items.insert(key, item);
    }

    pub(super) fn to_text(&self) -> String {
        let mut writer = Writer::new(String::new());
        writer.open('[');
        for &item in self.items.values() {
            writer.element();
            writer.copy(item);
        }
        writer.close(']');
        writer.finish()
    }
}

fn identity(item: Node<'_>) -> Result<(Id, Version), String> {
    let text = |key| item.text(key).ok_or_else(|| format!("an item has no `{key}` text"));
    let id = text("catalogId")?.parse().map_err(|fault: Error| fault.to_string())?;
    let version = text("version")?.parse().map_err(|fault: Error| fault.to_string())?;
    for key in ["publishedOnUtc", "downloadUrl", "packageSha256"] {
        text(key)?;
    }
    match item.get("manifest").map(Node::kind) {
        Some(Kind::Object) => Ok((id, version)),
        _ => Err("an item has no `manifest` object".into()),
    }
}

pub(super) fn damaged(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!(
        "{} is damaged, so nothing was published: {cause}\nhelp: repair it, or restore it from a copy",
        path.display()
    ))
}

/// The first piece of listing metadata in which two items differ, and both its values.
pub(super) fn metadata_difference(listed: Node<'_>, new: Node<'_>) -> Option<String> {
    let value = |item: Node<'_>, key| {
        let value = item.get("manifest")?.get(key)?;
        let texts: Vec<_> = value.elements().chain([value]).filter_map(Node::as_str).collect();
        (!texts.is_empty()).then(|| format!("{texts:?}").trim_matches(['[', ']']).to_owned())
    };
    let keys = ["author", "organization", "categories", "tags", "installationSummary"];
    keys.into_iter().find_map(|key| {
        let [listed, new] =
            [listed, new].map(|item| value(item, key).unwrap_or_else(|| "nothing".into()));
        (listed != new).then(|| format!("`{key}` is listed as {listed}, and would be {new}"))
    })
}
