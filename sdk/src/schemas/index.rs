//! `specification.index.json`. The standard does not give its shape, so any is read: an entry is
//! an object, at any depth, that has the `$id` of a schema as a value or as its key.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use cuddler_rules::json::{Kind, Node};
use cuddler_rules::syntax;

pub(super) const FILE_NAME: &str = "specification.index.json";

/// What an index says of one schema.
pub(super) struct Entry {
    pub(super) id: String,
    /// The schema is its own `id`, and not one that it merely mentions, as an example's entry may.
    pub(super) is_own_id: bool,
    /// The files that it names, of those that exist.
    pub(super) files: Vec<PathBuf>,
    /// In lower case. An entry with several pins the schema to any of them.
    pub(super) digests: Vec<String>,
}

/// The entries for the schemas in `ids`. `folder` is the one that holds the index.
pub(super) fn entries(root: Node<'_>, folder: &Path, ids: &HashSet<&str>) -> Vec<Entry> {
    let mut reader = Reader { folder, ids, entries: Vec::new() };
    reader.visit(None, root);
    reader.entries
}

struct Reader<'a> {
    folder: &'a Path,
    ids: &'a HashSet<&'a str>,
    entries: Vec<Entry>,
}

impl Reader<'_> {
    /// The parser's limit on nesting bounds the recursion.
    fn visit(&mut self, key: Option<Node<'_>>, value: Node<'_>) {
        if let Some(id) = key.and_then(|key| self.known_id(key)).or_else(|| self.own_id(value)) {
            let mut digests = Vec::new();
            self.find_digests(None, value, &mut digests);
            let is_own_id =
                ["id", "$id"].iter().any(|key| value.get(key).is_some_and(|it| it.is(&id)));
            self.entries.push(Entry { id, is_own_id, files: self.files(value), digests });
        }
        for (key, member) in value.members() {
            self.visit(Some(key), member);
        }
        for element in value.elements() {
            self.visit(None, element);
        }
    }

    fn known_id(&self, node: Node<'_>) -> Option<String> {
        let text = node.as_str()?;
        let id = text.trim_end_matches('#');
        self.ids.contains(id).then(|| id.to_owned())
    }

    /// The schema that an object is about. Its `$schema` only says what validates the object.
    fn own_id(&self, object: Node<'_>) -> Option<String> {
        let mut under_other_key = None;
        for (key, value) in object.members().filter(|(key, _)| !key.is("$schema")) {
            match self.known_id(value) {
                Some(id) if lower_case(key).ends_with("id") => return Some(id),
                id => under_other_key = under_other_key.or(id),
            }
        }
        under_other_key
    }

    fn files(&self, entry: Node<'_>) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for (key, value) in entry.members() {
            let key = lower_case(key);
            if (key.contains("path") || matches!(&*key, "file" | "filename" | "href"))
                && let Some(path) = value.as_str()
            {
                let file = self.folder.join(path.trim_start_matches("./"));
                if file.is_file() {
                    files.push(file);
                }
            }
        }
        files
    }

    /// Looks in an entry and the objects in it, but not in other entries that it holds.
    fn find_digests(&self, key: Option<Node<'_>>, value: Node<'_>, digests: &mut Vec<String>) {
        if let Some(text) = value.as_str() {
            let text = text.trim().to_ascii_lowercase();
            let digest = text.rsplit([':', '-', '=']).next().unwrap_or_default();
            // What is called a digest is enforced even if it is malformed.
            let is_called_one = key.is_some_and(|key| key.is("sha256")) && !digest.is_empty();
            if is_called_one || syntax::is_sha256(digest) {
                digests.push(digest.into());
            }
        }
        for (key, member) in value.members() {
            if member.kind() == Kind::Array && is_list_of_digests(key) {
                member.elements().for_each(|each| self.find_digests(None, each, digests));
            } else if self.known_id(key).is_none() && self.own_id(member).is_none() {
                self.find_digests(Some(key), member, digests);
            }
        }
    }
}

fn is_list_of_digests(key: Node<'_>) -> bool {
    matches!(&*lower_case(key), "digests" | "hashes" | "checksums")
}

fn lower_case(key: Node<'_>) -> String {
    key.as_str().unwrap_or_default().to_ascii_lowercase()
}
