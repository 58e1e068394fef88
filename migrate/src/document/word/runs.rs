//! The content of one paragraph: runs, links, fields, boxes and drawings.

use std::rc::Rc;

use roxmltree::Node;

use super::element::{Element, characters, content};
use super::package::Targets;
use super::styles::{Properties, Styles};
use super::text::{Format, Text};
use super::{equation, symbols};

/// A field that has begun and not ended. It may span paragraphs.
#[derive(Default)]
pub(super) struct Field {
    code: String,
    link: Option<Rc<str>>,
    is_contents: bool,
}

#[derive(Default)]
pub(super) struct Found<'a, 'x> {
    /// Those before the last line break.
    pub(super) lines: Vec<Text>,
    pub(super) line: Text,
    pub(super) size: Option<u16>,
    pub(super) is_contents: bool,
    pub(super) equations: Vec<String>,
    pub(super) hidden: Text,
    pub(super) deleted: String,
    pub(super) text_boxes: Vec<Node<'a, 'x>>,
    /// The alternative text of each image.
    pub(super) images: Vec<String>,
}

pub(super) struct Runs<'r, 'a, 'x> {
    pub(super) styles: &'r Styles,
    pub(super) targets: &'r Targets,
    pub(super) fields: &'r mut Vec<Field>,
    pub(super) found: Found<'a, 'x>,
}

impl<'a, 'x> Runs<'_, 'a, 'x> {
    /// Recurses no deeper than the XML, whose depth is limited.
    pub(super) fn read(&mut self, parent: Node<'a, 'x>, look: Properties, link: Option<&Rc<str>>) {
        let font = parent.child("rPr").and_then(|it| it.child("rFonts")?.attr("ascii"));
        for node in content(parent) {
            match node.tag_name().name() {
                "pPr" | "rPr" | "sdtPr" | "rt" => {}
                "r" => {
                    let style =
                        self.styles.get(node.child("rPr").and_then(|it| it.value("rStyle")));
                    self.read(node, Properties::of(node).over(style).over(look), link);
                }
                "t" => {
                    let shown = |c| if c == '\n' { ' ' } else { symbols::in_font(c, font) };
                    let text: String = node.text().unwrap_or_default().chars().map(shown).collect();
                    self.write(&text, look, link);
                }
                "sym" => {
                    let code = node.attr("char").and_then(|hex| u32::from_str_radix(hex, 16).ok());
                    let symbol = code.and_then(char::from_u32).filter(|c| !c.is_control());
                    let symbol = symbol.map(|c| symbols::in_font(c, node.attr("font")));
                    self.write(&String::from_iter(symbol), look, link);
                }
                "tab" | "ptab" => self.write("\t", look, link),
                "noBreakHyphen" => self.write("-", look, link),
                "br" | "cr" => self.found.lines.push(std::mem::take(&mut self.found.line)),
                "del" => self.found.deleted += &characters(node),
                "moveFrom" => {}
                "hyperlink" => {
                    let target = node.attr("id").and_then(|id| self.targets.get(id));
                    let whole = target.zip(node.attr("anchor"));
                    let whole = whole.map(|(page, anchor)| format!("{page}#{anchor}").into());
                    self.read(node, look, whole.as_ref().or(target));
                }
                "fldSimple" => {
                    let target = node.attr("instr").and_then(link_of_field);
                    self.read(node, look, target.as_ref().or(link));
                }
                "fldChar" => self.field_mark(node, look),
                "instrText" => {
                    if let Some(field) = self.fields.last_mut() {
                        field.code += node.text().unwrap_or_default();
                    }
                }
                "sdt" => self.control(node, look, link),
                kind @ ("footnoteReference" | "endnoteReference" | "commentReference") => {
                    let (kind, id) = (kind.trim_end_matches("Reference"), node.attr("id"));
                    let format = Format { is_reference: true, ..Format::default() };
                    self.found.line.push(&format!(" ({kind} {})", id.unwrap_or("?")), &format);
                }
                "drawing" | "pict" | "object" => self.drawing(node, &mut String::new()),
                "oMath" => {
                    let equation = equation::on_one_line(node);
                    self.write(&equation, look, link);
                    self.found.equations.push(equation);
                }
                _ => self.read(node, look, link),
            }
        }
    }

    fn write(&mut self, text: &str, look: Properties, link: Option<&Rc<str>>) {
        let field = self.fields.last();
        let format = Format {
            is_bold: look.bold == Some(true),
            is_italic: look.italic == Some(true),
            is_struck: look.struck == Some(true),
            shift: look.shift.flatten(),
            is_reference: false,
            link: link.or(field.and_then(|field| field.link.as_ref())).cloned(),
        };
        if look.hidden == Some(true) {
            return self.found.hidden.push(text, &format);
        }
        if !text.trim().is_empty() {
            self.found.size = self.found.size.or(look.size);
            self.found.is_contents |= field.is_some_and(|field| field.is_contents);
        }
        self.found.line.push(text, &format);
    }

    fn write_checkbox(&mut self, is_ticked: bool, look: Properties) {
        self.write(&format!(" {} ", symbols::checkbox(is_ticked)), look, None);
    }

    fn field_mark(&mut self, mark: Node<'a, 'x>, look: Properties) {
        match mark.attr("fldCharType") {
            Some("begin") => {
                let is_contents = self.fields.last().is_some_and(|outer| outer.is_contents);
                self.fields.push(Field { is_contents, ..Field::default() });
                let Some(form) = mark.child("ffData") else { return };
                if let Some(it) = form.child("checkBox") {
                    let is_ticked = it.switch("checked").or(it.switch("default"));
                    self.write_checkbox(is_ticked == Some(true), look);
                }
                let entries = form.child("ddList").into_iter().flat_map(content);
                let entries = entries.filter(|entry| entry.is("listEntry"));
                self.write_options(entries.filter_map(|entry| entry.attr("val")), look);
            }
            Some("separate") => {
                let Some(field) = self.fields.last_mut() else { return };
                let code = std::mem::take(&mut field.code);
                field.link = link_of_field(&code);
                field.is_contents |= code.split_whitespace().next() == Some("TOC");
            }
            _ => drop(self.fields.pop()),
        }
    }

    fn control(&mut self, control: Node<'a, 'x>, look: Properties, link: Option<&Rc<str>>) {
        let setting = |name| control.child("sdtPr")?.child(name);
        if let Some(checkbox) = setting("checkbox") {
            return self.write_checkbox(checkbox.switch("checked") == Some(true), look);
        }
        self.read(control, look, link);
        let items = setting("dropDownList").or(setting("comboBox")).into_iter().flat_map(content);
        let label = |item: Node<'a, 'x>| item.attr("displayText").or(item.attr("value"));
        self.write_options(items.filter_map(label), look);
    }

    fn write_options(&mut self, options: impl Iterator<Item = &'a str>, look: Properties) {
        let options: Vec<&str> = options.filter(|option| !option.trim().is_empty()).collect();
        if !options.is_empty() {
            self.write(&format!(" ({})", options.join(" / ")), look, None);
        }
    }

    fn drawing(&mut self, parent: Node<'a, 'x>, description: &mut String) {
        for node in content(parent) {
            let texts = ["title", "descr", "alt"].map(|name| node.attr(name).unwrap_or_default());
            if texts.iter().any(|text| !text.is_empty()) {
                *description = texts.join(" ");
            }
            match node.tag_name().name() {
                "txbxContent" => self.found.text_boxes.push(node),
                "blip" | "imagedata" | "chart" | "relIds" => {
                    self.found.images.push(std::mem::take(description));
                }
                _ => self.drawing(node, description),
            }
        }
    }
}

/// The target in a code such as `HYPERLINK "https://example.org" \l "part"`.
fn link_of_field(code: &str) -> Option<Rc<str>> {
    let arguments = code.trim().strip_prefix("HYPERLINK")?.trim_start();
    let page = match arguments.strip_prefix('"') {
        Some(quoted) => quoted.split('"').next(),
        None => arguments.split_whitespace().next().filter(|word| !word.starts_with('\\')),
    }?;
    let anchor = arguments.split_once("\\l \"").and_then(|(_, rest)| rest.split('"').next());
    Some(anchor.map_or_else(|| page.into(), |anchor| format!("{page}#{anchor}").into()))
}
