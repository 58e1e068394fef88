//! The bytes of a package: a zip whose entries are stored, with a fixed time and mode.
//!
//! A published digest must never change, and a zip library may write other headers in any release.
//! So the few that we need are written here, after sections 4.3.7 to 4.3.16 of PKWARE's APPNOTE.

use crate::files::limits::{MAX_ARCHIVE_BYTES, MAX_ARCHIVE_ENTRIES};
use crate::wire::Files;

/// Version 1.0 of the format.
const VERSION: u16 = 10;
const MADE_ON_UNIX: u16 = 3 << 8;
/// 1 January 1980, the first day that a zip can name.
const DATE: u16 = 1 << 5 | 1;
/// A regular file with the permissions `rw-r--r--`.
const MODE: u32 = 0o100_644;

const LOCAL_HEADER_BYTES: usize = 30;
const CENTRAL_HEADER_BYTES: usize = 46;
const MAX_PATH_BYTES: usize = u16::MAX as usize - CENTRAL_HEADER_BYTES;

/// Why a package could not be read again.
pub(super) enum PastLimit {
    Bytes(u64),
    Entries(usize),
    PathBytes(usize),
}

pub(super) fn write(files: &Files) -> Result<Vec<u8>, PastLimit> {
    // Within these limits, every size and offset fits its field.
    let size = size_within_limits(files)?;
    let (mut zip, mut directory) = (Bytes(Vec::with_capacity(size)), Bytes::default());
    for (path, content) in files {
        let offset = zip.0.len() as u32;
        let entry = entry_fields(path, content);
        zip.raw(b"PK\x03\x04").raw(&entry).raw(path.as_bytes()).raw(content);

        directory.raw(b"PK\x01\x02").u16(MADE_ON_UNIX | VERSION).raw(&entry);
        directory.u16(0).u16(0).u16(0); // No comment, the first disk, and no internal attributes.
        directory.u32(MODE << 16).u32(offset).raw(path.as_bytes());
    }
    let end = end_records(files.len(), zip.0.len() as u64, directory.0.len() as u64);
    zip.raw(&directory.0).raw(&end);
    Ok(zip.0)
}

fn size_within_limits(files: &Files) -> Result<usize, PastLimit> {
    if files.len() > MAX_ARCHIVE_ENTRIES {
        return Err(PastLimit::Entries(files.len()));
    }
    let mut size = end_records(files.len(), 0, 0).len() as u64;
    for (path, content) in files {
        if path.len() > MAX_PATH_BYTES {
            return Err(PastLimit::PathBytes(path.len()));
        }
        size += (LOCAL_HEADER_BYTES + CENTRAL_HEADER_BYTES + 2 * path.len() + content.len()) as u64;
    }
    if size > MAX_ARCHIVE_BYTES {
        return Err(PastLimit::Bytes(size));
    }
    Ok(size as usize)
}

/// The fields that an entry's local and central headers share.
fn entry_fields(path: &str, content: &[u8]) -> Vec<u8> {
    let (mut fields, size) = (Bytes::default(), content.len() as u32);
    fields.u16(VERSION);
    const NAME_IS_UTF_8: u16 = 1 << 11;
    fields.u16(if path.is_ascii() { 0 } else { NAME_IS_UTF_8 });
    fields.u16(0).u16(0); // No compression, and midnight.
    fields.u16(DATE).u32(crc32fast::hash(content)).u32(size).u32(size).u16(path.len() as u16);
    fields.u16(0); // No extra field.
    fields.0
}

fn end_records(entries: usize, directory_offset: u64, directory_size: u64) -> Vec<u8> {
    let mut end = Bytes::default();
    let (short_count, short_size) = match u16::try_from(entries) {
        Ok(count) => (count, directory_size as u32),
        // More entries need the ZIP64 record and its locator, to which these marks send a reader.
        Err(_) => {
            const BYTES_THAT_FOLLOW: u64 = 44;
            end.raw(b"PK\x06\x06").u64(BYTES_THAT_FOLLOW).u16(VERSION).u16(VERSION);
            end.u32(0).u32(0); // Everything is on the first disk.
            end.u64(entries as u64).u64(entries as u64).u64(directory_size).u64(directory_offset);
            end.raw(b"PK\x06\x07").u32(0).u64(directory_offset + directory_size).u32(1);
            (u16::MAX, u32::MAX)
        }
    };
    end.raw(b"PK\x05\x06").u16(0).u16(0); // Everything is on the first disk.
    end.u16(short_count).u16(short_count).u32(short_size).u32(directory_offset as u32);
    end.u16(0); // No comment.
    end.0
}

/// A record under construction. Numbers are little-endian.
#[derive(Default)]
struct Bytes(Vec<u8>);

impl Bytes {
    fn raw(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend_from_slice(bytes);
        self
    }

    fn u16(&mut self, number: u16) -> &mut Self {
        self.raw(&number.to_le_bytes())
    }

    fn u32(&mut self, number: u32) -> &mut Self {
        self.raw(&number.to_le_bytes())
    }

    fn u64(&mut self, number: u64) -> &mut Self {
        self.raw(&number.to_le_bytes())
    }
}
