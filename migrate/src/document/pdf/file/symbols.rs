//! Gives the fonts of symbols a true map to Unicode. Without one, 5 μl in Symbol reads as 5 ml.

use lopdf::{Dictionary, Document, Object, Stream};
use pdf_inspector::tounicode::ToUnicodeCMap;

use crate::document::word::fonts::Font;
use crate::document::word::symbols;

/// Stands for a symbol that we do not know. `pdf-inspector` would guess again at U+FFFD.
const PRIVATE: char = '\u{e000}';

pub(super) fn mend(document: &mut Document) {
    let mut maps = Vec::new();
    for (&id, object) in &document.objects {
        if let Some(map) = object.as_dict().ok().and_then(|font| true_map(document, font)) {
            maps.push((id, map));
        }
    }
    for (id, map) in maps {
        let map = document.add_object(Stream::new(Dictionary::new(), map.into_bytes()));
        if let Ok(font) = document.get_dictionary_mut(id) {
            font.set("ToUnicode", map);
        }
    }
}

fn true_map(document: &Document, font: &Dictionary) -> Option<String> {
    let name = |key: &[u8]| font.get_deref(key, document).and_then(Object::as_name).ok();
    // A subset is named as in `ABCDEF+Wingdings-Regular`.
    let face = Font::named(str::from_utf8(name(b"BaseFont")?).ok()?.rsplit('+').next()?);
    if matches!(face, Font::Text | Font::OtherSymbols) {
        return None;
    }
    let is_wide = name(b"Subtype")? == b"Type0";
    let is_simple = matches!(name(b"Subtype")?, b"TrueType" | b"Type1");
    let has_own_codes = !font.has(b"Encoding") || name(b"Encoding") == Some(b"WinAnsiEncoding");
    let old = match font.get_deref(b"ToUnicode", document).and_then(Object::as_stream) {
        Ok(stream) => Some(ToUnicodeCMap::parse(&stream.get_plain_content().ok()?)?),
        Err(_) if is_simple && has_own_codes => None,
        Err(_) => return None,
    };

    let digits = if is_wide { 4 } else { 2 };
    let mut entries = Vec::new();
    for code in (0..=0xFF_u16).chain((0xF000..=0xF0FF).filter(|_| is_wide)) {
        let text = match &old {
            Some(old) => old.lookup(code),
            None => char::from_u32(0xF000 + u32::from(code)).map(String::from),
        };
        let Some(text) = text else { continue };
        let shown: String = text.chars().map(|c| shown(c, face)).collect();
        let units: String = shown.encode_utf16().map(|unit| format!("{unit:04X}")).collect();
        entries.push(format!("<{code:0digits$X}> <{units}>\n"));
    }
    let (first, last, count) = ("0".repeat(digits), "F".repeat(digits), entries.len());
    Some(format!(
        "begincmap\n1 begincodespacerange\n<{first}> <{last}>\nendcodespacerange\n\
         {count} beginbfchar\n{}endbfchar\nendcmap\n",
        entries.concat()
    ))
}

fn shown(c: char, face: Font) -> char {
    // Symbol has no Latin letters, but its ° and ± are what they say.
    let is_code = match face {
        Font::Symbol => c.is_ascii_alphabetic(),
        _ => c <= '\u{ff}',
    };
    if is_code || ('\u{f000}'..='\u{f0ff}').contains(&c) {
        symbols::in_font(c, face).unwrap_or(PRIVATE)
    } else {
        c
    }
}
