//! What a page shows. Lengths are in points, and `y` grows upwards.

use std::sync::Arc;

use crate::document::shift::Shift;
use crate::document::word::text::Format;
use crate::report::Place;

/// Stands for a hyphen that the file says is only the typesetter's.
pub(super) const WORD_BREAK: char = '\u{2027}';

#[derive(Default)]
pub(super) struct Page {
    pub(super) number: usize,
    pub(super) bounds: Area,
    pub(super) spans: Vec<Span>,
    pub(super) pictures: Vec<Area>,
    /// Thin lines, such as those of a table.
    pub(super) borders: Vec<Area>,
    /// Text that has no place in the order of reading: what is set sideways, and filled-in fields.
    pub(super) side_text: Vec<String>,
    /// Text that is set at a slant.
    pub(super) watermarks: Vec<String>,
    /// The targets of links that could not be given to their words.
    pub(super) loose_links: Vec<String>,
    /// It draws anything at all.
    pub(super) is_painted: bool,
    /// It gave some text, if only a header.
    pub(super) has_text: bool,
    /// Only a part of what it draws could be read.
    pub(super) is_damaged: bool,
}

/// Letters of one look on one baseline.
#[derive(Clone)]
pub(super) struct Span {
    pub(super) text: String,
    pub(super) left: f32,
    pub(super) right: f32,
    pub(super) y: f32,
    pub(super) size: f32,
    pub(super) is_bold: bool,
    pub(super) is_italic: bool,
    pub(super) is_struck: bool,
    pub(super) is_underlined: bool,
    pub(super) shift: Option<Shift>,
    pub(super) link: Option<Arc<str>>,
    pub(super) is_monospaced: bool,
    /// A character of an unknown font of symbols was replaced by the letter with its code.
    pub(super) has_guessed_symbol: bool,
    /// It is raised or lowered within a longer span, where its place had to be estimated.
    pub(super) is_estimated: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Area {
    pub(super) left: f32,
    pub(super) right: f32,
    pub(super) bottom: f32,
    pub(super) top: f32,
}

impl Page {
    pub(super) fn place(&self) -> Place {
        Place::Page { page: self.number }
    }
}

impl Span {
    pub(super) fn format(&self) -> Format {
        let Self { is_bold, is_italic, is_struck, is_underlined, shift, .. } = *self;
        let link = self.link.as_deref().map(Into::into);
        Format { is_bold, is_italic, is_struck, is_underlined, shift, link, ..Format::default() }
    }
}

impl Area {
    pub(super) fn between([x1, y1]: [f32; 2], [x2, y2]: [f32; 2]) -> Self {
        Self { left: x1.min(x2), right: x1.max(x2), bottom: y1.min(y2), top: y1.max(y2) }
    }

    pub(super) fn width(&self) -> f32 {
        self.right - self.left
    }

    pub(super) fn height(&self) -> f32 {
        self.top - self.bottom
    }

    /// A damaged file can put things at infinity.
    pub(super) fn is_sane(&self) -> bool {
        [self.left, self.right, self.bottom, self.top].iter().all(|edge| edge.abs() < 1e6)
    }
}
