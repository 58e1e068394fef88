//! What stands before a list item, be it automatic or typed.

use super::symbols;
use crate::pattern::{Pattern, compiled};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Numeral {
    Decimal,
    /// With zeros before it, up to so many digits.
    Padded(usize),
    LowerLetter,
    UpperLetter,
    LowerRoman,
    UpperRoman,
}

/// The items of one list are of one family.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    Bullet(char),
    /// `2.1` has two parts.
    Ordered {
        numeral: Numeral,
        parts: usize,
    },
}

#[derive(Clone)]
pub(crate) struct Marker {
    pub(crate) family: Family,
    /// `None` for a bullet.
    pub(crate) shown: Option<String>,
    pub(crate) ordinal: u32,
    /// The level of an automatic list. `None` if it is typed.
    pub(crate) depth: Option<u8>,
    pub(crate) checkbox: Option<bool>,
}

impl Numeral {
    pub(crate) fn show(self, number: u32) -> String {
        match (self, u8::try_from(number)) {
            (Self::LowerLetter, Ok(n @ 1..)) => {
                char::from(b'a' + (n - 1) % 26).to_string().repeat(usize::from((n - 1) / 26 + 1))
            }
            (Self::LowerRoman, _) if (1..4000).contains(&number) => roman(number),
            (Self::Padded(digits), _) => format!("{number:0digits$}"),
            (Self::UpperLetter, _) => Self::LowerLetter.show(number).to_uppercase(),
            (Self::UpperRoman, _) => Self::LowerRoman.show(number).to_uppercase(),
            _ => number.to_string(),
        }
    }
}

fn roman(mut number: u32) -> String {
    const VALUES: [u32; 13] = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1];
    let mut shown = String::new();
    for (value, letters) in VALUES.into_iter().zip("m cm d cd c xc l xl x ix v iv i".split(' ')) {
        while number >= value {
            shown += letters;
            number -= value;
        }
    }
    shown
}

impl Marker {
    pub(crate) fn bullet(glyph: char) -> Self {
        let checkbox = symbols::as_checkbox(glyph);
        let family = Family::Bullet(if checkbox.is_some() { '☐' } else { glyph });
        Self { family, shown: None, ordinal: 0, depth: None, checkbox }
    }

    pub(crate) fn is_ordered(&self) -> bool {
        self.shown.is_some()
    }
}

/// Reads typed markers. It remembers the last letter, since `i.` after `h.` is no Roman numeral.
#[derive(Default)]
pub(crate) struct TypedMarkers {
    last_letter: Option<char>,
    /// The furthest capital and small letter so far.
    highest: [u32; 2],
}

static NUMBER: Pattern = Pattern::new(|| {
    let forms = [
        r"[(（]?([0-9]{1,3}|[a-zA-Z]|[ivx]{2,6}|[IVX]{2,6})(?:\.?\)\s*|[）．、]\s*|\.\s+)",
        // Before a small letter it is a quantity, as in `1.5 ml`.
        r"([0-9]{1,2}(?:\.[0-9]{1,2}){1,5})(?:\.\s+| *\t\s*|\s+(\p{Lu}(?:\p{L}{2}|\s)))",
        r"([0-9]{1,3})(?: *\t\s*|\.(\p{L}))",
    ];
    compiled(&format!("^(?:{})", forms.join("|")))
});

impl TypedMarkers {
    /// For text that is known to start with a marker, so that no letter is taken for an initial.
    #[cfg(feature = "html")]
    pub(crate) fn mid_list() -> Self {
        Self { last_letter: None, highest: [26; 2] }
    }

    /// The marker that `text` starts with, and its length in bytes.
    pub(crate) fn read(&mut self, text: &str) -> Option<(Marker, usize)> {
        let first = text.chars().next()?;
        let rest = &text[first.len_utf8()..];
        let is_bullet = match first {
            '•' | '●' | '○' | '◦' | '▪' | '■' | '►' | '▶' | '➢' | '➤' | '‣' | '◆' | '❖' | '・'
            | '·' => true,
            '-'
            | '–'
            | '—'
            | '*'
            | '→'
            | '✓'
            | '❍'
            | '⬧'
            | '⧫'
            | '⬥'
            | '◉'
            | '★'
            | '⇨'
            | '☞'
            | symbols::UNKNOWN => rest.starts_with(char::is_whitespace),
            'o' => rest.starts_with('\t'),
            // Several boxes in a line are the options of one question.
            _ => symbols::as_checkbox(first).is_some() && !has_checkbox(rest),
        };
        let (marker, length) =
            if is_bullet { (Marker::bullet(first), first.len_utf8()) } else { self.number(text)? };
        (!text[length..].trim().is_empty()).then_some((marker, length))
    }

    fn number(&mut self, text: &str) -> Option<(Marker, usize)> {
        let found = NUMBER.captures(text)?;
        let mut groups = found.iter().skip(1).flatten();
        let label = groups.next()?.as_str();
        let length = groups.next().map_or(found.get(0)?.end(), |word| word.start());
        // `1.0` heads the section whose items are `1.1` and `1.2`.
        let label = label.strip_suffix(".0").unwrap_or(label);
        let (numeral, ordinal) = match label.rsplit('.').next()?.parse() {
            Ok(ordinal) => (Numeral::Decimal, ordinal),
            Err(_) => self.letters(label)?,
        };
        let family = Family::Ordered { numeral, parts: label.split('.').count() };
        let shown = Some(text[..length].trim().into());
        Some((Marker { family, shown, ordinal, depth: None, checkbox: None }, length))
    }

    fn letters(&mut self, label: &str) -> Option<(Numeral, u32)> {
        let first = label.chars().next()?;
        let (letter, roman) = if first.is_lowercase() {
            (Numeral::LowerLetter, Numeral::LowerRoman)
        } else {
            (Numeral::UpperLetter, Numeral::UpperRoman)
        };
        let follows = self.last_letter.is_some_and(|last| u32::from(last) + 1 == u32::from(first));
        if label.len() > 1 || ("ivxIVX".contains(first) && !follows) {
            return Some((roman, (1..40).find(|n| roman.show(*n) == label)?));
        }
        // Out of sequence it is an initial, as in `E. coli`.
        let ordinal = first.to_digit(36)?.checked_sub(9)?;
        let seen = &mut self.highest[usize::from(first.is_lowercase())];
        if ordinal > *seen + 2 {
            return None;
        }
        (*seen, self.last_letter) = (ordinal.max(*seen), Some(first));
        Some((letter, ordinal))
    }
}

pub(crate) fn has_checkbox(text: &str) -> bool {
    text.chars().any(|c| symbols::as_checkbox(c).is_some())
}
