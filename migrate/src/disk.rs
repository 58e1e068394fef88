//! Writing a file so that no reader, and no crash, ever finds half of it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use cuddler::{Error, ErrorKind};

/// Writes beside `path` and renames. A file that is replaced keeps its permissions.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    static WRITES: AtomicUsize = AtomicUsize::new(0);
    let number = WRITES.fetch_add(1, Ordering::Relaxed);
    let temporary = path.with_file_name(format!(".cuddler-{}-{number}", std::process::id()));
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = File::create_new(&temporary)?;
        if let Ok(old) = path.metadata() {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        drop(file);
        fs::rename(&temporary, path)
    };
    write().map_err(|cause| {
        let _ = fs::remove_file(&temporary);
        failure("write", path, &cause)
    })
}

/// Whether the file holds these bytes, or does but for the CRLF that git may check text out with.
pub(crate) fn holds(path: &Path, bytes: &[u8]) -> bool {
    let is_near = path.metadata().is_ok_and(|found| found.len() <= 2 * bytes.len() as u64);
    let as_lf = |found: &[u8]| str::from_utf8(found).map(|text| text.replace("\r\n", "\n")).ok();
    is_near
        && fs::read(path).is_ok_and(|found| {
            found == bytes || as_lf(&found).is_some_and(|text| text.as_bytes() == bytes)
        })
}

pub(crate) fn failure(verb: &str, path: &Path, cause: &io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot {verb} {}: {cause}", path.display()))
}
