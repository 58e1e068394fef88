//! Ranges of rows, columns and cells, and how formulas name them.

use std::ops::RangeInclusive;

#[derive(Clone)]
pub(super) struct Area {
    pub(super) rows: RangeInclusive<usize>,
    pub(super) columns: RangeInclusive<usize>,
}

impl Area {
    /// `B2`, `$A$1:$A$3`, `A:A` or `2:2`.
    pub(super) fn parse(reference: &str) -> Option<Self> {
        let reference = reference.replace('$', "").to_ascii_uppercase();
        let (from, to) = reference.split_once(':').unwrap_or((&reference, &reference));
        let is_range = reference.contains(':');
        let corner = |text: &str, edge_row: usize, edge_column: usize| {
            let (letters, digits) =
                text.split_at(text.find(char::is_numeric).unwrap_or(text.len()));
            match (letters, digits) {
                ("", _) if is_range => Some((digits.parse().ok()?, edge_column)),
                (_, "") if is_range => Some((edge_row, column_index(letters)?)),
                _ => Some((digits.parse::<u32>().ok()? as usize, column_index(letters)?)),
            }
        };
        let (top, left) = corner(from, 1, 0)?;
        let (bottom, right) = corner(to, usize::MAX, usize::MAX)?;
        Some(Self { rows: top..=bottom, columns: left..=right })
    }
}

/// Cells of the formula's own sheet, or of a named one.
pub(super) struct Reference {
    pub(super) sheet: Option<String>,
    pub(super) area: Area,
}

impl Reference {
    /// Excel's `Lists!A1:A3`, or OpenDocument's `[$Lists.A1:.A3]`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (sheet, area) = match text.rsplit_once('!') {
            Some((sheet, cells)) => (sheet, Area::parse(cells)?),
            None => {
                let text = text.trim_start_matches('[').trim_end_matches(']');
                let (from, to) = text.rsplit_once(':').unwrap_or((text, text));
                let (sheet, from) = from.rsplit_once('.').unwrap_or(("", from));
                let (_, to) = to.rsplit_once('.').unwrap_or(("", to));
                let cells = if text.contains(':') { format!("{from}:{to}") } else { from.into() };
                (sheet.trim_start_matches('$'), Area::parse(&cells)?)
            }
        };
        let sheet = sheet.trim_matches('\'').replace("''", "'");
        Some(Self { sheet: (!sheet.is_empty()).then_some(sheet), area })
    }
}

/// A set of rows or of columns, which costs the same however long its ranges are.
pub(super) struct Spans(Vec<RangeInclusive<usize>>);

impl Spans {
    pub(super) fn new(mut ranges: Vec<RangeInclusive<usize>>) -> Self {
        ranges.sort_by_key(|range| *range.start());
        let mut joined: Vec<RangeInclusive<usize>> = Vec::new();
        for range in ranges.into_iter().filter(|range| !range.is_empty()) {
            match joined.last_mut() {
                Some(last) if *range.start() <= last.end().saturating_add(1) => {
                    *last = *last.start()..=*last.end().max(range.end());
                }
                _ => joined.push(range),
            }
        }
        Self(joined)
    }

    pub(super) fn contains(&self, index: usize) -> bool {
        self.first_outside(index) != index
    }

    /// `index`, or else the first after it, that is not in the set.
    pub(super) fn first_outside(&self, index: usize) -> usize {
        match self.0.get(self.0.partition_point(|range| *range.end() < index)) {
            Some(range) if range.contains(&index) => range.end().saturating_add(1),
            _ => index,
        }
    }
}

/// `A` is 0, and `AA` is 26.
pub(crate) fn column_index(letters: &str) -> Option<usize> {
    let is_column = letters.len() <= 3 && letters.bytes().all(|byte| byte.is_ascii_uppercase());
    let number = || letters.bytes().fold(0, |sum, byte| sum * 26 + usize::from(byte - b'A') + 1);
    is_column.then(number)?.checked_sub(1)
}

pub(crate) fn column_letters(column: usize) -> String {
    let places = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1));
    let letters: Vec<char> = places.map(|rest| char::from(b'A' + (rest % 26) as u8)).collect();
    letters.into_iter().rev().collect()
}
