//! Escapes in strings that the parser has already accepted.

use super::Sink;

/// A run of plain text, or what one escape stands for.
enum Piece<'a> {
    Plain(&'a str),
    Char(char),
    /// Half of a surrogate pair. JSON allows it, though no Rust string can hold it.
    Unpaired(u16),
}

fn pieces(mut rest: &str) -> impl Iterator<Item = Piece<'_>> {
    let code_unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    std::iter::from_fn(move || {
        let (piece, length) = match rest.as_bytes() {
            [] => return None,
            [b'\\', b'u', ..] => {
                let units = [code_unit(rest)?, code_unit(&rest[6..]).unwrap_or(0)];
                match char::decode_utf16(units).next()? {
                    Ok(c) => (Piece::Char(c), 6 * c.len_utf16()),
                    Err(_) => (Piece::Unpaired(units[0]), 6),
                }
            }
            [b'\\', letter, ..] => {
                let c = match letter {
                    b'b' => '\u{8}',
                    b'f' => '\u{c}',
                    b'n' => '\n',
                    b'r' => '\r',
                    b't' => '\t',
                    &itself => itself.into(),
                };
                (Piece::Char(c), 2)
            }
            _ => {
                let length = rest.find('\\').unwrap_or(rest.len());
                (Piece::Plain(&rest[..length]), length)
            }
        };
        rest = &rest[length..];
        Some(piece)
    })
}

/// The value of a string's content, with U+FFFD for an unpaired surrogate.
pub(super) fn unescape(content: &str) -> String {
    let mut value = String::with_capacity(content.len());
    for piece in pieces(content) {
        match piece {
            Piece::Plain(text) => value.push_str(text),
            Piece::Char(c) => value.push(c),
            Piece::Unpaired(_) => value.push(char::REPLACEMENT_CHARACTER),
        }
    }
    value
}

pub(super) fn stands_for(content: &str, value: &str) -> bool {
    // No escape is more than six times as long as what it stands for.
    content.len() <= 6 * value.len() && unescape(content) == value
}

pub(super) fn has_unpaired_surrogate(content: &str) -> bool {
    pieces(content).any(|piece| matches!(piece, Piece::Unpaired(_)))
}

/// Writes a string's content again with only the escapes that JSON needs.
pub(super) fn respell(content: &str, sink: &mut impl Sink) {
    for piece in pieces(content) {
        match piece {
            Piece::Plain(text) => sink.put(text),
            Piece::Char(c) => spell(c, sink),
            Piece::Unpaired(unit) => sink.put(&format!("\\u{unit:04x}")),
        }
    }
}

/// Writes one character as `JSON.stringify` does.
pub(super) fn spell(c: char, sink: &mut impl Sink) {
    match c {
        '"' => sink.put("\\\""),
        '\\' => sink.put("\\\\"),
        '\u{8}' => sink.put("\\b"),
        '\u{c}' => sink.put("\\f"),
        '\n' => sink.put("\\n"),
        '\r' => sink.put("\\r"),
        '\t' => sink.put("\\t"),
        '\0'..' ' => sink.put(&format!("\\u{:04x}", u32::from(c))),
        _ => sink.put(c.encode_utf8(&mut [0; 4])),
    }
}
