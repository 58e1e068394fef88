//! Taking turns at a folder.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::path::Path;

use super::{named, or_here};
use crate::Error;
use crate::emit::EmitMode;

/// An exclusive lock on a folder. The system releases it when the process ends, however it ends.
pub(crate) struct Lock {
    _file: File,
}

impl Lock {
    /// Creates the folder if need be, and waits for its lock. A wait is announced on stderr.
    pub(crate) fn folder(path: &Path) -> Result<Self, Error> {
        let path = or_here(path);
        fs::create_dir_all(path).map_err(Error::io("create the folder", path))?;
        // Locking the folder itself leaves no file behind, but Windows and NFS cannot do it.
        if let Ok(lock) = Self::take(File::open(path), path) {
            return Ok(lock);
        }
        Self::take(lock_file(path), path).map_err(Error::io("lock", path))
    }

    /// Like [`folder`](Self::folder), but a check takes no lock, since it may create nothing.
    pub(crate) fn for_mode(path: &Path, mode: EmitMode) -> Result<Option<Self>, Error> {
        if mode == EmitMode::Check { Ok(None) } else { Self::folder(path).map(Some) }
    }

    fn take(opened: io::Result<File>, folder: &Path) -> io::Result<Self> {
        let file = opened?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                let folder = named(folder);
                // A closed stderr is no reason to stop.
                let _ = writeln!(io::stderr(), "Blocking waiting for file lock on {folder}");
                file.lock()?;
            }
            Err(TryLockError::Error(cause)) => return Err(cause),
        }
        Ok(Self { _file: file })
    }
}

/// Windows cannot lock a file that is open only for appending, nor NFS one that is only read.
fn lock_file(folder: &Path) -> io::Result<File> {
    let path = folder.join(".cuddler-lock");
    OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn the_lock_file_has_the_access_that_windows_needs_and_keeps_others_out() {
        let folder = tempfile::tempdir().unwrap();
        let mut file = lock_file(folder.path()).unwrap();
        assert_eq!(file.read(&mut [0]).unwrap(), 0);
        let _lock = Lock::take(Ok(file), folder.path()).unwrap();
        let second = lock_file(folder.path()).unwrap().try_lock();
        assert!(matches!(second, Err(TryLockError::WouldBlock)));
    }
}
