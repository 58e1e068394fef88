//! CSV and its relatives.

use std::collections::BTreeMap;

use csv::{Reader, ReaderBuilder, StringRecord};
use encoding_rs::Encoding;

use super::budget::Budget;
use super::content::{Content, Look};
use super::grid::{Grid, Layout};
use super::sheet::Sheet;
use crate::ledger::Ledger;
use crate::refusal::Refusal;
use crate::report::Place;
use crate::source::Source;

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// No text holds it, so each line is one cell.
const NO_SEPARATOR: u8 = 0;
const SAMPLE_RECORDS: usize = 100;
/// What a spreadsheet exports for a formula that failed.
const ERRORS: [&str; 8] =
    ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#SPILL!", "#VALUE!"];

/// How delimited text is read. What is `None` is detected.
pub(crate) struct Dialect {
    pub(crate) delimiter: Option<u8>,
    pub(crate) encoding: Option<&'static Encoding>,
    /// Knows the headers that the caller expects, which are the best clue to the separator.
    pub(crate) is_header: fn(&str) -> bool,
}

/// How well a separator explains a text. Fields are in order of weight.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    known_headers: usize,
    /// How many records have the commonest width above one.
    regular_records: usize,
    width: usize,
}

pub(super) fn read(
    source: &Source,
    dialect: &Dialect,
    budget: &mut Budget,
    ledger: &mut Ledger,
) -> Result<Sheet, Refusal> {
    let text = decode(source, dialect.encoding, ledger)?;
    if source.extension() == "xls" && text.trim_start().starts_with('<') {
        return Err(Refusal::new(
            "it is a web page or XML under the name of a workbook",
            "open it in a spreadsheet program, and save it as .xlsx",
        ));
    }
    let (declared, text) = declared_separator(&text);
    let separator = match dialect.delimiter.or(declared) {
        Some(separator) => separator,
        None => detect(text, dialect.is_header)?,
    };
    let (mut reader, mut record) = (reader(text, separator), StringRecord::new());
    let (mut grid, mut row, mut start) = (Grid::new(budget), 0, 0);
    while reader.read_record(&mut record).map_err(Refusal::damaged)? {
        let end = reader.position().byte() as usize;
        let raw = text.get(std::mem::replace(&mut start, end)..end).unwrap_or_default();
        // The reader skips empty lines, which a spreadsheet numbers.
        row += 1 + raw.bytes().take_while(|&byte| byte == b'\n').count();
        if raw.trim().contains('\n') && has_runaway_quote(raw, separator) {
            let help = "close the quote, or write a quote inside a cell twice";
            let refusal = Refusal::new("a quote is not closed, and swallows later rows", help);
            return Err(refusal.at(Place::Row { sheet: None, row }));
        }
        if record.iter().any(|cell| holds_rows(cell, separator, record.len())) {
            let reason = "a quoted cell runs over lines that look like rows; \
                          if they are, close its quote, and write an inch mark twice";
            ledger.warn(format!("row {row}: {reason}"));
            grid.doubt(row, reason);
        }
        for (column, cell) in record.iter().enumerate() {
            if ERRORS.contains(&cell.trim()) {
                grid.put(row, column, &Content::error(cell, Look::default()))?;
            } else {
                grid.fill(row, column, cell)?;
            }
        }
    }
    grid.finish(Layout::default())
}

/// Whether it declares a separator, or is regular and has a row of known headers.
pub(crate) fn looks_delimited(source: &Source, is_header: fn(&str) -> bool) -> bool {
    let Ok(text) = source.text(&mut Ledger::default()) else { return false };
    let lines = text.lines().filter(|line| !line.trim().is_empty()).take(SAMPLE_RECORDS).count();
    let is_markdown = text.contains("|--") || text.contains("| --") || text.contains("|:-");
    let separators = SEPARATORS.into_iter().filter(|&separator| separator != b'|' || !is_markdown);
    declared_separator(&text).0.is_some()
        || separators.map(|separator| fit(&text, separator, is_header)).any(|fit| {
            let needed = if fit.known_headers > 1 { lines / 2 } else { lines };
            fit.known_headers > 0 && fit.regular_records >= needed.max(2)
        })
}

fn decode(
    source: &Source,
    encoding: Option<&'static Encoding>,
    ledger: &mut Ledger,
) -> Result<String, Refusal> {
    let Some(encoding) = encoding else { return source.text(ledger) };
    match encoding.decode(&source.bytes) {
        (text, _, false) => {
            Source { path: source.path.clone(), bytes: text.as_bytes().into() }.text(ledger)
        }
        (_, encoding, true) => Err(Refusal::new(
            format!("it is not valid {}", encoding.name()),
            "give another `--encoding`, or leave it out to have it detected",
        )),
    }
}

/// Excel's `sep=;` line, and the text after it.
fn declared_separator(text: &str) -> (Option<u8>, &str) {
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    match first.trim_start_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator @ 1..128, ..] => {
            (Some(*separator), rest)
        }
        _ => (None, text),
    }
}

fn reader(text: &str, separator: u8) -> Reader<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes())
}

fn detect(text: &str, is_header: fn(&str) -> bool) -> Result<u8, Refusal> {
    let mut fits = SEPARATORS.map(|separator| (fit(text, separator, is_header), separator));
    fits.sort();
    let [.., (second, other), (best, separator)] = fits;
    let records = reader(text, separator).into_records().take(SAMPLE_RECORDS).count();
    // In a plain list, a comma here and there is punctuation.
    let is_list = best.known_headers < 2
        && text
            .trim_start()
            .lines()
            .next()
            .is_some_and(|line| !line.contains(char::from(separator)))
        && best.regular_records * 2 <= records;
    if best.regular_records == 0 || is_list {
        Ok(NO_SEPARATOR)
    } else if best == second {
        let (one, other) = (char::from(other), char::from(separator));
        let cause = format!("its cells could be separated by {one:?} or by {other:?}");
        Err(Refusal::new(cause, format!("say which, such as `--delimiter {one:?}`")))
    } else {
        Ok(separator)
    }
}

fn fit(text: &str, separator: u8, is_header: fn(&str) -> bool) -> Fit {
    let (mut known_headers, mut widths) = (0, BTreeMap::<usize, usize>::new());
    let records = reader(text, separator).into_records().take(SAMPLE_RECORDS).flatten();
    for record in records.filter(|record| record.len() > 1) {
        known_headers = known_headers.max(record.iter().filter(|cell| is_header(cell)).count());
        *widths.entry(record.len()).or_default() += 1;
    }
    let commonest = widths.into_iter().max_by_key(|&(_, count)| count);
    let (width, regular_records) = commonest.unwrap_or_default();
    Fit { known_headers, regular_records, width }
}

/// Whether a cell has just the separators that it would, had it swallowed the ends of rows.
fn holds_rows(cell: &str, separator: u8, width: usize) -> bool {
    let lines: Vec<&str> = cell.lines().filter(|line| !line.trim().is_empty()).collect();
    let [first, whole @ .., last] = &lines[..] else { return false };
    let separators = |line: &str| line.matches(char::from(separator)).count();
    // In prose, a space follows each comma.
    let is_prose =
        |line: &str| line.split(char::from(separator)).skip(1).all(|it| it.starts_with(' '));
    let is_full = |line: &&str| separators(line) + 1 >= width;
    width > 1
        && whole.iter().all(is_full)
        && separators(first) + separators(last) + 1 >= width
        && !(whole.is_empty() && is_prose(first) && is_prose(last))
}

/// Whether a quoted cell of this record never ends, or ends in the middle of a cell.
fn has_runaway_quote(record: &str, separator: u8) -> bool {
    let (mut bytes, mut is_quoted, mut previous) = (record.bytes().peekable(), false, b'\n');
    while let Some(byte) = bytes.next() {
        if byte == b'"' && !is_quoted {
            is_quoted = previous == separator || previous == b'\n';
        } else if byte == b'"' && bytes.next_if_eq(&b'"').is_none() {
            while bytes.next_if(|&next| next != separator && b" \t".contains(&next)).is_some() {}
            if bytes.peek().is_some_and(|&next| next != separator && next != b'\n') {
                return true;
            }
            is_quoted = false;
        }
        previous = byte;
    }
    is_quoted
}
