//! The names that workflows and catalogs get from paths.

use std::path::{Path, PathBuf};

use cuddler::Id;

use crate::ids::Ids;
use crate::markdown_text::one_line;
use crate::procedure::Procedure;
use crate::source;

/// How much of a path may tell two files of one name apart.
const MOST_PARTS: usize = 8;

pub(super) fn own_name(path: &Path, procedure: &Procedure) -> String {
    procedure.id.clone().unwrap_or_else(|| stem(path))
}

/// Files of one name are told apart by the nearest part of their paths that differs.
pub(super) fn qualified(name: &str, path: &Path, namesakes: &[&Path]) -> String {
    let others = || namesakes.iter().filter(|other| **other != path).take(100);
    let differing = (0..MOST_PARTS).map_while(|depth| Some((depth, part(path, depth)?))).find(
        |(depth, own)| {
            Id::slug(own) != Id::slug(name)
                && others().any(|other| part(other, *depth).as_ref() != Some(own))
        },
    );
    match differing {
        Some((_, qualifier)) => format!("{qualifier} {name}"),
        None if others().any(|other| other.extension() != path.extension()) => {
            format!("{name} {}", source::extension(path))
        }
        None => name.into(),
    }
}

/// The id of a file's only workflow, if no other file has its name.
pub(super) fn plain_id(path: &Path) -> Id {
    Ids::default().claim_whole(&stem(path))
}

/// Every id that [`qualified`] can make of this name.
pub(super) fn qualified_ids(name: &str, path: &Path) -> Vec<Id> {
    let mut ids = Vec::new();
    if path.extension().is_some() {
        ids.push(Id::slug(format!("{name} {}", source::extension(path))));
    }
    for qualifier in (0..MOST_PARTS).map_while(|depth| part(path, depth)) {
        ids.push(Id::slug(format!("{qualifier} {name}")));
    }
    ids.retain(|id| *id != Id::slug(name));
    ids
}

/// The file's stem, or the name of the folder so many levels above it.
fn part(path: &Path, depth: usize) -> Option<String> {
    match depth {
        0 => Some(stem(path)),
        _ => Some(path.ancestors().nth(depth)?.file_name()?.to_string_lossy().into_owned()),
    }
}

pub(super) fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem.strip_suffix(".sop").unwrap_or(&stem).into()
}

pub(super) fn default_name(paths: &[PathBuf]) -> String {
    let folder_name =
        |path: &Path| Some(path.canonicalize().ok()?.file_name()?.to_string_lossy().into_owned());
    let name = match paths {
        [only] if only.is_dir() => folder_name(only),
        [only] if only.ends_with(crate::document::operator_spec::MANIFEST) => {
            folder_name(&only.with_file_name("."))
        }
        [only] => Some(stem(only)),
        _ => None,
    };
    name.unwrap_or_else(|| "imported".into())
}

/// `hot-plates` becomes `Hot plates`.
pub(super) fn as_title(name: &str) -> String {
    let words = one_line(&name.replace(['-', '_'], " "));
    let mut chars = words.chars();
    chars
        .next()
        .map_or_else(|| "Untitled".into(), |first| first.to_uppercase().chain(chars).collect())
}
