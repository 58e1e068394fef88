//! How much we read. What is past a limit is refused by name.

/// The most that one JSON file, script or imported file may hold.
pub(crate) const MAX_FILE_BYTES: u64 = 256 << 20;

/// The most that an archive may hold, and may inflate to.
#[cfg(any(feature = "check", feature = "publish"))]
pub(crate) const MAX_ARCHIVE_BYTES: u64 = 1 << 30;

/// The most entries that an archive may have.
#[cfg(any(feature = "check", feature = "publish"))]
pub(crate) const MAX_ARCHIVE_ENTRIES: usize = 100_000;
