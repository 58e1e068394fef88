//! How a document sets its plain text, against which headings and line ends are judged.

use std::collections::BTreeMap;

use super::hyphens::Words;
use super::row::Row;
use crate::document::pdf::page::Page;

pub(super) struct Style {
    pub(super) size: f32,
    /// From one line of a paragraph to the next, in font sizes.
    pub(super) leading: f32,
    pub(super) is_monospaced: bool,
    /// The first page holds little but a title.
    pub(super) has_cover: bool,
    pub(super) words: Words,
    /// Where lines wrap, by the width of the page.
    margins: BTreeMap<i32, f32>,
}

impl Style {
    pub(super) fn of(pages: &[Page], rows: &[Vec<Row>]) -> Self {
        let (mut sizes, mut letters, mut monospaced) = (BTreeMap::new(), 0, 0);
        for span in rows.iter().flatten().flat_map(|row| &row.phrases).flat_map(|it| &it.spans) {
            *sizes.entry((2.0 * span.size).round() as i32).or_insert(0) += span.text.len();
            letters += span.text.len();
            monospaced += if span.is_monospaced { span.text.len() } else { 0 };
        }
        // Tables and small print may hold most of the text, so the largest common size counts.
        let most = sizes.values().max().copied().unwrap_or(0);
        let common = sizes.iter().rfind(|(_, count)| **count * 2 >= most);
        Self {
            size: common.map_or(10.0, |(size, _)| *size as f32 / 2.0),
            leading: leading(rows),
            is_monospaced: monospaced * 3 > letters * 2,
            has_cover: matches!(rows, [first, _, ..] if is_cover(first)),
            words: Words::of(rows.iter().flatten().map(Row::text)),
            margins: margins(pages, rows),
        }
    }

    pub(super) fn margin(&self, page: &Page) -> f32 {
        self.margins.get(&(page.bounds.right as i32)).copied().unwrap_or(page.bounds.right)
    }

    pub(super) fn is_large(&self, size: f32) -> bool {
        size >= 1.12 * self.size
    }
}

/// Only a wrapped line starts with a small letter, so those show the usual distance.
fn leading(rows: &[Vec<Row>]) -> f32 {
    let mut distances = Vec::new();
    for pair in rows.iter().flat_map(|page| page.windows(2)) {
        let first = &pair[1].phrases[0];
        let is_word = first.text.trim().len() > 5 && !first.opens_item();
        if is_word && first.text.starts_with(char::is_lowercase) {
            distances.push((pair[0].y - pair[1].y) / pair[1].size);
        }
    }
    distances.retain(|distance| (0.9..2.6).contains(distance));
    distances.sort_by(f32::total_cmp);
    distances.get(distances.len() / 2).copied().unwrap_or(1.25)
}

fn is_cover(rows: &[Row]) -> bool {
    let phrases = || rows.iter().flat_map(|row| &row.phrases);
    phrases().map(|phrase| phrase.text.len()).sum::<usize>() < 600
        && !rows.iter().any(|row| row.text().starts_with(['1', '•']) || row.text().ends_with('.'))
        && !phrases().any(|phrase| phrase.opens_item() || phrase.text.starts_with("Step"))
}

fn margins(pages: &[Page], rows: &[Vec<Row>]) -> BTreeMap<i32, f32> {
    let mut ends = BTreeMap::<i32, Vec<f32>>::new();
    for (page, rows) in pages.iter().zip(rows) {
        // In a document of short lines, the longest is not a full one.
        let least = page.bounds.right - 0.25 * page.bounds.width();
        let own = rows.iter().map(|row| row.phrases[row.phrases.len() - 1].right.max(least));
        ends.entry(page.bounds.right as i32).or_default().extend(own);
    }
    let mut margins = BTreeMap::new();
    for (width, mut ends) in ends {
        ends.sort_by(f32::total_cmp);
        margins.extend(ends.get(ends.len() * 95 / 100).map(|end| (width, *end)));
    }
    margins
}
