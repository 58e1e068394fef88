//! From a path to the catalogs that it stands for.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use cuddler_rules::path::{self, FileKind};
use rayon::prelude::*;
use serde_json::Value;

use crate::files::{self, Confined, Visit, or_here, shown};
use crate::format::Formatter;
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

fn latest_packages(feed: &Path) -> Result<Vec<PathBuf>, Error> {
    let (name, bytes) = (shown(feed), files::read(feed)?);
    if files::is_foreign_feed(&String::from_utf8_lossy(&bytes)) {
        return Ok(Vec::new());
    }
    let invalid = |what: &str| Error::invalid(format!("{name} {what}; run `cuddler check` on it"));
    // The formatter reads every encoding that `check` does.
    let text = Formatter::default().format_bytes(&name, bytes)?;
    let items: Vec<Value> = serde_json::from_str(&text).map_err(|_| invalid("is not a feed"))?;
    let mut latest = BTreeMap::new();
    for item in &items {
        let member = |key: &str| item.get(key).or_else(|| item.get("manifest")?.get(key))?.as_str();
        let version = member("version").and_then(|text| text.parse::<Version>().ok());
        let ((id, version), url) = (member("catalogId").zip(version).zip(member("downloadUrl")))
            .ok_or_else(|| invalid("has an item without an id, a version or a package"))?;
        let release = (version, url.trim_start_matches("./"));
        let newest = latest.entry(id).or_insert(release);
        *newest = release.max(*newest);
    }
    let folder = feed.parent().unwrap_or(feed);
    let package = |(_, url): (Version, &str)| {
        if path::is_relative(url) && Confined::new(or_here(folder)).file(url)?.1.is_some() {
            return Ok(folder.join(url));
        }
        let message = format!("the package {url:?} does not lie beside {name}; put it there");
        Err(Error::new(ErrorKind::Io, message))
    };
    latest.into_values().map(package).collect()
}
