//! From a path to the catalogs that it stands for.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use cuddler_rules::json::{self, Document, Kind};
use cuddler_rules::path::{self, FileKind};
use rayon::prelude::*;

use crate::files::{self, Confined, Visit, named, or_here};
use crate::wire::feed;
use crate::{Catalog, Error, ErrorKind, Version};

pub(super) fn load(given: &Path) -> Result<Vec<Catalog>, Error> {
    let paths = if given.metadata().map_err(Error::io("read", given))?.is_dir() {
        search(given)?
    } else if files::kind_of(given) == Some(FileKind::Feed) {
        latest_packages(given)?
    } else {
        vec![given.to_owned()]
    };
    if paths.is_empty() {
        return Err(files::nothing_found(&[given.to_owned()]));
    }
    // Collected first, so that the error is always that of the first bad catalog.
    let loaded: Vec<_> = paths.par_iter().map(Catalog::load).collect();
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

fn search(root: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut found = Vec::new();
    for Visit { path: folder, listing } in files::walk(root, |parent, _| !parent.is_catalog()) {
        let listing = listing?;
        if listing.is_catalog() {
            found.push(folder);
        } else if listing.get(FileKind::Feed.file_name()).is_some() {
            found.extend(latest_packages(&folder.join(FileKind::Feed.file_name()))?);
        }
    }
    found.sort();
    Ok(found)
}

/// One item of a feed. Of two for one catalog, the greater is the later.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Release {
    version: Version,
    url: String,
}

fn latest_packages(path: &Path) -> Result<Vec<PathBuf>, Error> {
    let (name, bytes) = (named(path), files::read(path)?);
    let invalid = |what: &str| Error::invalid(format!("{name} {what}; run `cuddler check` on it"));
    if files::is_foreign_feed(&String::from_utf8_lossy(&bytes)) {
        return Ok(Vec::new());
    }
    let not_json = |fault| Error::invalid(format!("{name}: {fault}"));
    let text = json::decode(&bytes).map_err(not_json)?;
    let document = Document::parse(&text).map_err(not_json)?;
    if document.root().kind() != Kind::Array {
        return Err(invalid("is not a feed"));
    }
    let mut latest = BTreeMap::new();
    for item in feed::items(document.root()) {
        let version = item.version().and_then(|version| version.text.parse().ok());
        let (Some(id), Some(version), Some(url)) =
            (item.catalog_id(), version, item.download_url())
        else {
            return Err(invalid("has an item without an id, a version or a package"));
        };
        let release = Release { version, url: url.text.into() };
        if latest.get(&id.text).is_none_or(|other| *other < release) {
            latest.insert(id.text, release);
        }
    }
    let folder = path.parent().unwrap_or(path);
    let mut packages = Vec::new();
    for Release { url, .. } in latest.into_values() {
        if !path::is_relative(&url) || Confined::new(or_here(folder)).file(&url)?.1.is_none() {
            let message = format!("the package {url:?} does not lie beside {name}; put it there");
            return Err(Error::new(ErrorKind::Io, message));
        }
        packages.push(folder.join(url));
    }
    Ok(packages)
}
