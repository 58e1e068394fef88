//! The outline as one list in reading order, so that a step or a section is a range of it.

use super::{marker, step_table, vocabulary};
use crate::document::outline::{Block, Content, Inline, ListItem};
use crate::ledger::Doubt;
use crate::markdown_text::one_line;
use crate::report::Place;

/// The level of the highest paragraph that serves as a heading.
pub(super) const INFORMAL_LEVEL: u8 = 20;

pub(super) struct Node {
    pub(super) place: Place,
    pub(super) kind: Kind,
    /// What a reader sees, on one line.
    pub(super) text: String,
    pub(super) markdown: String,
    /// How many items and quotes hold it.
    pub(super) depth: usize,
    pub(super) is_quoted: bool,
    pub(super) standing: Standing,
    pub(super) doubts: Vec<Doubt>,
    /// A script has said that a step starts here.
    pub(super) starts_step: bool,
    /// The item or quote that holds it, or else its heading.
    pub(super) parent: Option<usize>,
    /// The index after the last node that it holds or heads.
    pub(super) end: usize,
}

/// Whether a passage still holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    Live,
    /// All of its text is struck through.
    Struck,
    /// It is not struck through, but the item that holds it is.
    Orphaned,
}

pub(super) enum Kind {
    Heading(u8),
    Paragraph,
    Item { marker: Option<String>, checkbox: Option<bool> },
    Table(Vec<Vec<Inline>>),
    Quote,
    Verbatim,
}

impl Node {
    pub(super) fn level(&self) -> Option<u8> {
        if let Kind::Heading(level) = self.kind { Some(level) } else { None }
    }

    pub(super) fn is_item(&self) -> bool {
        matches!(self.kind, Kind::Item { .. })
    }

    pub(super) fn has_box(&self) -> bool {
        matches!(self.kind, Kind::Item { checkbox: Some(_), .. })
            || marker::boxed(&self.text).is_some()
    }

    pub(super) fn links_to_section(&self) -> bool {
        self.markdown.starts_with('[') && self.markdown.contains("](#")
    }

    /// Its number, whether a list shows it or its author typed it.
    pub(super) fn number(&self) -> Option<&str> {
        match &self.kind {
            Kind::Item { marker: Some(marker), .. } => Some(marker),
            _ => marker::typed(self.unboxed()).map(|(marker, _)| marker),
        }
    }

    pub(super) fn unboxed(&self) -> &str {
        marker::boxed(&self.text).unwrap_or(&self.text)
    }

    /// Its text without box or number.
    pub(super) fn wording(&self) -> &str {
        marker::without_number(self.unboxed())
    }
}

/// The nodes that hold or head the one at `index`, nearest first.
pub(super) fn ancestors(nodes: &[Node], index: usize) -> impl Iterator<Item = &Node> {
    let parent = |node: &Node| nodes.get(node.parent?);
    std::iter::successors(parent(&nodes[index]), move |node| parent(node))
}

enum Pending {
    Block(Block),
    Item(ListItem),
}

pub(super) fn flatten(blocks: Vec<Block>) -> Vec<Node> {
    let mut nodes = Vec::new();
    let mut pending: Vec<_> =
        blocks.into_iter().rev().map(|block| (0, Pending::Block(block))).collect();
    while let Some((depth, next)) = pending.pop() {
        let mut children = Vec::new();
        let (place, kind, text) = match next {
            Pending::Item(ListItem { place, marker, checkbox, blocks }) => {
                let mut blocks = blocks.into_iter().peekable();
                let lead = blocks.next_if(|block| {
                    matches!(block.content, Content::Paragraph(_) | Content::Heading { .. })
                });
                let text = match lead.map(|block| block.content) {
                    Some(Content::Paragraph(text) | Content::Heading { text, .. }) => text,
                    _ => Inline::default(),
                };
                children.extend(blocks);
                (place, Kind::Item { marker, checkbox }, text)
            }
            Pending::Block(Block { place, content }) => match content {
                Content::Heading { level, text } => (place, Kind::Heading(level), text),
                Content::Paragraph(text) => {
                    let level = informal_level(&text).filter(|_| depth == 0);
                    (place, level.map_or(Kind::Paragraph, Kind::Heading), text)
                }
                Content::List { is_ordered, items } => {
                    for (index, mut item) in items.into_iter().enumerate().rev() {
                        let marker = item.marker.unwrap_or_else(|| format!("{}.", index + 1));
                        item.marker = is_ordered.then_some(marker);
                        pending.push((depth, Pending::Item(item)));
                    }
                    continue;
                }
                Content::Table(rows) => match step_table::as_blocks(&place, &rows) {
                    Some(blocks) => {
                        let blocks = blocks.into_iter().rev();
                        pending.extend(blocks.map(|block| (depth, Pending::Block(block))));
                        continue;
                    }
                    None => (place, Kind::Table(rows), Inline::default()),
                },
                Content::Quote(blocks) => {
                    children = blocks;
                    (place, Kind::Quote, Inline::default())
                }
                Content::Verbatim(markdown) => {
                    (place, Kind::Verbatim, Inline { markdown, ..Inline::default() })
                }
            },
        };
        pending.extend(children.into_iter().rev().map(|block| (depth + 1, Pending::Block(block))));
        nodes.push(node(place, kind, text, depth));
    }
    link(&mut nodes);
    nodes
}

/// Its place among the others is filled in by [`link`].
fn node(place: Place, kind: Kind, mut text: Inline, depth: usize) -> Node {
    let is_struck = text.is_struck();
    if let Kind::Table(rows) = &kind {
        for cell in rows.iter().flatten() {
            text.doubts.extend_from_slice(&cell.doubts);
        }
    }
    let Inline { plain, markdown, has_struck_text, mut doubts, starts_step, .. } = text;
    if is_struck {
        doubts
            .push(Doubt::Approximated("it is struck through, so it is shown and not asked".into()));
    } else if has_struck_text {
        doubts.push(Doubt::Approximated("its struck text is shown, and is in no title".into()));
    }
    Node {
        place,
        kind,
        text: if is_struck { String::new() } else { one_line(&plain) },
        markdown,
        depth,
        is_quoted: false,
        standing: if is_struck { Standing::Struck } else { Standing::Live },
        doubts,
        starts_step,
        parent: None,
        end: 0,
    }
}

/// A short paragraph in bold, or one that names a section, serves as a heading.
fn informal_level(text: &Inline) -> Option<u8> {
    let plain = text.plain.trim();
    let is_bold = text.bold_prefix >= text.plain.trim_end().trim_end_matches(':').len();
    let is_heading = (is_bold && (1..100).contains(&plain.len()) && !vocabulary::is_aside(plain))
        || vocabulary::names_section(marker::without_number(plain));
    let below = match marker::typed(plain).map(|(number, _)| marker::Style::of(number)) {
        Some(marker::Style::Decimal(parts)) => parts.min(4) as u8,
        Some(_) => 1,
        None if vocabulary::names_section(plain) => 0,
        None => 5,
    };
    let is_other = marker::labelled(plain).is_some() || marker::boxed(plain).is_some();
    (is_heading && !is_other).then_some(INFORMAL_LEVEL + below)
}

pub(super) fn link(nodes: &mut [Node]) {
    let mut open: Vec<usize> = Vec::new();
    for index in 0..nodes.len() {
        let (depth, level) = (nodes[index].depth, nodes[index].level());
        while let Some(&last) = open.last() {
            let outer = &nodes[last];
            let heads = outer.level().is_some_and(|outer| level.is_none_or(|own| own > outer));
            if outer.depth < depth || (outer.depth == depth && heads) {
                break;
            }
            nodes[last].end = index;
            open.pop();
        }
        let parent = open.last().copied();
        nodes[index].is_quoted =
            parent.is_some_and(|at| nodes[at].is_quoted || matches!(nodes[at].kind, Kind::Quote));
        let is_under_struck_item = parent
            .is_some_and(|at| nodes[at].standing != Standing::Live && nodes[at].depth < depth);
        if is_under_struck_item && nodes[index].standing == Standing::Live {
            nodes[index].standing = Standing::Orphaned;
        }
        (nodes[index].parent, nodes[index].end) = (parent, nodes.len());
        open.push(index);
    }
}
