//! Styles, resolved through the styles that they are based on.

use std::collections::HashMap;

use roxmltree::Node;

use super::element::Element;
use super::piece::Role;
use crate::document::shift::Shift;

/// What a style, a paragraph or a run sets. What it leaves open is inherited.
#[derive(Clone, Copy, Default)]
pub(super) struct Properties {
    pub(super) role: Option<Role>,
    pub(super) list: Option<u32>,
    pub(super) level: Option<u8>,
    pub(super) indent: Option<i32>,
    pub(super) bold: Option<bool>,
    pub(super) italic: Option<bool>,
    pub(super) struck: Option<bool>,
    pub(super) hidden: Option<bool>,
    /// `Some(None)` sets the text back on its line.
    pub(super) shift: Option<Option<Shift>>,
    /// In half points.
    pub(super) size: Option<u16>,
}

impl Properties {
    /// Those that are written on a style, a paragraph or a run.
    pub(super) fn of(node: Node<'_, '_>) -> Self {
        let (paragraph, run) = (node.child("pPr"), node.child("rPr"));
        let numbering = paragraph.and_then(|it| it.child("numPr"));
        let switch = |name| run.and_then(|it| it.switch(name));
        let role = |level: u8| if level < 9 { Role::Heading(level + 1) } else { Role::Body };
        Self {
            role: paragraph.and_then(|it| it.number("outlineLvl")).map(role),
            list: numbering.and_then(|it| it.number("numId")),
            level: numbering.and_then(|it| it.number("ilvl")),
            indent: paragraph.and_then(Element::indent),
            bold: switch("b"),
            italic: switch("i"),
            struck: switch("strike").or(switch("dstrike")),
            hidden: switch("vanish"),
            shift: run.and_then(|it| it.value("vertAlign")).map(|position| match position {
                "superscript" => Some(Shift::Up),
                "subscript" => Some(Shift::Down),
                _ => None,
            }),
            size: run.and_then(|it| it.number("sz")),
        }
    }

    pub(super) fn over(self, base: Self) -> Self {
        Self {
            role: self.role.or(base.role),
            list: self.list.or(base.list),
            level: self.level.or(base.level),
            indent: self.indent.or(base.indent),
            bold: self.bold.or(base.bold),
            italic: self.italic.or(base.italic),
            struck: self.struck.or(base.struck),
            hidden: self.hidden.or(base.hidden),
            shift: self.shift.or(base.shift),
            size: self.size.or(base.size),
        }
    }
}

#[derive(Default)]
pub(super) struct Styles(HashMap<String, Properties>);

impl Styles {
    pub(super) fn read(root: Node<'_, '_>) -> Self {
        // Also ends a cycle.
        const MOST_ANCESTORS: usize = 32;
        let declared: HashMap<&str, (Properties, Option<&str>)> = root
            .children()
            .filter_map(|style| {
                let own = Properties::of(style);
                let role = style.value("name").and_then(role_by_name).or(own.role);
                Some((style.attr("styleId")?, (Properties { role, ..own }, style.value("basedOn"))))
            })
            .collect();
        let resolved = |style| {
            std::iter::successors(Some(style), |(_, base): &(_, Option<&str>)| {
                declared.get((*base)?).copied()
            })
            .take(MOST_ANCESTORS)
            .fold(Properties::default(), |all, (base, _)| all.over(base))
        };
        Self(declared.iter().map(|(id, style)| ((*id).into(), resolved(*style))).collect())
    }

    pub(super) fn get(&self, id: Option<&str>) -> Properties {
        let undeclared = || Properties { role: id.and_then(role_by_name), ..Properties::default() };
        id.and_then(|id| self.0.get(id)).copied().unwrap_or_else(undeclared)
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
