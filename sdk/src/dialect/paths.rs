//! Paths that a dialect's schemas allow and ours do not.
//!
//! A `Catalog` is always valid in our shape, so it holds such a path with each foreign byte as
//! `_xHH_`. The dialect's functions and the disk see only the real path.

use std::borrow::Cow;

use cuddler_rules::path::{is_confined, is_in_alphabet};

/// How a catalog holds the `real` path. One that no schemas may allow stays, to be refused by name.
pub(crate) fn escaped(real: &str) -> String {
    if !is_confined(real) {
        return real.into();
    }
    let mut held = String::new();
    for (index, byte) in real.bytes().enumerate() {
        if is_in_alphabet(byte) && escape_at(&real.as_bytes()[index..]).is_none() {
            held.push(byte.into());
        } else {
            held += &format!("_x{byte:02X}_");
        }
    }
    held
}

/// The real path for one that a catalog holds.
pub(crate) fn real(held: &str) -> Cow<'_, str> {
    const ESCAPE_LENGTH: usize = "_xHH_".len();
    let (mut bytes, mut rest) = (Vec::new(), held.as_bytes());
    while let [first, ..] = rest {
        let escape = escape_at(rest).filter(|_| rest.get(ESCAPE_LENGTH - 1) == Some(&b'_'));
        bytes.push(escape.unwrap_or(*first));
        rest = &rest[if escape.is_some() { ESCAPE_LENGTH } else { 1 }..];
    }
    match String::from_utf8(bytes) {
        // This also keeps an escape from spelling a way out of the catalog.
        Ok(real) if escaped(&real) == held => real.into(),
        _ => held.into(),
    }
}

/// The byte that `text` stands for, if it starts with `_xHH`.
fn escape_at(text: &[u8]) -> Option<u8> {
    let [b'_', b'x', high, low, ..] = *text else { return None };
    let digit = |byte: u8| b"0123456789ABCDEF".iter().position(|&each| each == byte);
    u8::try_from(digit(high)? * 16 + digit(low)?).ok()
}
