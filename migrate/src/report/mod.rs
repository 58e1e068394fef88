//! What became of every item of every source: see [`Report`].

mod file;
mod summary;

use std::fmt;

use cuddler::Id;

pub(crate) use self::file::is_report;
use crate::formats::SourceKind;

/// The account of one import. It displays as what most needs a person, and the totals.
///
/// ```
/// use cuddler_migrate::report::Status;
///
/// let sop = "1. Obtain the manager's approval.\n2. Pay the invoice.";
/// let import = cuddler_migrate::Importer::new().import_bytes([("pay.md", sop)])?;
/// // It does not say what follows a refusal.
/// assert_eq!(import.report().count(Status::Unresolved), 1);
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Report {
    pub(crate) files: Vec<FileReport>,
}

/// The account of one source.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FileReport {
    pub(crate) path: String,
    pub(crate) kind: Option<SourceKind>,
    pub(crate) refusal: Option<String>,
    /// It may hold a procedure, and gave none.
    pub(crate) is_left_unread: bool,
    pub(crate) warnings: Vec<String>,
    pub(crate) items: Vec<Item>,
}

/// One paragraph, row or element of a source.
///
/// ```
/// let sop = "1. Unlock the door.\n2. Count the till.";
/// let import = cuddler_migrate::Importer::new().import_bytes([("opening.md", sop)])?;
/// let item = &import.report().files()[0].items()[1];
/// assert_eq!(item.place().to_string(), "line 2");
/// assert_eq!(item.step().unwrap(), "count-the-till");
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Item {
    pub(crate) place: Place,
    pub(crate) text: String,
    pub(crate) status: Status,
    pub(crate) reason: Option<String>,
    pub(crate) workflow: Option<Id>,
    pub(crate) step: Option<Id>,
}

/// A place in a source. Numbers start at 1.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// In a text file.
    #[non_exhaustive]
    Line {
        /// The number of the line.
        line: usize,
    },
    /// In a Word document.
    #[non_exhaustive]
    Paragraph {
        /// The number of the paragraph. Empty ones count.
        paragraph: usize,
    },
    /// In a table.
    #[non_exhaustive]
    Row {
        /// The name of the sheet. CSV has none.
        sheet: Option<String>,
        /// The number that a spreadsheet shows beside the row.
        row: usize,
    },
    /// In a structured file.
    #[non_exhaustive]
    Element {
        /// An id, a key, or the name of a part.
        element: String,
    },
    /// In a PDF.
    #[non_exhaustive]
    Page {
        /// The position of the page in the file, whatever number is printed on it.
        page: usize,
    },
}

impl Place {
    /// A line of a text file, for a reader of your own.
    pub fn line(line: usize) -> Self {
        Self::Line { line }
    }

    /// A named part of a structured file, for a reader of your own.
    pub fn element(element: impl Into<String>) -> Self {
        Self::Element { element: element.into() }
    }
}

/// What became of an item.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It is in the catalog, with its meaning.
    Mapped,
    /// It is in the catalog, but the standard cannot say exactly what it means.
    Approximated,
    /// A person has to decide, and a marker in the catalog says so.
    Unresolved,
    /// It is not in the catalog.
    Dropped,
}

const STATUSES: [Status; 4] =
    [Status::Mapped, Status::Approximated, Status::Unresolved, Status::Dropped];

impl Report {
    /// Each source, in the order of their paths.
    pub fn files(&self) -> &[FileReport] {
        &self.files
    }

    /// How many items have this status.
    pub fn count(&self, status: Status) -> usize {
        self.files.iter().flat_map(|file| &file.items).filter(|item| item.status == status).count()
    }
}

impl FileReport {
    /// Its path, starting as it was given, with `/` between the parts.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// How it was read. `None` if it was skipped, or refused before that was known.
    pub fn kind(&self) -> Option<SourceKind> {
        self.kind
    }

    /// Why it was refused, and what to do.
    pub fn refusal(&self) -> Option<&str> {
        self.refusal.as_deref()
    }

    /// Doubts about it as a whole, or why it was skipped.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Its paragraphs, rows or elements.
    pub fn items(&self) -> &[Item] {
        &self.items
    }
}

impl Item {
    /// Where it is.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// How it starts.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What became of it.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Why, unless it was mapped.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }

    /// The workflow that it went into.
    pub fn workflow(&self) -> Option<&Id> {
        self.workflow.as_ref()
    }

    /// The step that it went into.
    pub fn step(&self) -> Option<&Id> {
        self.step.as_ref()
    }
}

impl Status {
    /// Its name in the report.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Mapped => "mapped",
            Self::Approximated => "approximated",
            Self::Unresolved => "unresolved",
            Self::Dropped => "dropped",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line { line } => write!(f, "line {line}"),
            Self::Paragraph { paragraph } => write!(f, "paragraph {paragraph}"),
            Self::Row { sheet: Some(sheet), row } => write!(f, "sheet {sheet:?} row {row}"),
            Self::Row { sheet: None, row } => write!(f, "row {row}"),
            Self::Page { page } => write!(f, "page {page}"),
            Self::Element { element } => write!(f, "element {element:?}"),
        }
    }
}
