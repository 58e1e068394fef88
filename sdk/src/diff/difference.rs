use std::fmt;

use crate::Id;

/// One change.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Difference {
    pub(super) impact: Impact,
    pub(super) workflow: Option<Id>,
    pub(super) step: Option<Id>,
    pub(super) message: String,
}

/// What a change means for those who use the catalog's answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

    /// What changed.
    pub fn message(&self) -> &str {
        &self.message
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
