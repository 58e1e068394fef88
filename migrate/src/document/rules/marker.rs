//! The numbers, bullets and boxes that authors type at the start of a line.

use crate::pattern::{Pattern, compiled};

pub(super) const BOXES: [char; 9] = ['☐', '☑', '☒', '□', '❏', '❑', '▢', '◻', '⬜'];

static LABEL: Pattern = Pattern::new(|| {
    compiled(
        r"^[^\p{L}\p{N}]{0,3}(?:(?i:step|phase|stage|task|schritt|étape|etape|paso|passo|etapa|stap|шаг|步骤|步驟|ステップ|手順|단계)\s*#?(?<n>[0-9]+(?:\.[0-9]+)*[a-z]?|(?i:one|two|three|four|five|six|seven|eight|nine|ten)|[IVX]+)(?:$|[\s.:：)、–—-]+)|第?\s*(?<m>[0-9一二三四五六七八九十]+)\s*(?:步|단계)[\s.:：、，]*)",
    )
});

static NUMBER: Pattern = Pattern::new(|| {
    compiled(
        r"^(?:(?<spaced>[0-9]{1,3}(?:\.[0-9]{1,3})+[.)]?|\(?(?:[0-9]{1,3}|[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})[.)]|[0-9]{1,3}(?::| [–—-]))\s+|(?<tight>[0-9]{1,3}[.)、．）]|（[0-9]{1,3}）|[一二三四五六七八九十]+、)\s*[^0-9\s])",
    )
});

/// Tells the levels of a typed list apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Style {
    Bullet,
    /// With so many parts, as two in `4.1`.
    Decimal(usize),
    Lower,
    Upper,
}

impl Style {
    pub(crate) fn of(marker: &str) -> Self {
        match marker.chars().find(|c| c.is_alphanumeric()) {
            None => Self::Bullet,
            Some(c) if c.is_lowercase() => Self::Lower,
            Some(c) if c.is_uppercase() => Self::Upper,
            Some(_) => Self::Decimal(parts(marker).count()),
        }
    }
}

/// The parts of `4.1.`; `4.0` has one.
fn parts(marker: &str) -> impl Iterator<Item = &str> {
    let marker = marker.trim_matches(|c: char| !c.is_alphanumeric());
    marker.strip_suffix(".0").unwrap_or(marker).split('.')
}

/// The position that a marker claims: 3 for `3.`, `2.3` and `c)`.
pub(super) fn value(marker: &str) -> Option<u32> {
    match parts(marker).last()?.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(u32::from(letter & 0x1f)),
        _ => parts(marker).last()?.parse().ok(),
    }
}

/// Most text has no marker, and a plain match finds that out without allocating.
fn captures<'t>(pattern: &Pattern, text: &'t str) -> Option<regex::Captures<'t>> {
    if pattern.is_match(text) { pattern.captures(text) } else { None }
}

/// Splits `Step 2: Load` into `2` and `Load`.
pub(crate) fn labelled(text: &str) -> Option<(&str, &str)> {
    let found = captures(&LABEL, text)?;
    Some((found.name("n").or(found.name("m"))?.as_str(), &text[found.get(0)?.end()..]))
}

/// Splits `2. Load` into `2.` and `Load`.
pub(crate) fn typed(text: &str) -> Option<(&str, &str)> {
    let found = captures(&NUMBER, text)?;
    let marker = found.name("spaced").or(found.name("tight"))?;
    Some((marker.as_str(), text[marker.end()..].trim_start()))
}

/// Splits `- Load` into `-` and `Load`.
pub(crate) fn bullet(text: &str) -> Option<(&str, &str)> {
    let (mark, rest) = text.split_once(char::is_whitespace)?;
    matches!(mark, "-" | "*" | "+" | "•" | "·" | "–" | "▪" | "◦").then(|| (mark, rest.trim_start()))
}

/// The text after a leading box to tick.
pub(super) fn boxed(text: &str) -> Option<&str> {
    let typed = || ["[ ]", "[]", "[x]", "[X]"].iter().find_map(|mark| text.strip_prefix(mark));
    text.strip_prefix(BOXES).or_else(typed).map(str::trim_start)
}

pub(crate) fn without_number(text: &str) -> &str {
    let text = typed(text).map_or(text, |(_, rest)| rest);
    labelled(text).map_or(text, |(_, rest)| rest)
}

/// Whether the first line of `source` begins an item, and so cannot be a wrapped line.
pub(crate) fn opens_line(source: &str) -> bool {
    let start = source[..source.floor_char_boundary(40)].trim_start_matches([' ', '\t', '*']);
    let is_label = labelled(start).is_some_and(|(_, rest)| {
        !start.starts_with(char::is_lowercase) && !rest.starts_with(char::is_lowercase)
    });
    let is_number = typed(start).is_some_and(|(marker, rest)| {
        marker.ends_with(|c: char| !c.is_ascii_digit()) || rest.starts_with(char::is_uppercase)
    });
    is_label || is_number || boxed(start).is_some()
}
