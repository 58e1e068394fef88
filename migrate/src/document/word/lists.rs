//! Nests paragraphs into lists, by their markers, levels and indents.

use std::collections::HashMap;

use super::marker::{Family, Marker};
use super::piece::{Paragraph, Piece, Role};
use crate::document::outline::{Block, Content, ListItem};
use crate::report::Place;

const MAX_DEPTH: usize = 16;
/// Indents that differ by fewer twips look the same.
const SLACK: i32 = 200;

/// For each numbered item, the index of the item that carries the next number before any heading.
pub(crate) fn successors(pieces: &[Piece]) -> Vec<Option<usize>> {
    let mut successors = vec![None; pieces.len()];
    let mut latest = HashMap::<(Family, u8), (usize, u32)>::new();
    for (index, piece) in pieces.iter().enumerate() {
        let Some(paragraph) = piece.paragraph() else { continue };
        if matches!(paragraph.role, Role::Heading(_) | Role::Title) {
            latest = HashMap::new();
        } else if let Some(marker) = paragraph.marker.as_ref().filter(|it| it.is_ordered()) {
            let key = (marker.family, marker.depth.unwrap_or(0));
            if let Some((before, ordinal)) = latest.insert(key, (index, marker.ordinal))
                && ordinal.checked_add(1) == Some(marker.ordinal)
            {
                successors[before] = Some(index);
            }
        }
    }
    successors
}

pub(crate) fn blocks(pieces: Vec<Piece>) -> Vec<Block> {
    let (successors, mut nest) = (successors(&pieces), Nest::default());
    for (index, piece) in pieces.into_iter().enumerate() {
        match piece {
            Piece::Paragraph(paragraph) => nest.paragraph(index, paragraph, successors[index]),
            Piece::Block(block) => {
                if matches!(block.content, Content::Table(_)) {
                    nest.close_while(|_| true);
                }
                nest.push(block);
            }
        }
    }
    nest.close_to(0);
    nest.blocks
}

#[derive(Default)]
struct Nest {
    blocks: Vec<Block>,
    /// Outermost first.
    open: Vec<OpenList>,
}

struct OpenList {
    place: Place,
    items: Vec<ListItem>,
    /// These three are of its last item.
    marker: Marker,
    indent: i32,
    successor: Option<usize>,
}

impl Nest {
    fn paragraph(&mut self, index: usize, mut paragraph: Paragraph, successor: Option<usize>) {
        let place = paragraph.place.clone();
        let level = match paragraph.role {
            Role::Heading(level) => Some(level.min(6)),
            Role::Title => Some(1),
            _ => None,
        };
        if let Some(level) = level {
            self.close_to(0);
            let content = Content::Heading { level, text: paragraph.as_shown() };
            return self.push(Block { place, content });
        }
        let block =
            Block { place: place.clone(), content: Content::Paragraph(paragraph.text.inline()) };
        let indent = paragraph.indent;
        let Some(marker) = paragraph.marker.take() else {
            if !paragraph.follows_break {
                self.close_while(|list| indent < list.indent + SLACK);
            }
            return self.push(block);
        };
        let (shown, checkbox) = (marker.shown.clone(), marker.checkbox);
        let item = ListItem { place: place.clone(), marker: shown, checkbox, blocks: vec![block] };
        let mut list = OpenList { place, items: Vec::new(), marker, indent, successor };
        if let Some(at) = self.list_continued_by(index, &list) {
            self.close_to(at + 1);
            if let Some(earlier) = self.open.pop() {
                (list.place, list.items) = (earlier.place, earlier.items);
            }
        } else {
            self.close_while(|outer| !outer.can_hold(&list));
            self.close_to(MAX_DEPTH - 1);
        }
        list.items.push(item);
        self.open.push(list);
    }

    fn list_continued_by(&self, index: usize, item: &OpenList) -> Option<usize> {
        let by_number = self.open.iter().position(|list| list.successor == Some(index));
        by_number.or_else(|| {
            // A list whose next number is still to come stays open.
            let floor = self.open.iter().rposition(|list| list.successor.is_some());
            let at = self.open.iter().rposition(|list| list.is_level_with(item))?;
            let restarts = item.marker.ordinal == 1 && self.open[at].marker.ordinal > 1;
            (!restarts && floor.is_none_or(|floor| at > floor)).then_some(at)
        })
    }

    fn push(&mut self, block: Block) {
        match self.open.last_mut().and_then(|list| list.items.last_mut()) {
            Some(item) => item.blocks.push(block),
            None => self.blocks.push(block),
        }
    }

    /// Never closes a list whose next number is still to come.
    fn close_while(&mut self, is_over: impl Fn(&OpenList) -> bool) {
        let kept = self.open.iter().rposition(|list| list.successor.is_some() || !is_over(list));
        self.close_to(kept.map_or(0, |at| at + 1));
    }

    fn close_to(&mut self, depth: usize) {
        while self.open.len() > depth
            && let Some(OpenList { place, items, marker, .. }) = self.open.pop()
        {
            let content = Content::List { is_ordered: marker.is_ordered(), items };
            self.push(Block { place, content });
        }
    }
}

impl OpenList {
    fn is_level_with(&self, item: &Self) -> bool {
        let is_aligned = (self.indent - item.indent).abs() < SLACK;
        self.marker.family == item.marker.family
            && match self.marker.depth.zip(item.marker.depth) {
                Some((own, other)) => own == other && (is_aligned || self.marker.is_ordered()),
                None => is_aligned || self.marker.is_ordered(),
            }
    }

    fn can_hold(&self, inner: &Self) -> bool {
        let depths = self.marker.depth.zip(inner.marker.depth);
        if depths.is_some_and(|(own, inner)| inner > own) || inner.indent >= self.indent + SLACK {
            return true;
        }
        // With nothing else to go by, another kind of marker starts a list inside a numbered one.
        let is_aligned = inner.indent > self.indent - SLACK;
        let is_typed_dash = depths.is_none() && inner.marker.family == Family::Bullet('-');
        is_aligned
            && self.marker.family != inner.marker.family
            && (self.marker.is_ordered() || is_typed_dash)
    }
}
