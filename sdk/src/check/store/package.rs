//! A catalog in a zip, read without extracting it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufReader, Read, Seek};
use std::path::Path;
use std::sync::Mutex;

use zip::ZipArchive;

use super::{PAST_FILE_LIMIT, Unreadable, no_such_name};
use crate::files::limits::{Limit, MAX_ARCHIVE_BYTES, MAX_ARCHIVE_ENTRIES, MAX_FILE_BYTES};
use crate::{Error, files};

/// A file, or bytes in memory.
pub(super) trait Zip: Read + Seek + Send {}

impl<T: Read + Seek + Send> Zip for T {}

pub(super) struct Package {
    /// With how many bytes have been inflated.
    archive: Mutex<(ZipArchive<Box<dyn Zip>>, u64)>,
    indices: BTreeMap<String, usize>,
}

impl Package {
    pub(super) fn open(path: &Path) -> Result<Result<Self, String>, Error> {
        let metadata = path.metadata().map_err(Error::io("read", path))?;
        if !metadata.is_file() {
            return Ok(Err("it is not a regular file".into()));
        } else if metadata.len() > MAX_ARCHIVE_BYTES {
            return Ok(Err(format!("it is past the limit of {}", Limit::Archive)));
        }
        let file = File::open(path).map_err(Error::io("read", path))?;
        Ok(Self::index(Box::new(BufReader::new(file))))
    }

    pub(super) fn index(zip: Box<dyn Zip>) -> Result<Self, String> {
        let mut archive = ZipArchive::new(zip).map_err(|cause| cause.to_string())?;
        if archive.len() > MAX_ARCHIVE_ENTRIES {
            return Err(format!("it is past the limit of {}", Limit::Entries));
        }
        let mut indices = BTreeMap::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(|cause| cause.to_string())?;
            let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
            let escapes = name.starts_with('/')
                || name.contains(['\\', ':'])
                || name.split('/').any(|part| part == "..");
            if escapes || entry.is_symlink() {
                return Err(format!(
                    "its entry {name:?} is a link, or would be extracted outside its folder"
                ));
            } else if !entry.is_dir() {
                indices.insert(name, index);
            }
        }
        Ok(Self { archive: Mutex::new((archive, 0)), indices })
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.indices.keys().map(String::as_str)
    }

    pub(super) fn read(&self, path: &str) -> Result<Vec<u8>, Unreadable> {
        const PAST_LIMIT: Unreadable = Unreadable::PastLimit(Limit::Archive);
        let damaged = |cause: &dyn std::fmt::Display| {
            Unreadable::Missing(
                format!("cannot be unpacked: {cause}"),
                "make the package again".into(),
            )
        };
        let &index = self.indices.get(path).ok_or_else(|| no_such_name(path, self.names()))?;
        let (archive, inflated) = &mut *self.archive.lock().map_err(|cause| damaged(&cause))?;
        if *inflated > MAX_ARCHIVE_BYTES {
            return Err(PAST_LIMIT);
        }
        let entry = archive.by_index(index).map_err(|cause| damaged(&cause))?;
        let bytes = files::read_up_to_limit(entry, Vec::new()).map_err(|cause| damaged(&cause))?;
        *inflated += bytes.as_ref().map_or(MAX_FILE_BYTES + 1, |bytes| bytes.len() as u64);
        if *inflated > MAX_ARCHIVE_BYTES { Err(PAST_LIMIT) } else { bytes.ok_or(PAST_FILE_LIMIT) }
    }
}
