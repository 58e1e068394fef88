use std::collections::{HashMap, HashSet};
use std::path::Path;

use cuddler::{Error, ErrorKind};

use super::{TableOptions, header, names};
use crate::formats::unread;
use crate::ledger::{Doubt, Ledger};
use crate::refusal::Refusal;
use crate::source::Source;
use crate::workbook;

/// The rows of one sheet, for a script that builds its own steps.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # std::env::set_current_dir(&folder)?;
/// # std::fs::write("closing.csv", "Task,Owner\nCount the till,Cashier\nLock the door,\n")?;
/// use cuddler::prelude::*;
/// use cuddler_migrate::table::{Table, TableOptions};
///
/// let mut closing = Step::builder(id!("closing")).title("Closing").dynamic();
/// for row in Table::read("closing.csv", &TableOptions::new())?.rows() {
///     let task = row.require("task")?;
///     closing = closing.ask(Question::yes_no(Id::slug(task), task).origin(row.origin()));
/// }
/// assert_eq!(closing.build()?.entry(), "count-the-till");
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Table {
    /// The file, and the sheet if it has a name.
    origin: String,
    headers: Vec<String>,
    columns: HashMap<String, usize>,
    rows: Vec<workbook::Row>,
    warnings: Vec<String>,
}

/// A row of a [`Table`].
#[derive(Debug, Clone, Copy)]
pub struct Row<'a> {
    table: &'a Table,
    row: &'a workbook::Row,
}

impl Table {
    /// Reads a CSV, TSV, xlsx, xls or ods file. The sheet and headers are found as in an import.
    ///
    /// # Errors
    ///
    /// [`Invalid`](ErrorKind::Invalid), with the cause and the fix, if the file is no table or
    /// leaves its sheet or its separator open. [`Io`](ErrorKind::Io) if there is no such file.
    pub fn read(path: impl AsRef<Path>, options: &TableOptions) -> Result<Self, Error> {
        let path = path.as_ref();
        let kind = if path.is_file() { ErrorKind::Invalid } else { ErrorKind::Io };
        Source::read(path)
            .and_then(|source| Self::of(&source, options))
            .map_err(|refusal| Error::new(kind, refusal.message(&path.display().to_string())))
    }

    fn of(source: &Source, options: &TableOptions) -> Result<Self, Refusal> {
        unread::check_bytes(source)?;
        if !source.is_text() && !workbook::is_workbook(source) {
            return Err(Refusal::new("it is no table", "save its table as .xlsx or CSV"));
        }
        let mut ledger = Ledger::default();
        let sheets = super::sheets(source, options, &mut ledger)?;
        let [frame] = header::frames(&sheets, options)?[..] else {
            return Err(Refusal::new(
                "several sheets could be meant",
                "name one with `TableOptions::sheet`",
            ));
        };
        let mut columns = HashMap::new();
        for (column, header) in frame.headers() {
            columns.entry(names::key(header)).or_insert(column);
        }
        for row in &frame.sheet.rows {
            if !row.withheld.is_empty() {
                ledger.warn(format!("row {}: struck or hidden text is left out", row.number));
            }
            for Doubt::Approximated(reason) | Doubt::Unresolved(reason) in &row.doubts {
                ledger.warn(format!("row {}: {reason}", row.number));
            }
        }
        let mut seen = HashSet::new();
        ledger.warnings.retain(|warning| seen.insert(warning.clone()));
        let sheet = frame.sheet.name.as_ref().map(|name| format!(", sheet {name:?}"));
        let rows =
            frame.body.iter().filter(|row| !row.cells.is_empty() && !frame.is_repeated_header(row));
        Ok(Self {
            origin: format!("{}{}", source.path.display(), sheet.unwrap_or_default()),
            headers: frame.headers().map(|(_, header)| header.into()).collect(),
            columns,
            rows: rows.cloned().collect(),
            warnings: ledger.warnings,
        })
    }

    /// The headers, as written.
    pub fn headers(&self) -> &[String] {
        &self.headers
    }

    /// The rows under the headers, without blank rows and repeated headers.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        self.rows.iter().map(|row| Row { table: self, row })
    }

    /// What had to be guessed, such as the encoding, and the rows with text that is left out.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn column(&self, header: &str) -> Option<usize> {
        let by_letter = || workbook::column_index(header).filter(|_| self.headers.is_empty());
        self.columns.get(&names::key(header)).copied().or_else(by_letter)
    }
}

impl<'a> Row<'a> {
    /// The trimmed text under a header, unless the cell is blank or there is no such column.
    ///
    /// Letter case, spacing and punctuation do not matter, and the first of equal headers wins.
    /// In a table without headers, pass the column's capital letter.
    pub fn get(&self, header: &str) -> Option<&'a str> {
        self.row.text(self.table.column(header)?)
    }

    /// The text under a header, as [`get`](Self::get) finds it, for a cell that must be filled.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # std::env::set_current_dir(&folder)?;
    /// # use cuddler_migrate::table::{Table, TableOptions};
    /// std::fs::write("closing.csv", "Task,Owner\nCount the till,Cashier\nLock the door,\n")?;
    /// let table = Table::read("closing.csv", &TableOptions::new())?;
    /// let error = table.rows().last().unwrap().require("Owner").unwrap_err();
    /// assert_eq!(error.message(), r#"closing.csv, row 3: "Owner" is blank"#);
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid`](ErrorKind::Invalid), with the place, if the cell is blank or there is no such
    /// column.
    pub fn require(&self, header: &str) -> Result<&'a str, Error> {
        self.get(header).ok_or_else(|| {
            let cause = match self.table.column(header) {
                Some(_) => format!("{header:?} is blank"),
                None => {
                    format!("no column is headed {header:?}; there are {:?}", self.table.headers)
                }
            };
            Error::new(ErrorKind::Invalid, format!("{}: {cause}", self.origin()))
        })
    }

    /// Its number, as a spreadsheet shows it.
    pub fn number(&self) -> usize {
        self.row.number
    }

    /// Such as `closing.csv, row 3`, for a builder's `origin`.
    pub fn origin(&self) -> String {
        format!("{}, row {}", self.table.origin, self.row.number)
    }
}
