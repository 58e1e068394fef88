//! Automatic numbers and bullets, which are not in the text.

use std::collections::{HashMap, HashSet};

use roxmltree::Node;

use super::element::Element;
use super::marker::{Family, Marker, Numeral};
use super::symbols;

const LEVELS: u8 = 9;

struct Level {
    /// `None` for a bullet.
    numeral: Option<Numeral>,
    /// Such as `%1.%2)`, or the bullet.
    template: String,
    start: u32,
    indent: Option<i32>,
    style: Option<String>,
}

#[derive(Default)]
pub(super) struct Numbering {
    /// The definition of each list. Lists of one definition count on from each other.
    definitions: HashMap<u32, u32>,
    levels: HashMap<(u32, u8), Level>,
    /// By list and level.
    overrides: HashMap<(u32, u8), Level>,
    restarts: HashMap<(u32, u8), u32>,
    begun: HashSet<(u32, u8)>,
    counters: HashMap<u32, [Option<u32>; LEVELS as usize]>,
}

impl Numbering {
    pub(super) fn read(root: Node<'_, '_>) -> Self {
        let mut numbering = Self::default();
        let id = |node: Node<'_, '_>, name| node.attr(name)?.parse::<u32>().ok();
        let depth = |node: Node<'_, '_>| node.attr("ilvl")?.parse::<u8>().ok();
        // A definition may only point to a list style, which another definition spells out.
        let (mut by_style, mut pointers) = (HashMap::new(), HashMap::new());
        for node in root.children() {
            let Some(definition) = id(node, "abstractNumId") else { continue };
            by_style.extend(node.value("styleLink").map(|style| (style, definition)));
            pointers.extend(node.value("numStyleLink").map(|style| (definition, style)));
            let level = |node| Some(((definition, depth(node)?), Level::read(node)));
            numbering.levels.extend(node.children().filter_map(level));
        }
        for node in root.children() {
            let Some((list, own)) = id(node, "numId").zip(node.number("abstractNumId")) else {
                continue;
            };
            let linked = pointers.get(&own).and_then(|style| by_style.get(style));
            numbering.definitions.insert(list, linked.copied().unwrap_or(own));
            for (change, depth) in node.children().filter_map(|it| Some((it, depth(it)?))) {
                let key = (list, depth);
                numbering.restarts.extend(change.number("startOverride").map(|n| (key, n)));
                numbering.overrides.extend(change.child("lvl").map(|it| (key, Level::read(it))));
            }
        }
        numbering
    }

    fn level(&self, list: u32, depth: u8) -> Option<&Level> {
        let defined = || self.levels.get(&(*self.definitions.get(&list)?, depth));
        self.overrides.get(&(list, depth)).or_else(defined)
    }

    /// The level of `list` that is tied to a paragraph style.
    pub(super) fn depth_of_style(&self, list: u32, style: &str) -> Option<u8> {
        (0..LEVELS).find(|depth| {
            self.level(list, *depth).is_some_and(|level| level.style.as_deref() == Some(style))
        })
    }

    /// Counts one paragraph, and gives what Word shows before it and the level's indent.
    pub(super) fn next(&mut self, list: u32, depth: u8) -> Option<(Marker, Option<i32>)> {
        let (definition, depth) = (*self.definitions.get(&list)?, depth.min(LEVELS - 1));
        let mut counts = self.counters.get(&definition).copied().unwrap_or_default();
        for above in 0..=depth {
            let start = self.level(list, above).map_or(1, |level| level.start);
            let is_first = self.begun.insert((list, above));
            let restart = self.restarts.get(&(list, above)).copied().filter(|_| is_first);
            let count = &mut counts[usize::from(above)];
            let counted = count.map(|count| count.saturating_add((above == depth).into()));
            *count = restart.or(counted).or(Some(start));
        }
        counts[usize::from(depth) + 1..].fill(None);
        self.counters.insert(definition, counts);

        let level = self.level(list, depth).filter(|level| !level.template.trim().is_empty())?;
        let Some(numeral) = level.numeral else {
            let bullet = Marker::bullet(level.template.chars().next()?);
            return Some((Marker { depth: Some(depth), ..bullet }, level.indent));
        };
        let (mut shown, mut parts) = (level.template.trim().to_owned(), 0);
        for (above, count) in (0..LEVELS).zip(counts) {
            let slot = format!("%{}", above + 1);
            if shown.contains(&slot) {
                let numeral = self.level(list, above).and_then(|level| level.numeral);
                let number = numeral.unwrap_or(Numeral::Decimal).show(count.unwrap_or(1));
                (shown, parts) = (shown.replace(&slot, &number), parts + 1);
            }
        }
        let marker = Marker {
            family: Family::Ordered { numeral, parts },
            shown: Some(shown),
            ordinal: counts[usize::from(depth)]?,
            depth: Some(depth),
            checkbox: None,
        };
        Some((marker, level.indent))
    }
}

impl Level {
    fn read(node: Node<'_, '_>) -> Self {
        const MOST_CHARS: usize = 80;
        let font = node.child("rPr").and_then(|it| it.child("rFonts")?.attr("ascii"));
        let template = node.value("lvlText").unwrap_or_default().chars().take(MOST_CHARS);
        let format = node.value("numFmt");
        let numeral = match format {
            Some("bullet" | "none") => None,
            Some("lowerLetter") => Some(Numeral::LowerLetter),
            Some("upperLetter") => Some(Numeral::UpperLetter),
            Some("lowerRoman") => Some(Numeral::LowerRoman),
            Some("upperRoman") => Some(Numeral::UpperRoman),
            _ => Some(Numeral::Decimal),
        };
        Self {
            numeral,
            template: match format {
                Some("none") => String::new(),
                Some("bullet") => template.map(|c| symbols::in_font(c, font)).collect(),
                _ => template.collect(),
            },
            start: node.number("start").unwrap_or(1),
            indent: node.child("pPr").and_then(Element::indent),
            style: node.value("pStyle").map(Into::into),
        }
    }
}
