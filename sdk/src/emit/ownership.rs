//! Which files in a catalog's folder emit may replace or delete.

use std::collections::BTreeMap;
use std::path::Path;

use cuddler_rules::path::FileKind;

use super::record::Record;
use crate::Error;
use crate::files::loaded::LoadedFrom;
use crate::files::{Output, Owner, Wording, is_same_text, sha256, with_line_ends};
use crate::wire::Files;

pub(super) struct Ownership {
    pub(super) record: Record,
    /// The digests of the files that the catalog has now.
    pub(super) digests: BTreeMap<String, String>,
    /// The digests of the files here that the catalog was loaded from.
    loaded: BTreeMap<String, String>,
}

impl Ownership {
    pub(super) fn read(
        root: &Path,
        wanted: &Files,
        source: Option<&LoadedFrom>,
    ) -> Result<Self, Error> {
        let mut loaded = BTreeMap::new();
        if let Some(source) = source
            && root.canonicalize().is_ok_and(|root| root == source.folder)
        {
            loaded = source.digests();
        }
        let digests = wanted.iter().map(|(path, bytes)| (path.clone(), sha256(bytes))).collect();
        Ok(Self { record: Record::read(root)?, digests, loaded })
    }

    /// Every file that was emitted here, or loaded from here.
    pub(super) fn paths(&self) -> impl Iterator<Item = &String> {
        self.record.paths().chain(self.loaded.keys())
    }
}

impl Output for Ownership {
    const WORDING: Wording = Wording {
        shows_diffs: true,
        out_of_date: "emit it again",
        in_the_way: "carry the edits over to the source and delete the files",
    };

    fn owner(&self, path: &str, found: &[u8]) -> Owner {
        let known = [&self.record.files, &self.record.previous, &self.loaded];
        let digests: Vec<&String> = known.iter().filter_map(|map| map.get(path)).collect();
        let is_known = |bytes: &[u8]| digests.contains(&&sha256(bytes));
        if digests.is_empty() {
            Owner::Stranger
        } else if is_known(found)
            || is_known(&with_line_ends(found, b"\n"))
            || is_known(&with_line_ends(found, b"\r\n"))
        {
            Owner::Us
        } else {
            Owner::Editor
        }
    }

    /// A script's line ends are its author's, so they may differ only in a script that we wrote
    /// before. A loaded file is made canonical, as formatting would.
    fn is_current(&self, path: &str, found: &[u8], wanted: &[u8]) -> bool {
        let is_new_script = FileKind::of(path) == Some(FileKind::Script)
            && (self.record.files.get(path) != self.digests.get(path)
                || self.record.previous.contains_key(path));
        if is_new_script || self.loaded.contains_key(path) {
            found == wanted
        } else {
            is_same_text(found, wanted)
        }
    }
}
