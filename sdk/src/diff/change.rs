//! One change with its old and new value, before it has a place and an impact.

use super::DifferenceKind;
use super::sentence::Sentence;

/// A text with more characters than this is shown as a word diff.
const LONGEST_SHOWN_WHOLE: usize = 80;
/// So is a condition or a list, if both versions have more than this.
const LONGEST_VALUE: usize = 240;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Change {
    pub(super) kind: DifferenceKind,
    pub(super) sentence: Sentence,
    pub(super) before: Option<String>,
    pub(super) after: Option<String>,
}

impl Change {
    /// One whose sentence already says all.
    pub(super) fn new(sentence: Sentence, before: Option<&str>, after: Option<&str>) -> Self {
        let kind = match (before, after) {
            (None, Some(_)) => DifferenceKind::Added,
            (Some(_), None) => DifferenceKind::Removed,
            _ => DifferenceKind::Changed,
        };
        Self { kind, sentence, before: before.map(String::from), after: after.map(String::from) }
    }

    /// Marks it as a change of name.
    pub(super) fn renaming(self) -> Self {
        Self { kind: DifferenceKind::Renamed, ..self }
    }

    /// For something that has an id or a key.
    pub(super) fn renamed(noun: &str, old: &str, new: &str) -> Self {
        let sentence = format!("the {noun} `{old}` was renamed to `{new}`");
        Self::new(sentence.into(), Some(old), Some(new)).renaming()
    }

    /// Such as `owner: Claims desk → Finance`.
    pub(super) fn value(name: impl Into<Sentence>, old: Option<&str>, new: Option<&str>) -> Self {
        let is_long = |value: &str| value.chars().nth(LONGEST_VALUE).is_some();
        match (old, new) {
            (Some(before), Some(after)) if is_long(before) && is_long(after) => {
                Self::new(name.into().and(": ").word_diff(before, after), old, new)
            }
            _ => Self::side_by_side(name.into(), old, new, Sentence::text),
        }
    }

    /// Both texts in quotes, or a word diff if they are long.
    pub(super) fn text(name: impl Into<Sentence>, old: Option<&str>, new: Option<&str>) -> Self {
        let is_long =
            |text: &str| text.contains('\n') || text.chars().nth(LONGEST_SHOWN_WHOLE).is_some();
        match (old, new) {
            (Some(before), Some(after)) if is_long(before) || is_long(after) => {
                Self::new(name.into().and(": ").word_diff(before, after), old, new)
            }
            _ => Self::side_by_side(name.into(), old, new, Sentence::quoted),
        }
    }

    fn side_by_side(
        name: Sentence,
        old: Option<&str>,
        new: Option<&str>,
        show: fn(Sentence, &str) -> Sentence,
    ) -> Self {
        let side = |sentence: Sentence, value| match value {
            Some(value) => show(sentence, value),
            None => sentence.and("(none)"),
        };
        Self::new(side(side(name.and(": "), old).and(" → "), new), old, new)
    }
}
