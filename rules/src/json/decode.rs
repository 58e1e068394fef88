use std::borrow::Cow;

use super::{Position, SyntaxError};

/// The text of a file in UTF-8, or in the UTF-16 that Windows PowerShell writes, less any BOM.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, SyntaxError> {
    match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, ..] => {
            Err(fault("", "the file is UTF-32 or binary".into()))
        }
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        // JSON starts with an ASCII character and holds no NUL, so these need no BOM.
        [_, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, _, ..] => utf16(bytes, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => str::from_utf8(rest).map(Cow::from).map_err(|e| {
            let (before, after) = rest.split_at(e.valid_up_to());
            let byte = after.first().copied().unwrap_or_default();
            let cause =
                format!("the byte 0x{byte:02X} is not UTF-8 (the file may be Windows-1252)");
            fault(&String::from_utf8_lossy(before), cause)
        }),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'static, str>, SyntaxError> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for c in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(c.map_err(|_| fault(&text, "the UTF-16 text has half a character".into()))?);
    }
    match odd_byte {
        [] => Ok(text.into()),
        _ => Err(fault(&text, "the UTF-16 text ends in half a character".into())),
    }
}

fn fault(before: &str, cause: String) -> SyntaxError {
    SyntaxError {
        code: "invalid-encoding",
        cause,
        help: "save the file as UTF-8",
        offset: before.len(),
        position: Position::after(before),
    }
}
