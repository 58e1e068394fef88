//! Decides what to do with every file before anything is written.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use super::limits::MAX_FILE_BYTES;
use super::{Change, Confined, Wording, read_start, resolved};
use crate::Error;

/// A kind of generated files: how it tells its own from other people's.
pub trait Output {
    /// What its refusals say.
    const WORDING: Wording;

    /// Whose the file at `path` is, given that it holds `found` and not what it should.
    fn owner(&self, path: &str, found: &[u8]) -> Owner;

    /// Whether a file that holds `found` needs no writing.
    fn is_current(&self, _path: &str, found: &[u8], wanted: &[u8]) -> bool {
        is_same_text(found, wanted)
    }
}

/// Whose work would be lost with a file.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    /// We wrote the file, and nobody has edited it.
    Us,
    /// We wrote the file, and someone has edited it.
    Editor,
    /// Nothing shows that we wrote the file. It is never deleted.
    Stranger,
}

/// What has to happen in a folder for it to hold the wanted files.
pub struct Plan {
    pub(super) root: PathBuf,
    /// The wanted files by path, then the ones that are no longer wanted.
    pub(super) entries: Vec<Entry>,
    pub(super) wording: Wording,
}

pub(super) struct Entry {
    pub(super) path: String,
    /// Where the file really is, after links.
    pub(super) place: PathBuf,
    /// `None` if the file should go.
    pub(super) wanted: Option<Vec<u8>>,
    /// The file that is about to be replaced or deleted.
    pub(super) existing: Option<Existing>,
    pub(super) change: Change,
}

pub(super) struct Existing {
    pub(super) bytes: Vec<u8>,
    pub(super) owner: Owner,
}

impl Plan {
    /// Plans the `wanted` files, and the deletion of the `earlier` ones that are not among them.
    /// Paths start at `root`, and no link may lead out of it.
    pub fn make<O: Output>(
        root: &Path,
        wanted: BTreeMap<String, Vec<u8>>,
        mut earlier: BTreeSet<String>,
        output: &O,
    ) -> Result<Self, Error> {
        earlier.retain(|path| !wanted.contains_key(path));
        let mut plan = Self { root: root.into(), entries: Vec::new(), wording: O::WORDING };
        let mut folder = Confined::new(root);
        for (path, bytes) in wanted {
            let (place, found) = folder.file(&path)?;
            plan.entries.push(Entry::new(path, place, found.is_some(), Some(bytes), output)?);
        }
        if folder.met_a_link() {
            plan.refuse_shared_places()?;
        }
        for path in plan.without_aliases(earlier) {
            let (place, found) = folder.file(&path)?;
            let entry = Entry::new(path, place, found.is_some(), None, output)?;
            if entry.existing.as_ref().is_none_or(|file| file.owner != Owner::Stranger) {
                plan.entries.push(entry);
            }
        }
        Ok(plan)
    }

    /// Plans one file that the user named. If that is a link, it may lead anywhere, and it stays.
    pub fn for_file<O: Output>(path: &Path, wanted: Vec<u8>, output: &O) -> Result<Self, Error> {
        let place = match path.canonicalize() {
            Ok(target) if path.is_symlink() => target,
            _ => path.into(),
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let entry = Entry::new(name, place, path.is_file(), Some(wanted), output)?;
        let root = path.parent().unwrap_or(path).into();
        Ok(Self { root, entries: vec![entry], wording: O::WORDING })
    }

    /// The folder that the paths start at.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// What happens to each file.
    pub fn changes(&self) -> impl Iterator<Item = (&str, Change)> {
        let files = self.entries.iter().filter(|entry| !entry.is_gone());
        files.map(|entry| (entry.path.as_str(), entry.change))
    }

    /// The present content of each file that will be replaced or deleted.
    pub(crate) fn replaced(&self) -> impl Iterator<Item = (&str, &[u8])> {
        let entries = self.entries.iter();
        entries.filter_map(|entry| Some((&entry.path[..], &entry.existing.as_ref()?.bytes[..])))
    }

    /// Links inside the folder can make two paths one file, which cannot hold both contents.
    fn refuse_shared_places(&self) -> Result<(), Error> {
        let mut first_uses = BTreeMap::new();
        for entry in &self.entries {
            let first = *first_uses.entry(resolved(&entry.place)).or_insert(entry);
            if first.wanted != entry.wanted {
                let (first, second) = (self.shown(first), self.shown(entry));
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
        let mut kept = HashSet::new();
        for entry in &self.entries {
            if entry.change != Change::Created {
                kept.extend(entry.place.canonicalize());
            }
        }
        stale.retain(|path| {
            !self.root.join(path).canonicalize().is_ok_and(|real| kept.contains(&real))
        });
        stale
    }
}

impl Entry {
    fn new(
        path: String,
        place: PathBuf,
        exists: bool,
        wanted: Option<Vec<u8>>,
        output: &impl Output,
    ) -> Result<Self, Error> {
        let mut existing = None;
        if exists {
            // A file longer than this is not the wanted one, even with other line ends.
            let longest = MAX_FILE_BYTES.max(2 * wanted.as_ref().map_or(0, Vec::len) as u64);
            let bytes = read_start(&place, longest + 1)?;
            if !wanted.as_ref().is_some_and(|wanted| output.is_current(&path, &bytes, wanted)) {
                existing = Some(Existing { owner: output.owner(&path, &bytes), bytes });
            }
        }
        let change = match (&wanted, &existing) {
            (Some(_), None) if !exists => Change::Created,
            (Some(_), Some(_)) => Change::Updated,
            (None, Some(_)) => Change::Removed,
            (_, None) => Change::Unchanged,
        };
        Ok(Self { path, place, wanted, existing, change })
    }

    /// Whether the file is no longer wanted, and is not there either.
    pub(super) fn is_gone(&self) -> bool {
        self.wanted.is_none() && self.existing.is_none()
    }
}

/// Whether two files differ at most in their line ends, which git may change on checkout.
pub fn is_same_text(a: &[u8], b: &[u8]) -> bool {
    a == b || with_line_ends(a, b"\n") == with_line_ends(b, b"\n")
}

pub(crate) fn with_line_ends(bytes: &[u8], end: &[u8]) -> Vec<u8> {
    let mut converted = Vec::with_capacity(bytes.len());
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        match line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")) {
            Some(content) => converted.extend(content.iter().chain(end)),
            None => converted.extend(line),
        }
    }
    converted
}
