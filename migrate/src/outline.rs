//! Documents as a script sees them: see [`Outline`].
//!
//! [`Importer::on_outline`](crate::Importer::on_outline) lets a script change each outline before the
//! rules read it, and [`Importer::reader`](crate::Importer::reader) takes one from a format of yours.

use std::path::Path;

use cuddler::__files::shown;
use cuddler::{Error, ErrorKind};

pub use crate::document::outline::{Block, Content, Inline, ListItem, Outline};
use crate::formats::{SourceKind, unread};
use crate::ledger::Ledger;
use crate::markdown_text::escaped;
use crate::refusal::Refusal;
use crate::report::Place;
use crate::source::Source;

impl Outline {
    /// Reads a document of any format that we import.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # std::env::set_current_dir(&folder)?;
    /// use cuddler_migrate::outline::Outline;
    ///
    /// std::fs::write("opening.md", "# Opening\n\nUnlock the door.")?;
    /// assert_eq!(Outline::read("opening.md")?.blocks.len(), 2);
    /// assert_eq!(Outline::read("closing.md").unwrap_err().kind(), cuddler::ErrorKind::Io);
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid`](ErrorKind::Invalid), with the cause and the fix, if the file is damaged or is no
    /// document. For a spreadsheet, use [`Table`](crate::table::Table). [`Io`](ErrorKind::Io) if
    /// there is no such file.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let kind = if path.is_file() { ErrorKind::Invalid } else { ErrorKind::Io };
        Self::of(path, Source::read(path), kind)
    }

    /// Reads a document from text or bytes. `name` is the name that they would have as a file.
    ///
    /// # Errors
    ///
    /// [`Invalid`](ErrorKind::Invalid), as for [`read`](Self::read).
    pub fn from_bytes(name: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) -> Result<Self, Error> {
        Self::of(name.as_ref(), Source::new(name.as_ref(), bytes.into()), ErrorKind::Invalid)
    }

    fn of(path: &Path, source: Result<Source, Refusal>, kind: ErrorKind) -> Result<Self, Error> {
        let read = |source: Source| {
            unread::check_bytes(&source)?;
            SourceKind::of(&source)?.reader().outline(&source, &mut Ledger::default())
        };
        source.and_then(read).map_err(|refusal| Error::new(kind, refusal.message(&shown(path))))
    }

    /// Takes the procedure from under this heading, as [`Importer::section`](crate::Importer::section)
    /// does for every document.
    pub fn choose_section(&mut self, heading: impl Into<String>) {
        self.section = Some(heading.into());
    }

    /// Overrules the choice of procedure: a step starts at each heading and paragraph for which
    /// `is_start` is true, at any depth. An item of a list is asked about as its first paragraph.
    ///
    /// Each step runs up to the next. If none is chosen, the rules choose as usual.
    ///
    /// ```
    /// let memo = "ACTION: Unlock the door.\n\nIt sticks.\n\nACTION: Count the till.";
    /// let importer = cuddler_migrate::Importer::new().on_outline(|_, outline| {
    ///     outline.choose_steps(|_| true); // every paragraph
    /// });
    /// let catalog = importer.import_bytes([("opening.txt", memo)])?.into_draft()?.build()?;
    /// assert_eq!(catalog.workflows()[0].steps().len(), 3);
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn choose_steps(&mut self, mut is_start: impl FnMut(&Block) -> bool) {
        let mut pending = Vec::from_iter(self.blocks.iter_mut().rev());
        while let Some(block) = pending.pop() {
            let starts_step = block.text().is_some() && is_start(block);
            match &mut block.content {
                Content::Heading { text, .. } | Content::Paragraph(text) => {
                    text.starts_step = starts_step
                }
                Content::List { items, .. } => {
                    pending.extend(items.iter_mut().flat_map(|item| &mut item.blocks).rev());
                }
                Content::Quote(blocks) => pending.extend(blocks.iter_mut().rev()),
                Content::Table(_) | Content::Verbatim(_) => {}
            }
        }
    }
}

impl Block {
    /// A block of any kind.
    pub fn new(place: Place, content: Content) -> Self {
        Self { place, content }
    }

    /// A heading. Level 1 is the highest, and 6 the lowest.
    pub fn heading(place: Place, level: u8, text: impl Into<Inline>) -> Self {
        Self::new(place, Content::Heading { level: level.clamp(1, 6), text: text.into() })
    }

    /// A paragraph.
    pub fn paragraph(place: Place, text: impl Into<Inline>) -> Self {
        Self::new(place, Content::Paragraph(text.into()))
    }

    /// Its text, if it is a heading or a paragraph.
    pub fn text(&self) -> Option<&Inline> {
        match &self.content {
            Content::Heading { text, .. } | Content::Paragraph(text) => Some(text),
            Content::List { .. } | Content::Table(_) | Content::Quote(_) | Content::Verbatim(_) => {
                None
            }
        }
    }
}

impl ListItem {
    /// An item of one paragraph. In an ordered list it gets the number of its position.
    pub fn new(place: Place, text: impl Into<Inline>) -> Self {
        let blocks = vec![Block::paragraph(place.clone(), text)];
        Self { place, marker: None, checkbox: None, blocks }
    }
}

impl Inline {
    /// What a reader sees, without formatting and without what is struck through.
    pub fn plain(&self) -> &str {
        &self.plain
    }

    /// The same with its emphasis, links, images and struck text.
    pub fn markdown(&self) -> &str {
        &self.markdown
    }
}

impl From<&str> for Inline {
    fn from(plain: &str) -> Self {
        Self { plain: plain.into(), markdown: escaped(plain), ..Self::default() }
    }
}

impl From<String> for Inline {
    fn from(plain: String) -> Self {
        plain.as_str().into()
    }
}
