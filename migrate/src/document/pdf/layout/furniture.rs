//! Running headers, footers and page numbers.

use std::collections::{HashMap, HashSet};

use super::row::Row;
use crate::document::pdf::page::Page;
use crate::document::rules::marker;
use crate::ledger::Ledger;
use crate::pattern::{Pattern, compiled};

/// How many rows at the top or the bottom of a page can be furniture.
const DEEPEST: usize = 10;
/// Rows that are closer than this, in points, are at one height.
const BAND: f32 = 5.0;

static NUMBER: Pattern = Pattern::new(|| compiled("[0-9]{1,4}"));
static PAGE_NUMBER: Pattern = Pattern::new(|| {
    compiled(
        r"(?i-u)(?:^|\s)(?:page|seite|pagina|p\.) ?:? ?[0-9]{1,4}(?: ?(?:of|von|de|sur|/) ?[0-9]{1,4})?$",
    )
});

/// The pages that have each text at each height.
struct Repeats {
    pages: HashMap<(String, i32), HashSet<usize>>,
    count: usize,
}

pub(super) fn drop(pages: &[Page], rows: &mut [Vec<Row>], ledger: &mut Ledger) {
    let repeats = Repeats::of(pages, rows);
    let mut seen = HashSet::new();
    for (page, rows) in pages.iter().zip(rows) {
        let top = repeats.depth(page, rows.iter());
        let bottom = repeats.depth(page, rows[top..].iter().rev());
        let body = top..rows.len() - bottom;
        let largest = rows[body.clone()].iter().map(|row| row.size).fold(0.0, f32::max);
        for (index, row) in std::mem::take(rows).into_iter().enumerate() {
            // A title or a table's header may be repeated on every page, and is needed once.
            let is_title = page.number == 1 && row.size > largest && row.phrases.len() == 1;
            let is_needed = index < top && (is_title || row.heads_steps()) && !body.is_empty();
            if body.contains(&index) || (is_needed && seen.insert(row.text())) {
                rows.push(row);
            } else {
                let reason = "it is a running header, a footer or a page number";
                ledger.dropped(page.place(), &row.text(), reason);
            }
        }
    }
}

impl Repeats {
    fn of(pages: &[Page], rows: &[Vec<Row>]) -> Self {
        let mut repeats = Self { pages: HashMap::new(), count: pages.len() };
        for (page, rows) in pages.iter().zip(rows) {
            for row in rows.iter().take(DEEPEST).chain(rows.iter().rev().take(DEEPEST)) {
                let Some(band) = band(page, row) else { continue };
                for key in row.phrases.iter().flat_map(|phrase| keys(&phrase.text, page)) {
                    for near in band - 1..=band + 1 {
                        repeats.pages.entry((key.clone(), near)).or_default().insert(page.number);
                    }
                }
            }
        }
        repeats
    }

    /// How many of these rows, which go inwards from an edge, are furniture.
    fn depth<'a>(&self, page: &Page, rows: impl Iterator<Item = &'a Row>) -> usize {
        let (mut rows, mut depth) = (rows.take(DEEPEST + 1).enumerate().peekable(), 0);
        while let Some((index, row)) = rows.next() {
            let gap = rows.peek().map_or(f32::INFINITY, |(_, next)| (next.y - row.y).abs());
            if index == DEEPEST || !self.is_furniture(page, row, index == 0 && gap > 1.9 * row.size)
            {
                break;
            }
            // Text that runs on into the body is a part of it.
            if gap > 1.45 * row.size {
                depth = index + 1;
            }
        }
        depth
    }

    fn is_furniture(&self, page: &Page, row: &Row, is_set_off: bool) -> bool {
        let Some(band) = band(page, row) else { return false };
        let text = row.text();
        let first = &row.phrases[0];
        if marker::labelled(&text).is_some() || (first.opens_item() && !text.ends_with(['-', '–']))
        {
            return false;
        }
        // Odd and even pages may differ.
        let is_repeated = |key: String| {
            let pages = self.pages.get(&(key, band)).map_or(0, HashSet::len);
            pages >= 2 && (pages * 3 >= self.count || pages >= 4)
        };
        let mut repeated = 0;
        for (index, phrase) in row.phrases.iter().enumerate() {
            let text = phrase.text.trim();
            let is_bare = text.trim_matches(['-', '–', ' ']).parse::<u16>().is_ok();
            // A bare number before other text may be that of a step.
            let may_be_step = is_bare && index == 0 && row.phrases.len() > 1;
            let is_own = text.split('/').next() == Some(&page.number.to_string())
                || (row.phrases.len() == 1 && text.chars().all(|c| "ivx".contains(c)));
            let is_counter = keys(text, page).into_iter().skip(1).any(is_repeated);
            if is_set_off
                && !may_be_step
                && (is_own || PAGE_NUMBER.is_match(text) || is_bare && is_counter)
            {
                return true;
            }
            repeated += usize::from(keys(text, page).into_iter().any(is_repeated));
        }
        repeated == row.phrases.len()
    }
}

/// How far a row is from the nearer edge. `None` in the middle of a page.
fn band(page: &Page, row: &Row) -> Option<i32> {
    let (above, below) = (page.bounds.top - row.y, row.y - page.bounds.bottom);
    if above < 0.25 * page.bounds.height() {
        Some((above / BAND) as i32)
    } else {
        (below < 0.2 * page.bounds.height()).then(|| -10 - (below / BAND) as i32)
    }
}

/// The text itself, and then with each number in turn taken for one that counts with the pages.
fn keys(text: &str, page: &Page) -> Vec<String> {
    const MOST_NUMBERS: usize = 8;
    let text = text.replace([' ', '\t'], "");
    let mut keys = vec![text.clone()];
    for number in NUMBER.find_iter(&text).take(MOST_NUMBERS) {
        let lead = number.as_str().parse().unwrap_or(0) - page.number as i64;
        keys.push(format!("{}\n{lead}\n{}", &text[..number.start()], &text[number.end()..]));
    }
    keys
}
