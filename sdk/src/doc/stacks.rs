//! The cost of a layout grows with its rows, and most questions just lead to the next. So a run of
//! such boxes is laid out as one, and the picture is then stretched at its row to fit them all in.

use std::ops::Range;

use super::layout::{Cache, GAP, Layout, Point, Shape, Size};

/// Boxes of one width, each straight above the next.
struct Stack {
    boxes: Range<usize>,
    /// Of the box that stands in for them. Arrows that touch it also touch the first or the last.
    size: Size,
    /// How much taller they are than that box.
    extra: f64,
}

pub(super) fn lay_out(shape: &Shape, layouts: &Cache) -> Option<Layout> {
    let stacks = stacks(shape);
    let stack_of = |index: usize| stacks.partition_point(|stack| stack.boxes.end <= index);
    let outer = (shape.edges.iter())
        .map(|&(from, to, label)| (stack_of(from), stack_of(to), label))
        .filter(|(from, to, _)| from != to);
    let nodes = stacks.iter().map(|stack| stack.size).collect();
    let small = layouts.get(&Shape { nodes, edges: outer.collect() })?;
    let rows = Rows::new(&stacks, &small.centres);

    let mut centres = Vec::new();
    for (stack, &(x, y)) in stacks.iter().zip(&small.centres) {
        let mut top = rows.top(y) - stack.size.1 as f64 / 2.0;
        for &(_, height) in &shape.nodes[stack.boxes.clone()] {
            centres.push((x, top + height as f64 / 2.0));
            top += (height + GAP) as f64;
        }
    }
    let (mut edges, mut lines) = (Vec::new(), small.edges.iter());
    for &(from, to, _) in &shape.edges {
        let ends = [stack_of(from), stack_of(to)];
        if ends[0] == ends[1] {
            let (x, y) = (centres[to].0, centres[to].1 - shape.nodes[to].1 as f64 / 2.0);
            edges.push((vec![(x, y - GAP as f64), (x, y)], None));
            continue;
        }
        let (points, label) = lines.next()?;
        let is_upward = small.centres[ends[1]].1 < small.centres[ends[0]].1;
        let upper = ends[usize::from(is_upward)];
        let foot = rows.top(small.centres[upper].1) - small.centres[upper].1 + stacks[upper].extra;
        let label = label.map(|(x, y)| (x, rows.top(y).midpoint(rows.bottom(y))));
        edges.push((rows.line(points, is_upward, foot), label));
    }
    Some(Layout { centres, edges })
}

fn stacks(Shape { nodes, edges }: &Shape) -> Vec<Stack> {
    // In a loop some arrow is drawn upwards, and would meet a stack at the wrong end.
    let is_in_loop = |index| edges.iter().any(|&(from, to, _)| (to..=from).contains(&index));
    let joins_previous = |index: usize| {
        let between = edges.iter().filter(|&&(from, to, _)| from == index - 1 || to == index);
        between.eq([&(index - 1, index, (0, 0))])
            && nodes[index - 1].0 == nodes[index].0
            && !is_in_loop(index - 1)
            && !is_in_loop(index)
    };
    let ends = (1..=nodes.len()).filter(|&end| end == nodes.len() || !joins_previous(end));
    let mut start = 0;
    let stack = |end: usize| {
        let boxes = std::mem::replace(&mut start, end)..end;
        let ((width, first), (_, last)) = (nodes[boxes.start], nodes[end - 1]);
        let whole = nodes[boxes.clone()].iter().map(|size| size.1 + GAP).sum::<usize>() - GAP;
        let height = first.min(last);
        Stack { boxes, size: (width, height), extra: (whole - height) as f64 }
    };
    ends.map(stack).collect()
}

/// The middle of each row of boxes, and how far it is stretched.
struct Rows(Vec<(f64, f64)>);

impl Rows {
    fn new(stacks: &[Stack], centres: &[Point]) -> Self {
        let mut rows: Vec<(f64, f64)> = Vec::new();
        for (stack, &(_, y)) in stacks.iter().zip(centres) {
            match rows.iter_mut().find(|row| (row.0 - y).abs() < 0.01) {
                Some(row) => row.1 = row.1.max(stack.extra),
                None => rows.push((y, stack.extra)),
            }
        }
        Self(rows)
    }

    /// Where `y` moves to. The middle of a row becomes a span, from here to its `bottom`.
    fn top(&self, y: f64) -> f64 {
        y + self.stretch_above(y - 0.01)
    }

    fn bottom(&self, y: f64) -> f64 {
        y + self.stretch_above(y + 0.01)
    }

    fn stretch_above(&self, y: f64) -> f64 {
        self.0.iter().filter(|row| row.0 < y).map(|row| row.1).sum()
    }

    /// A line runs straight down through each stretch. `foot` is how far its upper end moves.
    fn line(&self, points: &[Point], is_upward: bool, foot: f64) -> Vec<Point> {
        let upper = if is_upward { points.last() } else { points.first() };
        let span = |point: &Point| {
            let (x, y) = *point;
            let top = (x, if Some(point) == upper { y + foot } else { self.top(y) });
            if is_upward { [(x, self.bottom(y)), top] } else { [top, (x, self.bottom(y))] }
        };
        let mut line: Vec<Point> = points.iter().flat_map(span).collect();
        line.dedup_by(|a, b| a.0 == b.0 && (a.1 - b.1).abs() < 0.01);
        line
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Ten boxes in a row, two of which also lead to another. Some only lead there.
    fn shape(seed: usize) -> Shape {
        let nodes = (0..10).map(|index| (244, 33 + 17 * ((seed + index * index) % 4))).collect();
        let mut edges: Vec<_> = (0..9).map(|from| (from, from + 1, (0, 0))).collect();
        let (fork, to) = (seed % 9, seed / 9 % 10);
        edges.extend([(fork, to), (seed % 4, 9)].map(|(from, to)| (from, to, (60, 17))));
        if (fork + 2..9).contains(&to) {
            edges[to - 1].1 = 9;
        }
        edges.retain(|edge| edge.0 != edge.1);
        Shape { nodes, edges }
    }

    #[test]
    fn boxes_stay_apart_and_each_line_joins_its_own_two() {
        for seed in 0..90 {
            let shape = shape(seed);
            let layout = lay_out(&shape, &Cache::default()).unwrap();
            let outside = |(x, y): Point, index: usize| {
                let ((middle_x, middle_y), (width, height)) =
                    (layout.centres[index], shape.nodes[index]);
                (
                    (x - middle_x).abs() - width as f64 / 2.0,
                    (y - middle_y).abs() - height as f64 / 2.0,
                )
            };
            for (index, &(width, height)) in shape.nodes.iter().enumerate() {
                for (dx, dy) in (0..index).map(|other| outside(layout.centres[index], other)) {
                    assert!(dx > width as f64 / 2.0 || dy > height as f64 / 2.0, "seed {seed}");
                }
            }
            for (&(from, to, _), (line, _)) in shape.edges.iter().zip(&layout.edges) {
                for (dx, dy) in [outside(line[0], from), outside(line[line.len() - 1], to)] {
                    assert!(dx.max(dy).abs() < 0.01, "seed {seed}: {from} to {to}");
                }
            }
        }
    }
}
