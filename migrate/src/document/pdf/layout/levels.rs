//! Tells apart lists of one kind that lie inside each other, as in `1.`, `a.`, `i.`, `1.`.

use crate::document::word::marker::Family;
use crate::document::word::piece::{Piece, Role};

/// Indents that differ by fewer twips look the same.
pub(super) const SLACK: i32 = 200;
const DEEPEST: usize = 16;

struct Open {
    family: Family,
    indent: i32,
    ordinal: u32,
}

/// Gives each numbered item, as its depth, how many lists of its own kind hold it.
pub(super) fn assign(pieces: &mut [Piece]) {
    let mut open: Vec<Open> = Vec::new();
    for piece in pieces {
        let Piece::Paragraph(paragraph) = piece else { continue };
        if paragraph.role != Role::Body {
            open.clear();
            continue;
        }
        let Some(marker) = paragraph.marker.as_mut().filter(|it| it.is_ordered()) else { continue };
        let own = Open { family: marker.family, indent: paragraph.indent, ordinal: marker.ordinal };
        open.truncate(level(&open, &own).min(DEEPEST));
        marker.depth = Some(open.iter().filter(|list| list.family == own.family).count() as u8);
        open.push(own);
    }
}

fn level(open: &[Open], item: &Open) -> usize {
    if item.ordinal <= 1 {
        let is_outer = |list: &Open| {
            let step = item.indent - list.indent;
            step >= SLACK || (step > -SLACK && list.family != item.family)
        };
        return open.iter().take_while(|list| is_outer(list)).count();
    }
    // Numbers may be wrong, and right-aligned ones wander, so both number and indent count.
    let misfit = |list: &Open| {
        let counts_on = list.ordinal.saturating_add(1) == item.ordinal;
        (list.indent - item.indent).abs() + if counts_on { 0 } else { 2 * SLACK }
    };
    let alike = open.iter().enumerate().filter(|(_, list)| list.family == item.family);
    alike.min_by_key(|(_, list)| misfit(list)).map_or(open.len(), |(at, _)| at)
}
