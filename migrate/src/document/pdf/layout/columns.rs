//! Text that stands side by side: columns, which are read in turn, and tables without borders.

use std::collections::HashSet;
use std::ops::Range;

use super::grid::{Cell, Grid};
use super::line::{self, Column, Line};
use super::row::{self, Phrase, Row};
use super::style::Style;
use crate::document::pdf::page::{Area, Page};
use crate::document::word::piece::Piece;

/// In font sizes. An empty strip that is taller ends what stands side by side.
const TALLEST_GAP: f32 = 3.6;
/// In font sizes. A full line may come this close to the next column.
const NARROWEST_GUTTER: f32 = 0.4;
/// More gaps in a row are letter spacing or a drawing.
const MOST_COLUMNS: usize = 24;

pub(super) enum Part {
    Line(Line),
    Grid(Grid),
    Note(Piece),
}

/// Rows through which the same upright strips stay empty.
struct Zone {
    rows: Range<usize>,
    gutters: Vec<Range<f32>>,
}

pub(super) fn parts(page: &Page, mut rows: Vec<Row>, style: &Style) -> Vec<Part> {
    // Under `Step  Action`, a number is a cell.
    let mut header: Vec<f32> = Vec::new();
    for row in &mut rows {
        if row.heads_steps() {
            header = row.phrases.iter().take(MOST_COLUMNS).map(|phrase| phrase.left).collect();
        }
        row.part_at(&header);
        let is_numbered = row::is_label(row.phrases[0].text.trim());
        if header.is_empty() || !is_numbered {
            row.attach_markers();
        }
    }
    let whole = Column { offset: 0.0, margin: style.margin(page) };
    let mut parts = Vec::new();
    let mut at = 0;
    let zones = zones(page, &rows);
    let mut rows = rows.into_iter();
    for zone in zones {
        parts.extend(lines(page, rows.by_ref().take(zone.rows.start - at), whole));
        let own: Vec<Row> = rows.by_ref().take(zone.rows.len()).collect();
        at = zone.rows.end;
        let sides = sides(&own, &zone.gutters);
        if are_columns(&sides) {
            let left = extent(&sides[0]).start;
            for side in sides {
                let Range { start, end } = extent(&side);
                parts.extend(lines(page, side, Column { offset: start - left, margin: end }));
            }
        } else if is_table(&sides) {
            parts.push(Part::Grid(table(page, own, &sides, &zone.gutters)));
        } else {
            parts.extend(lines(page, own, whole));
        }
    }
    parts.extend(lines(page, rows, whole));
    parts
}

fn lines(page: &Page, rows: impl IntoIterator<Item = Row>, column: Column) -> Vec<Part> {
    let mut parts = Vec::new();
    for mut row in rows {
        row.attach_markers();
        parts.extend(Line::all(page, row, column).into_iter().map(Part::Line));
    }
    parts
}

fn zones(page: &Page, rows: &[Row]) -> Vec<Zone> {
    let mut zones: Vec<Zone> = Vec::new();
    let mut at = 0;
    while at < rows.len() {
        let floor = zones.last().map_or(0, |zone| zone.rows.end);
        match zone_from(page, rows, at, floor) {
            Some(zone) => {
                at = zone.rows.end;
                zones.push(zone);
            }
            None => at += 1,
        }
    }
    zones
}

/// The zone around the gaps of the row at `first`. It does not reach back beyond `floor`.
fn zone_from(page: &Page, rows: &[Row], first: usize, floor: usize) -> Option<Zone> {
    let seed = &rows[first];
    // The lines of two columns need not be level.
    let beside = rows.get(first + 1).filter(|next| seed.y - next.y < 0.9 * seed.size);
    let mut phrases: Vec<&Phrase> =
        seed.phrases.iter().chain(beside.into_iter().flat_map(|row| &row.phrases)).collect();
    phrases.sort_by(|a, b| a.left.total_cmp(&b.left));
    let mut gutters: Vec<_> = phrases.windows(2).map(|pair| pair[0].right..pair[1].left).collect();
    gutters.retain(|gap| {
        gap.end - gap.start > row::WIDEST_SPACE * seed.size
            && !line::has_picture(page, Area::between([gap.start, seed.y], [gap.end, seed.y]))
    });
    gutters = narrowed(&gutters, seed);
    if gutters.is_empty() || gutters.len() > MOST_COLUMNS {
        return None;
    }

    let distance = |at: usize| (rows[at - 1].y - rows[at].y) / rows[at].size;
    let has_right = |row: &Row, gutters: &[Range<f32>]| {
        row.phrases.iter().any(|phrase| phrase.left >= gutters[0].end)
    };
    let (mut start, mut end) = (first, first + 1);
    // The gutters as they were after each row.
    let mut history = vec![gutters.clone()];
    while end < rows.len() && distance(end) < TALLEST_GAP {
        let left = narrowed(&gutters, &rows[end]);
        // One gap in a line of justified text is no gutter, but a table keeps all its columns.
        if left.is_empty() || (left.len() < gutters.len() && end > first + 1) {
            break;
        }
        gutters = left;
        history.push(gutters.clone());
        end += 1;
    }
    // What follows the right side after a gap is the text below, unless the columns fill the page.
    let last = (first..end).rfind(|at| has_right(&rows[*at], &gutters)).unwrap_or(first);
    if end < rows.len() || last - first < 12 {
        end = (last + 1..end).find(|at| distance(*at) > 1.6).unwrap_or(end);
        gutters = history.swap_remove(end - first - 1);
    }
    while start > floor && distance(start) < TALLEST_GAP && has_right(&rows[start - 1], &gutters) {
        let left = narrowed(&gutters, &rows[start - 1]);
        if left.len() < gutters.len() || end - first < 4 {
            break;
        }
        (gutters, start) = (left, start - 1);
    }
    Some(Zone { rows: start..end, gutters })
}

/// What a row leaves of each gutter.
fn narrowed(gutters: &[Range<f32>], row: &Row) -> Vec<Range<f32>> {
    let mut left = Vec::new();
    for gutter in gutters {
        let mut gutter = gutter.clone();
        for phrase in &row.phrases {
            if phrase.right <= gutter.start || phrase.left >= gutter.end {
                continue;
            }
            if phrase.left - gutter.start > gutter.end - phrase.right {
                gutter.end = phrase.left;
            } else {
                gutter.start = phrase.right;
            }
        }
        if gutter.end - gutter.start >= NARROWEST_GUTTER * row.size {
            left.push(gutter);
        }
    }
    left
}

/// The part of a row that lies in each column.
fn cut(row: &Row, gutters: &[Range<f32>]) -> Vec<Option<Row>> {
    let mut phrases = vec![Vec::new(); gutters.len() + 1];
    for phrase in &row.phrases {
        phrases[gutters.partition_point(|gutter| gutter.end <= phrase.left)].push(phrase.clone());
    }
    let part = |phrases: Vec<Phrase>| {
        let main = phrases.iter().flat_map(|it| &it.spans).max_by_key(|span| span.text.len())?;
        Some(Row { y: main.y, size: main.size, phrases })
    };
    phrases.into_iter().map(part).collect()
}

fn sides(rows: &[Row], gutters: &[Range<f32>]) -> Vec<Vec<Row>> {
    let mut sides: Vec<Vec<Row>> = (0..=gutters.len()).map(|_| Vec::new()).collect();
    for row in rows {
        sides.iter_mut().zip(cut(row, gutters)).for_each(|(side, part)| side.extend(part));
    }
    sides
}

fn extent(side: &[Row]) -> Range<f32> {
    let phrases = || side.iter().flat_map(|row| &row.phrases);
    let left = phrases().map(|phrase| phrase.left).reduce(f32::min).unwrap_or(0.0);
    left..phrases().map(|phrase| phrase.right).fold(left, f32::max)
}

fn items(side: &[Row]) -> usize {
    side.iter().filter(|row| row.phrases[0].opens_item()).count()
}

/// Whether each side is a list or running text by itself.
fn are_columns(sides: &[Vec<Row>]) -> bool {
    let width = |side: &[Row]| extent(side).end - extent(side).start;
    let widest = sides.iter().map(|side| width(side)).fold(0.0, f32::max);
    let is_column = |side: &Vec<Row>| {
        let is_wrapped = |row: &&Row| row.phrases[0].text.starts_with(char::is_lowercase);
        let has_words = side.iter().map(|row| row.text().len()).sum::<usize>() > 9 * side.len();
        let is_prose = side.len() >= 4
            && side.iter().filter(is_wrapped).count() * 3 >= side.len()
            && width(side) > (0.7 * widest).max(12.0 * side[0].size);
        // The same boxes beside each line are its answers.
        let is_varied = side.iter().map(Row::text).collect::<HashSet<_>>().len() * 2 > side.len();
        is_varied && (is_prose || (items(side) >= 2 && has_words))
    };
    sides.iter().all(is_column)
}

/// A list with notes beside it stays a list.
fn is_table(sides: &[Vec<Row>]) -> bool {
    let is_list = |side: &Vec<Row>| {
        side.iter().any(|row| row.phrases[0].opens_item() || row.phrases[0].text.contains('\t'))
    };
    let heads_steps = sides[0].first().is_some_and(|row| row::names_steps(&row.text()));
    sides.iter().filter(|side| side.len() >= 2).count() >= 2
        && (heads_steps || !sides.iter().take(2).any(is_list))
}

/// The heights, rising, of the level lines that cross a gutter between these rows.
fn dividers(page: &Page, rows: &[Row], gutter: &Range<f32>) -> Vec<f32> {
    const MOST_COMPARED: usize = 2000;
    let (middle, between) = ((gutter.start + gutter.end) / 2.0, rows[rows.len() - 1].y..rows[0].y);
    let crosses = |it: &&Area| (it.left..it.right).contains(&middle) && it.width() > it.height();
    let borders = page.borders.iter().take(MOST_COMPARED).filter(crosses);
    let mut heights: Vec<f32> = borders.map(|it| it.top).filter(|y| between.contains(y)).collect();
    heights.sort_by(f32::total_cmp);
    heights.dedup_by(|next, last| *next - *last < 3.0);
    heights
}

fn table(page: &Page, rows: Vec<Row>, sides: &[Vec<Row>], gutters: &[Range<f32>]) -> Grid {
    let extents: Vec<_> = sides.iter().map(|side| extent(side)).collect();
    let mut grid = Grid { page: page.number, rows: Vec::new() };
    let dividers = dividers(page, &rows, &gutters[0]);
    let is_ruled = dividers.len() * 2 >= sides[0].len();
    let mut above = f32::INFINITY;
    for row in rows {
        let parts = cut(&row, gutters);
        let is_divided =
            dividers.partition_point(|y| *y < row.y) < dividers.partition_point(|y| *y < above);
        let has_name = parts[0].as_ref().is_some_and(|first| {
            let is_alone = parts.iter().flatten().count() == 1;
            let is_wrapped = first.phrases[0].text.starts_with(char::is_lowercase);
            !(is_alone && is_wrapped) || above - row.y > 1.6 * row.size
        });
        above = row.y;
        let opens_row = if is_ruled { is_divided } else { has_name };
        if opens_row || grid.rows.is_empty() {
            let cell = |at: usize| Cell {
                left: at.checked_sub(1).map_or(extents[0].start, |before| gutters[before].end),
                right: gutters.get(at).map_or(extents[at].end + row.size, |gutter| gutter.end),
                lines: Vec::new(),
                is_merged: false,
            };
            grid.rows.push((0..extents.len()).map(cell).collect());
        }
        let Some(cells) = grid.rows.last_mut() else { continue };
        for ((cell, part), extent) in cells.iter_mut().zip(parts).zip(&extents) {
            let column = Column { offset: extent.start - extents[0].start, margin: extent.end };
            cell.lines.extend(part.into_iter().flat_map(|part| Line::all(page, part, column)));
        }
    }
    grid
}
