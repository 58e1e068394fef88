//! `.cuddler-emit.json`: which files emit owns.

use std::collections::BTreeMap;
use std::path::Path;

use cuddler_rules::json;
use cuddler_rules::path::{self, EMIT_RECORD, FileKind};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::files::{self, Confined, Durability};

const VERSION: u64 = 1;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Record {
    version: u64,
    /// The SHA-256 of each file as it was written.
    pub(super) files: BTreeMap<String, String>,
    /// Only while an emit is under way: the digests of the files that it will replace or delete.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) previous: BTreeMap<String, String>,
}

impl Record {
    pub(super) fn new(files: BTreeMap<String, String>, previous: BTreeMap<String, String>) -> Self {
        Self { version: VERSION, files, previous }
    }

    /// A record that is missing or damaged, or of a version that we do not know, owns nothing.
    pub(super) fn read(root: &Path) -> Result<Self, Error> {
        match Confined::new(root).file(EMIT_RECORD)? {
            (place, Some(_)) => Ok(Self::parse(&files::read(&place)?).unwrap_or_default()),
            (_, None) => Ok(Self::default()),
        }
    }

    fn parse(bytes: &[u8]) -> Option<Self> {
        let record: Self = serde_json::from_str(&json::decode(bytes).ok()?).ok()?;
        let could_be_ours = |path: &String| path::is_confined(path) && FileKind::of(path).is_some();
        (record.version == VERSION && record.paths().all(could_be_ours)).then_some(record)
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &String> {
        self.files.keys().chain(self.previous.keys())
    }

    pub(super) fn save(&self, root: &Path) -> Result<(), Error> {
        // Maps of strings always serialise.
        let mut bytes = serde_json::to_vec_pretty(self).unwrap_or_default();
        bytes.push(b'\n');
        files::replace(&root.join(EMIT_RECORD), &bytes, Durability::Cached)
    }
}
