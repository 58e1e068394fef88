//! The content of one paragraph: runs, links, fields, boxes and drawings.

use std::rc::Rc;

use roxmltree::Node;

use super::drawing::{self, Drawn};
use super::element::{Element, characters, content};
use super::field::Fields;
use super::fonts::Font;
use super::package::Targets;
use super::properties::{Properties, Toggle};
use super::styles::Styles;
use super::text::{Format, Text};
use super::{equation, known, symbols};
use crate::ledger::Doubt;

/// What the table or the text box around a paragraph gives to it.
#[derive(Clone, Default)]
pub(super) struct Surround {
    pub(super) properties: Properties,
    pub(super) is_hidden: bool,
    /// It is in the first row of a table, whose notes hold for all rows.
    pub(super) is_in_header: bool,
}

#[derive(Default)]
pub(super) struct Found<'a, 'x> {
    /// Those before the last line break.
    pub(super) lines: Vec<Text>,
    line: Text,
    line_has_picture: bool,
    pub(super) has_text: bool,
    pub(super) size: Option<u16>,
    pub(super) is_contents: bool,
    pub(super) hidden: Text,
    pub(super) deleted: String,
    /// Those that it refers to, such as `footnote 2`.
    pub(super) notes: Vec<String>,
    pub(super) drawings: Vec<Drawing<'a, 'x>>,
}

pub(super) struct Drawing<'a, 'x> {
    pub(super) contents: Vec<Drawn<'a, 'x>>,
    pub(super) is_hidden: bool,
}

impl Found<'_, '_> {
    pub(super) fn end_line(&mut self) {
        if std::mem::take(&mut self.line_has_picture) && !self.line.is_blank() {
            self.line.approximate("a picture stands among its words, and is left out");
        }
        self.lines.push(std::mem::take(&mut self.line).with_signs_spelled().with_shifts_spelled());
    }

    pub(super) fn approximate(&mut self, reason: impl Into<String>) {
        self.line.approximate(reason);
    }
}

/// How the text at some point of a paragraph is shown.
#[derive(Clone)]
pub(super) struct Look {
    pub(super) properties: Properties,
    link: Option<Rc<str>>,
    is_annotation: bool,
}

pub(super) struct Runs<'r, 'a, 'x> {
    pub(super) styles: &'r Styles,
    pub(super) targets: &'r Targets,
    pub(super) surround: &'r Surround,
    pub(super) paragraph: &'r Properties,
    /// It is the large first letter of the next paragraph, and so no subscript.
    pub(super) is_drop_cap: bool,
    pub(super) fields: &'r mut Fields,
    pub(super) found: &'r mut Found<'a, 'x>,
}

impl<'a, 'x> Runs<'_, 'a, 'x> {
    /// `control` is the content control that holds all of the paragraph.
    pub(super) fn read_paragraph(
        &mut self,
        paragraph: Node<'a, 'x>,
        control: Option<Node<'a, 'x>>,
    ) {
        let properties = self.styles.run(&self.surround.properties, self.paragraph, None);
        let look = Look { properties, link: None, is_annotation: false };
        match control {
            Some(control) => self.control(control, paragraph, &look),
            None => self.read(paragraph, &look),
        }
        let codes = self.fields.cut_codes();
        if !codes.trim().is_empty() {
            self.found.hidden.push(&codes, &Format::default());
            self.found.approximate("the code of a field goes on past the end of its paragraph");
        }
    }

    /// Recurses no deeper than the XML, whose depth is limited.
    pub(super) fn read(&mut self, parent: Node<'a, 'x>, look: &Look) {
        for node in content(parent) {
            match node.tag_name().name() {
                "r" => self.run(node, look),
                "hyperlink" => self.hyperlink(node, look),
                "sdt" => self.control(node, node, look),
                "ruby" => self.ruby(node, look),
                "fldSimple" => {
                    self.fields.begin();
                    self.fields.add_code(node.attr("instr").unwrap_or_default());
                    self.fields.separate();
                    self.read(node, look);
                    self.end_field(look);
                }
                _ if known::is_silent(node) || self.read_leaf(node, look) => {}
                _ => {
                    if let Some(reason) = known::unknown_element(node) {
                        self.text(look).approximate(reason);
                    }
                    self.read(node, look);
                }
            }
        }
    }

    /// Reads an element that holds no runs, and says whether it is one.
    fn read_leaf(&mut self, node: Node<'a, 'x>, look: &Look) -> bool {
        match node.tag_name().name() {
            "t" => {
                let text = node.text().unwrap_or_default();
                self.write_in_font(text, |c| look.properties.font_of(c), look);
                if let Some(reason) = known::unknown_attribute(node) {
                    self.text(look).approximate(reason);
                }
            }
            "sym" | "symEx" => {
                let code = node.attr("char").and_then(|hex| u32::from_str_radix(hex, 16).ok());
                match code.and_then(char::from_u32).filter(|c| !c.is_ascii_control()) {
                    Some(symbol) => self.write_symbol(symbol, node.attr("font"), look),
                    None => {
                        self.text(look).approximate("a symbol has no valid code, and is left out")
                    }
                }
            }
            "tab" | "ptab" => self.write("\t", look),
            "noBreakHyphen" => self.write("-", look),
            "br" | "cr" if self.is_hidden(look) || self.fields.is_in_code() => {
                self.write(" ", look)
            }
            "br" | "cr" => self.found.end_line(),
            "del" | "delText" => self.found.deleted += &characters(node),
            "moveFrom" => {}
            "fldChar" => self.field_mark(node, look),
            "instrText" => self.fields.add_code(node.text().unwrap_or_default()),
            kind @ ("footnoteReference" | "endnoteReference" | "commentReference") => {
                let kind = kind.trim_end_matches("Reference");
                let name = format!("{kind} {}", node.attr("id").unwrap_or("?"));
                let format = Format { is_annotation: true, ..Format::default() };
                self.text(look).push(&format!(" ({name})"), &format);
                if kind != "comment" && !self.surround.is_in_header {
                    self.found.notes.push(name);
                }
            }
            "drawing" | "pict" | "object" => self.drawing(node, look),
            "oMath" => {
                self.write(&equation::on_one_line(node), look);
                let format = Format { is_struck: true, ..Format::default() };
                let text = self.text(look);
                text.push(&equation::struck_text(node), &format);
                text.approximate("the equation is written on one line; compare it with the source");
            }
            "subDoc" | "altChunk" => self.text(look).doubt(embedded_document()),
            _ => return false,
        }
        true
    }

    fn run(&mut self, run: Node<'a, 'x>, outer: &Look) {
        let mut properties = self.styles.run(&self.surround.properties, self.paragraph, Some(run));
        if run.parent().is_some_and(|parent| parent.is("rubyBase") || parent.is("rt")) {
            properties = self.styles.own(run).over(&outer.properties);
        }
        if self.is_drop_cap {
            properties.rise = None;
        }
        self.read(run, &Look { properties, link: outer.link.clone(), ..*outer });
    }

    fn hyperlink(&mut self, node: Node<'a, 'x>, look: &Look) {
        let page = node.attr("id").and_then(|id| self.targets.get(id));
        let link = match page.zip(node.attr("anchor")) {
            Some((page, anchor)) => Some(format!("{page}#{anchor}").into()),
            None => page.cloned(),
        };
        self.read(node, &Look { link, ..look.clone() });
    }

    fn ruby(&mut self, ruby: Node<'a, 'x>, look: &Look) {
        if let Some(base) = ruby.child("rubyBase") {
            self.read(base, look);
        }
        if let Some(reading) = ruby.child("rt").filter(|it| !characters(*it).trim().is_empty()) {
            self.write_reading(look, |runs, look| runs.read(reading, look));
        }
    }

    pub(super) fn write_reading(&mut self, look: &Look, write: impl FnOnce(&mut Self, &Look)) {
        let look = Look { is_annotation: true, ..look.clone() };
        self.write("(", &look);
        write(self, &look);
        self.write(")", &look);
        self.text(&look)
            .approximate("the reading above a word follows it in brackets, and is in no title");
    }

    pub(super) fn is_hidden(&self, look: &Look) -> bool {
        self.surround.is_hidden || look.properties.has(Toggle::Hidden)
    }

    /// Where text of this look goes.
    pub(super) fn text(&mut self, look: &Look) -> &mut Text {
        if self.is_hidden(look) { &mut self.found.hidden } else { &mut self.found.line }
    }

    pub(super) fn write(&mut self, text: &str, look: &Look) {
        self.write_in_font(text, |_| Font::Text, look);
    }

    /// Without a `font`, it is in that of its run.
    pub(super) fn write_symbol(&mut self, symbol: char, font: Option<&str>, look: &Look) {
        let font =
            font.map_or(look.properties.font_of(symbol), |name| self.styles.fonts.named(name));
        self.write_in_font(&symbol.to_string(), |_| font, look);
    }

    fn write_in_font(&mut self, text: &str, font_of: impl Fn(char) -> Font, look: &Look) {
        if self.fields.is_in_code() {
            let code: String =
                text.chars().filter_map(|c| symbols::in_font(c, font_of(c))).collect();
            return self.fields.add_code(&code);
        }
        self.fields.note_result();
        let properties = &look.properties;
        let format = Format {
            is_bold: properties.has(Toggle::Bold),
            is_italic: properties.has(Toggle::Italic),
            is_struck: properties.is_struck(),
            is_underlined: properties.is_underlined == Some(true),
            is_capitals: properties.has(Toggle::Capitals) && font_of('a') == Font::Text,
            shift: properties.shift(self.found.size).filter(|_| !look.is_annotation),
            is_annotation: look.is_annotation,
            link: look.link.as_ref().or(self.fields.link()).cloned(),
            ..Format::default()
        };
        self.text(look).push_in_font(text, font_of, &format);
        if text.trim().is_empty() || self.is_hidden(look) {
            return;
        }
        self.found.has_text = true;
        self.found.size = self.found.size.or(properties.size);
        self.found.is_contents |= self.fields.is_contents();
        if let Some(reason) = &properties.doubt {
            self.found.approximate(&**reason);
        }
        if properties.has_colour_of_fill() {
            self.found
                .approximate("some text has the colour of its background, and may not be seen");
        }
    }

    fn drawing(&mut self, node: Node<'a, 'x>, look: &Look) {
        self.fields.note_result();
        let contents = drawing::contents(node);
        let is_hidden = self.is_hidden(look) || drawing::is_hidden(node);
        let is_picture =
            |drawn: &Drawn<'_, '_>| matches!(drawn, Drawn::Image { .. } | Drawn::Shape { .. });
        self.found.line_has_picture |=
            !is_hidden && drawing::is_in_line(node) && contents.iter().any(is_picture);
        self.found.drawings.push(Drawing { contents, is_hidden });
    }
}

pub(super) fn embedded_document() -> Doubt {
    Doubt::Unresolved("an embedded document is not read; save the file again in Word".into())
}
