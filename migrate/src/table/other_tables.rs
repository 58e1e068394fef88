//! Finds the tables that stand under the procedure with headers of their own, such as a parts list.

use std::collections::HashSet;
use std::ops::Range;

use super::header::Frame;
use super::names::{self, Rank};
use crate::workbook::Row;

/// What heads the columns of such tables, beside the usual headers of a procedure.
const HEADER_WORDS: &str = "part supplier vendor price cost qty quantity unit amount total tool \
    material equipment version revision rev date author change approver name signature contact \
    phone telephone email department term definition abbreviation meaning code value document";

pub(super) struct OtherTable {
    /// Indices into the body. The first is that of its headers.
    pub(super) rows: Range<usize>,
    /// It holds no tasks, as far as we can tell.
    pub(super) is_sure: bool,
}

/// What the procedure's rows have been like so far.
#[derive(Default)]
struct Seen<'a> {
    rows: usize,
    numbered: usize,
    bold: usize,
    cells: HashSet<(usize, &'a str)>,
    columns_of_text: HashSet<usize>,
}

pub(super) fn find(frame: &Frame<'_>) -> Vec<OtherTable> {
    let (mut tables, mut seen, mut index) = (Vec::new(), Seen::default(), 0);
    let Some(first_column) = frame.headers().next().map(|(column, _)| column) else {
        return tables;
    };
    let is_numbered = |row: &Row| row.text(first_column).is_some_and(names::is_label);
    let body = frame.body;
    while let Some(row) = body.get(index) {
        if seen.rows == 0 || !is_header(frame, index, &seen, first_column) {
            if row.cells.len() > 1 || frame.headers().nth(1).is_none() {
                seen.add(row, is_numbered(row));
            }
            index += 1;
            continue;
        }
        let start = index;
        let has_numbers = is_numbered(&body[start + 1]);
        let ends_at = |index: usize| {
            let resumes = follows_gap(body, index) && is_numbered(&body[index]) && !has_numbers;
            resumes
                || frame.is_repeated_header(&body[index])
                || is_header(frame, index, &seen, first_column)
        };
        index = (start + 2..body.len()).find(|&index| ends_at(index)).unwrap_or(body.len());
        let names_tasks =
            |text: &str| names::item(text).is_some_and(|(rank, _)| rank <= Rank::Step);
        let is_sure = header_words(row) > 1
            && !row.cells.iter().any(|cell| names_tasks(&cell.text))
            && !(start + 1..index).any(|index| follows_gap(body, index));
        tables.push(OtherTable { rows: start..index, is_sure });
    }
    tables
}

impl<'a> Seen<'a> {
    fn add(&mut self, row: &'a Row, is_numbered: bool) {
        const ENOUGH_ROWS: usize = 500;
        self.rows += 1;
        self.numbered += usize::from(is_numbered);
        self.bold += usize::from(row.cells.iter().all(|cell| cell.is_bold));
        for cell in row.cells.iter().filter(|_| self.rows <= ENOUGH_ROWS) {
            self.cells.insert((cell.column, &cell.text));
            self.columns_of_text.extend((!is_amount(&cell.text)).then_some(cell.column));
        }
    }
}

fn is_header(frame: &Frame<'_>, index: usize, seen: &Seen<'_>, first_column: usize) -> bool {
    let row = &frame.body[index];
    let Some(next) = frame.body.get(index + 1).filter(|_| row.cells.len() > 1) else {
        return false;
    };
    let is_name = |text: &str| {
        text.len() <= 40 && text.split(' ').count() <= 4 && !text.contains(char::is_numeric)
    };
    if !row.cells.iter().all(|cell| is_name(&cell.text) && !cell.is_continued)
        || row.cells.iter().any(|cell| seen.cells.contains(&(cell.column, &*cell.text)))
        || frame.is_repeated_header(row)
    {
        return false;
    }
    let words = header_words(row);
    // The table may have a title.
    let has_title = index > 0 && frame.body[index - 1].cells.len() == 1;
    if !(follows_gap(frame.body, index) || has_title && follows_gap(frame.body, index - 1)) {
        return words == row.cells.len();
    }
    let has_text = |row: &Row| row.text(first_column).is_some_and(|text| !names::is_label(text));
    let ends_numbering = seen.numbered * 2 > seen.rows && has_text(row) && has_text(next);
    let stands_out = seen.bold == 0
        && row.cells.iter().all(|cell| cell.is_bold)
        && !next.cells.iter().all(|cell| cell.is_bold)
        && !row.cells.iter().any(|cell| names::is_label(&cell.text));
    let turns_to_amounts = row.cells.iter().any(|cell| {
        let below = frame.body[index + 1..].iter().take(2).map(|row| row.text(cell.column));
        seen.columns_of_text.contains(&cell.column)
            && below.filter(|text| text.is_some_and(is_amount)).count() == 2
    });
    // The title of a section has fewer cells than the rows under it.
    let is_full = row.cells.len() >= next.cells.len();
    words > 1 && words * 2 > row.cells.len()
        || is_full && (ends_numbering || stands_out || turns_to_amounts && words > 0)
}

fn header_words(row: &Row) -> usize {
    let is_word = |text: &str| match &names::words(text)[..] {
        _ if names::is_usual(text) => true,
        [word] => names::is_among(word, HEADER_WORDS),
        [first, last] => {
            [first, last].iter().all(|it| names::is_among(it, HEADER_WORDS) || names::is_usual(it))
        }
        _ => false,
    };
    row.cells.iter().filter(|cell| is_word(&cell.text)).count()
}

fn follows_gap(rows: &[Row], index: usize) -> bool {
    index > 0 && rows[index].number > rows[index - 1].number + 1
}

fn is_amount(text: &str) -> bool {
    text.contains(char::is_numeric) && !text.contains(char::is_alphabetic)
}
