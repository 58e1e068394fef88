use std::fmt;

use super::change::Change;
use crate::Id;

/// One change between two catalogs: its place, its impact, and the old and new values.
///
/// ```
#[doc = crate::examples::set_up!(catalog)]
/// use cuddler::diff::{Diff, Impact};
///
/// let diff = Diff::between(&catalog, &catalog.clone().into_builder().name("Money").build()?);
/// let name = &diff.differences()[0];
/// assert_eq!(name.impact(), Impact::Wording);
/// assert_eq!((name.before(), name.after()), (Some("Finance"), Some("Money")));
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Difference {
    pub(super) impact: Impact,
    pub(super) workflow: Option<Id>,
    pub(super) step: Option<Id>,
    pub(super) change: Change,
    /// The change's sentence as plain text.
    pub(super) message: String,
}

/// What happened to the thing that a [`Difference`] is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DifferenceKind {
    /// Only the new catalog has it.
    Added,
    /// Only the old catalog has it.
    Removed,
    /// It has another id, key or value. Changes inside it are listed under the new one.
    Renamed,
    /// Anything else.
    Changed,
}

/// What a change means for those who use the catalog's answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Impact {
    /// Nothing that a program relies on has changed.
    Wording,
    /// There is something new, and all that was there still holds.
    Additive,
    /// The same replies may give another result, or something that a program may rely on is gone.
    Breaking,
}

/// Which number of a version goes up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Bump {
    /// The version may stay as it is.
    None,
    /// The last number goes up, as from 1.2.3 to 1.2.4.
    Patch,
    /// The middle number goes up, as from 1.2.3 to 1.3.0.
    Minor,
    /// The first number goes up, as from 1.2.3 to 2.0.0.
    Major,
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

    /// Whether something was added, removed, renamed or changed.
    pub fn kind(&self) -> DifferenceKind {
        self.change.kind
    }

    /// What changed, on one line and with control characters escaped. A long text is cut down to the
    /// words around each `[-removal-]` and `{+addition+}`.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The old value in full, if there was one: a text, an id, or a condition or range in words.
    pub fn before(&self) -> Option<&str> {
        self.change.before.as_deref()
    }

    /// The new value in full, if there is one.
    pub fn after(&self) -> Option<&str> {
        self.change.after.as_deref()
    }
}

impl fmt::Display for DifferenceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Renamed => "renamed",
            Self::Changed => "changed",
        })
    }
}

impl fmt::Display for Impact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Wording => "wording",
            Self::Additive => "additive",
            Self::Breaking => "breaking",
        })
    }
}

impl fmt::Display for Bump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::None => "none",
            Self::Patch => "patch",
            Self::Minor => "minor",
            Self::Major => "major",
        })
    }
}
