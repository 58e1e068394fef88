//! The one model that documents are read into, whatever their format.

use crate::ledger::Doubt;
use crate::report::Place;

/// A document as headings, paragraphs, lists and tables, each with its place.
///
/// ```
/// use cuddler_migrate::outline::{Content, Outline};
///
/// let outline = Outline::from_bytes("opening.md", "# Opening\n\n1. Unlock the door.\n2. Count the till.")?;
/// let Content::List { items, .. } = &outline.blocks[1].content else { panic!() };
/// assert_eq!(items[1].place.to_string(), "line 4");
/// assert_eq!(items[1].blocks[0].text().unwrap().plain(), "Count the till.");
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Outline {
    /// A title that is not among the blocks, such as one from front matter or a title style.
    pub title: Option<String>,
    /// In reading order. A heading holds nothing: its section is what follows it.
    pub blocks: Vec<Block>,
    /// The heading that a script has chosen.
    pub(crate) section: Option<String>,
}

/// One part of a document.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Block {
    /// Where it starts.
    pub place: Place,
    /// What it is.
    pub content: Content,
}

/// The kinds of [`Block`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Content {
    /// A heading.
    Heading {
        /// Level 1 is the highest.
        level: u8,
        /// A number that the source shows is part of it, as in `2. Load`.
        text: Inline,
    },
    /// A paragraph.
    Paragraph(Inline),
    /// A list.
    List {
        /// Whether it has numbers or letters, and not bullets.
        is_ordered: bool,
        /// Its items.
        items: Vec<ListItem>,
    },
    /// Rows of cells. The first row is the header.
    Table(Vec<Vec<Inline>>),
    /// A quotation, or a note in a box.
    Quote(Vec<Block>),
    /// Code, HTML, a comment or front matter, as Markdown. It is kept, and never read for steps.
    Verbatim(String),
}

/// One item of a list.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ListItem {
    /// Where it starts.
    pub place: Place,
    /// The number or letter that the source shows, such as `3.` or `b)`.
    pub marker: Option<String>,
    /// It has a box to tick, and whether that is ticked.
    pub checkbox: Option<bool>,
    /// Its own paragraph, and then whatever stands under it.
    pub blocks: Vec<Block>,
}

/// The text of a heading, a paragraph or a cell. Plain text makes one with `into()`.
///
/// ```
/// let outline = cuddler_migrate::outline::Outline::from_bytes("a.md", "Wear **gloves**.")?;
/// let text = outline.blocks[0].text().unwrap();
/// assert_eq!((text.plain(), text.markdown()), ("Wear gloves.", "Wear **gloves**."));
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Inline {
    /// What a reader sees, without formatting and without what is struck through.
    pub(crate) plain: String,
    /// The same with its emphasis, links and images.
    pub(crate) markdown: String,
    /// How many bytes at the start of `plain` are bold.
    pub(crate) bold_prefix: usize,
    /// Some or all of it is struck through, and so stands only in `markdown`.
    pub(crate) has_struck_text: bool,
    pub(crate) doubts: Vec<Doubt>,
    /// A script has said that a step starts here.
    pub(crate) starts_step: bool,
}

impl Inline {
    /// Whether all that it says is struck through, apart from a number or a full stop.
    pub(crate) fn is_struck(&self) -> bool {
        let rest = format!("{} ", self.plain.trim());
        self.has_struck_text
            && !super::rules::marker::without_number(&rest).contains(char::is_alphanumeric)
    }
}
