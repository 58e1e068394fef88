//! The one model that Markdown, Word and plain text are read into.

use crate::ledger::Doubt;
use crate::report::Place;

#[derive(Debug, Clone, Default)]
pub(crate) struct Outline {
    /// A title that is not among the blocks, such as one from front matter or a title style.
    pub(crate) title: Option<String>,
    pub(crate) blocks: Vec<Block>,
}

#[derive(Debug, Clone)]
pub(crate) struct Block {
    pub(crate) place: Place,
    pub(crate) content: Content,
}

#[derive(Debug, Clone)]
pub(crate) enum Content {
    /// Level 1 is the highest. A number that the source shows is part of the text, as in `2. Load`.
    Heading {
        level: u8,
        text: Inline,
    },
    Paragraph(Inline),
    List {
        is_ordered: bool,
        items: Vec<ListItem>,
    },
    /// Rows of cells.
    Table(Vec<Vec<Inline>>),
    Quote(Vec<Block>),
    /// Code, HTML, a comment or front matter, as Markdown. It is kept, and never read for steps.
    Verbatim(String),
}

#[derive(Debug, Clone)]
pub(crate) struct ListItem {
    pub(crate) place: Place,
    /// The number or letter that the source shows, such as `3.` or `b)`.
    pub(crate) marker: Option<String>,
    /// It has a box to tick, and whether that is ticked.
    pub(crate) checkbox: Option<bool>,
    pub(crate) blocks: Vec<Block>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Inline {
    /// What a reader sees, without formatting and without what is struck through.
    pub(crate) plain: String,
    /// The same with its emphasis, links and images.
    pub(crate) markdown: String,
    /// How many bytes at the start of `plain` are bold.
    pub(crate) bold_prefix: usize,
    /// Some or all of it is struck through, and so stands only in `markdown`.
    pub(crate) has_struck_text: bool,
    pub(crate) doubts: Vec<Doubt>,
}

impl Inline {
    /// Whether all that it says is struck through, apart from a number or a full stop.
    pub(crate) fn is_struck(&self) -> bool {
        let rest = format!("{} ", self.plain.trim());
        self.has_struck_text
            && !super::rules::marker::without_number(&rest).contains(char::is_alphanumeric)
    }
}
