use cuddler::{Error, ErrorKind};
use encoding_rs::Encoding;

use super::{Role, names};
use crate::workbook::Dialect;

/// Settles what a table leaves open. Whatever is not set is detected.
///
/// ```
/// use cuddler_migrate::table::{Role, TableOptions};
///
/// let options = TableOptions::new().delimiter(';')?.column(Role::Step, "Chore");
/// let table = "Chore;Room\nCount the till;Office\nLock the door;Hall";
/// let importer = cuddler_migrate::Importer::new().table(options);
/// let catalog = importer.import_bytes([("closing.csv", table)])?.into_draft()?.build()?;
/// assert_eq!(catalog.workflows()[0].steps()[1].id(), "lock-the-door");
/// # Ok::<(), cuddler::Error>(())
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

    /// Sets the separator of delimited text.
    ///
    /// # Errors
    ///
    /// [`Usage`](ErrorKind::Usage) if it is not ASCII, or is a quote or a line end.
    pub fn delimiter(self, delimiter: char) -> Result<Self, Error> {
        match u8::try_from(delimiter) {
            Ok(byte @ 1..128) if !b"\"\r\n".contains(&byte) => {
                Ok(Self { delimiter: Some(byte), ..self })
            }
            _ => Err(usage(format!("{delimiter:?} cannot separate cells; try ',' or ';'"))),
        }
    }

    /// The encoding of delimited text, by a label such as `windows-1252` or `shift_jis`.
    ///
    /// # Errors
    ///
    /// [`Usage`](ErrorKind::Usage) if no encoding has this label.
    pub fn encoding(self, label: &str) -> Result<Self, Error> {
        let unknown = || usage(format!("{label:?} is no encoding; try utf-8 or windows-1252"));
        let encoding = Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(unknown)?;
        Ok(Self { encoding: Some(encoding), ..self })
    }

    pub(super) fn dialect(&self) -> Dialect {
        Dialect { delimiter: self.delimiter, encoding: self.encoding, is_header: names::is_usual }
    }
}

fn usage(message: String) -> Error {
    Error::new(ErrorKind::Usage, message)
}
