//! The named and automatic styles of an OpenDocument spreadsheet.

use std::collections::HashMap;
use std::iter::successors;

use roxmltree::Node;

use crate::document::shift::Shift;
use crate::document::word::fonts::Font;
use crate::workbook::content::Look;
use crate::workbook::tree::{attribute, child, children, descendants};

/// Styles may be each other's parents.
const MOST_ANCESTORS: usize = 32;

#[derive(Default)]
pub(super) struct Styles<'a> {
    /// By family and name.
    styles: HashMap<(&'a str, &'a str), Style<'a>>,
    /// The family of each declared font.
    fonts: HashMap<&'a str, &'a str>,
    /// The names of the styles that people know by another.
    displayed: HashMap<&'a str, &'a str>,
}

struct Style<'a> {
    parent: Option<&'a str>,
    text: Option<Node<'a, 'a>>,
    hides_sheet: bool,
    /// The styles that its conditions apply.
    conditional: Vec<&'a str>,
}

impl<'a> Styles<'a> {
    /// A style that is added later replaces one of its name.
    pub(super) fn add(&mut self, root: Node<'a, 'a>) {
        for font in descendants(root, "font-face") {
            self.fonts.extend(attribute(font, "name").zip(attribute(font, "font-family")));
        }
        for node in descendants(root, "style") {
            let Some(key) = attribute(node, "family").zip(attribute(node, "name")) else {
                continue;
            };
            let display = child(node, "table-properties").and_then(|it| attribute(it, "display"));
            let maps = children(node, "map");
            let style = Style {
                parent: attribute(node, "parent-style-name"),
                text: child(node, "text-properties"),
                hides_sheet: display == Some("false"),
                conditional: maps.filter_map(|map| attribute(map, "apply-style-name")).collect(),
            };
            self.displayed.extend(attribute(node, "display-name").map(|shown| (shown, key.1)));
            self.styles.insert(key, style);
        }
    }

    /// `look`, with what a style and its ancestors set.
    pub(super) fn over(&self, mut look: Look, family: &str, name: Option<&str>) -> Look {
        let ancestors = successors(self.find(family, name), |it| self.find(family, it.parent));
        let settings: Vec<_> = ancestors.take(MOST_ANCESTORS).filter_map(|it| it.text).collect();
        for properties in settings.into_iter().rev() {
            self.apply(properties, &mut look);
        }
        look
    }

    fn find<'s>(&'s self, family: &'s str, name: Option<&'s str>) -> Option<&'s Style<'s>> {
        self.styles.get(&(family, name?))
    }

    fn apply(&self, properties: Node<'_, '_>, look: &mut Look) {
        let get = |name| attribute(properties, name);
        if let Some(line) = get("text-line-through-style").or(get("text-line-through-type")) {
            look.is_struck = line != "none" && get("text-line-through-type") != Some("none");
        }
        if let Some(position) = get("text-position") {
            let height = position.split([' ', '%']).next().unwrap_or_default();
            let percent = height.parse::<f64>().unwrap_or(0.0);
            look.shift = if height == "super" || percent > 0.0 {
                Some(Shift::Up)
            } else {
                (height == "sub" || percent < 0.0).then_some(Shift::Down)
            };
        }
        let declared = get("font-name").map(|name| *self.fonts.get(name).unwrap_or(&name));
        if let Some(font) = declared.or(get("font-family")) {
            look.font = Font::named(&font.replace('\'', ""));
        }
        if let Some(weight) = get("font-weight") {
            look.is_bold = matches!(weight, "bold" | "600" | "700" | "800" | "900");
        }
        if let Some(display) = get("display") {
            look.is_hidden = display == "none";
        }
    }

    pub(super) fn hides_sheet(&self, name: &str) -> bool {
        self.styles.get(&("table", name)).is_some_and(|style| style.hides_sheet)
    }

    pub(super) fn strikes(&self, name: &str) -> bool {
        let name = self.displayed.get(name).unwrap_or(&name);
        self.over(Look::default(), "table-cell", Some(name)).is_struck
    }

    pub(super) fn may_strike(&self, name: &str) -> bool {
        let style = self.styles.get(&("table-cell", name));
        style.is_some_and(|it| it.conditional.iter().take(64).any(|name| self.strikes(name)))
    }
}
