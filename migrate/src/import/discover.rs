//! The files to read, in a stable order.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use cuddler::Error;

use crate::document::{operator_spec, subprocess};
use crate::formats::script::Script;
use crate::formats::{SourceKind, unread};
use crate::refusal::Refusal;
use crate::source;
use crate::source::folder::{self, Unreadable};

pub(super) struct Found {
    pub(super) path: PathBuf,
    pub(super) how: How,
}

pub(super) enum How {
    /// The user named the file, and not just its folder.
    Named,
    InFolder,
    /// A script gave its content.
    Given(Vec<u8>),
    /// A file in a folder that is not read, and why.
    Skipped(&'static str),
    /// A document in a folder, of a format that we do not read.
    Unread(Refusal),
    /// A folder that cannot be listed.
    Unlisted(Error),
}

/// A folder that cannot be listed is an error, unless the import is to go on and there is more.
pub(super) fn files(
    paths: &[PathBuf],
    keep_going: bool,
    script: &Script,
) -> Result<Vec<Found>, Error> {
    let (mut found, mut unreadable) = (Vec::new(), Vec::new());
    for path in paths {
        if !path.metadata().map_err(Error::io("read", path))?.is_dir() {
            found.push(Found { path: path.clone(), how: How::Named });
            continue;
        }
        // A package's other files are reached through its manifest.
        let contents = folder::contents(path, Some(operator_spec::MANIFEST));
        for path in contents.files {
            let how = if script.reads(&path) && !path.is_dir() {
                How::InFolder
            } else {
                how_listed(&path)
            };
            found.push(Found { how, path });
        }
        unreadable.extend(contents.unreadable);
    }
    for Unreadable { folder, error } in unreadable {
        if !keep_going || found.is_empty() {
            return Err(error);
        }
        found.push(Found { path: folder, how: How::Unlisted(error) });
    }
    let mut seen = HashSet::new();
    found
        .retain(|file| seen.insert(file.path.canonicalize().unwrap_or_else(|_| file.path.clone())));
    found.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(found)
}

fn how_listed(path: &Path) -> How {
    let extension = source::extension(path);
    if path.is_dir() {
        How::Skipped("it is a link to a folder")
    } else if subprocess::is_index(path) {
        How::Skipped("it is the catalogue's generated index")
    } else if path.ends_with(operator_spec::MANIFEST)
        || SourceKind::any_has_extension(&extension)
        || unread::REFUSED_EXTENSIONS.contains(&extension.as_str())
    {
        How::InFolder
    } else if let Some(refusal) = unread::by_name(path) {
        How::Unread(refusal)
    } else {
        How::Skipped("it is no kind of file that we import")
    }
}
