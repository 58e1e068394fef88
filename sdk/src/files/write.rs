//! Replacing a file all at once, and clearing up after a run that was killed while it did.

use std::fs::{self, File, Metadata};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::Path;

use super::Listing;
use crate::Error;

/// How the name of a temporary file starts.
const TEMPORARY: &str = ".cuddler-tmp";

/// Another run clears a folder up once, so only this many runs at a time could defeat a write.
const MOST_ATTEMPTS: usize = 100;

/// Whether a file must be on the disk, not just in the cache, before it takes its name.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Durability {
    /// The file can be generated again.
    Cached,
    Synced,
}

/// Gives `path` new content all at once. A file that is there keeps its permissions and its owner.
///
/// A kill can leave a temporary file beside it, so call [`clear_up`] once for each folder.
pub(crate) fn replace(path: &Path, bytes: &[u8], durability: Durability) -> Result<(), Error> {
    let old = path.metadata().ok();
    let mut attempts = 1;
    loop {
        let temporary = path.with_file_name(temporary_name());
        let file = File::create_new(&temporary).map_err(Error::io("write", path))?;
        let filled = fill(file, bytes, old.as_ref(), durability);
        match filled.and_then(|()| fs::rename(&temporary, path)) {
            Ok(()) => return Ok(()),
            // Another run has taken our temporary file for a killed run's.
            Err(cause) if cause.kind() == io::ErrorKind::NotFound && attempts < MOST_ATTEMPTS => {
                attempts += 1;
            }
            Err(cause) => {
                let _ = fs::remove_file(&temporary);
                return Err(Error::io("write", path)(cause));
            }
        }
    }
}

fn fill(
    mut file: File,
    bytes: &[u8],
    old: Option<&Metadata>,
    durability: Durability,
) -> io::Result<()> {
    if let Some(old) = old {
        #[cfg(unix)]
        {
            // Only root may give a file away, and only root could have taken it by the rename.
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(&file, Some(old.uid()), Some(old.gid()));
        }
        file.set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    if durability == Durability::Synced {
        file.sync_all()?;
    }
    Ok(())
}

/// A name that no other thread or process will choose.
pub fn temporary_name() -> String {
    format!("{TEMPORARY}-{:016x}", RandomState::new().hash_one(TEMPORARY))
}

fn is_temporary(name: &str) -> bool {
    match name.strip_prefix(TEMPORARY).map(str::as_bytes) {
        // Release 0.1.0 adds no digits.
        Some([]) => true,
        Some([b'-', digits @ ..]) => digits.len() == 16 && digits.iter().all(u8::is_ascii_hexdigit),
        _ => false,
    }
}

/// Removes the temporary files in a folder. It needs no lock, as [`replace`] tries again.
pub(crate) fn clear_up(folder: &Path) {
    if let Ok(listing) = Listing::read(folder) {
        listing.clear_up();
    }
}

impl Listing {
    /// Like [`clear_up`], for a folder that has been listed anyway.
    pub(crate) fn clear_up(&self) {
        for name in self.names().filter(|name| is_temporary(name)) {
            let _ = fs::remove_file(self.path().join(name));
        }
    }
}
