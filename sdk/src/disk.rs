//! Reading and writing files without loss.

use std::fmt::Write as _;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::Error;

/// The most that one JSON file or script may hold.
pub(crate) const MAX_FILE_BYTES: u64 = 256 << 20;

/// Where a file is written before it gets its name. One name for each folder is enough under a
/// lock, and lets the next run clear up after a killed one.
pub(crate) const TEMPORARY: &str = ".cuddler-tmp";

pub(crate) fn sha256(bytes: &[u8]) -> String {
    hex(&Sha256::digest(bytes))
}

pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().fold(String::with_capacity(64), |mut hex, byte| {
        let _ = write!(hex, "{byte:02x}");
        hex
    })
}

/// Reads a regular file of at most [`MAX_FILE_BYTES`].
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    // Asked before opening, because opening a pipe would wait for a writer.
    let metadata = fs::metadata(path).map_err(Error::io("read", path))?;
    if !metadata.is_file() {
        return Err(Error::invalid(format!("{} is not a regular file", path.display())));
    }
    let too_large =
        || Error::invalid(format!("{} is past the limit of 256 MiB; split it", path.display()));
    if metadata.len() > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let file = File::open(path).map_err(Error::io("read", path))?;
    read_up_to_limit(file, metadata.len()).map_err(Error::io("read", path))?.ok_or_else(too_large)
}

/// `None` past [`MAX_FILE_BYTES`]. It counts what is really read, whatever size was `expected`.
pub(crate) fn read_up_to_limit(input: impl Read, expected: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::with_capacity(expected.min(MAX_FILE_BYTES) as usize + 1);
    input.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= MAX_FILE_BYTES).then_some(bytes))
}

/// What is at `path` itself, without following a link.
pub(crate) fn inspect(path: &Path) -> Result<Option<fs::Metadata>, Error> {
    match fs::symlink_metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        found => found.map(Some).map_err(Error::io("inspect", path)),
    }
}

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

/// Where `path` really is, if it is a link that stays inside the folder `root`.
pub(crate) fn follow_link(path: &Path, root: &Path) -> Result<PathBuf, Error> {
    let real_root = root.canonicalize().map_err(Error::io("resolve", root))?;
    path.canonicalize().ok().filter(|target| target.starts_with(real_root)).ok_or_else(|| {
        Error::refused(format!(
            "{} is a link to nothing inside {}; remove the link",
            path.display(),
            root.display()
        ))
    })
}

/// Finds the real places of files under a folder, refusing any that would be outside it.
pub(crate) struct Confined<'a> {
    root: &'a Path,
    /// Whether each folder that has been checked exists.
    folders: std::collections::HashMap<String, bool>,
    met_a_link: bool,
}

impl<'a> Confined<'a> {
    pub(crate) fn new(root: &'a Path) -> Self {
        Self { root, folders: Default::default(), met_a_link: false }
    }

    pub(crate) fn met_a_link(&self) -> bool {
        self.met_a_link
    }

    /// Where to write the file at the relative `path`, and the regular file that is there now.
    pub(crate) fn file(&mut self, path: &str) -> Result<(PathBuf, Option<fs::Metadata>), Error> {
        for (end, _) in path.match_indices('/') {
            let exists = match self.folders.get(&path[..end]) {
                Some(&exists) => exists,
                None => {
                    let exists =
                        self.entry(&path[..end], "a folder", fs::Metadata::is_dir)?.1.is_some();
                    *self.folders.entry(path[..end].into()).or_insert(exists)
                }
            };
            if !exists {
                return Ok((self.root.join(path), None));
            }
        }
        self.entry(path, "a file", fs::Metadata::is_file)
    }

    /// Like [`file`](Self::file), for a folder directly under the root.
    pub(crate) fn folder(&mut self, name: &str) -> Result<PathBuf, Error> {
        self.entry(name, "a folder", fs::Metadata::is_dir).map(|_| self.root.join(name))
    }

    fn entry(
        &mut self,
        path: &str,
        wanted: &str,
        is_wanted: fn(&fs::Metadata) -> bool,
    ) -> Result<(PathBuf, Option<fs::Metadata>), Error> {
        let named = self.root.join(path);
        let (real, found) = match inspect(&named)? {
            Some(link) if link.is_symlink() => {
                self.met_a_link = true;
                let target = follow_link(&named, self.root)?;
                let found = inspect(&target)?;
                (target, found)
            }
            found => (named.clone(), found),
        };
        if let Some(other) = found.as_ref().filter(|found| !is_wanted(found)) {
            let what = if other.is_dir() {
                "a folder"
            } else if other.is_file() {
                "a file"
            } else {
                "a special file"
            };
            let path = named.display();
            return Err(Error::refused(format!(
                "{path} is {what}, but {wanted} belongs there; move it away"
            )));
        }
        Ok((real, found))
    }
}
