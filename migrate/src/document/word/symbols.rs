//! Characters of the symbol fonts, as Unicode.

pub(super) const fn checkbox(is_ticked: bool) -> char {
    if is_ticked { '☒' } else { '☐' }
}

/// Whether `c` is a box, and then whether it is ticked.
pub(super) fn as_checkbox(c: char) -> Option<bool> {
    match c {
        '☐' | '□' | '❏' | '❐' | '❑' | '❒' | '◻' | '⬜' => Some(false),
        '☑' | '☒' => Some(true),
        _ => None,
    }
}

/// What `c` looks like in `font`. A symbol that we do not know stays as it is.
pub(crate) fn in_font(c: char, font: Option<&str>) -> char {
    const GREEK_UPPER: &str = "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ";
    const GREEK_LOWER: &str = "αβχδεφγηιϕκλμνοπθρστυϖωξψζ";
    let code = u32::from(c);
    let Ok(code) = u8::try_from(code.checked_sub(0xF000).unwrap_or(code)) else { return c };
    let letter = |letters: &str, index: u8| letters.chars().nth(index.into()).unwrap_or(c);
    match (font.unwrap_or_default(), code) {
        ("Wingdings", 0x6F..=0x72 | 0xA8) | ("Wingdings 2", 0x2A | 0xA3) | ("Webdings", 0x63) => {
            '☐'
        }
        ("Wingdings", 0x78 | 0xFD | 0xFE) | ("Wingdings 2", 0x51..=0x54) => '☒',
        ("Wingdings", 0xFC) | ("Wingdings 2", 0x50) => '✓',
        ("Wingdings", 0xFB) => '✗',
        ("Wingdings", 0xE0 | 0xE8) | ("Symbol", 0xAE) => '→',
        ("Wingdings", 0xD8) => '➢',
        ("Wingdings", 0x6C | 0x6E | 0x76 | 0x9F | 0xA7) | ("Symbol", 0xB7) => '•',
        ("Symbol", b'A'..=b'Z') => letter(GREEK_UPPER, code - b'A'),
        ("Symbol", b'a'..=b'z') => letter(GREEK_LOWER, code - b'a'),
        ("Symbol", 0xA3) => '≤',
        ("Symbol", 0xB3) => '≥',
        ("Symbol", 0xB4) => '×',
        ("Symbol", 0xB9) => '≠',
        ("Symbol", 0xBB) => '≈',
        ("Symbol", b' '..=b'?' | 0xB0 | 0xB1) => code.into(),
        _ => c,
    }
}
