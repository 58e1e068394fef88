//! A chart as inline SVG. Its colours come from the page's style sheet.

use cuddler_rules::syntax::UNRESOLVED_MARKER;

use super::chart::Chart;
use super::layout::{Cache, Point, Shape, Size};
use super::stacks;
use super::text::{html, one_line, width, wrap};

const LINE: usize = 17;
const LETTER: usize = 7;

/// A box with text: a question, an end, or the label of an arrow.
struct Card {
    lines: Vec<String>,
    size: Size,
    class: &'static str,
    tooltip: String,
}

impl Card {
    fn end(word: &str) -> Self {
        Self { lines: vec![word.into()], size: (104, 30), class: "end", tooltip: word.into() }
    }

    fn label(text: &str) -> Self {
        let lines = wrap(text, 22, 3);
        let widest = lines.iter().map(|line| width(line) * LETTER + 10).max().unwrap_or(0);
        Self { size: (widest, lines.len() * LINE), lines, class: "label", tooltip: one_line(text) }
    }

    fn draw(&self, (x, y): Point) -> String {
        let (Self { class, .. }, (w, h)) = (self, self.size);
        let (left, top) = (x - w as f64 / 2.0, y - h as f64 / 2.0);
        let mut out = format!(
            r#"<g class="{class}"><title>{}</title><rect x="{left:.0}" y="{top:.0}" width="{w}" height="{h}" rx="{}"/>"#,
            html(&self.tooltip),
            if *class == "end" { 15 } else { 6 }
        );
        let first = y + 13.0 - (self.lines.len() * LINE) as f64 / 2.0;
        for (index, line) in self.lines.iter().enumerate() {
            let y = first + (index * LINE) as f64;
            out += &format!(r#"<text x="{x:.0}" y="{y:.0}">{}</text>"#, html(line));
        }
        out + "</g>"
    }
}

/// `anchor` is that of the step. `None` if there is no layout.
pub(super) fn draw(chart: &Chart<'_>, anchor: &str, layouts: &Cache) -> Option<String> {
    // The start comes first, so that loops are drawn as going back up.
    let mut cards = vec![Card::end("Start")];
    for (index, node) in chart.nodes.iter().enumerate() {
        let name = one_line(&chart.name(index));
        let mut lines = wrap(&name, 32, 4);
        for edge in node.edges.iter().filter(|edge| edge.to == index) {
            let label = if edge.label.is_empty() { "any answer" } else { &edge.label };
            lines.extend(wrap(&format!("↻ ask again: {label}"), 32, 2));
        }
        let class = if name.contains(UNRESOLVED_MARKER) {
            "unresolved"
        } else if node.is_gate {
            "gate"
        } else {
            "question"
        };
        cards.push(Card { size: (244, lines.len() * LINE + 16), lines, class, tooltip: name });
    }
    cards.push(Card::end("End of step"));
    let mut arrows = vec![(0, chart.entry + 1, Card::label(""), false)];
    for (from, edge) in chart.edges().filter(|(from, edge)| *from != edge.to) {
        arrows.push((from + 1, edge.to + 1, Card::label(&edge.label), edge.is_partial));
    }
    let shape = Shape {
        nodes: cards.iter().map(|card| card.size).collect(),
        edges: arrows.iter().map(|(from, to, label, _)| (*from, *to, label.size)).collect(),
    };
    let layout = stacks::lay_out(&shape, layouts)?;

    let (mut lines, mut boxes, mut extent) = (String::new(), String::new(), Vec::new());
    for ((.., label, is_partial), (points, centre)) in arrows.iter().zip(&layout.edges) {
        let class = if *is_partial { "edge partial" } else { "edge" };
        let path = curve(points);
        lines += &format!(
            "<path class=\"{class}\" d=\"{path}\" marker-end=\"url(#{anchor}.arrow)\"/>\n"
        );
        extent.extend(points.iter().map(|&point| (point, (0, 0))));
        if let Some(centre) = centre.filter(|_| !label.lines.is_empty()) {
            boxes += &(label.draw(centre) + "\n");
            extent.push((centre, label.size));
        }
    }
    for (index, (card, &centre)) in cards.iter().zip(&layout.centres).enumerate() {
        boxes += &match card.class {
            "end" => card.draw(centre) + "\n",
            _ => format!("<a href=\"#{anchor}.{index}\">{}</a>\n", card.draw(centre)),
        };
        extent.push((centre, card.size));
    }
    let (mut left, mut top, mut right, mut bottom) = (f64::MAX, f64::MAX, f64::MIN, f64::MIN);
    for ((x, y), (w, h)) in extent {
        let (dx, dy) = (w as f64 / 2.0 + 4.0, h as f64 / 2.0 + 4.0);
        (left, right) = (left.min(x - dx), right.max(x + dx));
        (top, bottom) = (top.min(y - dy), bottom.max(y + dy));
    }
    let (w, h) = (right - left, bottom - top);
    // It shrinks only while it stays legible, and scrolls after that.
    Some(format!(
        r#"<svg viewBox="{left:.0} {top:.0} {w:.0} {h:.0}" width="{w:.0}" style="min-width:{:.0}px" aria-label="Flow diagram">
<marker id="{anchor}.arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto"><path d="M0 0L8 4L0 8z"/></marker>
{lines}{boxes}</svg>"#,
        w * 0.7
    ))
}

/// A line through the points, with its corners rounded.
fn curve(points: &[Point]) -> String {
    let near = |(x, y): Point, (to_x, to_y): Point| {
        let (dx, dy) = (to_x - x, to_y - y);
        let part = (14.0 / (dx * dx + dy * dy).sqrt()).min(0.5);
        format!("{:.0} {:.0}", x + dx * part, y + dy * part)
    };
    let at = |&(x, y): &Point| format!("{x:.0} {y:.0}");
    let mut path = format!("M{}", points.first().map(at).unwrap_or_default());
    for corner in points.windows(3) {
        let (before, after) = (near(corner[1], corner[0]), near(corner[1], corner[2]));
        path += &format!("L{before}Q{} {after}", at(&corner[1]));
    }
    path + "L" + &points.last().map(at).unwrap_or_default()
}
