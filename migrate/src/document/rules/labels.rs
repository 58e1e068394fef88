//! Lines and tables that give a value under a label, such as `Owner: Clerk`.

use super::nodes::{Kind, Node};
use crate::document::outline::Inline;
use crate::markdown_text::one_line;

/// A longer line is prose.
const LONGEST_LINE: usize = 400;

pub(super) struct Labelled {
    pub(super) label: String,
    pub(super) value: String,
}

/// The lines of a passage as its author broke them, without emphasis.
pub(super) fn lines(node: &Node) -> Vec<String> {
    let markdown = node.markdown.trim();
    if node.text.is_empty() || !markdown.contains('\n') {
        return vec![node.wording().into()];
    }
    let mut lines = Vec::new();
    for line in markdown.lines() {
        // A link is read by its text.
        let mut parts = line.split("](");
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            text.rfind('[').map(|at| text.remove(at));
            text.push_str(part.split_once(')').map_or(part, |(_, rest)| rest));
        }
        lines.push(one_line(&text.replace(['*', '\\'], "").replace("<br>", "")));
    }
    lines
}

/// The values in a passage or a table whose labels are `known`.
pub(super) fn of(node: &Node, known: fn(&str) -> bool) -> Vec<Labelled> {
    match &node.kind {
        Kind::Table(rows) => in_table(rows, known),
        _ if !node.text.contains([':', '：']) || node.markdown.len() > LONGEST_LINE * 8 => {
            Vec::new()
        }
        _ if node.markdown.contains("~~") => Vec::new(),
        _ => lines(node).iter().flat_map(|line| in_line(line, known)).collect(),
    }
}

/// A label starts a line, a sentence or a remark in brackets, or follows another label's value.
pub(super) fn in_line(line: &str, known: fn(&str) -> bool) -> Vec<Labelled> {
    let mut found = Vec::new();
    for part in line.split(['|', ';', '·']).filter(|_| line.len() <= LONGEST_LINE) {
        // Where each label starts and ends, and where its value starts.
        let mut spans: Vec<[usize; 3]> = Vec::new();
        for (colon, mark) in part.match_indices([':', '：']) {
            let from = spans.last().map_or(0, |span| span[2]);
            let before = &part[from..colon];
            let whole = before.rsplit(['(', '[', ',', '—', '–']).next().unwrap_or(before);
            let mut labels = vec![whole, whole.rsplit(". ").next().unwrap_or(whole)];
            if !spans.is_empty() {
                labels.extend(whole.rmatch_indices(' ').take(2).map(|(at, _)| &whole[at..]));
                labels[2..].reverse();
            }
            if let Some(label) = labels.into_iter().find(|label| known(label.trim())) {
                spans.push([colon - label.len(), colon, colon + mark.len()]);
            }
        }
        for (index, &[start, colon, value]) in spans.iter().enumerate() {
            let end = spans.get(index + 1).map_or(part.len(), |next| next[0]);
            let mut value = super::titles::first_sentence(part[value..end].trim());
            if let Some(close) =
                value.find([')', ']']).filter(|at| !value[..*at].contains(['(', '[']))
            {
                value = &value[..close];
            }
            let value = value.trim_end_matches([' ', ',', '.', '(', '—', '–', '-']);
            found.push(Labelled { label: part[start..colon].trim().into(), value: value.into() });
        }
    }
    found
}

/// Labels stand over the one row of values, or each before its value.
fn in_table(rows: &[Vec<Inline>], known: fn(&str) -> bool) -> Vec<Labelled> {
    let text = |cell: &Inline| one_line(&cell.plain).trim_end_matches([':', '：']).to_owned();
    let is_known = |cell: &Inline| cell.plain.len() < 40 && known(&text(cell));
    let pair = |label, value| Labelled { label: text(label), value: text(value) };
    if let [header, row] = rows
        && !row.first().is_some_and(is_known)
        && (header.len() != 2 || header.iter().all(is_known) || is_known(&header[1]))
    {
        let columns = header.iter().zip(row).filter(|(label, _)| is_known(label));
        return columns.map(|(label, value)| pair(label, value)).collect();
    }
    let mut found = Vec::new();
    // A row of headers, such as `Role | Responsibility`, heads a list.
    let heads_list = |row: &[Inline]| row.len() > 1 && is_known(&row[0]) && is_known(&row[1]);
    if rows.first().is_some_and(|row| heads_list(row)) {
        return found;
    }
    for row in rows {
        let mut cells = row.iter().filter(|cell| !cell.plain.trim().is_empty()).peekable();
        while let Some(cell) = cells.next() {
            if !is_known(cell) {
                found.extend(cell.plain.lines().flat_map(|line| in_line(line, known)));
                cells.next_if(|next| !is_known(next) && !next.plain.contains(':'));
            } else if let Some(value) = cells.next_if(|next| !is_known(next)) {
                found.push(pair(cell, value));
            }
        }
    }
    found
}
