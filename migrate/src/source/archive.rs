//! The zip inside `.docx`, `.xlsx` and `.ods` files.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};

use cuddler::__files::limits::{Limit, MAX_ARCHIVE_BYTES, MAX_ARCHIVE_ENTRIES};
use cuddler::__files::read_up_to_limit;
use zip::ZipArchive;

use crate::refusal::Refusal;

pub(crate) fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

fn open(bytes: &[u8]) -> Result<ZipArchive<Cursor<&[u8]>>, Refusal> {
    ZipArchive::new(Cursor::new(bytes)).map_err(Refusal::damaged)
}

/// Counts what really inflates, before any parser holds it in memory.
pub(super) fn check_limits(bytes: &[u8]) -> Result<(), Refusal> {
    let mut archive = open(bytes)?;
    if archive.len() > MAX_ARCHIVE_ENTRIES {
        return Err(Refusal::past_limit(format!("{} in an archive", Limit::Entries)));
    }
    let mut left = MAX_ARCHIVE_BYTES;
    for index in 0..archive.len() {
        if archive.by_index_raw(index).map_err(Refusal::damaged)?.encrypted() {
            return Err(Refusal::encrypted());
        }
        let entry = archive.by_index(index).map_err(Refusal::damaged)?;
        let inflated =
            io::copy(&mut entry.take(left + 1), &mut io::sink()).map_err(Refusal::damaged)?;
        if inflated > left {
            return Err(Refusal::past_limit(format!("{} inflated", Limit::Archive)));
        }
        left -= inflated;
    }
    Ok(())
}

pub(crate) fn has_entry(bytes: &[u8], name: &str) -> bool {
    open(bytes).is_ok_and(|archive| archive.index_for_name(name).is_some())
}

/// The bytes of one entry, or `None` if there is no such entry.
pub(crate) fn entry(bytes: &[u8], name: &str) -> Result<Option<Vec<u8>>, Refusal> {
    Archive::open(bytes)?.entry(name)
}

/// For reading many entries, without reading the directory again for each.
pub(crate) struct Archive<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Archive<'a> {
    pub(crate) fn open(bytes: &'a [u8]) -> Result<Self, Refusal> {
        open(bytes).map(Self)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = Cow<'_, str>> {
        self.0.file_names().flatten()
    }

    pub(crate) fn entry(&mut self, name: &str) -> Result<Option<Vec<u8>>, Refusal> {
        let archive = &mut self.0;
        let Some(index) = archive.index_for_name(name) else { return Ok(None) };
        let entry = archive.by_index(index).map_err(Refusal::damaged)?;
        match read_up_to_limit(entry, Vec::new()).map_err(Refusal::damaged)? {
            Some(content) => Ok(Some(content)),
            None => Err(Refusal::past_limit(format!("{} in one part", Limit::File))),
        }
    }
}
