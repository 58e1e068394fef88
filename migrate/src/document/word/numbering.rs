//! Automatic numbers and bullets, which are not in the text.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use roxmltree::Node;

use super::element::Element;
use super::level::{Kind, Level};
use super::marker::{Family, Marker, Numeral};
use super::paragraph::TAB_TWIPS;
use super::styles::Styles;

const LEVELS: u8 = 9;

type Counts = [Option<u32>; LEVELS as usize];

/// What Word shows before a paragraph.
#[derive(Default)]
pub(super) struct Label {
    pub(super) marker: Option<Marker>,
    /// Such as `WARNING:`. They are read as the start of the text.
    pub(super) words: Option<String>,
    pub(super) indent: Option<i32>,
    pub(super) doubt: Option<Rc<str>>,
}

#[derive(Clone, Default)]
pub(super) struct Numbering {
    /// The definition of each list. Lists of one definition count on from each other.
    definitions: HashMap<u32, u32>,
    levels: HashMap<(u32, u8), Level>,
    /// By list and level.
    overrides: HashMap<(u32, u8), Level>,
    restarts: HashMap<(u32, u8), u32>,
    begun: HashSet<(u32, u8)>,
    counters: HashMap<u32, Counts>,
}

impl Numbering {
    pub(super) fn read(root: Node<'_, '_>, styles: &Styles) -> Self {
        let mut numbering = Self::default();
        let id = |node: Node<'_, '_>, name| node.attr(name)?.parse::<u32>().ok();
        let depth = |node: Node<'_, '_>| node.attr("ilvl")?.parse::<u8>().ok();
        // A definition may only point to a list style, which another definition spells out.
        let (mut by_style, mut pointers) = (HashMap::new(), HashMap::new());
        for node in root.children() {
            let Some(definition) = id(node, "abstractNumId") else { continue };
            by_style.extend(node.value("styleLink").map(|style| (style, definition)));
            pointers.extend(node.value("numStyleLink").map(|style| (definition, style)));
            let level = |node| Some(((definition, depth(node)?), Level::read(node, styles)));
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
                numbering
                    .overrides
                    .extend(change.child("lvl").map(|it| (key, Level::read(it, styles))));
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

    /// Counts one paragraph.
    pub(super) fn next(&mut self, list: u32, depth: u8) -> Option<Label> {
        let depth = depth.min(LEVELS - 1);
        let counts = self.count(list, depth)?;
        let level = self.level(list, depth)?;
        let words = self.filled(&level.words, list, level, counts).0;
        let words = Some(words.trim().to_owned()).filter(|words| !words.is_empty());
        let mut indent = level.indent;
        let marker = match level.kind {
            Kind::Blank if words.is_none() => return None,
            Kind::Blank => {
                // It belongs to the item above it, even if nothing sets it in.
                indent = indent.or((depth > 0).then_some(TAB_TWIPS * i32::from(depth)));
                None
            }
            Kind::Bullet(glyph) => Some(Marker { depth: Some(depth), ..Marker::bullet(glyph) }),
            Kind::Number(_) if level.template.is_empty() => return None,
            Kind::Number(numeral) => {
                let (shown, parts) = self.filled(&level.template, list, level, counts);
                Some(Marker {
                    family: Family::Ordered { numeral, parts },
                    shown: Some(shown),
                    ordinal: counts[usize::from(depth)]?,
                    depth: Some(depth),
                    checkbox: None,
                })
            }
        };
        Some(Label { marker, words, indent, doubt: level.doubt.clone() })
    }

    fn count(&mut self, list: u32, depth: u8) -> Option<Counts> {
        let definition = *self.definitions.get(&list)?;
        let mut counts = self.counters.get(&definition).copied().unwrap_or_default();
        for above in 0..=depth {
            let restart = self.restarts.get(&(list, above)).copied();
            let start = restart.unwrap_or(self.level(list, above).map_or(1, |level| level.start));
            let is_first = self.begun.insert((list, above));
            let count = &mut counts[usize::from(above)];
            let counted = count.map(|count| count.saturating_add((above == depth).into()));
            *count = restart.filter(|_| is_first).or(counted).or(Some(start));
        }
        for below in depth + 1..LEVELS {
            let restarting = self.level(list, below).and_then(|level| level.restarting_levels);
            if restarting.is_none_or(|levels| depth < levels) {
                counts[usize::from(below)] = None;
            }
        }
        self.counters.insert(definition, counts);
        Some(counts)
    }

    /// A template of `level` with its numbers, and how many those are.
    fn filled(&self, template: &str, list: u32, level: &Level, counts: Counts) -> (String, usize) {
        let (mut shown, mut parts) = (template.to_owned(), 0);
        for (above, count) in (0..LEVELS).zip(counts) {
            let slot = format!("%{}", above + 1);
            if !shown.contains(&slot) {
                continue;
            }
            let numeral = match self.level(list, above).map(|above| above.kind) {
                Some(Kind::Blank | Kind::Bullet(_)) => None,
                Some(Kind::Number(numeral @ Numeral::Padded(_))) => Some(numeral),
                Some(Kind::Number(numeral)) if !level.is_legal => Some(numeral),
                _ => Some(Numeral::Decimal),
            };
            let number = numeral.map(|numeral| numeral.show(count.unwrap_or(1)));
            parts += usize::from(number.is_some());
            shown = shown.replace(&slot, &number.unwrap_or_default());
        }
        (shown, parts)
    }
}
