//! What became of every item of every source: see [`Report`].

use std::fmt;
use std::io::Read;
use std::path::Path;

use cuddler::{Error, ErrorKind, Id};
use serde::Serialize;

use crate::SourceKind;

/// The account of one import. It displays as what needs a person, and the totals.
#[derive(Debug, Clone, Default)]
pub struct Report {
    pub(crate) files: Vec<FileReport>,
}

/// The account of one source.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct FileReport {
    /// Its path, starting as it was given.
    pub path: String,
    /// How it was read. `None` if it was skipped, or refused before that was known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<SourceKind>,
    /// Why it was refused, and what to do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refusal: Option<String>,
    /// Doubts about it as a whole, or why it was skipped.
    pub warnings: Vec<String>,
    /// Its paragraphs, rows or elements.
    pub items: Vec<Item>,
}

/// One paragraph, row or element of a source.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Item {
    /// Where it is.
    pub place: Place,
    /// How it starts.
    pub text: String,
    /// What became of it.
    pub status: Status,
    /// Why, unless it was mapped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The workflow that it went into.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workflow: Option<Id>,
    /// The step that it went into.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<Id>,
}

/// A place in a source. Numbers start at 1.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Place {
    /// In a text file.
    Line { line: usize },
    /// In a Word document.
    Paragraph { paragraph: usize },
    /// In a table. CSV has no sheets.
    Row {
        #[serde(skip_serializing_if = "Option::is_none")]
        sheet: Option<String>,
        row: usize,
    },
    /// An id or a key in a structured file.
    Element { element: String },
}

/// What became of an item.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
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

/// How every saved report starts.
const OPENING: &str = "{\n  \"cuddlerImportReport\": ";

impl Report {
    /// Each source, in the order of their paths.
    pub fn files(&self) -> &[FileReport] {
        &self.files
    }

    /// How many items have this status.
    pub fn count(&self, status: Status) -> usize {
        self.files.iter().flat_map(|file| &file.items).filter(|item| item.status == status).count()
    }

    /// All of it: `{cuddlerImportReport: 1, totals, files}`.
    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Json<'a> {
            cuddler_import_report: u8,
            totals: std::collections::BTreeMap<String, usize>,
            files: &'a [FileReport],
        }
        let totals =
            STATUSES.iter().map(|&status| (status.to_string(), self.count(status))).collect();
        // Strings, numbers and lists of them always serialise.
        serde_json::to_string_pretty(&Json { cuddler_import_report: 1, totals, files: &self.files })
            .unwrap_or_default()
            + "\n"
    }

    /// Fails if `path` holds something other than an earlier report, which saving would destroy.
    pub fn check_destination(path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let mut opening = [0; OPENING.len()];
        let is_ours = |mut file: std::fs::File| {
            file.read_exact(&mut opening).is_ok() && opening == OPENING.as_bytes()
        };
        if path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0)
            && !std::fs::File::open(path).is_ok_and(is_ours)
        {
            let message = format!(
                "{} exists and is not an import report; name another file, or force it",
                path.display()
            );
            return Err(Error::new(ErrorKind::Refused, message));
        }
        Ok(())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_SHOWN: usize = 200;
        let refusals = self
            .files
            .iter()
            .filter_map(|file| Some(format!("refused: {}", file.refusal.as_ref()?)));
        let with_status = |status| {
            self.files.iter().flat_map(move |file| {
                let line = move |item: &Item| {
                    format!(
                        "{status}: {}, {}: {}",
                        file.path,
                        item.place,
                        item.reason.as_deref().unwrap_or_default()
                    )
                };
                file.items.iter().filter(move |item| item.status == status).map(line)
            })
        };
        let warnings = self.files.iter().flat_map(|file| {
            file.warnings.iter().map(|warning| format!("warning: {}: {warning}", file.path))
        });
        let mut lines = refusals
            .chain(with_status(Status::Unresolved))
            .chain(warnings)
            .chain(with_status(Status::Dropped));
        for line in lines.by_ref().take(MOST_SHOWN) {
            writeln!(f, "{}", line.replace(|c: char| c.is_control() && c != '\n', " "))?;
        }
        if let more @ 1.. = lines.count() {
            writeln!(f, "… and {more} more")?;
        }
        let imported =
            self.files.iter().filter(|file| file.kind.is_some() && file.refusal.is_none()).count();
        let totals = STATUSES.map(|status| format!("{} {status}", self.count(status)));
        write!(f, "imported {imported} of {} files: {}", self.files.len(), totals.join(", "))
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line { line } => write!(f, "line {line}"),
            Self::Paragraph { paragraph } => write!(f, "paragraph {paragraph}"),
            Self::Row { sheet: Some(sheet), row } => write!(f, "sheet {sheet:?} row {row}"),
            Self::Row { sheet: None, row } => write!(f, "row {row}"),
            Self::Element { element } => write!(f, "element {element:?}"),
        }
    }
}
