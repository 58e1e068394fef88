//! The text of cells, comments and shapes.

use roxmltree::Node;

use super::styles::Styles;
use crate::workbook::content::{Content, Look, Runs};
use crate::workbook::tree::{attribute, child, name, number};

/// More spaces than this say nothing more.
const MOST_SPACES: usize = 256;
const CALC: &str = "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0";

/// LibreOffice saves the text that a cell shows beside its value.
pub(super) fn shown(cell: Node<'_, '_>, look: Look, styles: &Styles<'_>) -> Content {
    let mut content = paragraphs(cell, look, styles);
    if [cell.attribute((CALC, "value-type")), attribute(cell, "value-type")]
        .contains(&Some("error"))
    {
        return Content::error(&content.into_note(), look);
    }
    if [&content.text, &content.struck, &content.hidden].iter().any(|text| !text.is_empty()) {
        return content;
    }
    // Empty text is a result like any other.
    let is_text = matches!(attribute(cell, "value-type"), None | Some("string"));
    match (value(cell), attribute(cell, "formula")) {
        (Some(value), _) if child(cell, "p").is_some() => content.hidden = value,
        (Some(value), _) => {
            content = Content::of(&value, look);
            if matches!(attribute(cell, "value-type"), Some("percentage" | "currency" | "time")) {
                content.approximate("is read without its number format, and may show otherwise");
            }
        }
        (None, Some(formula)) if child(cell, "p").is_none() || !is_text => {
            let (_, formula) = formula.split_once('=').unwrap_or(("", formula));
            content = Content::unsaved(formula, look);
        }
        (None, _) => {}
    }
    content
}

pub(super) fn stored(cell: Node<'_, '_>) -> Content {
    let text = || paragraphs(cell, Look::default(), &Styles::default()).text;
    let value = value(cell).filter(|value| !value.is_empty());
    Content::plain(value.unwrap_or_else(text).replace('\u{a0}', " "))
}

fn value(cell: Node<'_, '_>) -> Option<String> {
    if let Some(number) = attribute(cell, "value") {
        return Some(number.parse::<f64>().map_or(number.into(), |number| number.to_string()));
    }
    if let Some(truth) = attribute(cell, "boolean-value") {
        return Some(truth.to_uppercase());
    }
    let date = attribute(cell, "date-value").map(|date| date.trim_end_matches("T00:00:00"));
    date.or(attribute(cell, "time-value")).or(attribute(cell, "string-value")).map(Into::into)
}

/// The paragraphs and lists that are children of `parent`, a line each.
pub(super) fn paragraphs(parent: Node<'_, '_>, look: Look, styles: &Styles<'_>) -> Content {
    let mut reader = Reader { styles, runs: Runs::default(), has_line: false, unknown: None };
    reader.blocks(parent, look);
    let mut content = reader.runs.content();
    if let Some(unknown) = reader.unknown {
        content.approximate(&format!("holds the element `{unknown}`, which we do not know"));
    }
    content
}

struct Reader<'a> {
    styles: &'a Styles<'a>,
    runs: Runs,
    has_line: bool,
    unknown: Option<String>,
}

impl Reader<'_> {
    fn blocks(&mut self, parent: Node<'_, '_>, look: Look) {
        for block in parent.children() {
            match name(block) {
                "p" | "h" => {
                    if std::mem::replace(&mut self.has_line, true) {
                        self.runs.push("\n", Look { is_bold: look.is_bold, ..Look::default() });
                    }
                    let style = attribute(block, "style-name");
                    self.inline(block, self.styles.over(look, "paragraph", style));
                }
                "list" | "list-item" | "list-header" => self.blocks(block, look),
                _ => {}
            }
        }
    }

    fn inline(&mut self, parent: Node<'_, '_>, look: Look) {
        for node in parent.children() {
            match name(node) {
                _ if node.is_text() => self.runs.push(node.text().unwrap_or_default(), look),
                "s" => {
                    let count = number(node, "c").unwrap_or(1).min(MOST_SPACES);
                    self.runs.push(&" ".repeat(count), look);
                }
                "tab" => self.runs.push("\t", look),
                "line-break" => self.runs.push("\n", look),
                "span" | "a" => {
                    self.inline(
                        node,
                        self.styles.over(look, "text", attribute(node, "style-name")),
                    );
                }
                "date" | "time" | "sheet-name" | "title" | "file-name" => self.inline(node, look),
                "" | "annotation" | "bookmark" | "soft-page-break" => {}
                other => {
                    self.unknown = Some(other.into());
                    self.inline(node, look);
                }
            }
        }
    }
}
