//! A sheet of a form, with its columns known by their usual names, in one language.

use std::collections::HashMap;

use crate::markdown_text::{escaped, one_line};
use crate::workbook::{Note, Row, Sheet, column_letters};

pub(super) struct Columns<'a> {
    pub(super) sheet: &'a Sheet,
    header: &'a Row,
    pub(super) rows: &'a [Row],
    /// The columns of each name, with their languages.
    named: HashMap<String, Vec<(Option<&'a str>, usize)>>,
}

impl<'a> Columns<'a> {
    /// The sheet of this name, whose header is the first row with the column `key`.
    pub(super) fn find(sheets: &'a [Sheet], name: &str, key: &str) -> Option<Self> {
        let sheet = sheets.iter().find(|sheet| {
            sheet.name.as_ref().is_some_and(|own| own.trim().eq_ignore_ascii_case(name))
        })?;
        let is_header = |row: &Row| row.cells.iter().any(|cell| meaning(&cell.text).0 == key);
        let (header, rows) = sheet.rows[sheet.rows.iter().position(is_header)?..].split_first()?;
        let mut named: HashMap<_, Vec<_>> = HashMap::new();
        for cell in &header.cells {
            let (name, language) = meaning(&cell.text);
            named.entry(name).or_default().push((language, cell.column));
        }
        Some(Self { sheet, header, rows, named })
    }

    fn all(&self, name: &str) -> impl Iterator<Item = (Option<&'a str>, usize)> {
        self.named.get(name).into_iter().flatten().copied()
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.named.contains_key(name)
    }

    pub(super) fn languages(&self) -> Vec<Option<&'a str>> {
        self.all("label").map(|column| column.0).collect()
    }

    /// The first filled cell of this name, with its column.
    pub(super) fn cell(&self, row: &'a Row, name: &str) -> Option<(usize, &'a str)> {
        self.all(name).find_map(|(_, column)| Some((column, row.text(column)?)))
    }

    pub(super) fn text(&self, row: &'a Row, name: &str) -> Option<&'a str> {
        self.cell(row, name).map(|cell| cell.1)
    }

    /// The label in this language, or else any.
    pub(super) fn label(&self, row: &'a Row, language: Option<&str>) -> Option<(usize, &'a str)> {
        let lower = |name: Option<&str>| name.map(str::to_lowercase);
        let mut own = self.all("label").filter(|column| lower(column.0) == lower(language));
        let own = own.find_map(|(_, column)| Some((column, row.text(column)?)));
        own.or_else(|| self.cell(row, "label")).filter(|label| !one_line(label.1).is_empty())
    }

    /// A Markdown list of the cells that are not `used`, and of the row's comments.
    pub(super) fn rest(&self, row: &Row, used: &[Option<usize>]) -> String {
        let cells = row.own_cells().filter(|cell| !used.contains(&Some(cell.column))).map(|cell| {
            let name =
                self.header.text(cell.column).map_or_else(|| column_letters(cell.column), one_line);
            format!("- **{}:** {}\n", escaped(&name), escaped(&one_line(&cell.text)))
        });
        cells.chain(notes(row).map(|note| format!("- {}\n", escaped(&one_line(note))))).collect()
    }
}

pub(super) fn notes(row: &Row) -> impl Iterator<Item = &str> {
    row.notes.iter().map(|(Note::Comment(text) | Note::Link(text))| text.as_str())
}

/// The standard name of a column, and its language.
fn meaning(header: &str) -> (String, Option<&str>) {
    let (name, language) = match header.split_once(':') {
        Some((name, rest)) => (name.trim(), Some(rest.trim_start_matches(':').trim())),
        None => (header, None),
    };
    let (name, language) = match language {
        Some(attribute) if name.eq_ignore_ascii_case("bind") && attribute != "type" => {
            (attribute, None)
        }
        _ => (name, language),
    };
    let name = one_line(name).to_lowercase().replace(' ', "_");
    let standard = match name.as_str() {
        "relevance" => "relevant",
        "calculate" => "calculation",
        "caption" => "label",
        "value" | "tag" => "name",
        "command" => "type",
        "title" | "set_form_title" => "form_title",
        other => other,
    };
    (standard.into(), language)
}
