//! How much we read. What is past a limit is refused by name.

use std::fmt;

/// The most that one JSON file, script or imported file may hold.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// The most that an archive may hold, and may inflate to.
pub const MAX_ARCHIVE_BYTES: u64 = 1 << 30;

/// The most entries that an archive may have.
pub const MAX_ARCHIVE_ENTRIES: usize = 100_000;

/// Names a limit in a message. It displays as its amount, such as `256 MiB`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    /// [`MAX_FILE_BYTES`].
    File,
    /// [`MAX_ARCHIVE_BYTES`].
    Archive,
    /// [`MAX_ARCHIVE_ENTRIES`].
    Entries,
}

#[cfg(feature = "check")]
impl Limit {
    /// Says that reading one file of a catalog ran into this limit.
    pub(crate) fn cause(self) -> String {
        match self {
            Self::File => format!("this file is past the limit of {self}"),
            Self::Archive | Self::Entries => {
                format!("the package inflates past the limit of {self}")
            }
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File => write!(f, "{} MiB", MAX_FILE_BYTES >> 20),
            Self::Archive => write!(f, "{} GiB", MAX_ARCHIVE_BYTES >> 30),
            Self::Entries => {
                let (thousands, ones) = (MAX_ARCHIVE_ENTRIES / 1000, MAX_ARCHIVE_ENTRIES % 1000);
                write!(f, "{thousands},{ones:03} entries")
            }
        }
    }
}
