//! From the paths that the user gave to the things to check.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use cuddler_rules::path::FileKind;

use crate::Error;
use crate::files::{self, Visit, or_here};

pub(super) enum Target {
    /// A catalog's folder, and the files in it that the user named.
    Catalog {
        folder: PathBuf,
        given: Vec<PathBuf>,
    },
    Package(PathBuf),
    /// A file outside any catalog. One that was merely found may be of another format.
    File {
        path: PathBuf,
        was_given: bool,
    },
}

pub(super) fn find(paths: &[PathBuf]) -> Result<Vec<Target>, Error> {
    let mut found = Vec::new();
    for path in paths {
        let is_folder = path.metadata().map_err(Error::io("read", path))?.is_dir();
        let kind = files::kind_of(path);
        let parent = path.parent().unwrap_or(path);
        if is_folder {
            let first = found.len();
            search(path, &mut found)?;
            let is_part = |target: &Target| matches!(target, Target::File { path, .. } if files::kind_of(path) != Some(FileKind::Feed));
            if found[first..].iter().any(is_part)
                && let Some(folder) = catalog_around(path)
            {
                found.extract_if(first.., |target| is_part(target)).for_each(drop);
                found.push(Target::Catalog { folder, given: vec![path.join(".")] });
            }
        } else if is_package(path) {
            found.push(Target::Package(path.clone()));
        } else if let Some(folder) =
            kind.filter(|&kind| kind != FileKind::Feed).and_then(|_| catalog_around(parent))
        {
            found.push(Target::Catalog { folder, given: vec![path.clone()] });
        } else {
            found.push(Target::File { path: path.clone(), was_given: true });
        }
    }
    Ok(if paths.len() > 1 { merged(found) } else { found })
}

/// By its name, or else by how a zip starts.
fn is_package(path: &Path) -> bool {
    const SIGNATURE: &[u8] = b"PK\x03\x04";
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
        return true;
    }
    files::kind_of(path).is_none()
        && path.is_file()
        && files::read_start(path, SIGNATURE.len() as u64).is_ok_and(|start| start == SIGNATURE)
}

/// Does not go into catalogs: each finds what else is inside it while it is checked.
fn search(root: &Path, found: &mut Vec<Target>) -> Result<(), Error> {
    for Visit { path: folder, listing } in files::walk(root, |parent, _| !parent.is_catalog()) {
        let listing = listing?;
        if listing.is_catalog() {
            found.push(Target::Catalog { folder, given: Vec::new() });
            continue;
        }
        for (name, kind, _) in listing.files() {
            if kind != FileKind::Script {
                found.push(Target::File { path: folder.join(name), was_given: false });
            }
        }
    }
    Ok(())
}

/// The nearest folder from `start` upwards with a catalog manifest, spelled from the given path.
fn catalog_around(start: &Path) -> Option<PathBuf> {
    let mut folder = start.to_owned();
    for _ in or_here(start).canonicalize().ok()?.ancestors() {
        if folder.join(FileKind::Catalog.file_name()).symlink_metadata().is_ok() {
            return Some(folder);
        }
        match folder.components().next_back() {
            Some(Component::Normal(_)) => drop(folder.pop()),
            _ => folder.push(".."),
        }
    }
    None
}

/// A pre-commit hook names many files of one catalog, which is checked once.
fn merged(targets: Vec<Target>) -> Vec<Target> {
    let mut distinct = Vec::new();
    let mut positions = HashMap::new();
    for target in targets {
        let (Target::Catalog { folder: path, .. }
        | Target::Package(path)
        | Target::File { path, .. }) = &target;
        let real = or_here(path).canonicalize().unwrap_or_else(|_| path.clone());
        let position = *positions.entry(real).or_insert(distinct.len());
        match (distinct.get_mut(position), target) {
            (Some(Target::Catalog { given, .. }), Target::Catalog { given: more, .. }) => {
                given.extend(more)
            }
            (Some(_), _) => {}
            (None, target) => distinct.push(target),
        }
    }
    distinct
}
