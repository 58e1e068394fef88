//! What calamine reads, as the text that people see.

use std::fmt::Display;
use std::io::Cursor;

use calamine::{
    Data, Dimensions, ExcelDateTime, Range, Reader, SheetType, SheetVisible, Xls, XlsError,
    XlsOptions,
};

use super::Values;
use super::budget::{Budget, MAX_CELLS};
use super::sheet::{Area, Grid, Sheet};
use crate::refusal::Refusal;

pub(super) fn read_xls(
    bytes: &[u8],
    values: Values,
    budget: &mut Budget,
) -> Result<Vec<Sheet>, Refusal> {
    let mut options = XlsOptions::default();
    options.max_cells = MAX_CELLS;
    let mut book =
        Xls::new_with_options(Cursor::new(bytes), options).map_err(|cause| match cause {
            XlsError::Password => Refusal::encrypted(),
            _ if cause.to_string().contains(&MAX_CELLS.to_string()) => too_spread_out(),
            _ => Refusal::damaged(cause),
        })?;
    let mut sheets = Vec::new();
    for (name, is_hidden) in worksheets(book.sheets_metadata()) {
        let mut grid = Grid::new(budget);
        fill(&mut grid, &book.worksheet_range(&name).map_err(Refusal::damaged)?, values)?;
        for merged in book.merge_cells_by_sheet_name(&name).map_err(Refusal::damaged)? {
            if values == Values::Shown {
                grid.merge(area(merged));
            }
        }
        sheets.push(grid.finish(Some(name), is_hidden)?);
    }
    Ok(sheets)
}

/// calamine holds every cell between the first and the last of an xls or ods sheet.
pub(super) fn too_spread_out() -> Refusal {
    Refusal::new(
        "its filled cells span more than the limit of 10 million cells",
        "delete the stray cells far from the table, or save it as .xlsx",
    )
}

/// Each name, and whether that sheet is hidden. Charts and macros have no cells.
pub(super) fn worksheets(all: &[calamine::Sheet]) -> Vec<(String, bool)> {
    all.iter()
        .filter(|sheet| sheet.typ == SheetType::WorkSheet)
        .map(|sheet| (sheet.name.clone(), sheet.visible != SheetVisible::Visible))
        .collect()
}

pub(super) fn area(Dimensions { start, end }: Dimensions) -> Area {
    Area {
        rows: start.0 as usize + 1..=end.0 as usize + 1,
        columns: start.1 as usize..=end.1 as usize,
    }
}

pub(super) fn fill(
    grid: &mut Grid<'_>,
    range: &Range<Data>,
    values: Values,
) -> Result<(), Refusal> {
    let (top, left) = range.start().unwrap_or_default();
    range.used_cells().try_for_each(|(row, column, value)| {
        grid.fill(top as usize + row + 1, left as usize + column, &text(value, "", values))
    })
}

/// `format` is the cell's number format, such as `0.00`, where that is known.
pub(super) fn text(value: &Data, format: &str, values: Values) -> String {
    match values {
        Values::Shown => shown(value, format),
        Values::Stored => stored(value),
    }
}

/// As pyxform turns a value into text.
fn stored(value: &Data) -> String {
    match value {
        Data::Float(value) => value.to_string(),
        Data::DateTime(value) if value.as_f64() >= 1.0 && !value.is_duration() => {
            let (year, month, day, hour, minute, second, _) = value.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
        Data::DateTime(value) => {
            let seconds = (value.as_f64() * 86_400.0).round() as u64;
            format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
        }
        _ => shown(value, "").replace('\u{a0}', " "),
    }
}

fn shown(value: &Data, format: &str) -> String {
    match value {
        Data::Float(value) => number(*value, format),
        Data::Int(value) if !format.is_empty() => number(*value as f64, format),
        Data::Bool(value) => if *value { "TRUE" } else { "FALSE" }.into(),
        Data::DateTime(value) => moment(value),
        Data::DateTimeIso(value) => value.trim_end_matches("T00:00:00").into(),
        _ => value.to_string(),
    }
}

fn number(value: f64, format: &str) -> String {
    let (value, unit) = if format.ends_with('%') { (value * 100.0, "%") } else { (value, "") };
    let value = shown_digits(value);
    let pattern = format.trim_end_matches('%');
    if pattern.len() > 30 || !pattern.starts_with('0') || pattern.contains(|c| !"0.".contains(c)) {
        return format!("{value}{unit}");
    }
    let decimals = pattern.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    // Spreadsheets round a half away from zero, and `format!` would round it to even.
    let scale = 10_f64.powi(decimals as i32);
    let rounded = shown_digits(value * scale).round() / scale;
    let value = if rounded.is_finite() { rounded } else { value };
    format!("{value:0width$.decimals$}{unit}", width = pattern.len())
}

/// Spreadsheets show 15 digits, which hides the error of binary fractions.
fn shown_digits(value: f64) -> f64 {
    format!("{value:.14e}").parse().unwrap_or(value)
}

fn moment(value: &ExcelDateTime) -> String {
    const YEAR_10000: f64 = 2_958_466.0;
    let days = value.as_f64();
    if !(0.0..YEAR_10000).contains(&days) {
        return number(days, "");
    }
    if value.is_duration() || days < 1.0 {
        let seconds = (days * 86_400.0).round() as u64;
        return clock(seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
    let (year, month, day, hour, minute, second, _) = value.to_ymd_hms_milli();
    let date = format!("{year:04}-{month:02}-{day:02}");
    match (hour, minute, second) {
        (0, 0, 0) => date,
        _ => format!("{date} {}", clock(hour, minute, second.into())),
    }
}

fn clock(hours: impl Display, minutes: impl Display, seconds: u64) -> String {
    let seconds = if seconds == 0 { String::new() } else { format!(":{seconds:02}") };
    format!("{hours:02}:{minutes:02}{seconds}")
}
