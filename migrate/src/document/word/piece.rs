//! The flat form of a document, before its lists are nested.

use super::marker::Marker;
use super::text::Text;
use super::{nested, symbols};
use crate::document::outline::{Block, Content, Inline};
use crate::ledger::Doubt;
use crate::report::Place;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Body,
    Title,
    /// A subtitle or a caption: no heading, however bold it is.
    Caption,
    Heading(u8),
    /// A line of a table of contents.
    Contents,
}

pub(crate) struct Paragraph {
    pub(crate) place: Place,
    pub(crate) role: Role,
    pub(crate) marker: Option<Marker>,
    pub(crate) text: Text,
    /// In twips.
    pub(crate) indent: i32,
    /// Of its first letters, in half points.
    pub(crate) size: Option<u16>,
    /// Only a line break parts it from the paragraph before.
    pub(crate) follows_break: bool,
}

pub(crate) enum Piece {
    Paragraph(Paragraph),
    Block(Block),
}

impl Paragraph {
    /// Its text, after its number or box.
    pub(crate) fn as_shown(&self) -> Inline {
        let mut text = self.text.clone();
        if let Some(marker) = &self.marker {
            let checkbox = marker.checkbox.map(|ticked| symbols::checkbox(ticked).to_string());
            for label in checkbox.iter().chain(&marker.shown) {
                text = text.after_label(label);
            }
        }
        match self.role {
            Role::Title | Role::Heading(_) => text.as_heading().inline(),
            _ => text.inline(),
        }
    }
}

impl Piece {
    /// Text that is kept after its `label`, and never read for steps.
    pub(crate) fn aside(place: Place, label: &str, text: Inline) -> Option<Self> {
        let Inline { mut markdown, doubts, .. } = text;
        if !markdown.is_empty() {
            markdown.insert_str(0, label);
        }
        let content = match (markdown.is_empty(), doubts.is_empty()) {
            (true, true) => return None,
            (false, true) => Content::Verbatim(markdown),
            (_, false) => Content::Paragraph(Inline { markdown, doubts, ..Inline::default() }),
        };
        Some(Self::Block(Block { place, content }))
    }

    /// Something that gives no text, and is to be reported.
    pub(crate) fn doubt(place: Place, doubt: Doubt) -> Self {
        let content = Content::Paragraph(Inline { doubts: vec![doubt], ..Inline::default() });
        Self::Block(Block { place, content })
    }

    pub(crate) fn add_doubt(&mut self, doubt: Doubt) {
        match self {
            Self::Paragraph(paragraph) => paragraph.text.doubt(doubt),
            Self::Block(Block { content, .. }) => match content {
                Content::Table(rows) => {
                    rows.iter_mut().flatten().for_each(|cell| cell.doubts.push(doubt.clone()));
                }
                Content::Paragraph(text) => text.doubts.push(doubt),
                Content::Verbatim(markdown) => {
                    let (markdown, doubts) = (std::mem::take(markdown), vec![doubt]);
                    *content = Content::Paragraph(Inline { markdown, doubts, ..Inline::default() });
                }
                // The other blocks are made later, from paragraphs.
                _ => {}
            },
        }
    }

    pub(crate) fn is_table(&self) -> bool {
        matches!(self, Self::Block(Block { content: Content::Table(_), .. }))
    }

    pub(crate) fn paragraph(&self) -> Option<&Paragraph> {
        match self {
            Self::Paragraph(paragraph) => Some(paragraph),
            Self::Block(_) => None,
        }
    }

    /// All of `pieces` on one line, as a cell or a note needs them.
    pub(crate) fn flattened(pieces: Vec<Self>) -> Inline {
        let mut all = Inline::default();
        let mut add = |line: Inline, bullet: &str| {
            if all.plain.is_empty() && bullet.is_empty() {
                all.bold_prefix = line.bold_prefix;
            }
            append(&mut all, " ", bullet, line);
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
                    add(nested::on_one_line(rows), "");
                }
                Self::Block(Block { content: Content::Paragraph(text), .. }) => add(text, ""),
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

/// Adds `next` after its `bullet`, and after `between` if there is text before it.
pub(crate) fn append(all: &mut Inline, between: &str, bullet: &str, mut next: Inline) {
    all.has_struck_text |= next.has_struck_text;
    all.doubts.append(&mut next.doubts);
    for (all, next) in [(&mut all.plain, next.plain), (&mut all.markdown, next.markdown)] {
        if !next.is_empty() {
            all.extend([if all.is_empty() { "" } else { between }, bullet, &next]);
        }
    }
}
