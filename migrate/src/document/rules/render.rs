//! Writes nodes as the Markdown of a step's instructions.

use super::nodes::{INFORMAL_LEVEL, Kind, Node};
use crate::document::outline::Inline;
use crate::markdown_text::escaped;

pub(super) fn markdown<'a>(nodes: impl IntoIterator<Item = &'a Node>) -> String {
    let mut markdown = String::new();
    // The depth of each open item or quote, and the length of the margin outside it.
    let mut open: Vec<(usize, usize)> = Vec::new();
    let mut margin = String::new();
    let mut follows_item = false;
    for node in nodes {
        while let Some((_, length)) = open.pop_if(|(depth, _)| *depth >= node.depth) {
            margin.truncate(length);
        }
        let (bullet, text) = parts(node);
        if !text.is_empty() || !bullet.is_empty() {
            if !(markdown.is_empty() || follows_item && node.is_item()) {
                markdown.extend([margin.trim_end(), "\n"]);
            }
            let hanging = " ".repeat(bullet.len());
            for (index, line) in text.split('\n').enumerate() {
                markdown.extend([&margin, if index == 0 { &bullet } else { &hanging }, line, "\n"]);
            }
            follows_item = node.is_item();
        }
        open.push((node.depth, margin.len()));
        match node.kind {
            Kind::Quote => margin.push_str("> "),
            _ => margin.push_str(&" ".repeat(bullet.len())),
        }
    }
    markdown
}

/// A node's list marker, if it has one, and its Markdown.
fn parts(node: &Node) -> (String, String) {
    let text = node.markdown.trim();
    match &node.kind {
        Kind::Heading(level) if *level < INFORMAL_LEVEL && !text.is_empty() => {
            let hashes = "#".repeat(usize::from(*level).clamp(1, 6));
            (String::new(), format!("{hashes} {}", text.replace('\n', " ")))
        }
        Kind::Item { marker, checkbox } => {
            let checkbox = checkbox.map_or("", |is_ticked| if is_ticked { "[x] " } else { "[ ] " });
            let is_native =
                |marker: &str| marker.trim_end_matches(['.', ')']).parse::<u16>().is_ok();
            match marker.as_deref() {
                Some(marker) if is_native(marker) => {
                    let number = marker.trim_end_matches(['.', ')']);
                    (format!("{number}. "), format!("{checkbox}{text}"))
                }
                Some(marker) => ("- ".into(), format!("{checkbox}{} {text}", escaped(marker))),
                None => ("- ".into(), format!("{checkbox}{text}")),
            }
        }
        Kind::Table(rows) => (String::new(), table(rows)),
        _ => (String::new(), text.into()),
    }
}

fn table(rows: &[Vec<Inline>]) -> String {
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let cell = |cell: &Inline| {
        let text = cell.markdown.trim().replace("\\\n", "<br>").replace('\n', "<br>");
        format!(" {} |", text.replace("\\|", "|").replace('|', "\\|"))
    };
    let mut lines: Vec<String> =
        rows.iter().map(|row| format!("|{}", row.iter().map(cell).collect::<String>())).collect();
    if let (Some(header), Some(cells)) = (lines.first_mut(), rows.first()) {
        // Markdown drops the cells that lie beyond the header.
        header.extend([&" |".repeat(width - cells.len()), "\n|", &" --- |".repeat(width)]);
    }
    lines.join("\n")
}
