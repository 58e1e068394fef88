//! The zip inside `.docx`, `.xlsx` and `.ods` files.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use crate::refusal::Refusal;

const MAX_INFLATED_BYTES: u64 = 1 << 30;
const MAX_ENTRIES: usize = 100_000;

pub(crate) fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

fn open(bytes: &[u8]) -> Result<ZipArchive<Cursor<&[u8]>>, Refusal> {
    ZipArchive::new(Cursor::new(bytes)).map_err(Refusal::damaged)
}

/// Counts what really inflates, before any parser holds it in memory.
pub(super) fn check_limits(bytes: &[u8]) -> Result<(), Refusal> {
    let mut archive = open(bytes)?;
    if archive.len() > MAX_ENTRIES {
        return Err(Refusal::past_limit("100,000 entries in an archive"));
    }
    let mut left = MAX_INFLATED_BYTES;
    for index in 0..archive.len() {
        if archive.by_index_raw(index).map_err(Refusal::damaged)?.encrypted() {
            return Err(Refusal::encrypted());
        }
        let entry = archive.by_index(index).map_err(Refusal::damaged)?;
        let inflated =
            io::copy(&mut entry.take(left + 1), &mut io::sink()).map_err(Refusal::damaged)?;
        left = left.checked_sub(inflated).ok_or_else(|| Refusal::past_limit("1 GiB inflated"))?;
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
        let mut content = Vec::new();
        let entry = archive.by_index(index).map_err(Refusal::damaged)?;
        entry
            .take(super::MAX_FILE_BYTES + 1)
            .read_to_end(&mut content)
            .map_err(Refusal::damaged)?;
        if content.len() as u64 > super::MAX_FILE_BYTES {
            Err(Refusal::past_limit("256 MiB in one part"))
        } else {
            Ok(Some(content))
        }
    }
}
