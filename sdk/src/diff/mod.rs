//! What changed between two versions of a catalog, and the version bump that it needs: see [`Diff`].

mod assumptions;
mod catalog;
mod difference;
mod gates;
mod log;
mod outputs;
mod pairing;
mod render;
mod routes;
mod step;

pub use difference::{Bump, Difference, Impact};

use crate::{Catalog, Version};
use log::Log;

/// The changes in meaning from one catalog to another. It displays as a list for people.
///
/// Layout, the spelling of numbers, the order of questions and routes that say the same in
/// another way are no change. A published version can never be replaced, though, so files that
/// differ in any way [need a patch](Self::required_bump).
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use]
pub struct Diff {
    old_version: Version,
    new_version: Version,
    differences: Vec<Difference>,
    is_same_package: bool,
}

impl Diff {
    /// Compares two catalogs.
    pub fn between(old: &Catalog, new: &Catalog) -> Self {
        let mut log = Log::default();
        catalog::compare(old, new, &mut log);
        log.differences.sort_by_key(|difference| std::cmp::Reverse(difference.impact));
        // The version `2` and the version `2.0.0` are one release, but not the same bytes.
        let is_respelled =
            old.version() != new.version() && old.version().release() == new.version().release();
        Self {
            is_same_package: log.differences.is_empty()
                && !is_respelled
                && old.has_same_content(new),
            old_version: old.version().release(),
            new_version: new.version().release(),
            differences: log.differences,
        }
    }

    /// The changes, gravest first.
    pub fn differences(&self) -> &[Difference] {
        &self.differences
    }

    /// The smallest bump that covers them: major for breaking, minor for additive, patch for wording
    /// and for any other change to the files.
    pub fn required_bump(&self) -> Bump {
        match self.differences.first().map(Difference::impact) {
            None if self.is_same_package => Bump::None,
            None | Some(Impact::Wording) => Bump::Patch,
            Some(Impact::Additive) => Bump::Minor,
            Some(Impact::Breaking) => Bump::Major,
        }
    }

    /// The lowest version that the new catalog may have.
    pub fn required_version(&self) -> Version {
        let [major, minor, patch] =
            [Version::major, Version::minor, Version::patch].map(|part| part(self.old_version));
        match self.required_bump() {
            Bump::None => self.old_version,
            Bump::Patch => Version::new(major, minor, patch.saturating_add(1)),
            Bump::Minor => Version::new(major, minor.saturating_add(1), 0),
            Bump::Major => Version::new(major.saturating_add(1), 0, 0),
        }
    }

    /// Whether the new catalog's version is at least that. Workflows' own versions do not count.
    pub fn is_bump_enough(&self) -> bool {
        self.new_version >= self.required_version()
    }
}
