//! The columns, rows and cells of one sheet.

use std::collections::BTreeMap;

use roxmltree::Node;

use super::styles::Styles;
use super::text;
use crate::refusal::Refusal;
use crate::workbook::Values;
use crate::workbook::area::{Area, Reference};
use crate::workbook::budget::{Budget, MAX_CELLS};
use crate::workbook::content::Look;
use crate::workbook::grid::{Grid, Layout};
use crate::workbook::sheet::{Note, Sheet};
use crate::workbook::tree::{attribute, children, descendants, name, number};

pub(super) struct Table<'a> {
    styles: &'a Styles<'a>,
    values: Values,
    grid: Grid<'a>,
    layout: Layout,
    /// The cell style of each run of columns, by the first of them.
    column_styles: BTreeMap<usize, Option<&'a str>>,
    next_column: usize,
    next_row: usize,
    /// The cells that each validation applies to, by its name.
    validated: &'a mut BTreeMap<String, Vec<Area>>,
    unread: Vec<String>,
}

impl<'a> Table<'a> {
    pub(super) fn read(
        node: Node<'a, 'a>,
        styles: &'a Styles<'a>,
        values: Values,
        validated: &'a mut BTreeMap<String, Vec<Area>>,
        budget: &'a mut Budget,
    ) -> Result<Sheet, Refusal> {
        let mut table = Self {
            styles,
            values,
            grid: Grid::new(budget),
            layout: Layout::default(),
            column_styles: BTreeMap::new(),
            next_column: 0,
            next_row: 1,
            validated,
            unread: Vec::new(),
        };
        table.group(node, false)?;
        let layout = if values == Values::Shown { table.layout } else { Layout::default() };
        Ok(Sheet {
            name: Some(attribute(node, "name").unwrap_or_default().into()),
            is_hidden: attribute(node, "style-name").is_some_and(|name| styles.hides_sheet(name)),
            unread: table.unread,
            ..table.grid.finish(layout)?
        })
    }

    /// `is_closed` if it is, or is inside, a group that is folded away.
    fn group(&mut self, group: Node<'a, 'a>, is_closed: bool) -> Result<(), Refusal> {
        for node in group.children().filter(Node::is_element) {
            match name(node) {
                "table-column" => self.column(node, is_closed),
                "table-row" => self.row(node, is_closed)?,
                "table-columns"
                | "table-header-columns"
                | "table-column-group"
                | "table-rows"
                | "table-header-rows"
                | "table-row-group" => {
                    self.group(node, is_closed || attribute(node, "display") == Some("false"))?;
                }
                "shapes" => {
                    for shape in node.children().filter(Node::is_element) {
                        self.shape(shape, 1)?;
                    }
                }
                "conditional-formats" => self.conditional_formats(node),
                "forms" if node.first_element_child().is_none() => {}
                "named-expressions" | "soft-page-break" | "table-protection" | "table-source" => {}
                other => self.unread.push(other.into()),
            }
        }
        Ok(())
    }

    fn column(&mut self, column: Node<'a, 'a>, is_closed: bool) {
        let first = self.next_column;
        self.next_column += count(column, "number-columns-repeated");
        self.column_styles.insert(first, attribute(column, "default-cell-style-name"));
        if is_closed || attribute(column, "visibility").is_some_and(|it| it != "visible") {
            self.layout.hidden_columns.push(first..=self.next_column - 1);
        }
    }

    fn row(&mut self, row: Node<'a, 'a>, is_closed: bool) -> Result<(), Refusal> {
        let top = self.next_row;
        self.next_row += count(row, "number-rows-repeated");
        let rows = top..=self.next_row - 1;
        let visibility = attribute(row, "visibility").unwrap_or("visible");
        if is_closed || visibility != "visible" {
            self.layout.hidden_rows.push(rows.clone());
        }
        if is_closed || visibility == "filter" {
            self.layout.folded_rows.push(rows.clone());
        }
        let (mut left, row_style) = (0, attribute(row, "default-cell-style-name"));
        for cell in row.children().filter(Node::is_element) {
            let width = count(cell, "number-columns-repeated");
            let area = Area { rows: rows.clone(), columns: left..=left + width - 1 };
            let of_column = || *self.column_styles.range(..=left).next_back()?.1;
            let style = attribute(cell, "style-name").or(row_style).or_else(of_column);
            self.cell(cell, &area, style)?;
            if let Some(name) = attribute(cell, "content-validation-name") {
                self.validated.entry(name.into()).or_default().push(area);
            }
            left += width;
        }
        Ok(())
    }

    fn cell(
        &mut self,
        cell: Node<'_, '_>,
        area: &Area,
        style: Option<&str>,
    ) -> Result<(), Refusal> {
        let (top, left) = (*area.rows.start(), *area.columns.start());
        let content = match self.values {
            Values::Stored => text::stored(cell),
            Values::Shown => {
                let look =
                    self.styles.over(Look::default(), "table-cell", style.or(Some("Default")));
                text::shown(cell, look, self.styles)
            }
        };
        if [&content.text, &content.struck, &content.hidden].iter().any(|it| !it.trim().is_empty())
        {
            // Repeats that are past the limit are refused before any is made.
            let repeats = (area.rows.end() - top + 1).saturating_mul(area.columns.end() - left + 1);
            Budget::default().spend(repeats, content.text.len())?;
            for row in area.rows.clone() {
                for column in area.columns.clone() {
                    self.grid.put(row, column, &content)?;
                }
            }
            if style.is_some_and(|style| self.styles.may_strike(style)) {
                self.layout.conditional_rows.push(area.rows.clone());
            }
        }
        let bottom = top + count(cell, "number-rows-spanned") - 1;
        let right = left + count(cell, "number-columns-spanned") - 1;
        if bottom > top || right > left {
            self.layout.merged.push(Area { rows: top..=bottom, columns: left..=right });
        }
        for node in cell.children().filter(Node::is_element) {
            match name(node) {
                "annotation" => {
                    let comment = text::paragraphs(node, Look::default(), self.styles);
                    self.grid.annotate(top, Note::Comment(comment.into_note()))?;
                }
                "p" | "h" | "list" | "detective" | "cell-range-source" => {}
                _ => self.shape(node, top)?,
            }
        }
        let links = descendants(cell, "a").filter_map(|link| attribute(link, "href"));
        let formula = attribute(cell, "formula").filter(|_| self.values == Values::Shown);
        let computed = formula.and_then(|it| it.split_once("HYPERLINK(\"")?.1.split_once('"'));
        for target in links.chain(computed.map(|(target, _)| target)) {
            self.grid.annotate(top, Note::Link(target.into()))?;
        }
        Ok(())
    }

    fn shape(&mut self, shape: Node<'_, '_>, row: usize) -> Result<(), Refusal> {
        if self.values == Values::Stored {
            return Ok(());
        }
        let (mut lines, mut has_picture) = (Vec::new(), false);
        for node in shape.descendants() {
            match name(node) {
                "title" | "desc" => lines.extend(node.text().map(str::to_owned)),
                "list" | "list-item" | "list-header" => {}
                kind => {
                    has_picture |= matches!(kind, "image" | "object" | "object-ole" | "control");
                    lines.push(text::paragraphs(node, Look::default(), self.styles).into_note());
                }
            }
        }
        lines.retain(|line| !line.is_empty());
        self.grid.float(row, &lines.join("\n"), has_picture)
    }

    fn conditional_formats(&mut self, formats: Node<'_, '_>) {
        for format in children(formats, "conditional-format") {
            let mut applied = format.children().filter_map(|it| attribute(it, "apply-style-name"));
            if !applied.any(|style| self.styles.strikes(style)) {
                continue;
            }
            let ranges = attribute(format, "target-range-address").unwrap_or_default();
            for reference in ranges.split(' ').filter_map(Reference::parse) {
                self.layout.conditional_rows.push(reference.area.rows);
            }
        }
    }
}

fn count(node: Node<'_, '_>, name: &str) -> usize {
    let is_huge = attribute(node, name).is_some_and(|count| count.len() > 9);
    number(node, name).unwrap_or(if is_huge { usize::MAX } else { 1 }).clamp(1, MAX_CELLS + 1)
}
