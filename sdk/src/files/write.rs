//! Replacing a file all at once, under a lock.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use crate::Error;

/// Where a file is written before it gets its name. One name for each folder is enough under a
/// lock, and lets the next run clear up after a killed one.
pub(crate) const TEMPORARY: &str = ".cuddler-tmp";

/// Whether a file must be on the disk, not just in the cache, before it takes its name.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Durability {
    /// It can be generated again.
    Cached,
    Synced,
}

/// Gives `path` new content all at once, with `permissions` if it had some. Hold the lock.
pub(crate) fn replace(
    path: &Path,
    bytes: &[u8],
    permissions: Option<fs::Permissions>,
    durability: Durability,
) -> Result<(), Error> {
    let temporary = path.with_file_name(TEMPORARY);
    let write = || {
        let create = || OpenOptions::new().write(true).create_new(true).open(&temporary);
        let mut file = create().or_else(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => fs::remove_file(&temporary).and_then(|()| create()),
            _ => Err(error),
        })?;
        if let Some(permissions) = permissions {
            file.set_permissions(permissions)?;
        }
        file.write_all(bytes)?;
        if durability == Durability::Synced {
            file.sync_all()?;
        }
        drop(file);
        fs::rename(&temporary, path)
    };
    write().map_err(|error| {
        let _ = fs::remove_file(&temporary);
        Error::io("write", path)(error)
    })
}

/// An exclusive lock on a folder. The system releases it when the process ends, however it ends.
pub(crate) struct Lock {
    _file: File,
}

impl Lock {
    /// Creates the folder if need be, and waits for its lock.
    pub(crate) fn folder(path: &Path) -> Result<Self, Error> {
        fs::create_dir_all(path).map_err(Error::io("create the folder", path))?;
        let lock = |file: File| file.lock().map(|()| Self { _file: file });
        // Locking the folder itself leaves no file behind, but Windows and NFS cannot do it.
        let lock_file =
            || OpenOptions::new().append(true).create(true).open(path.join(".cuddler-lock"));
        (File::open(path).and_then(lock))
            .or_else(|_| lock_file().and_then(lock))
            .map_err(Error::io("lock", path))
    }
}
