//! Some programs place each letter by itself, and so unevenly that gaps look like spaces, as in
//! `G uidance`. They also draw the real spaces, which tell what the words are.

use std::collections::HashSet;

use lopdf::Document;
use lopdf::content::Operation;

pub(super) struct Spacing {
    /// The page's words, and each two that follow one another, with a space between them.
    drawn: HashSet<String>,
}

impl Spacing {
    /// `None` for a page that is not drawn in this way.
    pub(super) fn of(document: &Document, page: u32, operations: &[Operation]) -> Option<Self> {
        let (mut shows, mut letters) = (0, 0);
        for operation in operations.iter().filter(|it| matches!(&*it.operator, "Tj" | "TJ")) {
            let string = operation.operands.first().and_then(|it| it.as_str().ok());
            shows += 1;
            letters += usize::from(string.is_some_and(|codes| codes.len() <= 2));
        }
        if letters * 10 <= shows * 9 {
            return None;
        }
        let chunks: Vec<_> = document.extract_text_chunks(&[page]).into_iter().flatten().collect();
        let text = chunks.join("\n");
        if text.matches(' ').count() * 20 < letters {
            return None;
        }
        let words: Vec<&str> = text.split_whitespace().collect();
        let mut drawn: HashSet<String> = words.windows(2).map(|pair| pair.join(" ")).collect();
        drawn.extend(words.into_iter().map(String::from));
        Some(Self { drawn })
    }

    /// `text` without the spaces that fall inside a word.
    pub(super) fn mended(&self, text: &str) -> String {
        const MOST_PIECES: usize = 16;
        let pieces: Vec<&str> = text.split(' ').collect();
        let (mut words, mut rest) = (Vec::new(), &pieces[..]);
        while !rest.is_empty() {
            let is_word = |count: &usize| {
                !rest[..*count].contains(&"")
                    && !self.drawn.contains(&rest[..2].join(" "))
                    && self.drawn.contains(&rest[..*count].concat())
            };
            let count = (2..=rest.len().min(MOST_PIECES)).rfind(is_word).unwrap_or(1);
            words.push(rest[..count].concat());
            rest = &rest[count..];
        }
        words.join(" ")
    }
}
