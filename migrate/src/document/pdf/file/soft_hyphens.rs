//! `pdf-inspector` deletes soft hyphens. In a PDF they are drawn, and some programs call every
//! hyphen one, so that -20 °C would lose its sign.

use std::sync::LazyLock;

use lopdf::{Document, Object, ObjectId};
use regex::bytes::Regex;

/// An entry of a font's map to Unicode.
static MAPPED: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?mRi-u)^(<[0-9a-f]+> *)<00AD> *$"));
/// The text that a page gives for a hyphen of the typesetter's.
static REPLACED: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i-u)(/ActualText *)<FEFF00AD>"));

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("our own patterns are valid")
}

pub(super) fn mend(document: &mut Document) {
    let map = |object: &Object| object.as_dict().ok()?.get(b"ToUnicode").ok()?.as_reference().ok();
    let maps = document.objects.values().filter_map(map).collect();
    replace(document, maps, &MAPPED, b"${1}<002D>");
    let contents = document.page_iter().flat_map(|page| document.get_page_contents(page)).collect();
    // The layout knows this as `WORD_BREAK`.
    replace(document, contents, &REPLACED, b"${1}<FEFF2027>");
}

fn replace(document: &mut Document, mut streams: Vec<ObjectId>, old: &Regex, new: &[u8]) {
    streams.sort();
    streams.dedup();
    for id in streams {
        if let Ok(stream) = document.get_object_mut(id).and_then(Object::as_stream_mut)
            && let Ok(content) = stream.get_plain_content()
            && old.is_match(&content)
        {
            stream.set_plain_content(old.replace_all(&content, new).into_owned());
        }
    }
}
