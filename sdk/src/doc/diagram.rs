//! A flow as HTML: a column of boxes, with arrows between them and in lanes beside them.
//!
//! Each row draws its own part of every arrow, with borders. So the browser wraps the text in any
//! font and at any width, and a printer can cut the diagram between any two rows.

use std::fmt::Write;

use super::card::{Card, Kind};
use super::lanes::{self, Jump, Segment, Shape};

struct Row<'a> {
    card: usize,
    part: Part<'a>,
    /// The card that it leads to by a lane.
    exit: Option<usize>,
}

enum Part<'a> {
    /// Above a card, where arrows come to it.
    Gap {
        is_from_above: bool,
    },
    Inside {
        class: &'static str,
        html: &'a str,
    },
}

pub(super) fn draw(cards: &[Card]) -> String {
    let rows = rows(cards);
    let mut gaps = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        if let Part::Gap { .. } = row.part {
            gaps.push(index);
        }
    }
    let mut jumps = Vec::new();
    for (from, row) in rows.iter().enumerate() {
        jumps.extend(row.exit.map(|card| Jump { from, to: gaps[card] }));
    }
    let segments = lanes::lay_out(rows.len(), &jumps);
    let width = |is_back| {
        let side = segments.iter().flatten().filter(|segment| segment.is_back == is_back);
        side.map(|segment| segment.lane).max().unwrap_or(0)
    };

    let (back, ahead) = (width(true), width(false));
    let mut out = format!("<div class=\"flow\" style=\"--back:{back};--ahead:{ahead}\">\n");
    for (index, (row, segments)) in rows.iter().zip(&segments).enumerate() {
        let lanes = String::from_iter(segments.iter().map(segment));
        let _ = match row.part {
            Part::Gap { is_from_above } => {
                let is_joined = segments.iter().any(|segment| segment.shape != Shape::Straight);
                let arrow = match (is_from_above, is_joined) {
                    (true, _) => " from-above",
                    (false, true) => " from-aside",
                    (false, false) => "",
                };
                // A gap and its card stay on one sheet.
                let class = class(cards[row.card].kind);
                write!(out, "<div class=\"{class}\"><div class=\"gap{arrow}\">{lanes}</div>")
                    .and(writeln!(out, "<div class=\"box\">"))
            }
            Part::Inside { class, html } => {
                writeln!(out, "<div class=\"{class}\">{lanes}{html}</div>")
            }
        };
        if rows.get(index + 1).is_none_or(|next| next.card != row.card) {
            out += "</div></div>\n";
        }
    }
    out + "</div>"
}

fn rows(cards: &[Card]) -> Vec<Row<'_>> {
    let (mut rows, mut is_from_above) = (Vec::new(), false);
    for (index, card) in cards.iter().enumerate() {
        rows.push(Row { card: index, part: Part::Gap { is_from_above }, exit: None });
        let mut add = |class, html, exit| {
            rows.push(Row { card: index, part: Part::Inside { class, html }, exit });
        };
        for guard in &card.guards {
            add("guard", guard.line.markup(), guard.exit);
        }
        add("head", &card.head, None);
        is_from_above = card.goes_on;
        for way in &card.ways {
            let goes_on = way.exit == Some(index + 1);
            is_from_above |= goes_on;
            let class = if way.exit.is_some() { "way" } else { "case" };
            add(class, way.line.markup(), way.exit.filter(|_| !goes_on));
        }
        if !card.tail.is_empty() {
            add("tail", &card.tail, None);
        }
    }
    rows
}

fn class(kind: Kind) -> &'static str {
    match kind {
        Kind::Step => "card step",
        Kind::Question => "card question",
        Kind::Check => "card check",
        Kind::Terminal => "card terminal",
    }
}

fn segment(Segment { is_back, lane, shape }: &Segment) -> String {
    let side = if *is_back { "back" } else { "ahead" };
    let shape = match shape {
        Shape::Straight => "",
        Shape::Down => " down",
        Shape::Up => " up",
    };
    format!("<span class=\"{side} n{lane}{shape}\"></span>")
}
