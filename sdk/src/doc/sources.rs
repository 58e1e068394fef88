//! From a path to the catalogs that it stands for.

use std::path::{Path, PathBuf};

use cuddler_rules::path::FileKind;
use rayon::prelude::*;

use crate::feed::{Index, Release};
use crate::files::{self, Visit};
use crate::{Catalog, Error};

pub(super) fn load(given: &Path) -> Result<Vec<Catalog>, Error> {
    let sources = if given.metadata().map_err(Error::io("read", given))?.is_dir() {
        search(given)?
    } else if files::kind_of(given) == Some(FileKind::Feed) {
        latest_releases(given)?
    } else {
        vec![Source::Path(given.to_owned())]
    };
    if sources.is_empty() {
        return Err(files::nothing_found(&[given.to_owned()]));
    }
    // Collected first, so that the error is always that of the first bad catalog.
    let loaded: Vec<_> = sources.par_iter().map(Source::load).collect();
    let mut catalogs: Vec<Catalog> = Vec::new();
    for catalog in loaded {
        let catalog = catalog?;
        // A tree often holds both a catalog and the feed that it was published to.
        if !catalogs.iter().any(|other| other.id() == catalog.id() && *other == catalog) {
            catalogs.push(catalog);
        }
    }
    catalogs.sort_by(|a, b| a.id().as_str().cmp(b.id().as_str()));
    Ok(catalogs)
}

fn search(root: &Path) -> Result<Vec<Source>, Error> {
    let mut found = Vec::new();
    for Visit { path: folder, listing } in files::walk(root, |parent, _| !parent.is_catalog()) {
        let listing = listing?;
        if listing.is_catalog() {
            found.push(Source::Path(folder));
        } else if listing.get(FileKind::Feed.file_name()).is_some() {
            found.extend(latest_releases(&folder.join(FileKind::Feed.file_name()))?);
        }
    }
    Ok(found)
}

/// Where one catalog is.
enum Source {
    Path(PathBuf),
    Published(Release),
}

impl Source {
    fn load(&self) -> Result<Catalog, Error> {
        match self {
            Self::Path(path) => Catalog::load(path),
            Self::Published(release) => release.load(),
        }
    }
}

fn latest_releases(path: &Path) -> Result<Vec<Source>, Error> {
    if files::is_foreign_feed(&String::from_utf8_lossy(&files::read(path)?)) {
        return Ok(Vec::new());
    }
    let index = Index::open(path)?;
    // The pages must not lack a catalog in silence.
    if let Some(reason) = index.passed_over().next() {
        return Err(Error::invalid(format!("{reason}; run `cuddler check` on the feed")));
    }
    index.catalogs().map(|id| Ok(Source::Published(index.latest(id)?.clone()))).collect()
}
