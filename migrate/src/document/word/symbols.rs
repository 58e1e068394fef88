//! Characters of the symbol fonts, as Unicode.

use super::fonts::Font;

pub(crate) const fn checkbox(is_ticked: bool) -> char {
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

/// Stands for a symbol that we do not know.
pub(crate) const UNKNOWN: char = char::REPLACEMENT_CHARACTER;

/// Each is the first code of some characters that follow one another.
type Table = &'static [(u8, &'static str)];

const SYMBOL: Table = &[
    (0x21, "!∀#∃%&∋()*+,-./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾"),
    (0x61, "αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"),
    (0xA1, "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑"),
    (0xF1, "⟩∫"),
];
const WINGDINGS: Table = &[
    (0x21, "🖉✂✁👓🕭🕮🕯🕿✆🖂🖃"),
    (0x36, "⌛"),
    (0x3F, "✍"),
    (0x41, "✌👌👍👎☜☞☝☟🖐☺😐☹💣☠🏳🏱✈☼💧❄"),
    (0x6C, "•❍•☐☐☐☐⬧⧫◆•⬥☒"),
    (0x80, "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿"),
    (0x9E, "·•▪○"),
    (0xA4, "◉◎"),
    (0xA7, "•☐"),
    (0xAB, "★"),
    (0xD8, "➢"),
    (0xDF, "←→↑↓↖↗↙↘←→↑↓↖↗↙↘⇦⇨⇧⇩⬄⇳"),
    (0xFB, "✗✓☒☑"),
];
const WINGDINGS_2: Table =
    &[(0x2A, "☐"), (0x4F, "✗✓☒☑☒☒"), (0x69, "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿"), (0xA3, "☐")];
const WINGDINGS_3: Table = &[(0x21, "←→↑↓"), (0x70, "▲▼△▽◀▶◁▷")];
const WEBDINGS: Table = &[(0x33, "◀▶▲▼"), (0x61, "✓"), (0x63, "☐"), (0x72, "✗")];

/// What `c` looks like in `font`, if we know.
pub(crate) fn in_font(c: char, font: Font) -> Option<char> {
    let is_private = matches!(c, '\u{e000}'..='\u{f8ff}' | '\u{f0000}'..);
    let code = u32::from(c);
    let code = u8::try_from(code.checked_sub(0xF000).unwrap_or(code)).ok();
    let (table, code) = match (font, code) {
        (Font::Text, _) | (_, None) => return (!is_private).then_some(c),
        (_, Some(..=b' ' | 0xA0)) => return Some(if c == '\t' { c } else { ' ' }),
        (Font::OtherSymbols, _) => return None,
        (Font::Symbol, Some(code)) => (SYMBOL, code),
        (Font::Wingdings, Some(code)) => (WINGDINGS, code),
        (Font::Wingdings2, Some(code)) => (WINGDINGS_2, code),
        (Font::Wingdings3, Some(code)) => (WINGDINGS_3, code),
        (Font::Webdings, Some(code)) => (WEBDINGS, code),
    };
    let (first, characters) = table.iter().rfind(|(first, _)| *first <= code)?;
    characters.chars().nth((code - first).into())
}
