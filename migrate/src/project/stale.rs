//! The source files of workflows that a project's catalog no longer has.
//!
//! A project keeps no record of its source. But it holds the catalog that it was last written for,
//! and a file that is still just what that catalog gives is unedited.

use std::collections::BTreeSet;
use std::path::Path;

use cuddler::__files::{self as files, Listing};
use cuddler::Catalog;

use crate::rust::{self, Files};

/// The unedited files in the project that are not `wanted`, with their content.
pub(super) fn find(project: &Path, wanted: &Files) -> Files {
    let mut stale = Files::new();
    let Ok(catalogs) = Listing::read(&project.join("catalogs")) else { return stale };
    for name in catalogs.folders() {
        // Without the catalog, nothing can be shown to be unedited.
        if let Ok(catalog) = Catalog::load(catalogs.path().join(name)) {
            let earlier = rust::source(&catalog);
            stale.extend(earlier.into_iter().filter(|(path, _)| !wanted.contains_key(path)));
        }
    }
    let mut edited = BTreeSet::new();
    for (path, written) in &stale {
        let place = project.join(path);
        let is_unedited = files::read(&place).is_ok_and(|now| files::is_same_text(&now, written));
        if place.exists() && !is_unedited {
            edited.insert(path.clone());
        }
    }
    // A module that stays still includes the texts in its folder.
    stale.retain(|path, _| {
        let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
        !edited.contains(path) && !edited.contains(&format!("{folder}.rs"))
    });
    stale
}
