use std::fs::{DirBuilder, File, OpenOptions, TryLockError};
use std::path::Path;

use crate::{Error, files};

/// Creates it if need be, for its owner alone. It stays locked for as long as it is open.
pub(super) fn open_locked(folder: &Path, path: &Path) -> Result<File, Error> {
    let (mut folders, mut options) = (DirBuilder::new(), OpenOptions::new());
    #[cfg(unix)]
    {
        use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
        folders.mode(0o700);
        options.mode(0o600);
    }
    folders.recursive(true).create(folder).map_err(Error::io("create the folder", folder))?;
    if files::inspect(path)?.is_some_and(|found| !found.is_file()) {
        return Err(Error::refused(format!(
            "{} is not a regular file; use another folder",
            path.display()
        )));
    }
    let file =
        options.read(true).append(true).create(true).open(path).map_err(Error::io("open", path))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(Error::refused(format!(
            "{} is in use by another run; wait for it to end",
            path.display()
        ))),
        Err(TryLockError::Error(cause)) => Err(Error::io("lock", path)(cause)),
    }
}
