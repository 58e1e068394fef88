//! Reading a folder of schemas, which may be a whole release with its examples and fixtures.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use cuddler_rules::json::{self, Document, SyntaxError};
use cuddler_rules::path::FileKind;

use super::index::{self, Entry};
use super::{Schema, Set, kind_of};
use crate::files::{self, Visit, shown};
use crate::{Diagnostic, Error, Origin, Rule};

/// How many schemas a note names.
const MOST_NAMED: usize = 20;

/// A file with an `$id`.
struct Candidate {
    path: PathBuf,
    text: String,
    digest: String,
}

/// How good a file's claim to its `$id` is. The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    is_unindexed: bool,
    depth: usize,
    differs_from_pin: bool,
}

/// The file that an `$id` stands for.
struct Chosen {
    schema: Schema,
    claim: Claim,
    is_pinned: bool,
}

/// What is in the folder.
#[derive(Default)]
struct Contents {
    candidates: BTreeMap<String, Vec<Candidate>>,
    indexes: Vec<PathBuf>,
    /// The files that are named as schemas are, but are not JSON.
    broken: Vec<(PathBuf, SyntaxError)>,
}

pub(super) fn read(folder: &Path) -> Result<Set, Error> {
    let contents = Contents::read(folder)?;
    let mut set = Set::default();
    let entries = contents.index_entries(&mut set)?;
    let mut chosen = Vec::new();
    for (id, candidates) in contents.candidates {
        let entries = entries.get(&id).map_or(&[][..], Vec::as_slice);
        chosen.push(choose(id, candidates, entries, &mut set));
    }
    // Of the schemas for one kind of file, the first is the one that the kind stands for.
    chosen.sort_by_key(|each| (!has_standard_id(&each.schema), each.claim));

    for (path, cause) in &contents.broken {
        let kind = kind_of(&shown(path));
        let is_outranked =
            |each: &Chosen| each.schema.kind == kind && each.claim.depth <= depth(path);
        if kind.is_some() && !chosen.iter().any(is_outranked) {
            set.faults.push(not_json(path, cause));
        } else {
            set.notes.push(format!("{} is not JSON, so it was passed over", shown(path)));
        }
    }
    set.notes.extend(note_on_pins(&chosen, folder));
    set.schemas = chosen.into_iter().map(|each| each.schema).collect();
    if set.schemas.iter().all(|schema| schema.kind != Some(FileKind::Feed)) {
        let folder = shown(folder);
        set.notes.push(format!("{folder} has no feed schema, so no feed is checked against it"));
    }
    Ok(set)
}

impl Contents {
    fn read(folder: &Path) -> Result<Self, Error> {
        let mut contents = Self::default();
        for path in json_files(folder)? {
            if path.ends_with(index::FILE_NAME) {
                contents.indexes.push(path);
                continue;
            }
            let bytes = files::read(&path)?;
            let parsed = json::decode(&bytes).and_then(|text| {
                let id = Document::parse(&text)?.root().text("$id").map(String::from);
                Ok((id, text.into_owned()))
            });
            match parsed {
                Ok((Some(id), text)) => {
                    let id = id.trim_end_matches('#').to_owned();
                    let candidate = Candidate { path, text, digest: files::sha256(&bytes) };
                    contents.candidates.entry(id).or_default().push(candidate);
                }
                Err(cause) if shown(&path).ends_with(".schema.json") => {
                    contents.broken.push((path, cause));
                }
                // A release also holds examples and fixtures.
                Ok((None, _)) | Err(_) => {}
            }
        }
        Ok(contents)
    }

    /// By `$id`. An index that lies deeper than another is a fixture, which may be wrong on purpose.
    fn index_entries(&self, set: &mut Set) -> Result<HashMap<String, Vec<Entry>>, Error> {
        let ids: HashSet<&str> = self.candidates.keys().map(String::as_str).collect();
        let least_depth = self.indexes.iter().map(|path| depth(path)).min();
        let mut by_id: HashMap<String, Vec<Entry>> = HashMap::new();
        for path in self.indexes.iter().filter(|path| Some(depth(path)) == least_depth) {
            let (bytes, folder) = (files::read(path)?, path.parent().unwrap_or(path));
            let parsed = json::decode(&bytes)
                .and_then(|text| Ok(index::entries(Document::parse(&text)?.root(), folder, &ids)));
            let entries = parsed.unwrap_or_else(|cause| {
                set.faults.push(not_json(path, &cause));
                Vec::new()
            });
            for mut entry in entries {
                let candidates = &self.candidates[&entry.id];
                let names_a_file = !entry.files.is_empty();
                entry.files.retain(|file| candidates.iter().any(|each| each.path == *file));
                // An entry for an example may name its schema, but has the example's digest.
                let is_for_another_file = names_a_file && entry.files.is_empty();
                if entry.is_own_id || !is_for_another_file {
                    by_id.entry(entry.id.clone()).or_default().push(entry);
                }
            }
        }
        Ok(by_id)
    }
}

impl Candidate {
    fn claim(&self, entries: &[Entry]) -> Claim {
        Claim {
            is_unindexed: !entries.iter().any(|entry| entry.files.contains(&self.path)),
            depth: depth(&self.path),
            differs_from_pin: self.broken_pin(entries).is_some(),
        }
    }

    /// A digest that the index gives for this file, and that it does not have.
    fn broken_pin<'a>(&self, entries: &'a [Entry]) -> Option<&'a String> {
        for entry in entries {
            let is_about_it = entry.files.is_empty() || entry.files.contains(&self.path);
            if is_about_it && !entry.digests.is_empty() && !entry.digests.contains(&self.digest) {
                return entry.digests.first();
            }
        }
        None
    }

    fn origin(&self) -> Origin {
        Origin::whole_file(shown(&self.path))
    }
}

/// Picks one of the files with an `$id`, of which there is at least one.
fn choose(id: String, mut candidates: Vec<Candidate>, entries: &[Entry], set: &mut Set) -> Chosen {
    candidates.sort_by_key(|candidate| candidate.claim(entries));
    let best = candidates.remove(0);
    let (claim, origin) = (best.claim(entries), best.origin());
    if let Some(pin) = best.broken_pin(entries) {
        let digest = &best.digest;
        let message = format!("this schema has the SHA-256 {digest}, but the index pins {pin}");
        let fault = Diagnostic::new(Rule::SchemaDigest, origin.clone(), message)
            .with_help("restore the released file; a change of line ends is enough to cause this");
        set.faults.push(fault.with_values(pin.as_str(), digest.as_str()));
    }
    let is_ours = cuddler_schemas::ALL.iter().any(|ours| ours.text == best.text);
    let mut schema = Schema { is_ours, ..Schema::new(id, best.text.into(), origin.clone()) };
    if let Some(rival) = candidates.first().filter(|rival| rival.claim(entries) == claim) {
        let message = format!("two schemas have the `$id` {:?}", schema.id);
        let conflict = Diagnostic::new(Rule::UnknownSchema, rival.origin(), message)
            .with_related(origin)
            .with_help("remove one of them, or move it into a subfolder");
        if has_standard_id(&schema) {
            set.faults.push(conflict.clone());
        }
        schema.conflict = Some(conflict);
    }
    Chosen { schema, claim, is_pinned: entries.iter().any(|entry| !entry.digests.is_empty()) }
}

fn note_on_pins(chosen: &[Chosen], folder: &Path) -> Option<String> {
    let mut unpinned = Vec::new();
    for each in chosen.iter().filter(|each| !each.is_pinned) {
        unpinned.extend(each.schema.origin.file());
    }
    let mut names = unpinned[..unpinned.len().min(MOST_NAMED)].join(", ");
    if unpinned.len() > MOST_NAMED {
        names += &format!(" and {} more", unpinned.len() - MOST_NAMED);
    }
    if unpinned.len() == chosen.len() {
        let (folder, index) = (shown(folder), index::FILE_NAME);
        let subject = if names.is_empty() { "any schema" } else { &names };
        Some(format!("nothing was pinned: {folder} has no {index} with a SHA-256 for {subject}"))
    } else if unpinned.is_empty() {
        None
    } else {
        Some(format!("not pinned, since the index has no SHA-256 for them: {names}"))
    }
}

fn has_standard_id(schema: &Schema) -> bool {
    cuddler_schemas::ALL.iter().any(|ours| ours.id == schema.id)
}

fn not_json(path: &Path, cause: &SyntaxError) -> Diagnostic {
    let message = format!("this is not JSON: {cause}");
    Diagnostic::new(Rule::UnknownSchema, Origin::whole_file(shown(path)), message)
}

fn depth(path: &Path) -> usize {
    path.components().count()
}

fn json_files(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut found = Vec::new();
    for Visit { path, listing } in files::walk(folder, |_, _| true) {
        for name in listing?.names() {
            if name.ends_with(".json") && path.join(name).is_file() {
                found.push(path.join(name));
            }
        }
    }
    Ok(found)
}
