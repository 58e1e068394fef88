//! Tells `centri-fuge` from `cross-check` at the end of a line, by the document's other words.

use std::collections::HashSet;

#[derive(Default)]
pub(super) struct Words {
    /// In lower case, and without the halves of those that a line's end breaks.
    known: HashSet<String>,
    /// Many words that are broken in one place are whole in another, so the typesetter breaks words.
    is_hyphenated: bool,
}

impl Words {
    pub(super) fn of(lines: impl Iterator<Item = String>) -> Self {
        let (mut known, mut broken, mut half) = (HashSet::new(), Vec::new(), None);
        for line in lines {
            let line = line.to_lowercase();
            let words = line.split(|c: char| !c.is_alphabetic() && c != '-');
            let mut words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
            if let Some(half) = half.take().filter(|_| !words.is_empty()) {
                broken.push(format!("{half}{}", words.remove(0)));
            }
            if line.ends_with('-') {
                half = words.pop().map(|word| word.trim_end_matches('-').to_owned());
            }
            known.extend(words.into_iter().map(String::from));
        }
        let whole = broken.iter().filter(|word| known.contains(*word)).count();
        Self { is_hyphenated: whole >= 2 && whole * 3 >= broken.len(), known }
    }

    /// Whether the hyphen between a line that ends with `before` and one that starts with `after`
    /// is only the typesetter's.
    pub(super) fn is_break(&self, before: &str, after: &str) -> bool {
        let is_other = |c: char| !c.is_alphabetic();
        let first = before.rsplit(is_other).next().unwrap_or_default().to_lowercase();
        let second = after.split(is_other).next().unwrap_or_default();
        if first.len() < 2 || !second.starts_with(char::is_lowercase) {
            return false;
        }
        let has = |word: &str| self.known.contains(word);
        let is_compound = has(&format!("{first}-{second}")) || (has(&first) && has(second));
        has(&format!("{first}{second}")) || (self.is_hyphenated && !is_compound)
    }
}
