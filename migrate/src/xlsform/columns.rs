//! A sheet of a form, with its columns known by their usual names, in one language.

use std::collections::HashMap;

use crate::markdown_text::{escaped, one_line};
use crate::workbook::{Cell, Note, Row, Sheet, column_letters};

/// pyxform takes a longer run of empty rows for the end of a sheet.
const MAX_EMPTY_ROWS: usize = 60;

pub(super) struct Columns<'a> {
    pub(super) sheet: &'a Sheet,
    header: &'a Row,
    pub(super) rows: &'a [Row],
    /// What each column means, by its index.
    meanings: HashMap<usize, Meaning<'a>>,
    /// The indices of the columns of each name.
    named: HashMap<String, Vec<usize>>,
    /// The number of the last row that pyxform reads.
    last_read: usize,
}

pub(super) struct Meaning<'a> {
    pub(super) header: &'a str,
    /// The standard name, in lower case.
    pub(super) name: String,
    pub(super) language: Option<&'a str>,
}

impl<'a> Columns<'a> {
    /// The sheet of this name, whose header is the first row with the column `key`.
    pub(super) fn find(sheets: &'a [Sheet], name: &str, key: &str) -> Option<Self> {
        let sheet = sheets.iter().find(|sheet| is_named(sheet, name))?;
        let is_header = |row: &Row| row.cells.iter().any(|cell| meaning(&cell.text).name == key);
        Self::from_row(sheet, sheet.rows.iter().position(is_header)?)
    }

    /// The sheet of this name, whose header is its first row.
    pub(super) fn of(sheets: &'a [Sheet], name: &str) -> Option<Self> {
        Self::from_row(sheets.iter().find(|sheet| is_named(sheet, name))?, 0)
    }

    fn from_row(sheet: &'a Sheet, header: usize) -> Option<Self> {
        let (header, rows) = sheet.rows[header..].split_first()?;
        let (mut meanings, mut named) = (HashMap::new(), HashMap::<_, Vec<_>>::new());
        for cell in &header.cells {
            let meaning = meaning(&cell.text);
            named.entry(meaning.name.clone()).or_default().push(cell.column);
            meanings.insert(cell.column, meaning);
        }
        let mut last_read = header.number;
        for row in rows {
            if row.number <= last_read + MAX_EMPTY_ROWS + 1 {
                last_read = row.number;
            }
        }
        Some(Self { sheet, header, rows, meanings, named, last_read })
    }

    fn all(&self, name: &str) -> impl Iterator<Item = usize> {
        self.named.get(name).into_iter().flatten().copied()
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.named.contains_key(name)
    }

    /// `None` if the cell has no header.
    pub(super) fn meaning(&self, cell: &Cell) -> Option<&Meaning<'a>> {
        self.meanings.get(&cell.column)
    }

    /// Whether a row of some sheet stands below this header.
    pub(super) fn holds(&self, sheet: &Sheet, row: &Row) -> bool {
        sheet.name == self.sheet.name && row.number > self.header.number
    }

    pub(super) fn is_after_gap(&self, row: &Row) -> bool {
        row.number > self.last_read
    }

    pub(super) fn languages(&self) -> Vec<Option<&'a str>> {
        self.all("label").map(|column| self.meanings[&column].language).collect()
    }

    /// The first filled cell of this name.
    pub(super) fn cell(&self, row: &'a Row, name: &str) -> Option<&'a Cell> {
        self.all(name).find_map(|column| row.cell(column))
    }

    pub(super) fn text(&self, row: &'a Row, name: &str) -> Option<&'a str> {
        Some(&self.cell(row, name)?.text)
    }

    /// Whether two columns of this name say different things in the row.
    pub(super) fn is_ambiguous(&self, row: &'a Row, name: &str) -> bool {
        let first = self.text(row, name);
        self.all(name).any(|column| row.text(column).is_some_and(|text| Some(text) != first))
    }

    /// The cell of this name in this language, or else in any.
    pub(super) fn translated(
        &self,
        row: &'a Row,
        name: &str,
        language: Option<&str>,
    ) -> Option<&'a Cell> {
        let lower = |name: Option<&str>| name.map(str::to_lowercase);
        let is_own = |column: &usize| lower(self.meanings[column].language) == lower(language);
        let own = self.all(name).filter(is_own).find_map(|column| row.cell(column));
        own.or_else(|| self.cell(row, name)).filter(|cell| !one_line(&cell.text).is_empty())
    }

    /// Whether the cell's column names a language, and another than this.
    pub(super) fn is_foreign(&self, cell: &Cell, language: Option<&str>) -> bool {
        let Some(own) = self.meaning(cell).and_then(|column| column.language) else { return false };
        language.is_none_or(|language| language.to_lowercase() != own.to_lowercase())
    }

    /// A Markdown list of the cells that are not `used`, and of the row's comments.
    pub(super) fn rest(&self, row: &Row, used: &[Option<&Cell>]) -> String {
        let mut markdown = String::new();
        for cell in &row.cells {
            if used.iter().flatten().any(|used| used.column == cell.column) {
                continue;
            }
            let name =
                self.header.text(cell.column).map_or_else(|| column_letters(cell.column), one_line);
            markdown += &format!("- **{}:** {}\n", escaped(&name), escaped(&one_line(&cell.text)));
        }
        for note in notes(row) {
            markdown += &format!("- {}\n", escaped(&one_line(note)));
        }
        markdown
    }
}

pub(super) fn is_named(sheet: &Sheet, name: &str) -> bool {
    sheet.name.as_ref().is_some_and(|own| own.trim().eq_ignore_ascii_case(name))
}

pub(super) fn notes(row: &Row) -> impl Iterator<Item = &str> {
    row.notes.iter().map(|(Note::Comment(text) | Note::Link(text))| text.as_str())
}

/// A header is a name and a language, as in `label::French`, or an attribute with the part of the
/// XForm that it goes into, as in `bind::relevant`.
fn meaning(header: &str) -> Meaning<'_> {
    let (name, language) = split(header);
    if let Some(attribute) = language {
        let (inner, language) = split(attribute.strip_prefix("jr:").unwrap_or(attribute));
        let is_usual = match &*name {
            "bind" => matches!(
                &*inner,
                "relevant"
                    | "required"
                    | "read_only"
                    | "constraint"
                    | "calculation"
                    | "constraint_message"
                    | "required_message"
            ),
            "body" | "control" => {
                matches!(&*inner, "appearance" | "intent" | "rows" | "repeat_count")
            }
            "media" => true,
            _ => false,
        };
        if is_usual {
            return Meaning { header, name: inner, language };
        }
    }
    Meaning { header, name, language }
}

/// The standard name for what comes before a colon or two, and what comes after.
fn split(header: &str) -> (String, Option<&str>) {
    let (name, rest) = match header.split_once(':') {
        Some((name, rest)) => (name, Some(rest.trim_start_matches(':').trim())),
        None => (header, None),
    };
    let name = one_line(name).to_lowercase().replace(' ', "_");
    let standard = match name.as_str() {
        "relevance" => "relevant",
        "calculate" => "calculation",
        "readonly" => "read_only",
        "caption" => "label",
        "value" | "tag" => "name",
        "command" => "type",
        "count" => "repeat_count",
        "constraintmsg" | "constraining_message" => "constraint_message",
        "requiredmsg" => "required_message",
        "title" | "set_form_title" => "form_title",
        other => other,
    };
    (standard.into(), rest)
}
