//! Where the arrows that pass boxes run: ways ahead on the right, ways back on the left.
//!
//! A diagram is a column of rows. All arrows that come to a row from one side share a lane.

use std::collections::BTreeMap;

/// More would leave a phone no room for the boxes. An arrow that finds no lane is not drawn; its
/// row still names where it leads.
const MOST_AHEAD: usize = 6;
const MOST_BACK: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Jump {
    pub(super) from: usize,
    pub(super) to: usize,
}

/// What one lane holds in one row.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    pub(super) is_back: bool,
    /// Counted from 1, outwards.
    pub(super) lane: usize,
    pub(super) shape: Shape,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Straight,
    /// Between the row and the lane below it.
    Down,
    /// Between the row and the lane above it.
    Up,
}

/// The segments of each row.
pub(super) fn lay_out(rows: usize, jumps: &[Jump]) -> Vec<Vec<Segment>> {
    let mut segments = vec![Vec::new(); rows];
    for (is_back, most) in [(false, MOST_AHEAD), (true, MOST_BACK)] {
        let mut sources: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for jump in jumps.iter().filter(|jump| (jump.to < jump.from) == is_back) {
            sources.entry(jump.to).or_default().push(jump.from);
        }
        let mut arrows = Vec::from_iter(sources.into_iter().map(|(to, from)| Arrow::new(to, from)));
        // Short arrows get the inner lanes, so that nested ones do not cross.
        arrows.sort_by_key(|arrow| arrow.bottom - arrow.top);
        // For each lane, the top and the bottom of each arrow in it.
        let mut lanes = vec![BTreeMap::new(); most];
        for arrow in arrows {
            let is_free = |lane: &BTreeMap<usize, usize>| {
                lane.range(..=arrow.bottom).next_back().is_none_or(|(_, &end)| end < arrow.top)
            };
            let Some(lane) = lanes.iter().position(is_free) else { continue };
            lanes[lane].insert(arrow.top, arrow.bottom);
            let mut add = |row: usize, shape| {
                segments[row].push(Segment { is_back, lane: lane + 1, shape });
            };
            for row in arrow.top + 1..arrow.bottom {
                add(row, Shape::Straight);
            }
            for &row in &arrow.from {
                add(row, if is_back { Shape::Up } else { Shape::Down });
            }
            add(arrow.to, if is_back { Shape::Down } else { Shape::Up });
        }
    }
    segments
}

struct Arrow {
    from: Vec<usize>,
    to: usize,
    top: usize,
    bottom: usize,
}

impl Arrow {
    fn new(to: usize, from: Vec<usize>) -> Self {
        let top = from.iter().copied().fold(to, usize::min);
        let bottom = from.iter().copied().fold(to, usize::max);
        Self { from, to, top, bottom }
    }
}
