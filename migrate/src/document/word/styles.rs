//! Styles, resolved through the styles that they are based on.

use std::collections::{BTreeMap, HashMap};

use roxmltree::Node;

use super::element::{Element, is_on};
use super::fonts::Fonts;
use super::piece::Role;
use super::properties::Properties;
use super::table_look::{Position, REGIONS, TableLook};

#[derive(Clone, Default)]
struct Style {
    properties: Properties,
    /// By their index in [`REGIONS`].
    regions: BTreeMap<usize, Properties>,
}

#[derive(Default)]
pub(super) struct Styles {
    pub(super) fonts: Fonts,
    defaults: Properties,
    by_id: HashMap<String, Style>,
    /// For each type, the id of the style that holds where none is named.
    usual: HashMap<String, String>,
}

impl Styles {
    pub(super) fn read(root: Option<Node<'_, '_>>, fonts: Fonts) -> Self {
        // Also ends a cycle.
        const MOST_ANCESTORS: usize = 32;
        let mut styles = Self { fonts, ..Self::default() };
        let mut declared = HashMap::new();
        for node in root.iter().flat_map(Node::children) {
            if let Some(defaults) = node.child("rPrDefault") {
                styles.defaults = Properties::of(defaults, &styles.fonts).without_emphasis();
            }
            let Some(id) = node.attr("styleId") else { continue };
            if node.attr("default").is_some_and(is_on) {
                styles.usual.insert(node.attr("type").unwrap_or("paragraph").into(), id.into());
            }
            declared.insert(id, (Style::read(node, &styles.fonts), node.value("basedOn")));
        }
        for (id, (own, base)) in &declared {
            let (mut style, mut next) = (own.clone(), *base);
            for _ in 0..MOST_ANCESTORS {
                let Some((base, above)) = next.and_then(|id| declared.get(id)) else { break };
                style.inherit(base);
                next = *above;
            }
            styles.by_id.insert((*id).into(), style);
        }
        styles
    }

    /// What is written on a table, a paragraph or a run itself.
    pub(super) fn own(&self, node: Node<'_, '_>) -> Properties {
        Properties::of(node, &self.fonts)
    }

    fn style(&self, kind: &str, id: Option<&str>) -> Option<&Style> {
        id.and_then(|id| self.by_id.get(id)).or_else(|| self.by_id.get(self.usual.get(kind)?))
    }

    pub(super) fn paragraph(&self, id: Option<&str>) -> Properties {
        let mut style =
            self.style("paragraph", id).map(|it| it.properties.clone()).unwrap_or_default();
        if let Some(id) = id.filter(|id| !self.by_id.contains_key(*id)) {
            style.role = role_by_name(id);
        }
        style
    }

    /// All that holds for a run, or for the mark of a paragraph if `run` is its `pPr`.
    pub(super) fn run(
        &self,
        table: &Properties,
        paragraph: &Properties,
        run: Option<Node<'_, '_>>,
    ) -> Properties {
        let none = Properties::default();
        let id = run.and_then(|run| run.child("rPr")?.value("rStyle"));
        let character = self.style("character", id).map_or(&none, |style| &style.properties);
        let styled = self.defaults.styled([table, paragraph, character]);
        match run {
            Some(run) => self.own(run).over(&styled),
            None => styled,
        }
    }

    /// What the style of a table gives to one cell.
    pub(super) fn cell(&self, look: &TableLook<'_>, row: Position, column: Position) -> Properties {
        let Some(style) = self.style("table", look.style) else { return Properties::default() };
        let applies = look.regions(row, column);
        let regions = style.regions.iter().filter(|(at, _)| applies[**at]);
        regions
            .fold(style.properties.clone(), |all, (_, region)| region.over(&all))
            .without_emphasis()
    }
}

impl Style {
    fn read(node: Node<'_, '_>, fonts: &Fonts) -> Self {
        let mut style = Self { properties: Properties::of(node, fonts), ..Self::default() };
        style.properties.role = node.value("name").and_then(role_by_name).or(style.properties.role);
        for region in node.children().filter(|child| child.is("tblStylePr")) {
            if let Some(at) = REGIONS.iter().position(|name| region.attr("type") == Some(name)) {
                style.regions.insert(at, Properties::of(region, fonts));
            }
        }
        style
    }

    fn inherit(&mut self, base: &Self) {
        self.properties = self.properties.over(&base.properties);
        for (at, base) in &base.regions {
            let region = self.regions.entry(*at).or_default();
            *region = region.over(base);
        }
    }
}

/// Word translates a built-in style's id, but stores its name in English.
fn role_by_name(name: &str) -> Option<Role> {
    let name = name.to_lowercase().replace(' ', "");
    let level = |prefix| name.strip_prefix(prefix)?.parse().ok().filter(|n| (1..=9).contains(n));
    match name.as_str() {
        "title" => Some(Role::Title),
        "subtitle" | "caption" => Some(Role::Caption),
        "tocheading" | "tableoffigures" => Some(Role::Contents),
        _ => level("heading").map(Role::Heading).or(level("toc").map(|_| Role::Contents)),
    }
}
