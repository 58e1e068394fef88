//! The flat form of a document, before its lists are nested.

use super::marker::Marker;
use super::symbols;
use super::text::{Format, Text};
use crate::document::outline::{Block, Content, Inline};
use crate::report::Place;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Body,
    Title,
    /// A subtitle or a caption: no heading, however bold it is.
    Caption,
    Heading(u8),
    /// A line of a table of contents.
    Contents,
}

pub(super) struct Paragraph {
    pub(super) place: Place,
    pub(super) role: Role,
    pub(super) marker: Option<Marker>,
    pub(super) text: Text,
    /// In twips.
    pub(super) indent: i32,
    /// Of its first letters, in half points.
    pub(super) size: Option<u16>,
    /// Only a line break parts it from the paragraph before.
    pub(super) follows_break: bool,
}

pub(super) enum Piece {
    Paragraph(Paragraph),
    Block(Block),
}

impl Paragraph {
    /// Its text, after its number or box.
    pub(super) fn as_shown(&self) -> Inline {
        let mut text = Text::default();
        if let Some(marker) = &self.marker {
            let format = Format { is_bold: self.text.bold_length() > 0, ..Format::default() };
            let checkbox = marker.checkbox.map(|ticked| symbols::checkbox(ticked).to_string());
            for label in marker.shown.iter().chain(&checkbox) {
                text.push(&format!("{label} "), &format);
            }
        }
        text.join(self.text.clone());
        match self.role {
            Role::Title | Role::Heading(_) => text.without_bold().inline(),
            _ => text.inline(),
        }
    }
}

impl Piece {
    pub(super) fn verbatim(place: Place, markdown: String) -> Self {
        Self::Block(Block { place, content: Content::Verbatim(markdown) })
    }

    pub(super) fn paragraph(&self) -> Option<&Paragraph> {
        match self {
            Self::Paragraph(paragraph) => Some(paragraph),
            Self::Block(_) => None,
        }
    }

    /// All of `pieces` on one line, as a cell or a note needs them.
    pub(super) fn flattened(pieces: Vec<Self>) -> Inline {
        let mut all = Inline::default();
        let mut add = |line: Inline, bullet: &str| {
            if all.plain.is_empty() && bullet.is_empty() {
                all.bold_prefix = line.bold_prefix;
            }
            for (all, line) in [(&mut all.plain, line.plain), (&mut all.markdown, line.markdown)] {
                if !line.is_empty() {
                    all.extend([if all.is_empty() { "" } else { " " }, bullet, &line]);
                }
            }
        };
        for piece in pieces {
            match piece {
                Self::Paragraph(paragraph) => {
                    let marker = paragraph.marker.as_ref();
                    let is_bullet =
                        marker.is_some_and(|it| !it.is_ordered() && it.checkbox.is_none());
                    add(paragraph.as_shown(), if is_bullet { "• " } else { "" });
                }
                Self::Block(Block { content: Content::Table(rows), .. }) => {
                    rows.into_iter().flatten().for_each(|cell| add(cell, ""));
                }
                Self::Block(Block { content: Content::Verbatim(markdown), .. }) => {
                    add(Inline { markdown, ..Inline::default() }, "");
                }
                // The other blocks are made later, from paragraphs.
                Self::Block(_) => {}
            }
        }
        all
    }
}
