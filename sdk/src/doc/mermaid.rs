//! A flow as fenced Mermaid diagrams.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::ops::Range;

use super::card::{Card, Kind};
use super::text::cut;

/// A longer flow is drawn in parts, each of which Mermaid can lay out at a legible size.
const MOST_CARDS: usize = 24;
/// Mermaid refuses a diagram past 50,000 characters or 500 arrows.
const MOST_BYTES: usize = 40_000;
const MOST_ARROWS: usize = 200;
const MOST_LETTERS: usize = 240;

/// With `only_forks`, a part that leads straight down is not drawn.
pub(super) fn draw(cards: &[Card], only_forks: bool) -> Vec<String> {
    let size = cards.len().div_ceil(cards.len().div_ceil(MOST_CARDS));
    let mut diagrams = Vec::new();
    for start in (0..cards.len()).step_by(size) {
        let part = start..cards.len().min(start + size);
        let mut arrows = 0;
        for card in &cards[part.clone()] {
            arrows += card.guards.iter().chain(&card.ways).filter(|it| it.exit.is_some()).count();
        }
        if (arrows > 0 || !only_forks) && arrows <= MOST_ARROWS {
            diagrams.push(diagram(cards, part));
        }
    }
    diagrams.retain(|diagram| diagram.len() <= MOST_BYTES);
    diagrams
}

fn diagram(cards: &[Card], part: Range<usize>) -> String {
    let mut out = String::from("```mermaid\nflowchart TD\n");
    let guards = |index: usize| cards[index].guards.iter().filter(|guard| guard.exit.is_some());
    let mut elsewhere = BTreeSet::new();
    let mut arrow = |out: &mut String, from: &str, words: &str, to: usize, passed: usize| {
        let to = if !part.contains(&to) {
            elsewhere.insert(to);
            format!("n{to}")
        } else if passed < guards(to).count() {
            format!("n{to}g{passed}")
        } else {
            format!("n{to}")
        };
        let _ = match words {
            "" => writeln!(out, "  {from} --> {to}"),
            _ => writeln!(out, "  {from} -->|\"{}\"| {to}", label(words)),
        };
    };
    for index in part.clone() {
        let (card, node) = (&cards[index], format!("n{index}"));
        for (number, guard) in guards(index).enumerate() {
            let node = format!("{node}g{number}");
            let _ = writeln!(out, "  {node}{{{{\"{}\"}}}}", label(&guard.label));
            arrow(&mut out, &node, "if so", index, number + 1);
            arrow(&mut out, &node, "otherwise", guard.exit.unwrap_or(index), 0);
        }
        let (open, close) = match card.kind {
            Kind::Step | Kind::Question => ("[", "]"),
            Kind::Check => ("{{", "}}"),
            Kind::Terminal => ("([", "])"),
        };
        let _ = writeln!(out, "  {node}{open}\"{}\"{close}", label(&card.name));
        if card.goes_on {
            arrow(&mut out, &node, "", index + 1, 0);
        }
        for way in &card.ways {
            if let Some(to) = way.exit {
                arrow(&mut out, &node, &way.label, to, 0);
            }
        }
    }
    for index in elsewhere {
        let name = cards[index].name.lines().next().unwrap_or_default();
        let _ = writeln!(out, "  n{index}([\"{}\"])", label(&format!("Go to: {}", cut(name, 60))));
    }
    out + "```"
}

/// Signs become entity codes, even the stop of "1. ", which Mermaid would read as a list.
fn label(text: &str) -> String {
    let mut lines = Vec::new();
    for line in text.lines() {
        let mut escaped = String::new();
        for c in cut(line, MOST_LETTERS).chars() {
            if c.is_ascii_punctuation() && !",?'/".contains(c) {
                let _ = write!(escaped, "#{};", u32::from(c));
            } else {
                escaped.push(c);
            }
        }
        // Mermaid takes any line with "direction LR" for that statement, even inside quotes.
        lines.push(escaped.replace("direction", "#100;irection"));
    }
    lines.join("<br>")
}
