//! Excel workbooks, cell by cell, so that declared dimensions cost nothing.

mod drawings;
mod format;
mod package;
mod styles;
mod survey;

use std::collections::HashMap;
use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use roxmltree::Node;

use self::package::{Package, Relations};
use self::styles::{RichText, Styles, unescaped};
use self::survey::{Shared, Special, Survey};
use super::area::{Area, column_letters};
use super::budget::Budget;
use super::content::{Content, Look};
use super::grid::Grid;
use super::sheet::{Note, Sheet};
use super::tree::{attribute, child, children, descendants, is_set, number};
use super::validation::{self, Names};
use super::{Values, value, xls};
use crate::refusal::Refusal;
use crate::source::xml;

const WORKBOOK: &str = "xl/workbook.xml";

struct Book<'a> {
    cells: Xlsx<Cursor<&'a [u8]>>,
    package: Package<'a>,
    values: Values,
    /// The path of each sheet in the archive, by its name.
    paths: HashMap<String, String>,
    names: Names,
    shared: Shared,
}

pub(super) fn sheet_names(bytes: &[u8]) -> Vec<String> {
    Xlsx::new(Cursor::new(bytes)).map(|book| book.sheet_names()).unwrap_or_default()
}

pub(super) fn read(
    bytes: &[u8],
    values: Values,
    budget: &mut Budget,
) -> Result<Vec<Sheet>, Refusal> {
    let mut book = Book::open(bytes, values)?;
    let (mut sheets, mut validations) = (Vec::new(), Vec::new());
    for (name, is_hidden) in xls::worksheets(book.cells.sheets_metadata()) {
        let path = book.paths.get(&name).cloned().unwrap_or_default();
        let relations = book.package.relations(&path)?;
        let (mut grid, mut survey) = (Grid::new(budget), Survey::default());
        if values == Values::Shown {
            survey = Survey::of(book.package.text(&path)?, sheets.len(), &book.shared)?;
            for table in relations.of_kind("table") {
                book.read_table(table, &name, &mut survey)?;
            }
            for drawing in relations.of_kind("drawing") {
                drawings::read(drawing, &mut book.package, &mut grid)?;
            }
        }
        book.fill(&mut grid, &name, &survey)?;
        book.annotate(&mut grid, &name, &relations)?;
        let Survey { layout, links, margins, unread, .. } = survey;
        for (row, target) in links {
            grid.annotate(row, Note::Link(target))?;
        }
        validations.append(&mut survey.validations);
        sheets.push(Sheet { name: Some(name), is_hidden, margins, unread, ..grid.finish(layout)? });
    }
    validation::apply(validations, &book.names, &mut sheets, budget)?;
    Ok(sheets)
}

impl<'a> Book<'a> {
    fn open(bytes: &'a [u8], values: Values) -> Result<Self, Refusal> {
        let mut book = Self {
            cells: Xlsx::new(Cursor::new(bytes)).map_err(Refusal::damaged)?,
            package: Package::open(bytes)?,
            values,
            paths: HashMap::new(),
            names: Names::default(),
            shared: Shared::default(),
        };
        let (text, relations) = (book.package.text(WORKBOOK)?, book.package.relations(WORKBOOK)?);
        let document = xml::parse(&text)?;
        let sheets: Vec<Node<'_, '_>> = descendants(document.root(), "sheet").collect();
        for &sheet in &sheets {
            let path = attribute(sheet, "id").and_then(|id| relations.path(id));
            if let Some((name, path)) = attribute(sheet, "name").zip(path) {
                book.paths.insert(name.into(), path.into());
            }
        }
        for name in descendants(document.root(), "definedName") {
            let scope = number(name, "localSheetId").and_then(|index| sheets.get(index));
            let scope = scope.and_then(|&sheet| attribute(sheet, "name"));
            book.names.define(scope, attribute(name, "name").unwrap_or(""), xml::text_of(name));
        }
        let settings = child(document.root_element(), "calcPr");
        book.shared.is_uncalculated = settings.is_some_and(|it| is_set(it, "fullCalcOnLoad"));
        if values == Values::Shown {
            book.read_looks(&relations)?;
        }
        Ok(book)
    }

    fn read_looks(&mut self, relations: &Relations) -> Result<(), Refusal> {
        let mut part = |kind| {
            let usual = format!("xl/{kind}.xml");
            self.package.text(relations.of_kind(kind).first().unwrap_or(&usual.as_str()))
        };
        self.shared.styles = Styles::read(xml::parse(&part("styles")?)?.root_element());
        let strings = part("sharedStrings")?;
        if strings.contains("rPr") {
            for (index, string) in children(xml::parse(&strings)?.root_element(), "si").enumerate()
            {
                let text = RichText::read(string);
                if text.has_looks() {
                    self.shared.strings.insert(index, text.into());
                }
            }
        }
        Ok(())
    }

    /// A table has a filter of its own, and lends its columns names such as `Grades[Grade]`.
    fn read_table(&mut self, path: &str, sheet: &str, survey: &mut Survey) -> Result<(), Refusal> {
        let text = self.package.text(path)?;
        let document = xml::parse(&text)?;
        let table = document.root_element();
        if let Some(filter) = child(table, "autoFilter") {
            survey.read_filter(filter);
        }
        let Some(area) = attribute(table, "ref").and_then(Area::parse) else { return Ok(()) };
        let name = attribute(table, "displayName").unwrap_or_default();
        let top = area.rows.start().saturating_add(number(table, "headerRowCount").unwrap_or(1));
        let bottom = area.rows.end().saturating_sub(number(table, "totalsRowCount").unwrap_or(0));
        let sheet = sheet.replace('\'', "''");
        let cells = |left, right| {
            format!("'{sheet}'!${}${top}:${}${bottom}", column_letters(left), column_letters(right))
        };
        let whole = cells(*area.columns.start(), *area.columns.end());
        self.names.define(None, &format!("{name}[]"), whole.clone());
        self.names.define(None, name, whole);
        for (column, header) in area.columns.zip(descendants(table, "tableColumn")) {
            let header = unescaped(attribute(header, "name").unwrap_or_default());
            self.names.define(None, &format!("{name}[{header}]"), cells(column, column));
        }
        Ok(())
    }

    fn fill(&mut self, grid: &mut Grid<'_>, sheet: &str, survey: &Survey) -> Result<(), Refusal> {
        let mut cells = self.cells.worksheet_cells_reader(sheet).map_err(Refusal::damaged)?;
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(Refusal::damaged)? {
            let (row, column) = cell.get_position();
            let (row, column) = (row as usize + 1, column as usize);
            let value: Data = cell.get_value().clone().into();
            let style = self.shared.styles.cell(style);
            let content = match survey.cells.get(&(row, column)) {
                _ if self.values == Values::Stored => Content::plain(value::stored(&value)),
                Some(Special::Rich(text)) => text.show(style.look),
                Some(Special::UnsavedFormula(formula)) => Content::unsaved(formula, style.look),
                None => style.format.show(&value, style.look),
            };
            grid.put(row, column, &content)?;
        }
        Ok(())
    }

    fn annotate(
        &mut self,
        grid: &mut Grid<'_>,
        sheet: &str,
        relations: &Relations,
    ) -> Result<(), Refusal> {
        for link in self.cells.hyperlinks_by_sheet_name(sheet).map_err(Refusal::damaged)? {
            if let Some(target) = link.target {
                grid.annotate(link.range.start.0 as usize + 1, Note::Link(target))?;
            }
        }
        for path in relations.of_kind("comments") {
            let text = self.package.text(path)?;
            for comment in descendants(xml::parse(&text)?.root(), "comment") {
                let Some(cell) = attribute(comment, "ref").and_then(Area::parse) else { continue };
                let text = RichText::read(child(comment, "text").unwrap_or(comment));
                let text = text.show(Look::default()).into_note().replace('\r', "");
                grid.annotate(*cell.rows.start(), Note::Comment(text))?;
            }
        }
        Ok(())
    }
}
