//! Lists that are only paragraphs with a marker in front, as people type and Word exports them.

use crate::document::word::marker::{Marker, TypedMarkers};
use crate::document::word::piece::{Paragraph, Piece, Role};
use crate::document::word::wrapping;

use super::walk::LEVEL_INDENT;

/// The pieces with their typed markers found, and their broken sentences joined.
pub(super) fn recovered(mut pieces: Vec<Piece>) -> Vec<Piece> {
    take_markers(&mut pieces);
    wrapping::joined(pieces)
}

pub(super) fn take_markers(pieces: &mut [Piece]) {
    let mut markers = TypedMarkers::default();
    for piece in pieces {
        if let Piece::Paragraph(paragraph) = piece
            && paragraph.role == Role::Body
            && paragraph.marker.is_none()
            && !paragraph.text.starts_with_code()
            && let Some((marker, length)) = markers.read(&paragraph.text.raw())
        {
            paragraph.text = paragraph.text.split_off(length);
            paragraph.marker = Some(marker);
        }
    }
}

/// Takes the box that an item's text starts with, and says whether it is ticked.
pub(super) fn take_checkbox(paragraph: &mut Paragraph) -> Option<bool> {
    let (marker, length) = TypedMarkers::default().read(&paragraph.text.raw())?;
    let is_ticked = marker.checkbox?;
    paragraph.text = paragraph.text.split_off(length);
    Some(is_ticked)
}

/// Word writes the marker of an item as its first word, whatever that looks like.
pub(super) fn take_word_marker(paragraph: &mut Paragraph, level: u8) {
    let text = paragraph.text.raw();
    let label = text.split_whitespace().next().unwrap_or_default();
    if paragraph.role != Role::Body || paragraph.marker.is_some() {
        return;
    }
    let mut glyphs = label.chars();
    let marker = match (glyphs.next(), glyphs.next()) {
        (Some(glyph), None) if !glyph.is_ascii_digit() => Some(Marker::bullet(glyph)),
        _ => TypedMarkers::mid_list().read(&format!("{label}\tItem")).map(|(marker, _)| marker),
    };
    let Some(marker) = marker else { return };
    paragraph.text = paragraph.text.split_off(text.len() - text.trim_start().len() + label.len());
    paragraph.marker = Some(Marker { depth: Some(level), ..marker });
    if paragraph.indent == 0 {
        paragraph.indent = LEVEL_INDENT * (i32::from(level) + 1);
    }
}
