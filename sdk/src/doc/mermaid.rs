//! A chart as a fenced Mermaid diagram.

use super::chart::Chart;
use super::text::wrap;

pub(super) fn draw(chart: &Chart<'_>) -> String {
    let mut out = format!("```mermaid\nflowchart TD\n  start([\"Start\"]) --> q{}\n", chart.entry);
    for (index, node) in chart.nodes.iter().enumerate() {
        let (open, close) = if node.is_gate { ("{{", "}}") } else { ("[", "]") };
        out += &format!("  q{index}{open}\"{}\"{close}\n", label(&chart.name(index)));
    }
    out += &format!("  q{}([\"End of step\"])\n", chart.nodes.len());
    for (from, edge) in chart.edges() {
        let (arrow, to) = (if edge.is_partial { "-.->" } else { "-->" }, edge.to);
        out += &match label(&edge.label).as_str() {
            "" => format!("  q{from} {arrow} q{to}\n"),
            label => format!("  q{from} {arrow}|\"{label}\"| q{to}\n"),
        };
    }
    out + "```"
}

/// Signs become entity codes. So does the stop of "1. ", which Mermaid would read as a list.
fn label(text: &str) -> String {
    let escape = |c: char| match c {
        _ if c.is_ascii_punctuation() && !",?'/".contains(c) => format!("#{};", u32::from(c)),
        _ => c.to_string(),
    };
    wrap(text, 120, 1).concat().chars().map(escape).collect()
}
