//! A message that keeps our words apart from users' text, so that each format can escape the latter.

use std::fmt::{self, Write};

use cuddler_rules::printable;

use crate::text_diff::{self, Stretch};
use crate::words::quoted;

/// How many words and spaces stand on each side of a change in a long text.
const CONTEXT: usize = 12;
/// A message leaves out the middle of a text that has more characters than this.
const MOST_CHARACTERS: usize = 2000;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Sentence(Vec<Span>);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Span {
    /// With ids and keys in backticks.
    Ours(String),
    Text(String),
    Removed(String),
    Added(String),
}

impl<T: Into<String>> From<T> for Sentence {
    fn from(ours: T) -> Self {
        Self(vec![Span::Ours(ours.into())])
    }
}

impl Sentence {
    /// Goes on with words of ours, or with another sentence.
    pub(super) fn and(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    /// Goes on with users' text.
    pub(super) fn text(mut self, text: &str) -> Self {
        self.0.push(Span::Text(shortened(text)));
        self
    }

    pub(super) fn quoted(self, text: &str) -> Self {
        self.text(&quoted(text))
    }

    /// Goes on with the words that differ, and a few around them.
    pub(super) fn word_diff(mut self, old: &str, new: &str) -> Self {
        let stretches = text_diff::by_word(old, new);
        for (index, stretch) in stretches.iter().enumerate() {
            match stretch {
                Stretch::Same(text) => {
                    let head = if index == 0 { 0 } else { CONTEXT };
                    let tail = if index + 1 == stretches.len() { 0 } else { CONTEXT };
                    self = self.text(&ends(text, head, tail));
                }
                Stretch::Replaced { old, new } => {
                    self.0.extend((!old.is_empty()).then(|| Span::Removed(shortened(old))));
                    self.0.extend((!new.is_empty()).then(|| Span::Added(shortened(new))));
                }
            }
        }
        self
    }

    /// For a cell of a table.
    pub(super) fn to_markdown(&self) -> String {
        let mut cell = String::new();
        for span in &self.0 {
            cell += &match span {
                Span::Ours(words) => words.clone(),
                Span::Text(text) => markdown(text),
                Span::Removed(text) => format!("<del>{}</del>", markdown(text)),
                Span::Added(text) => format!("<ins>{}</ins>", markdown(text)),
            };
        }
        cell
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for span in &self.0 {
            match span {
                Span::Ours(words) => f.write_str(words)?,
                Span::Text(text) => f.write_str(&printable::line(text))?,
                Span::Removed(text) => write!(f, "[-{}-]", printable::line(text))?,
                Span::Added(text) => write!(f, "{{+{}+}}", printable::line(text))?,
            }
        }
        Ok(())
    }
}

/// The first `head` and the last `tail` tokens of a text.
fn ends(text: &str, head: usize, tail: usize) -> String {
    let tokens = Vec::from_iter(text_diff::tokens(text));
    if tokens.len() <= head + tail + CONTEXT / 2 {
        return text.into();
    }
    let (head, tail) = (tokens[..head].concat(), tokens[tokens.len() - tail..].concat());
    let gap = |side: &str| if side.is_empty() { "" } else { " " };
    format!("{}{}…{}{}", head.trim_end(), gap(&head), gap(&tail), tail.trim_start())
}

fn shortened(text: &str) -> String {
    let (count, kept) = (text.chars().count(), MOST_CHARACTERS / 2);
    if count <= MOST_CHARACTERS + kept {
        return text.into();
    }
    let head: String = text.chars().take(kept).collect();
    let tail: String = text.chars().skip(count - kept).collect();
    format!("{head} … ({} more characters) … {tail}", count - MOST_CHARACTERS)
}

/// Nothing in it can start markup, a link or a mention, or end its cell.
fn markdown(text: &str) -> String {
    let (text, mut cell) = (printable::line(text), String::new());
    for (index, c) in text.char_indices() {
        let is_active = match c {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '~' | '&' | '$' | '@' | '#' => {
                true
            }
            ':' => !text[index + 1..].starts_with(' '),
            '.' => text[..index].ends_with(['w', 'W']) && index + 1 < text.len(),
            _ => false,
        };
        if is_active {
            let _ = write!(cell, "&#{};", u32::from(c));
        } else {
            cell.push(c);
        }
    }
    cell
}
