//! Finds headings by their size, weight and numbers.

use std::collections::HashMap;

use super::paragraphs::is_bold;
use super::style::Style;
use super::{levels, levels::SLACK};
use crate::document::rules::{marker, vocabulary};
use crate::document::word::lists;
use crate::document::word::marker::{Family, has_checkbox};
use crate::document::word::piece::{Paragraph, Piece, Role};
use crate::report::Place;

const DEEPEST: usize = 6;

/// Headings that look alike are of one level.
#[derive(Clone, Copy, PartialEq)]
struct Look {
    /// In half points.
    size: u16,
    number: Option<Family>,
    is_large: bool,
    is_capitals: bool,
    is_step: bool,
    /// Nothing but its words, such as "Method", sets it off.
    is_plain: bool,
}

pub(super) fn infer(pieces: &mut Vec<Piece>, style: &Style) {
    split_hints(pieces);
    levels::assign(pieces);
    let mut looks: Vec<_> = pieces.iter().map(|it| Look::of(it.paragraph()?, style)).collect();
    let successors = lists::successors(pieces);
    leave_numbered_items(pieces, &successors, &mut looks);
    leave_labels_in_items(pieces, &successors, &mut looks);
    let title = title(pieces, &looks, style);

    let mut above: Vec<Look> = Vec::new();
    for (index, (piece, look)) in pieces.iter_mut().zip(looks).enumerate() {
        let (Piece::Paragraph(paragraph), Some(look)) = (piece, look) else { continue };
        if Some(index) == title {
            paragraph.role = Role::Title;
            above.clear();
        } else if !(style.has_cover && is_on_first_page(paragraph)) {
            let same = above.iter().position(|other| *other == look);
            let lower = above.iter().position(|other| look.outranks(*other));
            above.truncate(same.or(lower).unwrap_or(DEEPEST));
            above.push(look);
            paragraph.role = Role::Heading((above.len() + 1).min(DEEPEST) as u8);
        }
    }
}

/// A form's heading is often followed by a hint in brackets, which becomes a paragraph.
fn split_hints(pieces: &mut Vec<Piece>) {
    for piece in std::mem::take(pieces) {
        let mut label = match piece {
            Piece::Paragraph(paragraph) if paragraph.marker.is_none() => paragraph,
            other => {
                pieces.push(other);
                continue;
            }
        };
        let (raw, bold) = (label.text.raw(), label.text.bold_length());
        let has_hint = (3..60).contains(&bold)
            && raw[bold..].trim_start().starts_with('(')
            && raw.trim_end_matches(['.', ':', ' ']).ends_with(')')
            && marker::labelled(&raw).is_none();
        let hint = has_hint.then(|| {
            let (text, place) = (label.text.split_off(bold), label.place.clone());
            Paragraph { text, place, marker: None, ..label }
        });
        pieces.extend([label].into_iter().chain(hint).map(Piece::Paragraph));
    }
}

impl Look {
    fn of(paragraph: &Paragraph, style: &Style) -> Option<Self> {
        let (raw, size) = (paragraph.text.raw(), paragraph.size?);
        let (text, points) = (raw.trim(), f32::from(size) / 2.0);
        let is_large =
            style.is_large(points) || (is_bold(&paragraph.text) && points >= style.size + 1.0);
        let is_capitals =
            !text.contains(char::is_lowercase) && text.matches(char::is_uppercase).count() > 3;
        let is_set_off = is_large || is_capitals || is_bold(&paragraph.text);
        let is_step = marker::labelled(text).is_some();
        let is_sentence = text.ends_with(['.', '!', ',', ';', '。']) && points < 1.3 * style.size;
        let word = vocabulary::first_word(text);
        let is_heading = (is_set_off || paragraph.marker.is_none() && vocabulary::names_section(text))
            && text.chars().count() <= if is_large { 160 } else { 90 }
            && text.contains(char::is_alphabetic)
            && paragraph.marker.as_ref().is_none_or(|marker| marker.is_ordered())
            // Steps of one procedure must stay alike, whether or not each is short and bold.
            && (is_large || !is_step || paragraph.marker.is_some())
            && (is_step || !is_sentence)
            && !vocabulary::is_aside(text)
            && !["figure", "fig", "table"].contains(&word.as_str())
            && !has_checkbox(text)
            && !text.contains("___");
        is_heading.then(|| Self {
            size,
            number: paragraph.marker.as_ref().map(|marker| marker.family),
            is_large,
            is_capitals: is_capitals && !is_large && paragraph.marker.is_none(),
            is_step: is_step && paragraph.marker.is_none(),
            is_plain: !is_set_off,
        })
    }

    fn outranks(self, other: Self) -> bool {
        if self.size != other.size {
            return self.size > other.size;
        }
        match (self.number, other.number) {
            (Some(Family::Ordered { parts, .. }), Some(Family::Ordered { parts: more, .. })) => {
                parts < more
            }
            (None, None) => !self.is_step && (self.is_capitals || self.is_plain || other.is_step),
            // An unnumbered section, such as the references, is one of the numbered ones.
            (Some(Family::Ordered { parts: 1, .. }), None) | (None, Some(_)) => {
                self.is_large && !self.is_step
            }
            _ => false,
        }
    }
}

/// Numbered lines of the usual size are headings only if all of their list are, with text between.
fn leave_numbered_items(
    pieces: &[Piece],
    successors: &[Option<usize>],
    looks: &mut [Option<Look>],
) {
    let marker = |at: usize| pieces[at].paragraph().and_then(|it| it.marker.as_ref());
    let (mut chains, mut latest) = (Vec::<Vec<usize>>::new(), HashMap::new());
    for (index, look) in looks.iter().enumerate() {
        let Some(own) = marker(index).filter(|_| look.is_some_and(|it| !it.is_large)) else {
            continue;
        };
        let chain = latest.remove(&(own.family, own.ordinal)).unwrap_or_else(|| {
            chains.push(Vec::new());
            chains.len() - 1
        });
        chains[chain].push(index);
        latest.insert((own.family, own.ordinal.saturating_add(1)), chain);
    }
    for chain in chains {
        let (first, last) = (chain[0], chain[chain.len() - 1]);
        let is_whole =
            marker(first).is_some_and(|it| it.ordinal <= 1) && successors[last].is_none();
        let has_text = chain.windows(2).any(|pair| pair[1] > pair[0] + 1);
        if !(is_whole && has_text) {
            chain.into_iter().for_each(|at| looks[at] = None);
        }
    }
}

/// A bold line inside a step, or between two that count on, does not end their list.
fn leave_labels_in_items(
    pieces: &[Piece],
    successors: &[Option<usize>],
    looks: &mut [Option<Look>],
) {
    // The indent of the outermost open item, and the index at which its list goes on.
    let (mut item, mut list_end) = (None::<i32>, 0);
    // Once one label of a list is no heading, none is.
    let mut has_label = false;
    for (index, piece) in pieces.iter().enumerate() {
        let Some(paragraph) = piece.paragraph() else { continue };
        let is_inside = item.is_some_and(|indent| paragraph.indent >= indent + SLACK);
        if let Some(look) = looks[index].filter(|it| it.number.is_none() && !it.is_large) {
            let is_section = !has_label && vocabulary::names_section(paragraph.text.raw().trim());
            let is_near = item.is_some_and(|indent| paragraph.indent < indent + 8 * SLACK);
            if (index < list_end && (is_inside || !is_section || look.is_plain))
                || (is_inside && is_near)
            {
                looks[index] = None;
                has_label = index < list_end;
            }
        }
        if looks[index].is_some() {
            (item, list_end, has_label) = (None, 0, false);
        } else if !is_inside && paragraph.marker.as_ref().is_some_and(|it| it.is_ordered()) {
            item = Some(paragraph.indent);
            list_end = list_end.max(successors[index].unwrap_or(0));
        } else if !is_inside && index > list_end {
            item = None;
        }
    }
}

/// The largest heading of the first page, unless it is one of the sections.
fn title(pieces: &[Piece], looks: &[Option<Look>], style: &Style) -> Option<usize> {
    let mut best: Option<(usize, Look)> = None;
    for (index, piece) in pieces.iter().enumerate() {
        let Some(paragraph) = piece.paragraph() else { continue };
        let is_section = vocabulary::names_section(paragraph.text.raw().trim());
        if !is_on_first_page(paragraph) || paragraph.marker.is_some() || is_section {
            break;
        }
        if let Some(look) = looks[index].filter(|look| !look.is_step)
            && best.is_none_or(|(_, best)| look.size > best.size)
        {
            best = Some((index, look));
        }
    }
    let (index, look) = best?;
    let is_largest = looks.iter().flatten().all(|other| other.size <= look.size);
    let is_unique = looks.iter().filter(|other| **other == Some(look)).count() == 1;
    (index == 0 || style.has_cover || (is_unique && (is_largest || look.is_large))).then_some(index)
}

fn is_on_first_page(paragraph: &Paragraph) -> bool {
    paragraph.place == Place::Page { page: 1 }
}
