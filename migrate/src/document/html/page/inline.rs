//! What stands within a line: text, links, pictures, formulas and the controls of a form.

use std::rc::Rc;

use super::tree::{Node, is_among};
use super::walk::{Context, Walker};
use crate::document::shift::Shift;
use crate::document::word::fonts::Font;
use crate::document::word::piece::Role;
use crate::document::word::symbols;
use crate::document::word::text::Format;
use crate::ledger::Doubt;

const BLANK: &str = " ______ ";

impl Walker<'_> {
    pub(super) fn text(&mut self, text: &str, context: &Context) {
        let margin = &text[..text.len() - text.trim_start().len()];
        let first_line = self.source_line + margin.matches('\n').count();
        self.source_line += text.matches('\n').count();
        // An icon font draws its pictures for characters of private use.
        let is_icon = |c| context.font == Font::Text && matches!(c, '\u{e000}'..='\u{efff}');
        let text = text.replace(|c| c == '\u{ad}' || is_icon(c), "").replace('\t', " ");
        // Word exports the tab after a number or a bullet as no-break spaces.
        let text = text.replace("\u{a0}\u{a0}", "\t");
        if text.contains(|c: char| !c.is_whitespace() && c != '\u{200b}') {
            self.line.start.get_or_insert(first_line);
            self.line.is_only_label = false;
        }
        if self.line.start.is_some() {
            let format = self.affordable(&context.format);
            self.line.text.push_in_font(&text, |_| context.font, &format);
        }
    }

    /// `format`, without its link once the addresses have outgrown the page.
    fn affordable(&mut self, format: &Format) -> Format {
        let length = format.link.as_ref().map_or(0, |link| link.len());
        let Some(left) = self.link_budget.checked_sub(length) else {
            self.line.text.approximate("the address of a link is repeated too often to be kept");
            return Format { link: None, ..format.clone() };
        };
        self.link_budget = left;
        format.clone()
    }

    /// Text that the page draws, and does not hold.
    fn drawn(&mut self, text: &str, context: &Context) {
        self.text(text, &Context { font: Font::Text, ..context.clone() });
    }

    pub(super) fn inline(&mut self, element: Node<'_>, mut context: Context) {
        match element.name() {
            "a" => link(element, &mut context),
            "code" | "kbd" | "samp" | "tt" => context.format.is_code = true,
            "img" => return self.picture(element, &context),
            "input" | "select" | "textarea" => return self.control(element, &context),
            "button" if self.is_lone_button(element, &context) => {
                return self.leave_out(element, "it is a button of the page");
            }
            "audio" | "canvas" | "embed" | "iframe" | "object" | "svg" | "video" => {
                return self.embedded(element, &context);
            }
            "math" => return self.formula(element, &context),
            "q" => return self.enclosed(element, ["“", "”"], &context),
            "rt" => {
                context.format.is_annotation = true;
                return self.enclosed(element, ["(", ")"], &context);
            }
            "sup" if is_degree(element) => {
                context.format.shift = None;
                return self.drawn("°", &context);
            }
            _ if self.label(element, &context) => return,
            _ => {}
        }
        self.children(element, &context);
    }

    fn enclosed(&mut self, element: Node<'_>, [opener, closer]: [&str; 2], context: &Context) {
        self.drawn(opener, context);
        self.children(element, context);
        self.drawn(closer, context);
    }

    /// Writes an element that a style sheet draws as a step's number or box, if it is one.
    pub(super) fn label(&mut self, element: Node<'_>, context: &Context) -> bool {
        if element.amount().all == 0 && element.has_class("checkbox-off checkbox-on") {
            self.checkbox(element.has_class("checkbox-on"), context);
            return true;
        }
        let mut words = element.classes().flat_map(|class| class.split(['-', '_']));
        let is_number = self.line.start.is_none()
            && !context.is_in_passage
            && (1..=2).contains(&element.amount().all)
            && words.any(|word| is_among(word, "badge num number step"));
        let number = is_number.then(|| element.excerpt().trim_end_matches('.').parse::<u8>().ok());
        let Some(number) = number.flatten() else { return false };
        self.drawn(&format!("{number}. "), context);
        self.line.is_only_label = true;
        true
    }

    pub(super) fn checkbox(&mut self, is_ticked: bool, context: &Context) {
        let is_first = self.line.start.is_none();
        let space = if is_first { "" } else { " " };
        self.drawn(&format!("{space}{} ", symbols::checkbox(is_ticked)), context);
        self.line.is_only_label = is_first;
    }

    fn control(&mut self, element: Node<'_>, context: &Context) {
        // Themes open their menus and tabs with boxes that nobody sees.
        if element.setting("class").contains("toggle") || element.setting("name").starts_with("__")
        {
            return;
        }
        match (element.name(), element.setting("type").to_ascii_lowercase().as_str()) {
            ("select", _) => {
                let options = element.descendants().filter(|node| node.name() == "option");
                // One with no value only prompts for a choice.
                for option in options.filter(|it| it.attribute("value") != Some("")) {
                    self.checkbox(option.attribute("selected").is_some(), context);
                    self.children(option, context);
                }
            }
            (_, "checkbox" | "radio") => {
                self.checkbox(element.attribute("checked").is_some(), context)
            }
            (_, "button" | "reset" | "submit") if self.line.start.is_some() => {
                self.drawn(element.setting("value"), context);
            }
            (_, "button" | "hidden" | "image" | "reset" | "search" | "submit") => {}
            _ if element.amount().all > 0 => self.children(element, context),
            _ if element.setting("value").is_empty() => self.drawn(BLANK, context),
            _ => self.drawn(&format!(" {} ", element.setting("value")), context),
        }
    }

    /// A button in a sentence is one of its words, and one that unfolds a section is its title.
    fn is_lone_button(&self, button: Node<'_>, context: &Context) -> bool {
        let is_followed = button.following().is_some_and(|next| !next.text().trim().is_empty());
        self.line.start.is_none()
            && context.role == Role::Body
            && !is_followed
            && button.attribute("aria-expanded").is_none()
    }

    fn picture(&mut self, element: Node<'_>, context: &Context) {
        let (name, source) = (element.setting("alt"), element.setting("src"));
        if element.has_class("emoji emoticon twemoji") {
            return self.drawn(name, context);
        }
        let mut context = context.clone();
        let format = &mut context.format;
        (format.is_annotation, format.is_picture, format.shift) = (true, true, None);
        format.link = address(source);
        let name = if name.is_empty() { "picture" } else { name };
        let is_only_label = self.line.is_only_label;
        if context.format.link.is_some() {
            self.drawn(name, &context);
        } else {
            self.drawn(&format!("({name})"), &context);
            self.line.text.approximate("a picture that is stored in the page is left out");
        }
        self.line.is_only_label = is_only_label;
    }

    fn embedded(&mut self, element: Node<'_>, context: &Context) {
        let name = element.name();
        let source =
            element.descendants().find_map(|it| it.attribute("src").or(it.attribute("data")));
        let has_words = name == "svg" && element.amount().all > 0;
        if source.is_none() && !has_words {
            return;
        }
        let mut context = context.clone();
        (context.format.is_annotation, context.format.link) = (true, source.and_then(address));
        self.drawn(&format!("({name})"), &context);
        self.line.text.doubt(Doubt::Approximated(format!("what its `<{name}>` shows is not read")));
    }

    /// MathML, as its source if the page has that, and else on one line.
    fn formula(&mut self, element: Node<'_>, context: &Context) {
        let annotation = element.descendants().find(|node| node.name() == "annotation");
        match (element.attribute("alttext"), annotation) {
            (Some(source), _) => self.drawn(source, context),
            (None, Some(source)) => self.children(source, context),
            (None, None) => self.formula_part(element, context),
        }
        self.line.text.approximate("a formula is written on one line; compare it with the source");
    }

    fn formula_part(&mut self, part: Node<'_>, context: &Context) {
        let [opener, between, closer] = match part.name() {
            "" => return self.text(part.text().trim(), context),
            "mfrac" => ["(", ")/(", ")"],
            "msqrt" => ["√(", "", ")"],
            "mroot" => ["root(", ", ", ")"],
            _ => ["", "", ""],
        };
        self.drawn(opener, context);
        let is_filled =
            |child: &Node<'_>| !child.name().is_empty() || !child.text().trim().is_empty();
        for (index, child) in part.children().filter(is_filled).enumerate() {
            let mut context = context.clone();
            match (part.name(), index) {
                ("msup", 1) | ("msubsup", 2) => context.format.shift = Some(Shift::Up),
                ("msub" | "msubsup", 1) => context.format.shift = Some(Shift::Down),
                (_, 1..) => self.drawn(between, &context),
                _ => {}
            }
            self.formula_part(child, &context);
        }
        self.drawn(closer, context);
    }
}

fn link(element: Node<'_>, context: &mut Context) {
    let target = element.setting("href");
    let is_raised = context.format.shift == Some(Shift::Up)
        || element.children().next().is_some_and(|child| child.name() == "sup")
        || element.has_class("footnote-ref footnote-reference");
    if target.starts_with('#') && is_raised {
        // The number of a footnote is no exponent.
        (context.format.is_annotation, context.format.shift) = (true, None);
    }
    let is_own_heading = target.starts_with('#') && context.role != Role::Body;
    context.format.link = address(target).filter(|_| !is_own_heading);
}

/// An address that leads somewhere, and holds no script or data itself.
fn address(target: &str) -> Option<Rc<str>> {
    let scheme = target.split(':').next().unwrap_or_default();
    let is_content = target.contains(':') && is_among(scheme, "data javascript vbscript");
    (!target.is_empty() && !is_content).then(|| target.into())
}

/// The raised `o` of `110<sup>o</sup>C`.
fn is_degree(element: Node<'_>) -> bool {
    let starts_with_scale = |next: Node<'_>| {
        let rest = next.text().trim_start().strip_prefix(['C', 'F']);
        rest.is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
    };
    matches!(element.excerpt().as_str(), "o" | "O" | "º")
        && element.following().is_some_and(starts_with_scale)
}
