//! Formatted text.

use std::rc::Rc;

use crate::document::outline::Inline;
use crate::document::shift::Shift;
use crate::markdown_text::{escaped, one_line};

#[derive(Clone, Default, PartialEq)]
pub(super) struct Format {
    pub(super) is_bold: bool,
    pub(super) is_italic: bool,
    pub(super) is_struck: bool,
    pub(super) shift: Option<Shift>,
    /// The mark of a note, which is no part of the sentence.
    pub(super) is_reference: bool,
    pub(super) link: Option<Rc<str>>,
}

#[derive(Clone, Default)]
pub(super) struct Text {
    spans: Vec<(Format, String)>,
}

impl Text {
    pub(super) fn push(&mut self, text: &str, format: &Format) {
        match self.spans.last_mut() {
            _ if text.is_empty() => {}
            Some((last, span)) if last == format => span.push_str(text),
            _ => self.spans.push((format.clone(), text.into())),
        }
    }

    /// Adds `next` after a space.
    pub(super) fn join(&mut self, next: Self) {
        if let Some((_, last)) = self.spans.last_mut() {
            last.push(' ');
        }
        next.spans.iter().for_each(|(format, text)| self.push(text, format));
    }

    /// Its characters, with tabs and all spaces.
    pub(super) fn raw(&self) -> String {
        self.spans.iter().map(|(_, text)| text.as_str()).collect()
    }

    /// How many bytes at the start of [`raw`](Self::raw) are bold or blank.
    pub(super) fn bold_length(&self) -> usize {
        let bold = self.spans.iter().take_while(|(it, text)| it.is_bold || text.trim().is_empty());
        bold.map(|(_, text)| text.len()).sum()
    }

    /// Keeps the first `length` bytes of [`raw`](Self::raw), and returns the rest.
    pub(super) fn split_off(&mut self, mut length: usize) -> Self {
        let mut rest = Self::default();
        for (format, text) in std::mem::take(&mut self.spans) {
            let (head, tail) = text.split_at(text.floor_char_boundary(length));
            length = length.saturating_sub(text.len());
            self.push(head, &format);
            rest.push(tail, &format);
        }
        rest
    }

    /// Word may cut an exponent into several runs, so this waits until the line is whole.
    pub(super) fn with_shifts_spelled(self) -> Self {
        let mut text = Self::default();
        for (mut format, mut span) in self.spans {
            if let Some(shift) = format.shift.take() {
                span = shift.spelled(text.spans.last().map_or("", |(_, last)| last), &span);
            }
            text.push(&span, &format);
        }
        text
    }

    pub(super) fn without_bold(&self) -> Self {
        let mut text = Self::default();
        for (format, span) in &self.spans {
            text.push(span, &Format { is_bold: false, ..format.clone() });
        }
        text
    }

    pub(super) fn inline(&self) -> Inline {
        let words = || self.spans.iter().filter(|(format, _)| !format.is_reference);
        let bold = words().take_while(|(format, text)| format.is_bold || text.trim().is_empty());
        let line = |spans: &mut dyn Iterator<Item = &(Format, String)>| {
            one_line(&spans.map(|(_, text)| text.as_str()).collect::<String>())
        };
        let (plain, bold_prefix) = (line(&mut words()), line(&mut { bold }).len());
        Inline { plain, markdown: one_line(&self.markdown()), bold_prefix, ..Inline::default() }
    }

    fn markdown(&self) -> String {
        let mut markdown = String::new();
        for linked in self.spans.chunk_by(|(a, _), (b, _)| a.link == b.link) {
            let label = emphasised(linked);
            match linked.first().and_then(|(format, _)| format.link.as_deref()) {
                Some(target) if !label.trim().is_empty() => {
                    let (before, label, after) = margins(&label);
                    markdown += &format!("{before}[{label}]({}){after}", destination(target));
                }
                _ => markdown += &label,
            }
        }
        markdown
    }
}

fn emphasised(spans: &[(Format, String)]) -> String {
    let mut markdown = String::new();
    let is_letter = |c: Option<char>| c.is_some_and(char::is_alphanumeric);
    for (index, (format, text)) in spans.iter().enumerate() {
        let (before, text, after) = margins(text);
        let next = spans.get(index + 1).and_then(|(_, next)| next.chars().next());
        markdown += before;
        // Markdown cannot reliably emphasise text that touches a word or other emphasis.
        let last = markdown.chars().next_back();
        let touches = is_letter(last) || last == Some('*') || (after.is_empty() && is_letter(next));
        let stars = 2 * usize::from(format.is_bold) + usize::from(format.is_italic);
        let has_words = text.contains(char::is_alphanumeric);
        let stars = "*".repeat(if has_words && !touches { stars } else { 0 });
        let tildes = if format.is_struck && !text.is_empty() { "~~" } else { "" };
        markdown.extend([tildes, &stars, &escaped(text), &stars, tildes, after]);
    }
    markdown
}

/// The blanks before `text`, the text, and the blanks after it.
fn margins(text: &str) -> (&str, &str, &str) {
    let (before, rest) = text.split_at(text.len() - text.trim_start().len());
    let (text, after) = rest.split_at(rest.trim_end().len());
    (before, text, after)
}

fn destination(target: &str) -> String {
    let mut encoded = String::new();
    for c in target.chars() {
        match c {
            '\0'..=' ' | '(' | ')' | '<' | '>' | '\\' | '|' => {
                encoded += &format!("%{:02X}", u32::from(c));
            }
            _ => encoded.push(c),
        }
    }
    encoded
}
