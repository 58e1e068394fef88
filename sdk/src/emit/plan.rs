//! Decides what to do with every file before anything is written.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs::Permissions;
use std::path::{Path, PathBuf};

use cuddler_rules::path::{EMIT_RECORD, FileKind};

use super::Change;
use super::record::Record;
use crate::Error;
use crate::files::{self, Confined, Durability, sha256};
use crate::model::LoadedFrom;
use crate::wire::Files;

pub(super) struct Plan {
    pub(super) root: PathBuf,
    pub(super) record: Record,
    /// The digests of the files here that the catalog was loaded from.
    loaded: BTreeMap<String, String>,
    /// No program can generate a loaded catalog again.
    pub(super) durability: Durability,
    /// The catalog's files by path, then the ones that it no longer has.
    pub(super) entries: Vec<Entry>,
}

pub(super) struct Entry {
    pub(super) path: String,
    /// Where it really is, after links.
    pub(super) place: PathBuf,
    /// The bytes and the digest that it should have; `None` if it should go.
    pub(super) wanted: Option<(Vec<u8>, String)>,
    pub(super) existing: Option<Existing>,
    pub(super) change: Change,
}

/// A file that is about to be replaced or deleted.
pub(super) struct Existing {
    pub(super) bytes: Vec<u8>,
    pub(super) digest: String,
    pub(super) permissions: Permissions,
    pub(super) owner: Owner,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    /// Recorded, and not edited since.
    Emit,
    /// Recorded, but edited.
    Editor,
    /// Not recorded.
    Stranger,
}

impl Plan {
    pub(super) fn make(
        root: &Path,
        files: Files,
        source: Option<&LoadedFrom>,
    ) -> Result<Self, Error> {
        let mut folder = Confined::new(root);
        let record = match folder.file(EMIT_RECORD)? {
            (place, Some(_)) => Record::parse(&files::read(&place)?).unwrap_or_default(),
            (_, None) => Record::default(),
        };
        let is_here =
            |source: &&LoadedFrom| root.canonicalize().is_ok_and(|root| root == source.folder);
        let loaded =
            source.filter(is_here).map(|source| source.digests.clone()).unwrap_or_default();
        let stale: BTreeSet<String> = record
            .paths()
            .chain(loaded.keys())
            .filter(|&path| !files.contains_key(path))
            .cloned()
            .collect();

        let durability = if source.is_some() { Durability::Synced } else { Durability::Cached };
        let mut plan = Self {
            root: root.into(),
            record,
            loaded,
            durability,
            entries: Vec::with_capacity(files.len()),
        };
        for (path, bytes) in files {
            let entry = plan.entry(&mut folder, path, Some(bytes))?;
            plan.entries.push(entry);
        }
        if folder.met_a_link() {
            plan.refuse_shared_places()?;
        }
        for path in plan.without_aliases(stale) {
            let entry = plan.entry(&mut folder, path, None)?;
            plan.entries.push(entry);
        }
        Ok(plan)
    }

    fn entry(
        &self,
        folder: &mut Confined<'_>,
        path: String,
        wanted: Option<Vec<u8>>,
    ) -> Result<Entry, Error> {
        let (place, metadata) = folder.file(&path)?;
        let wanted = wanted.map(|bytes| {
            let digest = sha256(&bytes);
            (bytes, digest)
        });
        let mut existing = None;
        if let Some(metadata) = &metadata {
            let bytes = files::read(&place)?;
            if !wanted.as_ref().is_some_and(|wanted| self.is_current(&path, &bytes, wanted)) {
                let digest = sha256(&bytes);
                let owner = self.owner(&path, &bytes, &digest);
                existing =
                    Some(Existing { bytes, digest, permissions: metadata.permissions(), owner });
            }
        }
        let change = match (&wanted, &existing) {
            (Some(_), None) if metadata.is_none() => Change::Created,
            (Some(_), Some(_)) => Change::Updated,
            (None, Some(_)) => Change::Removed,
            (_, None) => Change::Unchanged,
        };
        Ok(Entry { path, place, wanted, existing, change })
    }

    /// Git may change line ends on checkout, and that is no reason to write. A script's line ends
    /// are its author's, though, so there only a script that we wrote before is left alone. A
    /// loaded file is made canonical, as formatting would.
    fn is_current(&self, path: &str, found: &[u8], (wanted, digest): &(Vec<u8>, String)) -> bool {
        if self.loaded.contains_key(path) {
            return found == wanted;
        }
        let may_differ = || {
            FileKind::of(path) != Some(FileKind::Script)
                || (self.record.files.get(path) == Some(digest)
                    && !self.record.previous.contains_key(path))
        };
        found == wanted
            || (may_differ() && with_line_ends(found, b"\n") == with_line_ends(wanted, b"\n"))
    }

    fn owner(&self, path: &str, found: &[u8], digest: &str) -> Owner {
        let is_recorded = |digest: &str| {
            self.record.has(path, digest) || self.loaded.get(path).is_some_and(|own| own == digest)
        };
        if is_recorded(digest)
            || [&b"\n"[..], b"\r\n"]
                .iter()
                .any(|end| is_recorded(&sha256(&with_line_ends(found, end))))
        {
            Owner::Emit
        } else if [&self.record.files, &self.record.previous, &self.loaded]
            .iter()
            .any(|known| known.contains_key(path))
        {
            Owner::Editor
        } else {
            Owner::Stranger
        }
    }

    /// Links inside the folder can make two paths one file, which cannot hold both contents.
    fn refuse_shared_places(&self) -> Result<(), Error> {
        let mut first_uses = BTreeMap::new();
        for entry in &self.entries {
            let real = |known: &Path| {
                Some(known.canonicalize().ok()?.join(entry.place.strip_prefix(known).ok()?))
            };
            let first = *first_uses.entry(entry.place.ancestors().find_map(real)).or_insert(entry);
            if first.wanted != entry.wanted {
                let [first, second] =
                    [first, entry].map(|entry| self.root.join(&entry.path).display().to_string());
                return Err(Error::refused(format!(
                    "a link makes {first} and {second} one file; remove the link"
                )));
            }
        }
        Ok(())
    }

    /// Drops old paths that, through a link or by ignoring case, are files that we keep.
    fn without_aliases(&self, mut stale: BTreeSet<String>) -> BTreeSet<String> {
        if stale.is_empty() {
            return stale;
        }
        let kept: HashSet<PathBuf> = (self.entries.iter())
            .filter(|entry| entry.change != Change::Created)
            .filter_map(|entry| entry.place.canonicalize().ok())
            .collect();
        stale.retain(|path| {
            !self.root.join(path).canonicalize().is_ok_and(|real| kept.contains(&real))
        });
        stale
    }
}

pub(super) fn with_line_ends(bytes: &[u8], end: &[u8]) -> Vec<u8> {
    let mut converted = Vec::with_capacity(bytes.len());
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        match line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")) {
            Some(content) => converted.extend(content.iter().chain(end)),
            None => converted.extend(line),
        }
    }
    converted
}
