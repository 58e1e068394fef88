//! Writing a project's files without destroying anyone's.

use std::fs;
use std::path::Path;

use cuddler::{Error, ErrorKind};

use crate::rust::Files;

pub(super) fn check(folder: &Path, files: &Files, force: bool) -> Result<(), Error> {
    let mut in_the_way = Vec::new();
    for (path, bytes) in files {
        for part in Path::new(path).ancestors().filter(|part| !part.as_os_str().is_empty()) {
            let place = folder.join(part);
            let Ok(found) = place.symlink_metadata() else { continue };
            let is_file = part == Path::new(path);
            if (is_file && !found.is_file()) || (!is_file && !found.is_dir()) {
                let wanted = if is_file { "file" } else { "folder" };
                return Err(Error::new(
                    ErrorKind::Refused,
                    format!("{} is not a plain {wanted}; move it away", place.display()),
                ));
            }
            let is_same = || {
                found.len() == bytes.len() as u64
                    && fs::read(&place).is_ok_and(|existing| existing == *bytes)
            };
            in_the_way.extend(
                (is_file && !force && !is_same()).then(|| format!("  {}\n", place.display())),
            );
        }
    }
    if in_the_way.is_empty() {
        return Ok(());
    }
    let message = format!(
        "nothing was written, because these files would be lost:\n{}help: name an empty folder, or use `--force`",
        in_the_way.concat()
    );
    Err(Error::new(ErrorKind::Refused, message))
}

pub(super) fn all(folder: &Path, files: &Files) -> Result<(), Error> {
    for (path, bytes) in files {
        let place = folder.join(path);
        let write = || -> std::io::Result<()> {
            let temporary = place.with_file_name(format!(".cuddler-{}", std::process::id()));
            fs::create_dir_all(place.parent().unwrap_or(folder))?;
            fs::write(&temporary, bytes)?;
            fs::rename(temporary, &place)
        };
        write().map_err(|cause| {
            Error::new(ErrorKind::Io, format!("cannot write {}: {cause}", place.display()))
        })?;
    }
    Ok(())
}
