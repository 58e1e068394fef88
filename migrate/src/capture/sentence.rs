//! Sentences as words that know where they stand, so that a question can quote its source.

use crate::document::first_sentence;
pub(crate) use crate::word_list::lists;

/// A longer sentence is no plain instruction. This also bounds the searches within one.
const MOST_WORDS: usize = 80;
const MARKS: [char; 6] = [',', '.', ':', ';', '!', '?'];
const QUOTES: [char; 6] = ['"', '“', '”', '\'', '‘', '’'];

pub(super) struct Sentence<'a> {
    text: &'a str,
    pub(super) words: Vec<Word<'a>>,
}

/// A word, or a whole remark in brackets.
pub(super) struct Word<'a> {
    pub(super) text: &'a str,
    /// Also without quotation marks.
    pub(super) lower: String,
    /// The punctuation after it.
    pub(super) mark: Option<char>,
    start: usize,
}

impl Word<'_> {
    /// Whether it is in a list with spaces between its entries.
    pub(super) fn is(&self, list: &str) -> bool {
        lists(list, &self.lower)
    }

    /// What stands inside its brackets, if it is a remark.
    pub(super) fn remark(&self) -> Option<&str> {
        Some(self.text.strip_prefix('(')?.trim_end_matches(')').trim())
    }

    pub(super) fn is_number(&self) -> bool {
        let digits = self.text.trim_start_matches(['-', '−', '+', '~', '.', '$', '€', '£']);
        digits.starts_with(|c: char| c.is_ascii_digit())
    }

    /// Whether it makes what is near it depend on something.
    pub(super) fn is_condition(&self) -> bool {
        let first = self.lower.trim_start_matches('(').split([' ', ')']).next().unwrap_or_default();
        lists("if unless whenever otherwise else optional optionally", first)
            || ["needed", "necessary", "applicable", "required", "appropriate"]
                .iter()
                .any(|word| self.remark().is_some_and(|remark| remark.ends_with(word)))
    }
}

pub(super) fn unquoted(text: &str) -> &str {
    text.trim_matches(QUOTES)
}

pub(crate) fn is_determiner(word: &str) -> bool {
    lists("the a an your its their his her this that these those each every all any both", word)
}

/// Whether a passage opens with a condition, which then holds for what is listed under it.
pub(crate) fn is_conditional(text: &str) -> bool {
    let start = text[..text.floor_char_boundary(16)].to_lowercase();
    ["if ", "unless ", "otherwise", "in case ", "in the event ", "only if ", "should "]
        .iter()
        .any(|words| start.starts_with(words))
}

/// What follows the condition in a passage that is one sentence, such as "If it is hot, weigh it".
pub(crate) fn consequence(text: &str) -> Option<&str> {
    let is_plain = is_conditional(text) && first_sentence(text) == text && !text.contains("; ");
    Some(text.split_once(", ").filter(|_| is_plain)?.1)
}

/// A semicolon ends a sentence too.
pub(super) fn split(mut text: &str) -> Vec<Sentence<'_>> {
    let mut sentences = Vec::new();
    while !text.is_empty() {
        let first = first_sentence(text);
        sentences.extend(first.split_inclusive("; ").map(Sentence::new));
        text = text[first.len()..].trim_start();
    }
    sentences
}

impl<'a> Sentence<'a> {
    /// One that is too long has no words.
    pub(super) fn new(text: &'a str) -> Self {
        let (mut words, mut rest) = (Vec::new(), text.trim_start());
        while !rest.is_empty() {
            if words.len() == MOST_WORDS {
                return Self { text, words: Vec::new() };
            }
            let closed = if rest.starts_with('(') { rest.find(')').unwrap_or(0) } else { 0 };
            let end = rest[closed..].find(char::is_whitespace).map_or(rest.len(), |at| closed + at);
            let word = rest[..end].trim_end_matches(MARKS);
            // A comma may stand inside the quotation marks.
            let mark = unquoted(&rest[..end]).chars().next_back().filter(|c| MARKS.contains(c));
            let lower = unquoted(word).trim_end_matches(MARKS).to_lowercase();
            words.push(Word { text: word, lower, mark, start: text.len() - rest.len() });
            rest = rest[end..].trim_start();
        }
        Self { text, words }
    }

    /// The source from the first of these words to the last.
    pub(super) fn quote(&self, words: &[Word<'_>]) -> &'a str {
        match (words.first(), words.last()) {
            (Some(first), Some(last)) => &self.text[first.start..last.start + last.text.len()],
            _ => "",
        }
    }
}

/// Without "the" and its like at the start.
pub(super) fn bare<'w, 'a>(words: &'w [Word<'a>]) -> &'w [Word<'a>] {
    let articles = words.iter().take_while(|word| word.is("the a an its their this any all"));
    &words[articles.count()..]
}

/// Up to and with the first word that has punctuation after it.
pub(super) fn clause<'w, 'a>(words: &'w [Word<'a>]) -> &'w [Word<'a>] {
    words.iter().position(|word| word.mark.is_some()).map_or(words, |last| &words[..=last])
}
