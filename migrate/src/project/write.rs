//! Finds the files of a project that need writing, and refuses to destroy anyone's.

use std::path::{Path, PathBuf};

use cuddler::emit::EmitMode;
use cuddler::{Error, ErrorKind};

use crate::disk;
use crate::rust::Files;

/// The files that are missing or differ, if `mode` allows writing them all.
pub(super) fn pending(
    folder: &Path,
    files: Files,
    mode: EmitMode,
) -> Result<Vec<(PathBuf, Vec<u8>)>, Error> {
    files.keys().try_for_each(|path| require_plain(folder, Path::new(path)))?;
    let files = files.into_iter().map(|(path, bytes)| (folder.join(path), bytes));
    let pending: Vec<_> = files.filter(|(path, bytes)| !disk::holds(path, bytes)).collect();
    let is_fault =
        |path: &Path| mode == EmitMode::Check || mode != EmitMode::Force && path.exists();
    let faults = pending.iter().filter(|(path, _)| is_fault(path));
    let listing: String = faults.map(|(path, _)| format!("\n  {}", path.display())).collect();
    if listing.is_empty() {
        Ok(pending)
    } else if mode == EmitMode::Check {
        Err(Error::new(ErrorKind::Drift, format!("these files are out of date:{listing}")))
    } else {
        let help = "help: name an empty folder, or use `--force`";
        let message =
            format!("nothing was written, because these files would be lost:{listing}\n{help}");
        Err(Error::new(ErrorKind::Refused, message))
    }
}

/// A link on the way could lead out of the project.
fn require_plain(folder: &Path, file: &Path) -> Result<(), Error> {
    for part in file.ancestors().filter(|part| !part.as_os_str().is_empty()) {
        let place = folder.join(part);
        let Ok(found) = place.symlink_metadata() else { continue };
        let (is_plain, wanted) =
            if part == file { (found.is_file(), "file") } else { (found.is_dir(), "folder") };
        if !is_plain {
            let message = format!("{} is not a plain {wanted}; move it away", place.display());
            return Err(Error::new(ErrorKind::Refused, message));
        }
    }
    Ok(())
}
