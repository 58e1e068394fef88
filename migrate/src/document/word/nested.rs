//! A table inside a cell, which has to fit on one line.

use super::piece::append;
use super::tables::LONGEST_LABEL;
use super::text::Text;
use crate::document::outline::Inline;
use crate::ledger::Doubt;

/// Such as `Loaf: Rye, Minutes: 50; Loaf: Spelt, Minutes: 35`. Without a header each cell keeps
/// its position, as in `Rye / 220 / 50; Spelt / – / 35`.
pub(super) fn on_one_line(mut rows: Vec<Vec<Inline>>) -> Inline {
    let header = if has_header(&rows) { rows.remove(0) } else { Vec::new() };
    let reason = "a table inside a cell is written on one line, row by row";
    let mut all = Inline { doubts: vec![Doubt::Approximated(reason.into())], ..Inline::default() };
    for row in rows {
        let mut line = Inline::default();
        for (at, mut cell) in row.into_iter().enumerate() {
            if cell.markdown.is_empty() {
                append(&mut cell, "", "", Text::plain("–").inline());
            }
            let mut labelled = header.get(at).cloned().unwrap_or_default();
            if cell.plain.is_empty() {
                labelled.plain.clear();
            }
            append(&mut labelled, ": ", "", cell);
            append(&mut line, if header.is_empty() { " / " } else { ", " }, "", labelled);
        }
        append(&mut all, "; ", "", line);
    }
    all
}

/// Its first row holds short labels, and is bold or has no numbers. Two columns are often names
/// and values, so there the other rows must have numbers.
fn has_header(rows: &[Vec<Inline>]) -> bool {
    const MOST_BYTES: usize = 8 * LONGEST_LABEL;
    let [first, _, ..] = rows else { return false };
    let is_label = |cell: &Inline| {
        cell.plain.chars().count() <= LONGEST_LABEL
            && cell.markdown.len() <= MOST_BYTES
            && cell.doubts.is_empty()
            && !cell.plain.ends_with(':')
    };
    let has_number =
        |row: &Vec<Inline>| row.iter().any(|it| it.plain.starts_with(char::is_numeric));
    let is_bold = first.iter().all(|cell| cell.bold_prefix >= cell.plain.len());
    let is_in_words = !has_number(first) && (first.len() > 2 || rows[1..].iter().all(has_number));
    first.iter().all(is_label) && (is_bold || is_in_words)
}
