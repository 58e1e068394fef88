//! Finds the sheets that hold a procedure, and the row of their headers.

use super::names::{self, Rank};
use super::{Role, TableOptions, doubts, other_tables};
use crate::markdown_text::one_line;
use crate::refusal::Refusal;
use crate::workbook::{Row, Sheet, column_index, column_letters};

/// How many filled rows a title block may have.
const MOST_ROWS_ABOVE: usize = 50;

/// A sheet, cut at its headers.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    pub(super) sheet: &'a Sheet,
    pub(super) above: &'a [Row],
    pub(super) header: Option<&'a Row>,
    pub(super) body: &'a [Row],
    /// How many rows of the body come before any other table.
    own_rows: usize,
}

impl<'a> Frame<'a> {
    pub(super) fn of(sheet: &'a Sheet, options: &TableOptions) -> Result<Self, Refusal> {
        let rows = &sheet.rows[..];
        let (above, header, body) = match index(sheet, options)? {
            Some(index) => (&rows[..index], rows.get(index), &rows[index + 1..]),
            None => (&rows[..0], None, rows),
        };
        let frame = Self { sheet, above, header, body, own_rows: body.len() };
        let first_other = other_tables::find(&frame).first().map(|table| table.rows.start);
        Ok(Self { own_rows: first_other.unwrap_or(body.len()), ..frame })
    }

    pub(super) fn headers(&self) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        self.header.into_iter().flat_map(|row| &row.cells).map(|cell| (cell.column, &*cell.text))
    }

    /// A column's header, or else its letter.
    pub(super) fn label(&self, column: usize) -> String {
        let header = self.header.and_then(|row| row.text(column));
        header.map_or_else(|| column_letters(column), one_line)
    }

    /// Whether a row repeats the headers, as on each page of a printed list.
    pub(super) fn is_repeated_header(&self, row: &Row) -> bool {
        let keys = row.cells.iter().map(|cell| (cell.column, names::key(&cell.text)));
        self.header.is_some_and(|header| header.cells.len() == row.cells.len())
            && keys.eq(self.headers().map(|(column, text)| (column, names::key(text))))
    }

    /// The filled cells of a column, from the first rows.
    pub(super) fn sample(&self, column: usize) -> Vec<&'a str> {
        let is_narrow = self.header.is_none_or(|header| header.cells.len() == 1);
        // A cell alone in its row may be a section's title.
        let rows = self.body[..self.own_rows]
            .iter()
            .filter(|row| !row.cells.is_empty())
            .take(500)
            .filter(|row| !self.is_repeated_header(row));
        let (full, alone): (Vec<_>, Vec<_>) = rows
            .filter_map(|row| Some((row.text(column)?, row.cells.len())))
            .partition(|(_, width)| *width > 1 || is_narrow);
        if full.is_empty() { alone } else { full }.into_iter().map(|(text, _)| text).collect()
    }

    /// The column that the user names.
    pub(super) fn find(&self, name: &str) -> Result<usize, Refusal> {
        let key = names::key(name);
        let mut found = self.headers().filter(|(_, header)| names::key(header) == key);
        match (found.next(), found.next()) {
            (Some((column, _)), None) => Ok(column),
            (Some((one, _)), Some((other, _))) => {
                let (one, other) = (column_letters(one), column_letters(other));
                let cause = format!("columns {one} and {other} are both headed {name:?}");
                Err(self.refuse(cause, "name the column by its letter"))
            }
            _ => column_index(name)
                .filter(|&column| self.body.iter().any(|row| row.cell(column).is_some()))
                .ok_or_else(|| {
                    let cause = format!("no column is headed {name:?}; {}", self.describe());
                    self.refuse(cause, "name one of those, or another `--header-row`")
                }),
        }
    }

    pub(super) fn describe(&self) -> String {
        let Some(header) = self.header else { return "there are no headers".into() };
        let mut text = format!("the headers are {}", listed(self.headers().map(|each| each.1)));
        if !header.withheld.is_empty() {
            let withheld = listed(header.withheld.iter().map(|each| each.text.as_str()));
            text += &format!(" (hidden or struck through: {withheld})");
        }
        text
    }

    pub(super) fn refuse(&self, cause: impl Into<String>, help: impl Into<String>) -> Refusal {
        Refusal { place: self.header.map(|row| self.sheet.place(row)), ..Refusal::new(cause, help) }
    }

    /// How much it looks like a procedure; not at all is 0.
    fn likelihood(&self, options: &TableOptions) -> u8 {
        let is_named = |(_, name): &(Role, String)| self.find(name).is_ok();
        let items = self.headers().filter_map(|(_, header)| names::item(header));
        match items.map(|(rank, _)| rank).min() {
            _ if self.body.is_empty() => 0,
            _ if !options.columns.is_empty() && options.columns.iter().all(is_named) => 3,
            Some(rank) if rank <= Rank::Step => 2,
            _ if self.headers().take(100).any(|(column, _)| mostly_asks(&self.sample(column))) => 2,
            rank => rank.is_some().into(),
        }
    }
}

pub(super) fn mostly_asks(cells: &[&str]) -> bool {
    cells.iter().filter(|cell| cell.ends_with(['?', '？'])).count() * 2 > cells.len()
}

/// Where the headers are among the rows of a sheet.
pub(super) fn index(sheet: &Sheet, options: &TableOptions) -> Result<Option<usize>, Refusal> {
    let number = match options.header_row {
        None => return Ok(likeliest_header(&sheet.rows, options)),
        Some(0) => return Ok(None),
        Some(number) => number,
    };
    let is_meant = |row: &Row| row.number == number || row.is_joined && row.number + 1 == number;
    let help = "give `--header-row` the number that a spreadsheet shows beside the headers";
    match sheet.rows.iter().position(is_meant) {
        Some(index) => Ok(Some(index)),
        None => Err(Refusal::new(format!("row {number} is empty"), help)),
    }
}

/// A hidden column counts if the user names it, and no visible one has that header.
pub(super) fn reveal_named_columns(sheet: &mut Sheet, options: &TableOptions) {
    for (_, name) in &options.columns {
        let (key, hidden) = (names::key(name), doubts::hidden_columns(sheet));
        let top = || sheet.rows.iter().take(MOST_ROWS_ABOVE);
        if top().flat_map(|row| &row.cells).any(|cell| names::key(&cell.text) == key) {
            continue;
        }
        let header = top().flat_map(|row| &row.withheld).find(|it| names::key(&it.text) == key);
        let column = header.map(|header| header.column).or_else(|| column_index(name));
        if let Some(column) = column.filter(|column| hidden.contains(column)) {
            sheet.reveal(column);
        }
    }
}

fn likeliest_header(rows: &[Row], options: &TableOptions) -> Option<usize> {
    let filled = rows.iter().enumerate().filter(|(_, row)| !row.cells.is_empty());
    let rows = &rows[..=filled.take(MOST_ROWS_ABOVE).last()?.0];
    let named: Vec<String> = options.columns.iter().map(|(_, name)| names::key(name)).collect();
    let widest = rows.iter().map(|row| row.cells.len()).max()?;
    let weight = |text: &str| match names::item(text) {
        _ if named.contains(&names::key(text)) => 10,
        // "Owner:" labels a field of the title block more often than a column.
        _ if text.ends_with(':') => usize::from(names::is_usual(text)),
        Some((rank, _)) if rank != Rank::Qualified => 3,
        item => 2 * usize::from(item.is_some() || names::is_usual(text)),
    };
    let first_full = rows.iter().position(|row| row.cells.len() * 2 > widest)?;
    let score = |(index, row): &(usize, &Row)| {
        let score: usize = row.own_cells().map(|cell| weight(&cell.text)).sum();
        // One usual word proves little in a title, or further down among the data.
        let is_odd = row.cells.len() * 2 <= widest || *index > first_full && score < 3;
        (if is_odd { score / 2 } else { score }, *index == first_full, row.cells.len())
    };
    let (best, _) = rows.iter().enumerate().rev().max_by_key(score)?;
    // A revision history under the tasks can have more usual headers than they do.
    let names_tasks = |row: &Row| {
        let is_sure = |text| names::item(text).is_some_and(|(rank, _)| rank <= Rank::Step);
        row.cells.iter().any(|cell| named.contains(&names::key(&cell.text)) || is_sure(&cell.text))
    };
    let heads_tasks = |index: &usize| {
        let row = &rows[*index];
        names_tasks(row) && row.cells.iter().filter(|cell| weight(&cell.text) > 1).count() > 1
    };
    let earlier = (0..best.saturating_sub(1)).find(heads_tasks);
    earlier.filter(|_| !names_tasks(&rows[best])).or(Some(best))
}

/// The sheets to read. Several are chosen unasked only if they have the same headers.
pub(super) fn frames<'a>(
    sheets: &'a [Sheet],
    options: &TableOptions,
) -> Result<Vec<Frame<'a>>, Refusal> {
    if !options.sheets.is_empty() && sheets.iter().any(|sheet| sheet.name.is_some()) {
        return options
            .sheets
            .iter()
            .map(|name| Frame::of(named(sheets, name)?, options))
            .collect();
    }
    let filled = sheets.iter().filter(|sheet| sheet.rows.iter().any(|row| !row.cells.is_empty()));
    let any_shown = filled.clone().any(|sheet| !sheet.is_hidden);
    let (mut frames, mut failure) = (Vec::new(), None);
    for sheet in filled.filter(|sheet| !sheet.is_hidden || !any_shown) {
        match Frame::of(sheet, options) {
            Ok(frame) => frames.push((frame.likelihood(options), frame)),
            Err(refusal) => failure = Some(refusal),
        }
    }
    let best = frames.iter().map(|(likelihood, _)| *likelihood).max();
    let frames: Vec<_> =
        frames.into_iter().filter(|each| Some(each.0) == best).map(|each| each.1).collect();
    let Some(first) = frames.first() else {
        let empty =
            || Refusal::new("the table is empty", "import a table with a row for each step");
        return Err(failure.unwrap_or_else(empty));
    };
    let is_alike =
        |frame: &Frame<'_>| frame.header.is_some_and(|row| first.is_repeated_header(row));
    if frames[1..].iter().all(is_alike) {
        return Ok(frames);
    }
    let names = listed(frames.iter().filter_map(|frame| frame.sheet.name.as_deref()));
    let example = first.sheet.name.as_deref().unwrap_or_default();
    Err(Refusal::new(
        format!("the procedure could be on any of the sheets {names}"),
        format!("say which, such as `--sheet {example:?}`; repeat the flag to import several"),
    ))
}

fn named<'a>(sheets: &'a [Sheet], name: &str) -> Result<&'a Sheet, Refusal> {
    let all = || sheets.iter().filter_map(|sheet| Some((sheet.name.as_deref()?, sheet)));
    let found = all()
        .find(|each| each.0 == name)
        .or_else(|| all().find(|each| names::key(each.0) == names::key(name)));
    found.map(|(_, sheet)| sheet).ok_or_else(|| {
        let help = format!("give `--sheet` one of {}", listed(all().map(|each| each.0)));
        Refusal::new(format!("no sheet is named {name:?}"), help)
    })
}

fn listed<'a>(mut names: impl Iterator<Item = &'a str>) -> String {
    let quoted = |name: &str| format!("{:?}", one_line(&name[..name.floor_char_boundary(60)]));
    let shown: Vec<String> = names.by_ref().take(20).map(quoted).collect();
    shown.join(", ") + if names.next().is_some() { ", …" } else { "" }
}
