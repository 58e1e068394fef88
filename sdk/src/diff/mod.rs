//! What changed between two versions of a catalog, and the version bump that it needs: see [`Diff`].

mod catalog;
mod gates;
mod outputs;
mod render;
mod routes;
mod step;

use std::fmt;

use serde::Serialize;

use crate::{Catalog, Id, Version};

/// The changes in meaning from one catalog to another. It displays as a list for people.
///
/// Layout, the spelling of numbers, the order of questions and routes that say the same in
/// another way are no change.
#[derive(Debug, Clone)]
pub struct Diff {
    old_version: Version,
    new_version: Version,
    differences: Vec<Difference>,
}

/// One change.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Difference {
    impact: Impact,
    #[serde(skip_serializing_if = "Option::is_none")]
    workflow: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<Id>,
    message: String,
}

/// What a change means for those who use the catalog's answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Impact {
    /// Nothing that a program relies on has changed.
    Wording,
    /// There is something new, and all that was there still holds.
    Additive,
    /// Something that a program may rely on is gone or different.
    Breaking,
}

/// Which number of a version goes up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Bump {
    /// None does.
    None,
    /// The third.
    Patch,
    /// The second.
    Minor,
    /// The first.
    Major,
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

impl Difference {
    /// How grave it is.
    pub fn impact(&self) -> Impact {
        self.impact
    }

    /// The workflow that it is in.
    pub fn workflow(&self) -> Option<&Id> {
        self.workflow.as_ref()
    }

    /// The step that it is in.
    pub fn step(&self) -> Option<&Id> {
        self.step.as_ref()
    }

    /// What changed.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Impact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

impl fmt::Display for Bump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// Collects differences under the workflow and step being compared.
#[derive(Default)]
struct Log {
    workflow: Option<Id>,
    step: Option<Id>,
    differences: Vec<Difference>,
}

impl Log {
    fn add(&mut self, impact: Impact, message: impl Into<String>) {
        let (workflow, step) = (self.workflow.clone(), self.step.clone());
        self.differences.push(Difference { impact, workflow, step, message: message.into() });
    }

    /// One wording change that names the parts of `subject` that differ.
    fn wording<const N: usize>(&mut self, subject: impl fmt::Display, parts: [(&str, bool); N]) {
        let changed: Vec<&str> = parts.iter().filter(|part| part.1).map(|part| part.0).collect();
        if !changed.is_empty() {
            self.add(Impact::Wording, format!("{subject} changed in its {}", changed.join(", ")));
        }
    }

    /// An optional file: losing it is breaking, and we cannot tell what an edit to it means.
    fn file<T: PartialEq>(&mut self, name: &str, old: Option<T>, new: Option<T>) {
        match (old, new) {
            (Some(_), None) => self.add(Impact::Breaking, format!("{name} was removed")),
            (None, Some(_)) => self.add(Impact::Additive, format!("{name} was added")),
            (old, new) if old != new => self.add(Impact::Wording, format!("{name} changed")),
            _ => {}
        }
    }
}
