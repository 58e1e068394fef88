//! Reading a whole file, up to the limit.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use super::limits::{Limit, MAX_FILE_BYTES};
use super::named;
use crate::Error;

/// Most files are smaller than this, and are read without asking for their size.
const SMALL: usize = 16 << 10;

/// Reads a regular file of at most [`MAX_FILE_BYTES`].
pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    // Asked before opening, because opening a pipe would wait for a writer.
    if !fs::metadata(path).map_err(Error::io("read", path))?.is_file() {
        return Err(Error::invalid(format!("{} is not a regular file", named(path))));
    }
    read_listed(path)
}

/// Like [`read`], for what a folder's listing has shown to be a regular file.
pub(crate) fn read_listed(path: &Path) -> Result<Vec<u8>, Error> {
    let bytes = File::open(path).and_then(read_open).map_err(Error::io("read", path))?;
    bytes.ok_or_else(|| past_limit(named(path)))
}

/// Like [`read`], but also takes a pipe or a device, such as `/dev/stdin`, and waits for its end.
#[cfg(feature = "run")]
pub(crate) fn read_stream(path: &Path) -> Result<Vec<u8>, Error> {
    if path.is_dir() { read(path) } else { read_listed(path) }
}

/// Refuses to write a file that [`read`] would refuse.
pub(crate) fn require_readable(name: impl std::fmt::Display, bytes: &[u8]) -> Result<(), Error> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Error::invalid(format!(
            "nothing was written, because {name} would be past the limit of {}; split it",
            Limit::File
        )));
    }
    Ok(())
}

pub(crate) fn past_limit(name: impl std::fmt::Display) -> Error {
    Error::invalid(format!("{name} is past the limit of {}; split it", Limit::File))
}

/// `None` past [`MAX_FILE_BYTES`].
pub fn read_open(file: File) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::with_capacity(SMALL);
    if (&file).take(SMALL as u64).read_to_end(&mut bytes)? < SMALL {
        return Ok(Some(bytes));
    }
    let size = file.metadata()?.len();
    if size > MAX_FILE_BYTES {
        return Ok(None);
    }
    bytes.reserve_exact((size as usize + 1).saturating_sub(SMALL));
    read_up_to_limit(file, bytes)
}

/// Appends to `bytes`, counting what is really read. `None` past [`MAX_FILE_BYTES`].
pub fn read_up_to_limit(input: impl Read, mut bytes: Vec<u8>) -> io::Result<Option<Vec<u8>>> {
    input.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= MAX_FILE_BYTES).then_some(bytes))
}

/// At most the first `length` bytes of a regular file.
pub fn read_start(path: &Path, length: u64) -> Result<Vec<u8>, Error> {
    let file = File::open(path).map_err(Error::io("read", path))?;
    let mut bytes = Vec::with_capacity(length.min(SMALL as u64) as usize);
    file.take(length).read_to_end(&mut bytes).map_err(Error::io("read", path))?;
    Ok(bytes)
}
