//! The files to read, in a stable order.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use cuddler::Error;

use crate::{disk, document, source};

/// Also those that we refuse, so that a folder's PDFs are not passed over in silence.
const EXTENSIONS: &[&str] = &[
    "bpmn", "bpmn2", "case", "csv", "json", "xml", "doc", "docx", "markdown", "md", "ods", "odt",
    "pdf", "rtf", "text", "tsv", "txt", "xls", "xlsm", "xlsx",
];

pub(super) struct Found {
    pub(super) path: PathBuf,
    /// The user named it, and not just its folder.
    pub(super) was_named: bool,
    /// Why a file in a folder is not read.
    pub(super) skipped: Option<&'static str>,
}

pub(super) fn files(paths: &[PathBuf]) -> Result<Vec<Found>, Error> {
    let mut found = Vec::new();
    for path in paths {
        if path.metadata().map_err(|cause| disk::failure("read", path, &cause))?.is_dir() {
            folder(path, &mut found)?;
        } else {
            found.push(Found { path: path.clone(), was_named: true, skipped: None });
        }
    }
    let mut seen = HashSet::new();
    found
        .retain(|file| seen.insert(file.path.canonicalize().unwrap_or_else(|_| file.path.clone())));
    found.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(found)
}

fn folder(path: &Path, found: &mut Vec<Found>) -> Result<(), Error> {
    // A package's other files are reached through its manifest.
    let manifest = path.join(document::operator_spec::MANIFEST);
    if manifest.is_file() {
        found.push(Found { path: manifest, was_named: false, skipped: None });
        return Ok(());
    }
    for entry in path.read_dir().map_err(|cause| disk::failure("read", path, &cause))? {
        let entry = entry.map_err(|cause| disk::failure("read", path, &cause))?;
        if source::is_passed_over(&entry) {
            continue;
        }
        let path = entry.path();
        if entry.file_type().is_ok_and(|found| found.is_dir()) {
            folder(&path, found)?;
            continue;
        }
        let skipped = if path.is_dir() {
            Some("it is a link to a folder")
        } else if document::subprocess::is_index(&path) {
            Some("it is the catalogue's generated index")
        } else {
            (!EXTENSIONS.contains(&source::extension(&path).as_str()))
                .then_some("it is no kind of file that we import")
        };
        found.push(Found { path, was_named: false, skipped });
    }
    Ok(())
}
