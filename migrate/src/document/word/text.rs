//! Formatted text.

use std::rc::Rc;

use super::fonts::Font;
use super::symbols;
use crate::document::outline::Inline;
use crate::document::shift::Shift;
use crate::ledger::Doubt;
use crate::markdown_text::{escaped, longest_run, one_line};

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Format {
    pub(crate) is_bold: bool,
    pub(crate) is_italic: bool,
    pub(crate) is_struck: bool,
    pub(crate) is_underlined: bool,
    pub(crate) is_capitals: bool,
    pub(crate) shift: Option<Shift>,
    /// The mark of a note or the reading of a word, which is no part of the sentence.
    pub(crate) is_annotation: bool,
    pub(crate) is_code: bool,
    /// Its text names a picture, and its link is that picture.
    pub(crate) is_picture: bool,
    pub(crate) link: Option<Rc<str>>,
}

#[derive(Clone, Default)]
pub(crate) struct Text {
    spans: Vec<(Format, String)>,
    doubts: Vec<Doubt>,
}

impl Text {
    pub(crate) fn plain(words: &str) -> Self {
        let mut text = Self::default();
        text.push(words, &Format::default());
        text
    }

    pub(crate) fn doubt(&mut self, doubt: Doubt) {
        const MOST_COMPARED: usize = 8;
        if !self.doubts.iter().rev().take(MOST_COMPARED).any(|known| *known == doubt) {
            self.doubts.push(doubt);
        }
    }

    pub(crate) fn approximate(&mut self, reason: impl Into<String>) {
        self.doubt(Doubt::Approximated(reason.into()));
    }

    /// Adds what a reader sees of `characters`, each in the font that `font_of` gives.
    pub(crate) fn push_in_font(
        &mut self,
        characters: &str,
        font_of: impl Fn(char) -> Font,
        format: &Format,
    ) {
        let (mut shown, mut unknown) = (String::with_capacity(characters.len()), None);
        for c in characters.chars() {
            let font = font_of(c);
            shown.push(match symbols::in_font(c, font) {
                Some('\n') => ' ',
                Some(symbol) => symbol,
                None => {
                    unknown = unknown.or(Some(u32::from(c)));
                    // A font of bar codes, for one, says just what its letters say.
                    if font == Font::OtherSymbols && c.is_ascii() { c } else { symbols::UNKNOWN }
                }
            });
        }
        if let Some(code) = unknown {
            self.approximate(format!(
                "its font shows U+{code:04X} as a symbol that is not known; compare it with the source"
            ));
        }
        self.push(&shown, format);
    }

    pub(crate) fn push(&mut self, text: &str, format: &Format) {
        match self.spans.last_mut() {
            _ if text.is_empty() => {}
            Some((last, span)) if last == format => span.push_str(text),
            _ => self.spans.push((format.clone(), text.into())),
        }
    }

    /// Adds `next` after a space.
    pub(crate) fn join(&mut self, next: Self) {
        if let Some((_, last)) = self.spans.last_mut() {
            last.push(' ');
        }
        self.append(next);
    }

    pub(crate) fn append(&mut self, mut next: Self) {
        next.spans.iter().for_each(|(format, text)| self.push(text, format));
        self.doubts.append(&mut next.doubts);
    }

    /// The same after a label that Word puts before it, and that stands or falls with it.
    pub(crate) fn after_label(self, label: &str) -> Self {
        let (is_bold, is_struck) = (self.bold_length() > 0, self.is_struck());
        let mut text = Self::default();
        text.push(&format!("{label} "), &Format { is_bold, is_struck, ..Format::default() });
        text.append(self);
        text
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.spans.iter().all(|(_, text)| is_blank(text))
    }

    pub(crate) fn has_struck_text(&self) -> bool {
        self.spans.iter().any(|(format, text)| format.is_struck && !is_blank(text))
    }

    #[cfg(feature = "html")]
    pub(crate) fn starts_with_code(&self) -> bool {
        self.spans.first().is_some_and(|(format, _)| format.is_code)
    }

    fn is_struck(&self) -> bool {
        let is_live = |(format, text): &(Format, String)| {
            !format.is_struck && !format.is_annotation && text.contains(char::is_alphanumeric)
        };
        self.has_struck_text() && !self.spans.iter().any(is_live)
    }

    /// Its characters, with tabs and all spaces.
    pub(crate) fn raw(&self) -> String {
        self.spans.iter().map(|(_, text)| text.as_str()).collect()
    }

    /// How many bytes at the start of [`raw`](Self::raw) are bold or blank.
    pub(crate) fn bold_length(&self) -> usize {
        self.length_while(|format| format.is_bold)
    }

    /// How many are struck through or blank.
    pub(crate) fn struck_length(&self) -> usize {
        self.length_while(|format| format.is_struck)
    }

    fn length_while(&self, holds: impl Fn(&Format) -> bool) -> usize {
        let spans = self.spans.iter().take_while(|(it, text)| holds(it) || text.trim().is_empty());
        spans.map(|(_, text)| text.len()).sum()
    }

    /// Keeps the first `length` bytes of [`raw`](Self::raw), and returns the rest. Both keep
    /// the doubts.
    pub(crate) fn split_off(&mut self, mut length: usize) -> Self {
        let mut rest = Self { spans: Vec::new(), doubts: self.doubts.clone() };
        for (format, text) in std::mem::take(&mut self.spans) {
            let (head, tail) = text.split_at(text.floor_char_boundary(length));
            length = length.saturating_sub(text.len());
            self.push(head, &format);
            rest.push(tail, &format);
        }
        rest
    }

    /// People type ≤, ≥ and ± by underlining `<`, `>` and `+`. Other underlining is left out.
    pub(crate) fn with_signs_spelled(self) -> Self {
        let mut text = Self { spans: Vec::new(), doubts: self.doubts };
        for stretch in self.spans.chunk_by(|(a, _), (b, _)| a.is_underlined == b.is_underlined) {
            let (first, _) = &stretch[0];
            let whole: String = stretch.iter().map(|(_, span)| span.as_str()).collect();
            let sign = match whole.trim() {
                _ if !first.is_underlined || first.link.is_some() => None,
                "<" => Some("≤"),
                ">" => Some("≥"),
                "+" => Some("±"),
                _ => None,
            };
            for (format, span) in stretch {
                let format = Format { is_underlined: false, ..format.clone() };
                match sign {
                    Some(sign) => text.push(&span.replace(whole.trim(), sign), &format),
                    None => text.push(span, &format),
                }
            }
            if let Some(sign) = sign {
                text.approximate(format!("an underlined `{}` is read as {sign}", whole.trim()));
            }
        }
        text
    }

    /// Word may cut an exponent into several runs, so this waits until the line is whole.
    pub(crate) fn with_shifts_spelled(self) -> Self {
        let words = self.spans.iter().filter(|(it, text)| !it.is_annotation && !is_blank(text));
        let mut shifts = words.map(|(format, _)| format.shift);
        let first = shifts.next().flatten();
        // A line that is moved as a whole has nothing to stand above or below.
        let is_level = shifts.all(|shift| shift == first);
        let is_alike = |(a, _): &(Format, String), (b, _): &(Format, String)| {
            a.shift.is_some() && (a.shift, a.is_struck) == (b.shift, b.is_struck)
        };
        let mut text = Self { spans: Vec::new(), doubts: self.doubts };
        for spans in self.spans.chunk_by(is_alike) {
            let mut format = spans[0].0.clone();
            let whole: String = spans.iter().map(|(_, span)| span.as_str()).collect();
            match format.shift.take().filter(|_| !is_level) {
                Some(shift) => {
                    let before = text.spans.last().map_or("", |(_, last)| last);
                    text.push(&shift.spelled(before, &whole), &format);
                }
                None => text.push(&whole, &format),
            }
        }
        text
    }

    /// Bold and capitals are how a heading looks, and no part of what it says.
    pub(crate) fn as_heading(&self) -> Self {
        self.reformatted(|format| Format { is_bold: false, is_capitals: false, ..format.clone() })
    }

    fn reformatted(&self, change: impl Fn(&Format) -> Format) -> Self {
        let mut text = Self { spans: Vec::new(), doubts: self.doubts.clone() };
        for (format, span) in &self.spans {
            text.push(span, &change(format));
        }
        text
    }

    pub(crate) fn inline(&self) -> Inline {
        // Emphasis would cut struck text into pieces, whose tildes would run together.
        let mut shown = self.reformatted(|format| match format.is_struck {
            true => {
                Format { is_bold: false, is_italic: false, is_capitals: false, ..format.clone() }
            }
            false => format.clone(),
        });
        for (_, span) in shown.spans.iter_mut().filter(|(format, _)| format.is_capitals) {
            *span = in_capitals(span);
        }
        let (mut plain, mut bold_end, mut is_parted) = (String::new(), None, false);
        for (format, text) in shown.spans.iter().filter(|(format, _)| !format.is_annotation) {
            if format.is_struck && !is_blank(text) {
                is_parted |= text.trim().len() < text.len();
                continue;
            }
            if !format.is_bold && !text.trim().is_empty() {
                bold_end = bold_end.or(Some(plain.len()));
            }
            // The only space between two words may be struck with what stood between them.
            if std::mem::take(&mut is_parted) && text.starts_with(char::is_alphanumeric) {
                plain.push(' ');
            }
            plain += text;
        }
        Inline {
            starts_step: false,
            bold_prefix: one_line(&plain[..bold_end.unwrap_or(plain.len())]).len(),
            plain: one_line(&plain),
            markdown: one_line(&shown.markdown()),
            has_struck_text: self.has_struck_text(),
            doubts: shown.doubts,
        }
    }

    fn markdown(&self) -> String {
        let mut markdown = String::new();
        for linked in self.spans.chunk_by(|(a, _), (b, _)| a.link == b.link) {
            let label = emphasised(linked);
            match linked.first().and_then(|(format, _)| format.link.as_deref()) {
                Some(target) if !label.trim().is_empty() => {
                    let (before, label, after) = margins(&label);
                    let sign = if linked[0].0.is_picture { "!" } else { "" };
                    markdown += &format!("{before}{sign}[{label}]({}){after}", destination(target));
                }
                _ => markdown += &label,
            }
        }
        markdown
    }
}

fn is_blank(text: &str) -> bool {
    text.chars().all(|c| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'))
}

/// A capital μ would read as the M of mega.
fn in_capitals(text: &str) -> String {
    let mut capitals = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            'µ' | 'μ' => capitals.push(c),
            _ => capitals.extend(c.to_uppercase()),
        }
    }
    capitals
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
        let text = if format.is_code && !text.is_empty() { as_code(text) } else { escaped(text) };
        // Two spans of code that touch would be read as one, with backticks in it.
        let gap = if text.starts_with('`') && last == Some('`') { "<!---->" } else { "" };
        markdown.extend([gap, tildes, &stars, &text, &stars, tildes, after]);
    }
    markdown
}

fn as_code(code: &str) -> String {
    let ticks = "`".repeat(longest_run(code, '`') + 1);
    let pad = if code.contains('`') { " " } else { "" };
    format!("{ticks}{pad}{code}{pad}{ticks}")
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
