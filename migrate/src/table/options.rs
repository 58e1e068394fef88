use std::fmt;
use std::str::FromStr;

use cuddler::{Error, ErrorKind};
use encoding_rs::Encoding;

use super::names;
use super::workbook::Dialect;

/// Settles what a table leaves open. Whatever is not set is detected.
///
/// ```
/// use cuddler_migrate::table::{Role, TableOptions};
///
/// let options = TableOptions::new().sheet("Closing").column(Role::Question, "What to do");
/// let importer = cuddler_migrate::Importer::new().table(options);
/// ```
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct TableOptions {
    pub(super) sheets: Vec<String>,
    pub(super) header_row: Option<usize>,
    pub(super) columns: Vec<(Role, String)>,
    delimiter: Option<u8>,
    encoding: Option<&'static Encoding>,
}

impl TableOptions {
    /// Detects everything.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the sheet of this name. Call it again for more: each is a workflow.
    pub fn sheet(mut self, name: impl Into<String>) -> Self {
        self.sheets.push(name.into());
        self
    }

    /// The row of the headers, as a spreadsheet numbers it. `0` says that there is none.
    pub fn header_row(mut self, row: usize) -> Self {
        self.header_row = Some(row);
        self
    }

    /// Gives a column its role. `header` is its header in any letter case, or its capital letter.
    pub fn column(mut self, role: Role, header: impl Into<String>) -> Self {
        self.columns.retain(|(earlier, _)| *earlier != role || role == Role::Notes);
        self.columns.push((role, header.into()));
        self
    }

    /// The separator of delimited text. It must be ASCII, and no quote or line end.
    pub fn delimiter(self, delimiter: char) -> Result<Self, Error> {
        match u8::try_from(delimiter) {
            Ok(byte @ 1..128) if !b"\"\r\n".contains(&byte) => {
                Ok(Self { delimiter: Some(byte), ..self })
            }
            _ => Err(invalid(format!("{delimiter:?} cannot separate cells; try ',' or ';'"))),
        }
    }

    /// The encoding of delimited text, by a label such as `windows-1252` or `shift_jis`.
    pub fn encoding(self, label: &str) -> Result<Self, Error> {
        let unknown = || invalid(format!("{label:?} is no encoding; try utf-8 or windows-1252"));
        let encoding = Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(unknown)?;
        Ok(Self { encoding: Some(encoding), ..self })
    }

    pub(super) fn dialect(&self) -> Dialect {
        Dialect { delimiter: self.delimiter, encoding: self.encoding, is_header: names::is_usual }
    }
}

/// What a column means.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Splits the rows into workflows.
    Workflow,
    /// Groups the rows into steps.
    Section,
    /// The number or key that routes name a row by.
    Id,
    /// Something to do. Outside a section, each row is a step.
    Step,
    /// Something to ask or check.
    Question,
    /// The type of the answer.
    Type,
    /// The answers to choose from.
    Options,
    /// Where a yes leads.
    IfYes,
    /// Where a no leads.
    IfNo,
    /// Where the row leads otherwise.
    Next,
    /// Only text, whatever its header suggests.
    Notes,
}

impl Role {
    /// Every role.
    pub const ALL: &[Self] = &[
        Self::Workflow,
        Self::Section,
        Self::Id,
        Self::Step,
        Self::Question,
        Self::Type,
        Self::Options,
        Self::IfYes,
        Self::IfNo,
        Self::Next,
        Self::Notes,
    ];

    /// Its name in `--column`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Workflow => "workflow",
            Self::Section => "section",
            Self::Id => "id",
            Self::Step => "step",
            Self::Question => "question",
            Self::Type => "type",
            Self::Options => "options",
            Self::IfYes => "if-yes",
            Self::IfNo => "if-no",
            Self::Next => "next",
            Self::Notes => "notes",
        }
    }
}

impl FromStr for Role {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().find(|role| names::key(role.as_str()) == names::key(name));
        found.copied().ok_or_else(|| {
            let all: Vec<&str> = Self::ALL.iter().map(|role| role.as_str()).collect();
            invalid(format!("{name:?} is no role of a column; expected one of {}", all.join(", ")))
        })
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

fn invalid(message: String) -> Error {
    Error::new(ErrorKind::Invalid, message)
}
