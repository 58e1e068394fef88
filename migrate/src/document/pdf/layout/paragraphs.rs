//! Joins wrapped lines into paragraphs, also from one column or page to the next.

use super::line::Line;
use super::row;
use super::style::Style;
use crate::document::outline::{Block, Content};
use crate::document::pdf::page::WORD_BREAK;
use crate::document::rules::{marker, vocabulary};
use crate::document::word::marker::{Marker, TypedMarkers};
use crate::document::word::piece::{Paragraph, Piece, Role};
use crate::document::word::symbols::UNKNOWN;
use crate::document::word::text::Text;
use crate::ledger::Doubt;
use crate::markdown_text::fenced;
use crate::report::Place;

/// A little more than the true 20, since the lists of a PDF may be indented by less than Word's.
pub(super) const TWIPS_PER_POINT: f32 = 28.0;

pub(super) struct Paragraphs<'a> {
    style: &'a Style,
    pieces: Vec<Piece>,
    /// The lines of the open paragraph, without its marker.
    lines: Vec<Line>,
    marker: Option<Marker>,
    /// The last number that stood bare before a heading.
    section: u16,
}

impl<'a> Paragraphs<'a> {
    pub(super) fn new(style: &'a Style) -> Self {
        Self { style, pieces: Vec::new(), lines: Vec::new(), marker: None, section: 0 }
    }

    pub(super) fn add(&mut self, mut line: Line, markers: &mut TypedMarkers) {
        let raw = line.text.raw();
        let is_next = self.goes_on_with(&line, &raw);
        let is_code = self.is_code(&line) && !is_next;
        let found = if is_code { None } else { self.marker_of(&line, &raw, markers) };
        if is_next && self.is_false_start(&line, &raw, found.as_ref().map(|(marker, _)| marker)) {
            return self.lines.push(line);
        }
        let adds_code = is_code && self.is_listing();
        if !adds_code && (!is_next || found.is_some() || marker::opens_line(&raw)) {
            self.close();
        }
        if let Some((marker, length)) = found {
            line.text = line.text.split_off(length);
            self.marker = Some(marker);
        }
        self.lines.push(line);
    }

    pub(super) fn extend(&mut self, pieces: Vec<Piece>) {
        self.close();
        self.pieces.extend(pieces);
    }

    pub(super) fn finish(mut self) -> Vec<Piece> {
        self.close();
        self.pieces
    }

    fn is_code(&self, line: &Line) -> bool {
        line.is_monospaced && !self.style.is_monospaced
    }

    fn is_listing(&self) -> bool {
        self.marker.is_none() && self.lines.first().is_some_and(|line| self.is_code(line))
    }

    fn marker_of(
        &mut self,
        line: &Line,
        raw: &str,
        markers: &mut TypedMarkers,
    ) -> Option<(Marker, usize)> {
        let (word, rest) = raw.split_once([' ', '\t']).unwrap_or((raw, ""));
        // A heading needs no tab after its number.
        let is_heading = (self.style.is_large(line.size) || is_bold(&line.text))
            && row::is_number(word)
            && rest.starts_with(char::is_uppercase)
            && word.parse().ok().is_none_or(|number: u16| number <= self.section + 1);
        if let Some(number) = word.parse().ok().filter(|_| is_heading) {
            self.section = number;
        }
        // A heading's initial, as in `(I) Identification`.
        if matches!(word.as_bytes(), [b'(', letter, b')'] if letter.is_ascii_uppercase() && rest.as_bytes().first() == Some(letter))
            && is_bold(&line.text)
        {
            return None;
        }
        let tabbed = if is_heading { &format!("{word}\t{rest}") } else { raw };
        let Some((mut marker, length)) = markers.read(tabbed) else {
            let glyph = word.parse().ok().filter(|c| row::is_bullet(*c))?;
            let is_item = !rest.trim().is_empty() && !rest.contains(glyph);
            return is_item.then(|| (Marker::bullet(glyph), word.len()));
        };
        if let Some(shown) = marker.shown.as_mut().filter(|it| it.parse::<u16>().is_ok()) {
            shown.push('.');
        }
        Some((marker, length))
    }

    /// Whether a wrapped line only happens to start as an item does, as after "go to step".
    fn is_false_start(&self, line: &Line, raw: &str, found: Option<&Marker>) -> bool {
        let (Some(first), Some(last)) = (self.lines.first(), self.lines.last()) else {
            return false;
        };
        let before = last.text.raw();
        let word = before.split_whitespace().next_back().unwrap_or_default();
        let leads_on = ["step", "steps", "section", "to", "and", "or", "of", "in", "at", "see"]
            .contains(&word.to_lowercase().as_str());
        let is_expected = found.is_some_and(|marker| {
            let own = self.marker.as_ref().filter(|own| own.family == marker.family);
            let is_outdented = line.indent < first.indent - line.size / 2.0;
            let is_level = line.indent < first.indent + line.size / 2.0;
            !marker.is_ordered()
                || is_outdented
                || (own.is_some() && is_level)
                || (marker.ordinal == 1 && !word.eq_ignore_ascii_case("step"))
        });
        leads_on && !is_expected && !raw.contains('\t')
    }

    fn goes_on_with(&self, line: &Line, raw: &str) -> bool {
        let (Some(first), Some(last)) = (self.lines.first(), self.lines.last()) else {
            return false;
        };
        if self.is_listing() || (line.size - last.size).abs() > 0.1 * last.size {
            return false;
        }
        let before = last.text.raw();
        let is_open = !before.trim_end().ends_with(['.', ':', '!', '?', '。', '：', '_']);
        let word = raw.split_whitespace().next().unwrap_or_default();
        let is_small = word.starts_with(char::is_lowercase);
        let letters = if word.starts_with(is_unspaced) { 1 } else { word.chars().count() };
        let word_width = line.width * (letters + 2) as f32 / raw.chars().count().max(1) as f32;
        let is_full = last.room < word_width + line.size / 2.0;
        let changes_weight = is_bold(&last.text) != is_bold(&line.text)
            && (line.text.bold_length() == 0 || last.text.bold_length() == 0);
        let is_outdented = self.marker.is_some() && line.indent < first.indent - line.size / 2.0;
        let is_new = changes_weight || is_outdented || vocabulary::names_section(raw.trim());

        let distance = (last.y - line.y) / line.size;
        if line.page != last.page || distance < 0.0 {
            return is_open && (is_small || (is_full && !is_new));
        }
        if distance > 1.17 * self.style.leading.max(1.2) {
            return is_open && is_small && is_full && distance < 2.6;
        }
        if is_small {
            return is_full || (is_open && last.room < last.width);
        }
        let is_display = line.size > 1.7 * self.style.size;
        let is_heading = self.style.is_large(line.size) && is_bold(&line.text);
        let is_long_heading = is_open && (is_display || (is_heading && last.room < last.width));
        let is_labelled = word.ends_with(':') && !is_open;
        !is_new && !is_labelled && (is_full || is_long_heading)
    }

    fn close(&mut self) {
        let is_listing = self.is_listing();
        let lines = std::mem::take(&mut self.lines);
        let Some(first) = lines.first() else { return };
        let place = Place::Page { page: first.page };
        if is_listing {
            let content = Content::Verbatim(listing(&lines));
            return self.pieces.push(Piece::Block(Block { place, content }));
        }
        self.pieces.push(Piece::Paragraph(Paragraph {
            place,
            role: Role::Body,
            marker: self.marker.take(),
            indent: (first.indent * TWIPS_PER_POINT) as i32,
            size: Some((2.0 * first.size).round() as u16),
            follows_break: false,
            text: joined(lines, self.style),
        }));
    }
}

pub(super) fn is_bold(text: &Text) -> bool {
    text.bold_length() >= text.raw().trim_end_matches([':', ' ']).len()
}

/// Chinese and Japanese wrap anywhere, and have no spaces.
fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3000}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}')
}

fn listing(lines: &[Line]) -> String {
    let left = lines.iter().map(|line| line.indent).fold(f32::INFINITY, f32::min);
    let mut code = String::new();
    for line in lines {
        let spaces = ((line.indent - left) / (0.6 * line.size)).round().min(80.0) as usize;
        let text = line.text.raw() + &line.tail.raw();
        code.extend([&" ".repeat(spaces), text.trim_end(), "\n"]);
    }
    fenced("", &code)
}

fn joined(lines: Vec<Line>, style: &Style) -> Text {
    let (mut all, mut tails) = (Text::default(), Text::default());
    let mut lines = lines.into_iter().peekable();
    while let Some(Line { mut text, tail, .. }) = lines.next() {
        let (raw, next) = (text.raw(), lines.peek().map(|line| line.text.raw()));
        let (raw, next) = (raw.trim_end(), next.unwrap_or_default());
        let stem =
            raw.strip_suffix(['-', WORD_BREAK]).filter(|it| it.ends_with(char::is_alphanumeric));
        let is_break = |stem: &&str| raw.ends_with(WORD_BREAK) || style.words.is_break(stem, &next);
        text.split_off(stem.filter(is_break).unwrap_or(raw).len());
        let is_tight =
            stem.is_some() || (raw.ends_with(is_unspaced) && next.starts_with(is_unspaced));
        if !is_tight && !next.is_empty() {
            text.join(Text::default());
        }
        all.append(text);
        tails.append(tail);
    }
    all.append(tails);
    if let Some(doubt) = doubt(&all.raw()) {
        all.doubt(doubt);
    }
    all.with_signs_spelled().with_shifts_spelled()
}

fn doubt(text: &str) -> Option<Doubt> {
    const UNDECODED: &str = "its font does not say what a character is, which is shown as \u{fffd}";
    if text.contains(|c| matches!(c, '\u{590}'..='\u{6ff}')) {
        let reason = "right-to-left text may be out of order; compare it with the source";
        return Some(Doubt::Unresolved(reason.into()));
    }
    let mut found = None;
    for (at, sign) in text.match_indices(UNKNOWN) {
        // Beside a number it may be a sign or a unit.
        if text[..at].trim_end().ends_with(char::is_numeric)
            || text[at + sign.len()..].trim_start().starts_with(char::is_numeric)
        {
            return Some(Doubt::Unresolved(format!("{UNDECODED}; take it from the source")));
        }
        found = Some(Doubt::Approximated(UNDECODED.into()));
    }
    found
}
