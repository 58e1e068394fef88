//! Opens a file, and counts what it inflates to before any text is read.

use std::cell::Cell;

use cuddler::__files::limits::{Limit, MAX_ARCHIVE_BYTES};
use lopdf::{DecompressError, Document, Error, LoadOptions, Object, ObjectId, Stream};

use super::{damaged, refusal};
use crate::refusal::Refusal;

/// `pdf-inspector` passes over a page with more.
const MAX_STREAM_BYTES: usize = 64 << 20;
/// The most that the standard allows.
const MAX_OBJECTS: u32 = 8_388_607;

thread_local! {
    /// What the packed objects of this thread's file inflate to. `lopdf` takes no closure.
    static UNPACKED: Cell<usize> = const { Cell::new(0) };
}

/// How many bytes may still be inflated.
pub(super) struct Budget(u64);

pub(super) fn load(bytes: &[u8]) -> Result<(Document, Budget), Refusal> {
    let options = LoadOptions {
        filter: Some(count_packed),
        max_decompressed_size: Some(MAX_STREAM_BYTES),
        ..LoadOptions::default()
    };
    let loaded = Document::load_mem_with_options(bytes, options);
    if UNPACKED.take() > MAX_STREAM_BYTES {
        return Err(past_stream_limit());
    }
    let mut document = loaded.map_err(|error| match error {
        _ if is_past_limit(&error) => past_stream_limit(),
        _ => refusal(error.into()),
    })?;
    // `lopdf` removes this once it has opened a file that needs no password.
    if document.trailer.has(b"Encrypt") {
        return Err(Refusal::encrypted());
    }
    document.max_id = document.objects.keys().next_back().map_or(0, |(number, _)| *number);
    if document.max_id > MAX_OBJECTS {
        return Err(damaged("an object has an impossible number"));
    }
    let mut budget = Budget(MAX_ARCHIVE_BYTES);
    for object in document.objects.values_mut() {
        let Object::Stream(stream) = object else { continue };
        if is_never_read(stream) {
            stream.set_plain_content(Vec::new());
        } else {
            budget.spend(stream.get_plain_content_with_limit(MAX_STREAM_BYTES))?;
        }
    }
    Ok((document, budget))
}

impl Budget {
    /// The drawing commands of a page. They count again, since many pages can share one stream.
    pub(super) fn content(&mut self, file: &Document, page: ObjectId) -> Result<Vec<u8>, Refusal> {
        self.spend(file.get_page_content_with_limit(page, MAX_STREAM_BYTES))
    }

    fn spend(&mut self, inflated: Result<Vec<u8>, Error>) -> Result<Vec<u8>, Refusal> {
        if inflated.as_ref().is_err_and(is_past_limit) {
            return Err(past_stream_limit());
        }
        let bytes = inflated.unwrap_or_default();
        let left = self.0.checked_sub(bytes.len() as u64);
        self.0 = left.ok_or_else(|| Refusal::past_limit(format!("{} inflated", Limit::Archive)))?;
        Ok(bytes)
    }
}

fn count_packed(id: ObjectId, object: &mut Object) -> Option<(ObjectId, Object)> {
    let Object::Stream(stream) = object else { return Some((id, object.clone())) };
    if stream.dict.has_type(b"ObjStm") {
        let left = MAX_STREAM_BYTES.checked_sub(UNPACKED.get())?;
        let size = match stream.get_plain_content_with_limit(left) {
            Err(error) if is_past_limit(&error) => left + 1,
            content => content.map_or(0, |bytes| bytes.len()),
        };
        UNPACKED.set(UNPACKED.get() + size);
    }
    // `lopdf` keeps the stream that it lent, and not what is returned.
    Some((id, Object::Null))
}

fn is_never_read(stream: &Stream) -> bool {
    let subtype = stream.dict.get(b"Subtype").and_then(Object::as_name);
    subtype.is_ok_and(|name| name == b"Image") || stream.dict.has_type(b"EmbeddedFile")
}

fn is_past_limit(error: &Error) -> bool {
    matches!(error, Error::Decompress(DecompressError::MemoryLimitExceeded { .. }))
}

fn past_stream_limit() -> Refusal {
    Refusal::past_limit(format!("{} MiB inflated in one part", MAX_STREAM_BYTES >> 20))
}
