//! Tables of contents. Their page numbers may be stale, so only their form and words count.

use std::collections::HashSet;

use super::row::Row;
use crate::document::pdf::page::Page;
use crate::ledger::Ledger;

const NAMES: [&str; 9] = [
    "contents",
    "tableofcontents",
    "listoffigures",
    "listoftables",
    "inhalt",
    "inhaltsverzeichnis",
    "sommaire",
    "índice",
    "目录",
];

pub(super) fn drop(pages: &[Page], rows: &mut [Vec<Row>], ledger: &mut Ledger) {
    let all: Vec<&Row> = rows.iter().flatten().collect();
    let words: Vec<String> = all.iter().map(|row| letters(&row.text())).collect();
    let is_entry: Vec<bool> = all.iter().map(|row| ends_in_page(row)).collect();
    let others: HashSet<&String> =
        words.iter().zip(&is_entry).filter(|(_, is_entry)| !**is_entry).map(|it| it.0).collect();

    let mut is_dropped = vec![false; all.len()];
    let mut start = 0;
    while start < all.len() {
        if !is_entry[start] {
            start += 1;
            continue;
        }
        // A long entry takes two rows.
        let mut end = start + 1;
        while let Some(skipped) = is_entry[end..].iter().take(2).position(|it| *it) {
            end += skipped + 1;
        }
        let name = (start.saturating_sub(2)..start).rfind(|at| NAMES.contains(&&*words[*at]));
        let entries = (start..end).filter(|at| is_entry[*at]);
        let found =
            entries.clone().filter(|at| words[*at].len() > 3 && others.contains(&words[*at]));
        let (count, found) = (entries.count(), found.count());
        if count >= 2 && (name.is_some() || (found >= 3 && found * 2 > count)) {
            is_dropped[name.unwrap_or(start)..end].fill(true);
        }
        start = end;
    }

    let mut is_dropped = is_dropped.into_iter();
    for (page, rows) in pages.iter().zip(rows) {
        for row in rows.extract_if(.., |_| is_dropped.next() == Some(true)) {
            ledger.dropped(page.place(), &row.text(), "it is part of a table of contents");
        }
    }
}

fn letters(text: &str) -> String {
    text.to_lowercase().replace(|c: char| !c.is_alphabetic(), "")
}

/// Whether a row ends in a number, after dots or a wide gap.
fn ends_in_page(row: &Row) -> bool {
    let last = row.phrases[row.phrases.len() - 1].text.trim();
    let before = last.trim_end_matches(|c: char| c.is_ascii_digit() || "ivx".contains(c));
    let leader = &before[before.trim_end_matches(['.', '…', '·', '_', ' ']).len()..];
    (1..=4).contains(&(last.len() - before.len()))
        && (leader.replace(' ', "").len() >= 3 || (before.is_empty() && row.phrases.len() > 1))
}
