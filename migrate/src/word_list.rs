//! Lists of words, written as one string with spaces between them.

/// Whether `word` is one of the list's entries.
pub(crate) fn lists(list: &str, word: &str) -> bool {
    // Few words are anywhere in the list, and searching is much quicker than splitting.
    list.contains(word)
        && list.as_bytes().split(|byte| *byte == b' ').any(|entry| entry == word.as_bytes())
}
