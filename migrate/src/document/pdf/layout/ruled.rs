//! Tables that have borders.

use super::grid::{Cell, Grid, NARROWEST};
use super::line::{Column, Line};
use super::row;
use crate::document::pdf::page::{Area, Page, Span};

/// Lines that come this close, in points, touch.
const TOUCH: f32 = 3.5;
/// A page with more lines is a drawing.
const MOST_LINES: usize = 400;

/// A level or upright line.
#[derive(Clone, Copy)]
struct Rule {
    at: f32,
    from: f32,
    to: f32,
}

/// The strip between two level lines that upright lines cut into cells.
struct Band {
    top: f32,
    bottom: f32,
    edges: Vec<f32>,
    /// For each cell, the band and the cell that it is the lower part of, or else itself.
    homes: Vec<(usize, usize)>,
    spans: Vec<Vec<Span>>,
}

/// The tables from top to bottom, each after its height, and the text outside them.
pub(super) fn tables(page: &Page, spans: Vec<Span>) -> (Vec<(f32, Grid)>, Vec<Span>) {
    let mut bands = bands(&page.borders);
    let mut outside = Vec::new();
    for span in spans {
        let (x, y) = (span.left + (span.right - span.left).min(span.size) / 2.0, span.y + 1.0);
        let band = bands.get(bands.partition_point(|band| band.bottom > y));
        match band.filter(|band| band.top > y).and_then(|band| Some(band.homes[band.cell_at(x)?])) {
            Some((band, cell)) => bands[band].spans[cell].push(span),
            None => outside.push(span),
        }
    }

    let mut tables: Vec<(f32, Grid)> = Vec::new();
    let mut bottom = f32::INFINITY;
    for (index, band) in bands.into_iter().enumerate() {
        if bottom - band.top > NARROWEST {
            tables.push((band.top, Grid { page: page.number, rows: Vec::new() }));
        }
        bottom = band.bottom;
        if let Some((_, grid)) = tables.last_mut()
            && band.spans.iter().any(|spans| !spans.is_empty())
        {
            grid.rows.push(band.cells(page, index));
        }
    }
    tables.retain(|(_, grid)| !grid.rows.is_empty());
    (tables, outside)
}

impl Band {
    fn cell_at(&self, x: f32) -> Option<usize> {
        let after = self.edges.partition_point(|edge| *edge <= x);
        after.checked_sub(1).filter(|_| after < self.edges.len())
    }

    fn cells(self, page: &Page, index: usize) -> Vec<Cell> {
        let mut cells = Vec::new();
        for (at, spans) in self.spans.into_iter().enumerate() {
            let (left, right) = (self.edges[at], self.edges[at + 1]);
            let column = Column { offset: left - self.edges[0], margin: right - TOUCH };
            let mut lines = Vec::new();
            for mut row in row::rows(spans) {
                row.attach_markers();
                lines.extend(Line::all(page, row, column));
            }
            cells.push(Cell { left, right, lines, is_merged: self.homes[at].0 != index });
        }
        cells
    }
}

fn bands(borders: &[Area]) -> Vec<Band> {
    let (mut level, mut upright) = (Vec::new(), Vec::new());
    for &Area { left, right, bottom, top } in borders {
        if right - left > top - bottom {
            level.push(Rule { at: (top + bottom) / 2.0, from: left, to: right });
        } else {
            upright.push(Rule { at: (left + right) / 2.0, from: bottom, to: top });
        }
    }
    let (mut level, upright) = (joined(level), joined(upright));
    if level.len().max(upright.len()) > MOST_LINES {
        return Vec::new();
    }
    // An underline crosses no upright line.
    level.retain(|rule| upright.iter().filter(|other| rule.touches(other)).count() >= 2);
    let mut heights: Vec<f32> = level.iter().map(|rule| rule.at).collect();
    // A table that the page's end cuts may have no line there.
    let framing = upright.iter().filter(|rule| level.iter().any(|other| rule.touches(other)));
    heights.extend(framing.flat_map(|rule| [rule.from, rule.to]));
    heights.sort_by(|a, b| b.total_cmp(a));
    heights.dedup_by(|next, last| *last - *next < TOUCH);

    let mut bands: Vec<Band> = Vec::new();
    for pair in heights.windows(2) {
        let (top, bottom) = (pair[0], pair[1]);
        let crossing = upright.iter().filter(|rule| rule.reaches(top) && rule.reaches(bottom));
        let mut edges: Vec<f32> = crossing.map(|rule| rule.at).collect();
        edges.sort_by(f32::total_cmp);
        edges.dedup_by(|next, last| *next - *last < NARROWEST);
        let above = bands.last().filter(|above| above.bottom == top);
        if edges.len() < 2 || (edges.len() == 2 && !is_divider(above, &edges, top - bottom)) {
            continue;
        }
        let ceiling: Vec<&Rule> = level.iter().filter(|it| (it.at - top).abs() < TOUCH).collect();
        let mut homes = Vec::new();
        for (at, cell) in edges.windows(2).enumerate() {
            let middle = (cell[0] + cell[1]) / 2.0;
            let is_open = !ceiling.iter().any(|rule| rule.reaches(middle));
            let home = above.filter(|_| is_open).and_then(|above| {
                let at = above.cell_at(middle)?;
                let is_as_wide = (above.edges[at] - cell[0]).abs() < NARROWEST
                    && (above.edges[at + 1] - cell[1]).abs() < NARROWEST;
                is_as_wide.then(|| above.homes[at])
            });
            homes.push(home.unwrap_or((bands.len(), at)));
        }
        bands.push(Band { top, bottom, spans: vec![Vec::new(); homes.len()], edges, homes });
    }
    bands
}

/// Whether a band of one cell is a row across the table above it, and not a box or the page's frame.
fn is_divider(above: Option<&Band>, edges: &[f32], height: f32) -> bool {
    const TALLEST: f32 = 45.0;
    height < TALLEST
        && above.is_some_and(|it| it.edges.len() > 2 && (it.edges[0] - edges[0]).abs() < TOUCH)
}

/// Word draws each cell's borders by themselves.
fn joined(mut rules: Vec<Rule>) -> Vec<Rule> {
    rules.sort_by(|a, b| a.at.total_cmp(&b.at));
    let mut joined: Vec<Rule> = Vec::new();
    for aligned in rules.chunk_by_mut(|a, b| b.at - a.at < 1.0) {
        aligned.sort_by(|a, b| a.from.total_cmp(&b.from));
        let first = joined.len();
        for rule in aligned {
            match joined[first..].last_mut() {
                Some(last) if rule.from - last.to < TOUCH => last.to = last.to.max(rule.to),
                _ => joined.push(*rule),
            }
        }
    }
    // Shorter ones are the sides of a box to tick.
    joined.retain(|rule| rule.to - rule.from > 11.0);
    joined
}

impl Rule {
    fn reaches(&self, point: f32) -> bool {
        (self.from - TOUCH..=self.to + TOUCH).contains(&point)
    }

    fn touches(&self, across: &Self) -> bool {
        self.reaches(across.at) && across.reaches(self.at)
    }
}
