//! Superscripts and subscripts in text that has no formatting, where 10² must not become 102.

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Shift {
    Up,
    Down,
}

/// Longer text is only set small.
const LONGEST_BYTES: usize = 24;
const ORDINAL_ENDINGS: [&str; 9] = ["st", "nd", "rd", "th", "e", "er", "re", "ère", "ème"];

impl Shift {
    /// `text` in Unicode's small digits and signs, or else after `^` or `_`. It follows `before`.
    pub(crate) fn spelled(self, before: &str, text: &str) -> String {
        let word = text.trim();
        let is_attached = before.ends_with(|c: char| !c.is_whitespace()) && text.starts_with(word);
        let has_digit = word.contains(|c: char| c.is_ascii_digit());
        let is_ordinal = before.ends_with(|c: char| c.is_ascii_digit())
            && ORDINAL_ENDINGS.contains(&word.to_lowercase().as_str());
        let mark = if self == Self::Up { '^' } else { '_' };
        let spelled = match word.chars().map(|c| self.small(c)).collect::<Option<String>>() {
            Some(small) if is_attached || has_digit => small,
            _ if !is_attached || is_ordinal || word.len() > LONGEST_BYTES => return text.into(),
            // Signs such as ® look raised as they are.
            _ if !word.contains(char::is_alphanumeric) => return text.into(),
            _ if word.chars().all(char::is_alphanumeric) => format!("{mark}{word}"),
            _ => format!("{mark}({word})"),
        };
        text.replacen(word, &spelled, 1)
    }

    fn small(self, c: char) -> Option<char> {
        let small = if self == Self::Up {
            "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾"
        } else {
            "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎"
        };
        let c = if matches!(c, '−' | '–') { '-' } else { c };
        small.chars().nth("0123456789+-=()".find(c)?)
    }
}
