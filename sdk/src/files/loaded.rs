//! The files that a catalog was read from. Emit may replace them while they are unchanged.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::sha256;

/// The bytes of each file, by its path from the catalog's folder.
pub(crate) type SharedFiles = BTreeMap<String, Arc<Vec<u8>>>;

pub(crate) struct LoadedFrom {
    /// With links resolved.
    pub(crate) folder: PathBuf,
    pub(crate) contents: Contents,
}

#[cfg_attr(not(feature = "check"), allow(dead_code))]
pub(crate) enum Contents {
    /// The catalog's origins hold these anyway, and most catalogs are never emitted in place.
    Bytes(SharedFiles),
    /// For files that a dialect has rewritten.
    Digests(BTreeMap<String, String>),
}

impl LoadedFrom {
    /// The digest of each file, by its path.
    pub(crate) fn digests(&self) -> BTreeMap<String, String> {
        match &self.contents {
            Contents::Bytes(files) => {
                files.iter().map(|(path, bytes)| (path.clone(), sha256(bytes))).collect()
            }
            Contents::Digests(digests) => digests.clone(),
        }
    }
}

impl fmt::Debug for LoadedFrom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LoadedFrom").field("folder", &self.folder).finish_non_exhaustive()
    }
}
