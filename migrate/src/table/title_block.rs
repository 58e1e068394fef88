//! What stands above the headers: the workflow's name and description.

use cuddler::Version;

use super::columns::Columns;
use super::header::Frame;
use super::{doubts, names, prose};
use crate::ledger::Ledger;
use crate::procedure::version;
use crate::workbook::Row;

/// How the labels start that an export or a form puts above a table.
const FIELDS: &str = "export exported generated created printed saved updated last modified date \
    time source version revision rev owner author by status filter filtered page user prepared";

pub(super) struct TitleBlock<'a> {
    pub(super) title: Option<&'a str>,
    /// All its text.
    pub(super) description: String,
    pub(super) version: Option<Version>,
}

pub(super) fn read<'a>(
    frame: &Frame<'a>,
    columns: &Columns,
    ledger: &mut Ledger,
) -> TitleBlock<'a> {
    let sheet = frame.sheet;
    let mut lines = Vec::new();
    for row in frame.above {
        let text = prose::line(row);
        let marker = doubts::judge(sheet, row, &text, &doubts::of_row(row), ledger);
        lines.extend([text].into_iter().chain(marker));
    }
    let mut doubts = doubts::of_sheet(frame, columns);
    if let Some(header) = frame.header {
        let text = prose::line(header);
        let is_cut = header.cells.iter().any(|cell| cell.text.len() > prose::LONGEST_LABEL);
        doubts.extend(doubts::of_row(header));
        let marker = doubts::judge(sheet, header, &text, &doubts, ledger);
        if is_cut || !header.notes.is_empty() || !header.withheld.is_empty() {
            lines.push(text);
        }
        lines.extend(marker);
    } else if let Some(first) = frame.body.first().filter(|_| !doubts.is_empty()) {
        lines.extend(ledger.judge(sheet.place(first), &prose::line(first), &doubts));
    }
    lines.extend(sheet.margins.iter().cloned());
    lines.retain(|line| !line.is_empty());
    let top = frame.above.iter().find(|row| !row.cells.is_empty() && !is_metadata(row));
    let title = top.filter(|row| row.cells.len() == 1).map(|row| &*row.cells[0].text);
    TitleBlock {
        title,
        description: lines.join("\n"),
        version: frame.above.iter().find_map(stated_version),
    }
}

/// In a cell such as "Version: 3.2", or in the cell after "Version".
fn stated_version(row: &Row) -> Option<Version> {
    let mut pairs = row.cells.windows(2);
    match pairs.find(|pair| version::is_label(&pair[0].text)) {
        Some(pair) => version::leading(&pair[1].text),
        None => row.cells.iter().find_map(|cell| version::stated(&cell.text)),
    }
}

/// Whether it is a comment, or a line such as "Exported: 7 May".
fn is_metadata(row: &Row) -> bool {
    let [cell] = &row.cells[..] else { return row.cells[0].text.starts_with('#') };
    let words = names::words(&cell.text);
    let word = |index: usize| words.get(index).map_or("", String::as_str);
    let label = cell.text.split_once(':').map(|(label, _)| names::words(label));
    let is_field = label.is_some_and(|label| {
        label.iter().all(|word| names::is_among(word, FIELDS) || names::is_among(word, "on at"))
    });
    let is_stamp = names::is_among(word(0), "exported generated created printed")
        && (names::is_among(word(1), "on at by from") || word(1).starts_with(char::is_numeric));
    cell.text.starts_with('#') || cell.text.starts_with("//") || is_field || is_stamp
}
