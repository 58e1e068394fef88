//! The parts of an xlsx file, and the relations between them.

use std::collections::BTreeMap;

use crate::refusal::Refusal;
use crate::source::archive::Archive;
use crate::source::xml;
use crate::workbook::tree::{attribute, descendants};

pub(super) struct Package<'a>(Archive<'a>);

/// A part's relations, by their ids.
pub(super) struct Relations(BTreeMap<String, Relation>);

struct Relation {
    /// The end of its type, such as `comments`.
    kind: String,
    path: String,
}

impl<'a> Package<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, Refusal> {
        Archive::open(bytes).map(Self)
    }

    /// A part that is missing is an empty element.
    pub(super) fn text(&mut self, path: &str) -> Result<String, Refusal> {
        let bytes = self.0.entry(path)?.filter(|bytes| !bytes.is_empty());
        let bytes = bytes.unwrap_or_else(|| b"<missing/>".into());
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }

    pub(super) fn relations(&mut self, part: &str) -> Result<Relations, Refusal> {
        let (folder, file) = part.rsplit_once('/').unwrap_or(("", part));
        let text = self.text(&format!("{folder}/_rels/{file}.rels"))?;
        let mut relations = BTreeMap::new();
        for relation in descendants(xml::parse(&text)?.root(), "Relationship") {
            let [id, kind, target] =
                ["Id", "Type", "Target"].map(|name| attribute(relation, name).unwrap_or_default());
            let kind = kind.rsplit('/').next().unwrap_or(kind).into();
            relations.insert(id.into(), Relation { kind, path: resolve(folder, target) });
        }
        Ok(Relations(relations))
    }
}

impl Relations {
    pub(super) fn path(&self, id: &str) -> Option<&str> {
        self.0.get(id).map(|relation| relation.path.as_str())
    }

    /// Each path once, however many relations lead to it.
    pub(super) fn of_kind(&self, kind: &str) -> Vec<&str> {
        let found = self.0.values().filter(|relation| relation.kind == kind);
        let mut paths: Vec<&str> = found.map(|relation| relation.path.as_str()).collect();
        paths.sort_unstable();
        paths.dedup();
        paths
    }
}

fn resolve(folder: &str, target: &str) -> String {
    let mut path = if target.starts_with('/') { Vec::new() } else { folder.split('/').collect() };
    for segment in target.split('/') {
        match segment {
            "" | "." => {}
            ".." => drop(path.pop()),
            _ => path.push(segment),
        }
    }
    path.join("/")
}
