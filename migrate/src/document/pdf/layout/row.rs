//! Text on one baseline, cut where it has a wide gap.

use crate::document::pdf::page::Span;
use crate::document::rules::marker;
use crate::document::shift::Shift;
use crate::pattern::{Pattern, compiled};

/// In font sizes. A wider gap may part two cells or columns.
pub(super) const WIDEST_SPACE: f32 = 0.8;
/// In font sizes.
const WIDEST_TAB: f32 = 6.0;

static MARKER: Pattern = Pattern::new(|| {
    compiled(r"^(?:\(?(?:[0-9]{1,3}(?:\.[0-9]{1,3})*|[a-zA-Z]|[ivx]{2,6}|[IVX]{2,6})\.?[.)]|o)$")
});

pub(super) struct Row {
    pub(super) y: f32,
    pub(super) size: f32,
    /// From left to right. There is at least one.
    pub(super) phrases: Vec<Phrase>,
}

#[derive(Clone)]
pub(super) struct Phrase {
    /// Each ends with the space or tab that parts it from the next.
    pub(super) spans: Vec<Span>,
    pub(super) text: String,
    pub(super) left: f32,
    pub(super) right: f32,
}

/// From top to bottom.
pub(super) fn rows(mut spans: Vec<Span>) -> Vec<Row> {
    spans.sort_by(|a, b| b.y.total_cmp(&a.y));
    let mut groups: Vec<Vec<Span>> = Vec::new();
    // The baseline and size of the largest text in the last group.
    let (mut y, mut size) = (f32::INFINITY, 0.0_f32);
    for span in spans {
        let reach = (0.45 * size.max(span.size)).min(0.75 * size.min(span.size));
        if y - span.y > reach {
            groups.push(Vec::new());
            size = 0.0;
        }
        if span.size > size {
            (y, size) = (span.y, span.size);
        }
        if let Some(group) = groups.last_mut() {
            group.push(span);
        }
    }
    groups.into_iter().filter_map(Row::of).collect()
}

pub(super) fn spans(rows: Vec<Row>) -> Vec<Span> {
    rows.into_iter().flat_map(|row| row.phrases).flat_map(|phrase| phrase.spans).collect()
}

impl Row {
    fn of(mut spans: Vec<Span>) -> Option<Self> {
        spans.sort_by(|a, b| a.left.total_cmp(&b.left));
        // Bold and shadows are sometimes made by drawing the text twice.
        spans.dedup_by(|a, b| a.text == b.text && a.left - b.left < 0.1 * a.size);
        let main = spans.iter().max_by_key(|span| span.text.len())?;
        let (y, size) = (main.y, main.size);
        let mut phrases: Vec<Phrase> = Vec::new();
        for mut span in with_exponents_in_place(spans) {
            match phrases.last_mut() {
                Some(last) if span.left - last.right <= WIDEST_SPACE * size => {
                    let is_attached = span.left - last.right < 0.3 * size;
                    if is_attached && span.size < 0.8 * size && (span.y - y).abs() > 0.15 * size {
                        span.shift = Some(if span.y > y { Shift::Up } else { Shift::Down });
                    }
                    last.push(span, size);
                }
                _ => phrases.push(Phrase::of(span)),
            }
        }
        Some(Self { y, size, phrases })
    }

    pub(super) fn text(&self) -> String {
        self.phrases.iter().map(|phrase| phrase.text.trim()).collect::<Vec<_>>().join(" ")
    }

    /// Whether it is the header of a table of steps, such as `Step  Action  Owner`.
    pub(super) fn heads_steps(&self) -> bool {
        self.phrases.len() > 1 && names_steps(&self.phrases[0].text)
    }

    /// Starts a phrase wherever text starts in one of a table's columns, after however small a gap.
    pub(super) fn part_at(&mut self, columns: &[f32]) {
        let mut parted: Vec<Phrase> = Vec::new();
        for phrase in std::mem::take(&mut self.phrases) {
            let first = parted.len();
            for span in phrase.spans {
                let is_aligned = columns.iter().any(|left| (span.left - left).abs() < 1.0);
                match parted[first..].last_mut() {
                    Some(last) if !is_aligned || span.left - last.right < 0.4 * self.size => {
                        last.push(span, self.size)
                    }
                    _ => parted.push(Phrase::of(span)),
                }
            }
        }
        self.phrases = parted;
    }

    /// Joins each bullet or number to the text after it.
    pub(super) fn attach_markers(&mut self) {
        let mut joined: Vec<Phrase> = Vec::new();
        for phrase in std::mem::take(&mut self.phrases) {
            let is_first = joined.len() == 1;
            match joined.last_mut() {
                Some(last)
                    if (is_marker(last.text.trim()) || is_first && is_label(last.text.trim()))
                        && phrase.left - last.right < WIDEST_TAB * self.size =>
                {
                    phrase.spans.into_iter().for_each(|span| last.push(span, self.size));
                }
                _ => joined.push(phrase),
            }
        }
        self.phrases = joined;
    }
}

/// `pdf-inspector` joins the text on both sides of an exponent that is raised far, with a space.
fn with_exponents_in_place(spans: Vec<Span>) -> Vec<Span> {
    /// Each one copies the rest of its line.
    const LONGEST_LINE: usize = 1000;
    let mut placed: Vec<Span> = Vec::new();
    for mut span in spans {
        let host = placed.last_mut().filter(|host| {
            span.size < 0.85 * host.size
                && span.right < host.right - span.size
                && host.text.len() < LONGEST_LINE
        });
        let rest = host.and_then(|host| {
            let share = (span.left - host.left) / (host.right - host.left);
            let estimate = (share * host.text.len() as f32) as usize;
            let spaces = host.text.match_indices(' ').map(|(at, _)| at);
            let text = host.text.split_off(spaces.min_by_key(|at| at.abs_diff(estimate))?);
            let rest = Span { text, left: span.right, ..host.clone() };
            (host.right, span.is_estimated) = (span.left, true);
            Some(rest)
        });
        placed.push(span);
        placed.extend(rest);
    }
    placed
}

impl Phrase {
    fn of(span: Span) -> Self {
        Self { text: span.text.clone(), left: span.left, right: span.right, spans: vec![span] }
    }

    pub(super) fn push(&mut self, span: Span, size: f32) {
        let gap = span.left - self.right;
        let start = self.text.trim();
        let is_tab = start.len() < 16
            && ((is_marker(start) && gap > 0.2 * size) || (is_label(start) && gap > 0.55 * size));
        let is_spaced = self.text.ends_with([' ', '\t']) || span.text.starts_with(' ');
        let is_space = !is_spaced && gap > 0.17 * size;
        if let Some(last) = self.spans.last_mut().filter(|_| is_tab || is_space) {
            let blank = if is_tab { '\t' } else { ' ' };
            for text in [&mut last.text, &mut self.text] {
                text.truncate(text.trim_end().len());
                text.push(blank);
            }
        }
        self.text += &span.text;
        self.right = self.right.max(span.right);
        self.spans.push(span);
    }

    /// Whether it opens with a bullet, or with a number such as `2.` or `b)`.
    pub(super) fn opens_item(&self) -> bool {
        let text = self.text.trim();
        (text.starts_with(['•', '☐', '☒']) && text.chars().count() > 1)
            || text.split_once([' ', '\t']).is_some_and(|(first, _)| is_marker(first))
    }
}

fn is_marker(word: &str) -> bool {
    let mut chars = word.chars();
    match (chars.next(), chars.next()) {
        (Some(c), None) if c != 'o' => is_bullet(c) || matches!(c, '-' | '–' | '*'),
        _ => word.len() < 16 && MARKER.is_match(word),
    }
}

/// Arrows, shapes, boxes and dingbats, and what could not be decoded.
pub(super) fn is_bullet(c: char) -> bool {
    matches!(c, '•' | '·' | '∙' | '⁃' | '‣' | '\u{2190}'..='\u{21ff}' | '\u{25a0}'..='\u{2775}')
        || matches!(c, '\u{2794}'..='\u{27bf}' | '\u{2b00}'..='\u{2bff}' | '\u{fffd}')
}

/// Such as `2` or `Step 2`.
pub(super) fn is_label(text: &str) -> bool {
    is_number(text.trim_end_matches(['.', ')']))
        || (text.len() < 16 && marker::labelled(text).is_some_and(|(_, rest)| rest.is_empty()))
}

/// Such as `2` or `2.1`.
pub(super) fn is_number(word: &str) -> bool {
    word.split('.').all(|part| (1..=3).contains(&part.len()) && part.parse::<u16>().is_ok())
}

/// Whether this is the header of a column of steps' numbers.
pub(super) fn names_steps(text: &str) -> bool {
    let name = text.trim().trim_end_matches(['.', '#', ' ']).to_lowercase();
    text.trim() == "#" || ["step", "steps", "step no", "no", "nr", "task", "item"].contains(&&*name)
}
