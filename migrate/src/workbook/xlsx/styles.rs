//! The look and the number format of cells, and the runs of rich text.

use std::collections::HashMap;
use std::rc::Rc;

use roxmltree::Node;

use super::format::Format;
use crate::document::shift::Shift;
use crate::document::word::fonts::Font;
use crate::pattern::{Pattern, compiled};
use crate::source::xml;
use crate::word_list::lists;
use crate::workbook::content::{Content, Look, Runs};
use crate::workbook::tree::{attribute, child, children, name, number};

/// The properties of a font that change no word.
const DECORATION: &str = "i u sz color family charset scheme outline shadow condense extend";

#[derive(Default)]
pub(super) struct Styles {
    cells: Vec<Style>,
    fallback: Style,
    /// For each style of conditional formatting, whether it changes what a cell says.
    conditional: Vec<bool>,
}

#[derive(Default)]
pub(super) struct Style {
    pub(super) look: Look,
    pub(super) format: Rc<Format>,
}

impl Styles {
    pub(super) fn read(root: Node<'_, '_>) -> Self {
        let all = |list, entry| children(root, list).flat_map(move |list| children(list, entry));
        let fonts: Vec<Look> = all("fonts", "font").map(look).collect();
        let mut formats = HashMap::new();
        for format in all("numFmts", "numFmt") {
            let code = attribute(format, "formatCode").unwrap_or_default();
            formats.insert(number(format, "numFmtId").unwrap_or(0), Rc::new(Format::parse(code)));
        }
        let mut styles = Self::default();
        for style in all("cellXfs", "xf") {
            let id = number(style, "numFmtId").unwrap_or(0);
            let format = formats.entry(id).or_insert_with(|| {
                Rc::new(
                    ssfmt::format_code_from_id(id as u32).map_or(Format::Unknown, Format::parse),
                )
            });
            let look = fonts.get(number(style, "fontId").unwrap_or(0)).copied().unwrap_or_default();
            styles.cells.push(Style { look, format: format.clone() });
        }
        for style in all("dxfs", "dxf") {
            styles.conditional.push(changes_meaning(style));
        }
        styles
    }

    pub(super) fn cell(&self, id: usize) -> &Style {
        self.cells.get(id).unwrap_or(&self.fallback)
    }

    pub(super) fn rule_changes_meaning(&self, rule: Node<'_, '_>) -> bool {
        match number(rule, "dxfId") {
            Some(id) => self.conditional.get(id) == Some(&true),
            None => child(rule, "dxf").is_some_and(changes_meaning),
        }
    }
}

fn changes_meaning(style: Node<'_, '_>) -> bool {
    let code = child(style, "numFmt").and_then(|format| attribute(format, "formatCode"));
    code.is_some_and(|code| !matches!(Format::parse(code), Format::General))
        || child(style, "font").is_some_and(|font| look(font).is_struck)
}

/// Of a `font` or of a run's `rPr`.
fn look(font: Node<'_, '_>) -> Look {
    let mut look = Look::default();
    for property in font.children() {
        let value = attribute(property, "val");
        let is_on = !matches!(value, Some("0" | "false"));
        match (name(property), value) {
            ("strike", _) => look.is_struck = is_on,
            ("b", _) => look.is_bold = is_on,
            ("vertAlign", Some("superscript")) => look.shift = Some(Shift::Up),
            ("vertAlign", Some("subscript")) => look.shift = Some(Shift::Down),
            ("name" | "rFont", Some(font)) => look.font = Font::named(font),
            _ => {}
        }
    }
    look
}

/// A string in runs. One without a look of its own has the cell's, and the others owe it nothing.
pub(super) struct RichText {
    runs: Vec<(String, Option<Look>)>,
    unknown: Option<String>,
}

impl RichText {
    pub(super) fn read(string: Node<'_, '_>) -> Self {
        let (mut runs, mut unknown) = (Vec::new(), None);
        for run in string.children() {
            let text = if name(run) == "r" { child(run, "t") } else { Some(run) };
            let Some(text) = text.filter(|text| name(*text) == "t") else { continue };
            let properties = child(run, "rPr");
            for property in properties.iter().flat_map(Node::children).filter(Node::is_element) {
                let is_read = matches!(name(property), "strike" | "b" | "vertAlign" | "rFont");
                if !is_read && !lists(DECORATION, name(property)) {
                    unknown = Some(name(property).to_owned());
                }
            }
            runs.push((unescaped(&xml::text_of(text)), properties.map(look)));
        }
        Self { runs, unknown }
    }

    pub(super) fn has_looks(&self) -> bool {
        self.runs.iter().any(|(_, look)| look.is_some())
    }

    pub(super) fn show(&self, cell: Look) -> Content {
        let mut runs = Runs::default();
        for (text, look) in &self.runs {
            runs.push(text, look.unwrap_or(cell));
        }
        let mut content = runs.content();
        if let Some(unknown) = &self.unknown {
            content.approximate(&format!("has the formatting `{unknown}`, which we do not know"));
        }
        content
    }
}

static ESCAPE: Pattern = Pattern::new(|| compiled("_x([0-9A-Fa-f]{4})_"));

/// Excel writes a carriage return, say, as `_x000D_`.
pub(super) fn unescaped(text: &str) -> String {
    let character = |found: &regex::Captures<'_>| {
        let code = u32::from_str_radix(&found[1], 16).ok().and_then(char::from_u32);
        code.map_or_else(|| found[0].to_owned(), String::from)
    };
    ESCAPE.replace_all(text, character).into_owned()
}
