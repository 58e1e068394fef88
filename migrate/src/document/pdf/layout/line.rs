//! One line of a column or a cell, with its formatting.

use super::row::{self, Phrase, Row};
use crate::document::pdf::page::{Area, Page};
use crate::document::word::text::{Format, Text};
use crate::ledger::Doubt;

/// In font sizes. What stands further to the right, such as a duration, is no part of the sentence.
const WIDEST_GAP: f32 = 4.0;

/// The column that a line is set in.
#[derive(Clone, Copy)]
pub(super) struct Column {
    /// How far it lies to the right of the first column.
    pub(super) offset: f32,
    /// Where its lines wrap.
    pub(super) margin: f32,
}

pub(super) struct Line {
    pub(super) page: usize,
    pub(super) y: f32,
    pub(super) size: f32,
    /// As if it stood in the first column.
    pub(super) indent: f32,
    pub(super) width: f32,
    /// Between its end and the margin.
    pub(super) room: f32,
    pub(super) text: Text,
    /// What stands apart to its right.
    pub(super) tail: Text,
    pub(super) is_monospaced: bool,
}

impl Line {
    /// Usually one, but an item that starts far to the right of a label is a line of its own.
    pub(super) fn all(page: &Page, row: Row, column: Column) -> Vec<Self> {
        let mut lines: Vec<Self> = Vec::new();
        let (mut end, mut is_tail) = (0.0, false);
        for phrase in &row.phrases {
            let is_numbered = phrase.opens_item() && phrase.text.starts_with(char::is_numeric);
            let gap = Area::between([end, row.y], [phrase.left, row.y]);
            end = phrase.right;
            let Some(line) = lines.last_mut().filter(|_| !is_numbered) else {
                lines.push(Self::of(page, &row, phrase, column));
                is_tail = false;
                continue;
            };
            let is_label = line.width < 6.0 * row.size;
            is_tail |= gap.width() > WIDEST_GAP * row.size && !is_label && !has_picture(page, gap);
            let part = if is_tail { &mut line.tail } else { &mut line.text };
            part.push(" ", &Format::default());
            part.append(text(phrase, false));
            if !is_tail {
                line.room = column.margin - phrase.right;
                line.width = phrase.right - column.offset - line.indent;
            }
        }
        lines
    }

    fn of(page: &Page, row: &Row, phrase: &Phrase, column: Column) -> Self {
        let main = phrase.spans.iter().max_by_key(|span| span.text.len());
        Self {
            page: page.number,
            y: row.y,
            size: main.map_or(row.size, |span| span.size),
            indent: phrase.left - column.offset,
            width: phrase.right - phrase.left,
            room: column.margin - phrase.right,
            text: text(phrase, true),
            tail: Text::default(),
            is_monospaced: row.phrases.iter().flat_map(|it| &it.spans).all(|it| it.is_monospaced),
        }
    }
}

/// Whether text runs around a picture that stands in this gap.
pub(super) fn has_picture(page: &Page, gap: Area) -> bool {
    const MOST_COMPARED: usize = 50;
    page.pictures.iter().take(MOST_COMPARED).any(|picture| {
        picture.left >= gap.left - 2.0
            && picture.right <= gap.right + 2.0
            && (picture.bottom..picture.top).contains(&gap.top)
    })
}

fn text(phrase: &Phrase, opens_line: bool) -> Text {
    let mut text = Text::default();
    for (index, span) in phrase.spans.iter().enumerate() {
        let is_first = opens_line && index == 0;
        let words = if is_first { span.text.trim_start() } else { &span.text };
        let is_lone = is_first && words.trim().chars().count() == 1 && phrase.spans.len() > 1;
        if span.has_guessed_symbol && is_lone && !row::is_number(words.trim()) {
            text.push("•\t", &span.format());
            continue;
        }
        if span.has_guessed_symbol {
            text.doubt(Doubt::Unresolved(format!(
                "a letter of \"{}\" may be a symbol in the source, as m may be μ; compare them",
                words.trim()
            )));
        }
        if span.is_estimated {
            let reason =
                format!("the place of the raised or lowered \"{}\" is estimated", words.trim());
            let follows_number =
                index > 0 && phrase.spans[index - 1].text.ends_with(char::is_numeric);
            text.doubt(if follows_number {
                Doubt::Unresolved(reason + "; compare it with the source")
            } else {
                Doubt::Approximated(reason)
            });
        }
        text.push(words, &span.format());
    }
    text
}
