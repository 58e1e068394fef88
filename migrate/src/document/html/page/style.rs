//! The little of CSS that changes what text means: hiding, striking, raising and numbering.

use std::collections::HashMap;

use super::tree::Node;
use crate::document::shift::Shift;
use crate::document::word::fonts::Font;
use crate::document::word::marker::Numeral;

/// What an element's tag, classes and `style` say. `None` is inherited.
#[derive(Clone, Copy, Default)]
pub(super) struct Style {
    pub(super) is_hidden: Option<bool>,
    pub(super) is_bold: Option<bool>,
    pub(super) is_italic: Option<bool>,
    pub(super) is_struck: Option<bool>,
    pub(super) is_underlined: Option<bool>,
    pub(super) shift: Option<Shift>,
    pub(super) font: Option<Font>,
    pub(super) label: Option<Label>,
    /// In twips.
    pub(super) margin: Option<i32>,
    /// The level of a paragraph that Word exports for a list item, from 0.
    pub(super) word_level: Option<u8>,
}

/// What stands before the items of a list.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Label {
    Nothing,
    Bullet,
    Number(Numeral),
}

/// The rules of the page's own `<style>` elements whose selector is one class or id.
#[derive(Default)]
pub(super) struct Sheet(HashMap<String, Style>);

impl Sheet {
    pub(super) fn of(root: Node<'_>) -> Self {
        let mut sheet = Self::default();
        for element in root.descendants().filter(|node| node.name() == "style") {
            if element.setting("media") != "print" {
                let css: String = element.children().map(Node::text).collect();
                sheet.read(&without_comments(&css));
            }
        }
        sheet
    }

    fn read(&mut self, css: &str) {
        let (mut depth, mut selectors) = (0_usize, "");
        for part in css.split_inclusive(['{', '}']) {
            if let Some(before) = part.strip_suffix('{') {
                // What is nested holds only at times, as under `@media print`.
                selectors = if depth == 0 { before.rsplit(';').next().unwrap_or("") } else { "" };
                depth += 1;
            } else if let Some(declarations) = part.strip_suffix('}') {
                depth = depth.saturating_sub(1);
                self.add(std::mem::take(&mut selectors), declarations);
            }
        }
    }

    fn add(&mut self, selectors: &str, declarations: &str) {
        let style = Style::declared(declarations);
        // Google Docs draws the numbers of its lists with counters.
        let counter = declarations.rsplit_once("counter(").and_then(|(_, it)| it.split_once(')'));
        let label = counter.and_then(|(it, _)| Label::named(it.rsplit(',').next()?.trim()));
        for selector in selectors.split(',').map(str::trim) {
            let (selector, style) = match selector.strip_suffix(">li:before") {
                Some(list) => (list, Style { label, ..Style::default() }),
                None => (selector, style),
            };
            if selector.contains(['.', '#']) && !selector.contains([' ', '>', ':', '[']) {
                let known = self.0.entry(selector.into()).or_default();
                *known = style.over(*known);
            }
        }
    }

    pub(super) fn style(&self, element: Node<'_>) -> Style {
        let mut style = Style::of_tag(element);
        if !self.0.is_empty() {
            let classes = element.classes().map(|class| ('.', class));
            for (sign, name) in classes.chain([('#', element.setting("id"))]) {
                for selector in [format!("{sign}{name}"), format!("{}{sign}{name}", element.name())]
                {
                    style = self.0.get(&selector).map_or(style, |rule| rule.over(style));
                }
            }
        }
        Style::declared(element.setting("style")).over(style)
    }
}

fn without_comments(css: &str) -> String {
    let (mut kept, mut rest) = (String::new(), css);
    while let Some((before, comment)) = rest.split_once("/*") {
        kept += before;
        rest = comment.split_once("*/").map_or("", |(_, after)| after);
    }
    (kept + rest).replace("<!--", "")
}

impl Style {
    fn of_tag(element: Node<'_>) -> Self {
        let mut style = Self::default();
        match element.name() {
            "b" | "strong" | "th" => style.is_bold = Some(true),
            "em" | "i" => style.is_italic = Some(true),
            "del" | "s" | "strike" => style.is_struck = Some(true),
            "u" => style.is_underlined = Some(true),
            "sup" => style.shift = Some(Shift::Up),
            "sub" => style.shift = Some(Shift::Down),
            "font" => style.font = element.attribute("face").map(Font::named),
            "li" | "ol" => style.label = Label::named(element.setting("type")),
            _ => {}
        }
        // The style sheets of Sphinx and Asciidoctor are in other files.
        style.label = style.label.or_else(|| {
            let mut classes = element.classes().filter(|it| it.len() > 5 && element.name() == "ol");
            classes.find_map(Label::named)
        });
        if element.has_class("line-through strike strikethrough") {
            style.is_struck = Some(true);
        }
        if element.attribute("hidden").is_some_and(|value| value != "until-found") {
            style.is_hidden = Some(true);
        }
        style
    }

    fn declared(declarations: &str) -> Self {
        let mut style = Self::default();
        for declaration in declarations.to_ascii_lowercase().split(';') {
            let Some((name, value)) = declaration.split_once(':') else { continue };
            let value = value.trim().trim_end_matches("!important").trim_end();
            match name.trim() {
                "display" => style.is_hidden = Some(value == "none"),
                "visibility" if value == "hidden" => style.is_hidden = Some(true),
                "font-weight" => {
                    let is_heavy = value.parse::<u16>().is_ok_and(|weight| weight >= 600);
                    style.is_bold = Some(is_heavy || value.starts_with("bold"));
                }
                "font-style" => style.is_italic = Some(value == "italic"),
                "font-family" => style.font = Some(Font::named(&value.replace(['"', '\''], ""))),
                "text-decoration" | "text-decoration-line" => {
                    style.is_struck = Some(value.contains("line-through"));
                    style.is_underlined = Some(value.contains("underline"));
                }
                "vertical-align" if value == "super" => style.shift = Some(Shift::Up),
                "vertical-align" if value == "sub" => style.shift = Some(Shift::Down),
                "list-style" | "list-style-type" => {
                    style.label = value.split_whitespace().find_map(Label::named);
                }
                "margin-left" => style.margin = twips(value),
                "mso-list" => {
                    let level = value.split_whitespace().find_map(|it| it.strip_prefix("level"));
                    style.word_level = level.and_then(|it| it.parse::<u8>().ok()?.checked_sub(1));
                }
                _ => {}
            }
        }
        style
    }

    fn over(self, under: Self) -> Self {
        Self {
            is_hidden: self.is_hidden.or(under.is_hidden),
            is_bold: self.is_bold.or(under.is_bold),
            is_italic: self.is_italic.or(under.is_italic),
            is_struck: self.is_struck.or(under.is_struck),
            is_underlined: self.is_underlined.or(under.is_underlined),
            shift: self.shift.or(under.shift),
            font: self.font.or(under.font),
            label: self.label.or(under.label),
            margin: self.margin.or(under.margin),
            word_level: self.word_level.or(under.word_level),
        }
    }
}

impl Label {
    fn named(name: &str) -> Option<Self> {
        Some(Self::Number(match name {
            "none" => return Some(Self::Nothing),
            "circle" | "disc" | "square" => return Some(Self::Bullet),
            "1" | "decimal" => Numeral::Decimal,
            "decimal-leading-zero" => Numeral::Padded(2),
            "a" | "lower-alpha" | "lower-latin" | "loweralpha" => Numeral::LowerLetter,
            "A" | "upper-alpha" | "upper-latin" | "upperalpha" => Numeral::UpperLetter,
            "i" | "lower-roman" | "lowerroman" => Numeral::LowerRoman,
            "I" | "upper-roman" | "upperroman" => Numeral::UpperRoman,
            _ => return None,
        }))
    }
}

fn twips(length: &str) -> Option<i32> {
    const WIDEST: f32 = 20_000.0;
    let units =
        [("in", 1440.0), ("cm", 567.0), ("mm", 56.7), ("pt", 20.0), ("px", 15.0), ("em", 240.0)];
    let (number, factor) =
        units.iter().find_map(|(unit, factor)| Some((length.strip_suffix(unit)?, factor)))?;
    Some((number.parse::<f32>().ok()? * factor).clamp(0.0, WIDEST) as i32)
}
