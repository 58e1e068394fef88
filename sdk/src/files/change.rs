//! What a write may do to a file, and what it did.

use std::fmt;

/// How [`Catalog::emit_with`](crate::Catalog::emit_with) treats what is in the folder.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EmitMode {
    /// Refuses to replace or delete a file that someone else wrote or edited.
    #[default]
    Safe,
    /// Replaces such a file, and deletes an edited one that the catalog no longer has.
    Force,
    /// Writes nothing, and fails with a diff unless the files are up to date.
    Check,
}

/// What emit did to one file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Change {
    /// It is new.
    Created,
    /// It has new content.
    Updated,
    /// The catalog no longer has it.
    Removed,
    /// It was up to date, and was not touched.
    Unchanged,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Created => "created",
            Self::Updated => "updated",
            Self::Removed => "removed",
            Self::Unchanged => "unchanged",
        })
    }
}
