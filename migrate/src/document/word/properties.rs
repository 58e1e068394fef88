//! What a style, a table, a paragraph or a run sets.

use std::rc::Rc;

use roxmltree::Node;

use super::element::{Element, twips};
use super::fonts::{Faces, Font, Fonts};
use super::known;
use super::piece::Role;
use crate::document::shift::Shift;

/// A property that two styles which both set it turn off again.
#[derive(Clone, Copy)]
pub(super) enum Toggle {
    Bold,
    Italic,
    Capitals,
    Struck,
    Hidden,
}

/// In the order of [`Toggle`].
const TOGGLES: [&str; 5] = ["b", "i", "caps", "strike", "vanish"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Colour {
    Rgb(u32),
    /// Automatic, a pattern, or that of a shape.
    Other,
}

const WHITE: Colour = Colour::Rgb(0xFF_FFFF);

/// What it leaves open is inherited.
#[derive(Clone, Default)]
pub(super) struct Properties {
    pub(super) role: Option<Role>,
    pub(super) list: Option<u32>,
    pub(super) level: Option<u8>,
    pub(super) indent: Option<i32>,
    /// In half points.
    pub(super) size: Option<u16>,
    /// How far the text is moved up from its line, in twips.
    pub(super) rise: Option<i32>,
    /// What is behind the text.
    pub(super) fill: Option<Colour>,
    /// Why the text that has these properties may not be read as Word shows it.
    pub(super) doubt: Option<Rc<str>>,
    pub(super) is_underlined: Option<bool>,
    toggles: [Option<bool>; TOGGLES.len()],
    is_struck_twice: Option<bool>,
    /// `Some(None)` sets the text back on its line.
    shift: Option<Option<Shift>>,
    faces: Faces,
    is_complex: Option<bool>,
    colour: Option<Colour>,
}

impl Properties {
    pub(super) fn of(node: Node<'_, '_>, fonts: &Fonts) -> Self {
        let mut all = Self::default();
        for child in node.children() {
            match child.tag_name().name() {
                "pPr" => all.read_paragraph(child),
                "rPr" => all.read_run(child, fonts),
                "tcPr" if is_crossed(child) => {
                    all.doubt = Some("a diagonal line crosses its cell".into());
                }
                "tcPr" | "trPr" | "tblPr" | "tblPrEx" => {}
                _ => continue,
            }
            all.fill = fill(child).or(all.fill);
            all.doubt = all.doubt.or_else(|| known::unknown_property(child).map(Into::into));
        }
        all.doubt = all.doubt.or_else(|| known::unknown_attribute(node).map(Into::into));
        all
    }

    fn read_paragraph(&mut self, paragraph: Node<'_, '_>) {
        let role = |level: u8| if level < 9 { Role::Heading(level + 1) } else { Role::Body };
        let numbering = paragraph.child("numPr");
        self.role = paragraph.number("outlineLvl").map(role);
        self.list = numbering.and_then(|it| it.number("numId"));
        self.level = numbering.and_then(|it| it.number("ilvl"));
        self.indent = paragraph.indent();
    }

    fn read_run(&mut self, run: Node<'_, '_>, fonts: &Fonts) {
        const HALF_POINT: f32 = 10.0;
        self.toggles = TOGGLES.map(|name| run.switch(name));
        self.is_struck_twice = run.switch("dstrike");
        self.is_underlined = run.value("u").map(|line| line != "none");
        self.size = run.number("sz");
        self.rise = run.value("position").and_then(|rise| twips(rise, HALF_POINT));
        self.faces = run.child("rFonts").map(|it| fonts.faces(it)).unwrap_or_default();
        self.is_complex = run.switch("cs").max(run.switch("rtl"));
        self.colour = run.value("color").map(colour);
        self.shift = match run.value("vertAlign") {
            None => None,
            Some("superscript") => Some(Some(Shift::Up)),
            Some("subscript") => Some(Some(Shift::Down)),
            Some("baseline") => Some(None),
            Some(other) => {
                self.doubt = Some(known::reason("alignment", other).into());
                None
            }
        };
    }

    pub(super) fn over(&self, base: &Self) -> Self {
        Self {
            role: self.role.or(base.role),
            list: self.list.or(base.list),
            level: self.level.or(base.level),
            indent: self.indent.or(base.indent),
            size: self.size.or(base.size),
            rise: self.rise.or(base.rise),
            fill: self.fill.or(base.fill),
            doubt: self.doubt.as_ref().or(base.doubt.as_ref()).cloned(),
            is_underlined: self.is_underlined.or(base.is_underlined),
            toggles: std::array::from_fn(|at| self.toggles[at].or(base.toggles[at])),
            is_struck_twice: self.is_struck_twice.or(base.is_struck_twice),
            shift: self.shift.or(base.shift),
            faces: self.faces.over(base.faces),
            is_complex: self.is_complex.or(base.is_complex),
            colour: self.colour.or(base.colour),
        }
    }

    /// The styles of a table, a paragraph and a run on top of these defaults. Each that departs
    /// from the default of a toggle turns it round.
    pub(super) fn styled(&self, styles: [&Self; 3]) -> Self {
        let mut all = styles.iter().fold(self.clone(), |all, style| style.over(&all));
        for (at, toggle) in all.toggles.iter_mut().enumerate() {
            let default = self.toggles[at] == Some(true);
            let turns = styles.iter().filter(|style| style.toggles[at] == Some(!default)).count();
            *toggle = Some(default != (turns % 2 == 1));
        }
        all
    }

    /// What holds for a whole document or a whole row is no emphasis, and makes no heading.
    pub(super) fn without_emphasis(mut self) -> Self {
        self.toggles[Toggle::Bold as usize] = None;
        self.toggles[Toggle::Italic as usize] = None;
        Self { size: None, ..self }
    }

    pub(super) fn has(&self, toggle: Toggle) -> bool {
        self.toggles[toggle as usize] == Some(true)
    }

    pub(super) fn is_struck(&self) -> bool {
        self.has(Toggle::Struck) || self.is_struck_twice == Some(true)
    }

    pub(super) fn has_colour_of_fill(&self) -> bool {
        matches!(self.colour, Some(Colour::Rgb(_))) && self.colour == self.fill.or(Some(WHITE))
    }

    pub(super) fn font_of(&self, c: char) -> Font {
        self.faces.font_of(c, self.is_complex == Some(true))
    }

    /// Where the text stands. `usual_size` is that of the text before it.
    pub(super) fn shift(&self, usual_size: Option<u16>) -> Option<Shift> {
        // Text is nudged by up to a point to align it, which only small text is noticed for.
        const NUDGE: i32 = 20;
        let is_small =
            self.size.zip(usual_size).is_some_and(|(own, usual)| own < usual - usual / 6);
        let by_rise = match self.rise.unwrap_or(0) {
            rise if rise == 0 || (rise.abs() <= NUDGE && !is_small) => None,
            1.. => Some(Shift::Up),
            _ => Some(Shift::Down),
        };
        self.shift.flatten().or(by_rise)
    }
}

fn colour(hex: &str) -> Colour {
    u32::from_str_radix(hex, 16).map_or(Colour::Other, Colour::Rgb)
}

fn fill(properties: Node<'_, '_>) -> Option<Colour> {
    match properties.value("highlight") {
        None | Some("none") => {}
        Some("black") => return Some(Colour::Rgb(0)),
        Some("white") => return Some(WHITE),
        Some(_) => return Some(Colour::Other),
    }
    let shading = properties.child("shd")?;
    match shading.attr("val") {
        None | Some("clear" | "nil") => shading.attr("fill").filter(|it| *it != "auto").map(colour),
        Some(_) => Some(Colour::Other),
    }
}

fn is_crossed(cell: Node<'_, '_>) -> bool {
    let line = |name| cell.child("tcBorders")?.value(name);
    [line("tl2br"), line("tr2bl")].iter().any(|line| !matches!(line, None | Some("nil" | "none")))
}
