//! What changed between two versions of a catalog, and the version bump that it needs: see [`Diff`].

mod catalog;
mod difference;
mod gates;
mod log;
mod outputs;
mod render;
mod routes;
mod step;

pub use difference::{Bump, Difference, Impact};

use crate::{Catalog, Version};
use log::Log;

/// The changes in meaning from one catalog to another. It displays as a list for people.
///
/// Layout, the spelling of numbers, the order of questions and routes that say the same in
/// another way are no change.
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use]
pub struct Diff {
    old_version: Version,
    new_version: Version,
    differences: Vec<Difference>,
}

impl Diff {
    /// Compares two catalogs.
    pub fn between(old: &Catalog, new: &Catalog) -> Self {
        let mut log = Log::default();
        catalog::compare(old, new, &mut log);
        log.differences.sort_by_key(|difference| std::cmp::Reverse(difference.impact));
        Self {
            old_version: old.version().release(),
            new_version: new.version().release(),
            differences: log.differences,
        }
    }

    /// The changes, gravest first.
    pub fn differences(&self) -> &[Difference] {
        &self.differences
    }

    /// The smallest bump that covers them: major for breaking, minor for additive, patch for wording.
    pub fn required_bump(&self) -> Bump {
        match self.differences.first().map(Difference::impact) {
            None => Bump::None,
            Some(Impact::Wording) => Bump::Patch,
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
