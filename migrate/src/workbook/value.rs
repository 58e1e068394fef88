//! A value that calamine read, as text.

use std::fmt::Display;

use calamine::{Data, ExcelDateTime};

/// As pyxform turns a value into text.
pub(super) fn stored(value: &Data) -> String {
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
        _ => general(value).replace('\u{a0}', " "),
    }
}

/// As a cell without a number format shows it, with dates in ISO form.
pub(super) fn general(value: &Data) -> String {
    match value {
        Data::Float(value) => shown_digits(*value).to_string(),
        Data::Bool(value) => if *value { "TRUE" } else { "FALSE" }.into(),
        Data::DateTime(value) => moment(value),
        Data::DateTimeIso(value) => value.trim_end_matches("T00:00:00").into(),
        _ => value.to_string(),
    }
}

/// Spreadsheets show 15 digits, which hides the error of binary fractions.
pub(super) fn shown_digits(value: f64) -> f64 {
    format!("{value:.14e}").parse().unwrap_or(value)
}

fn moment(value: &ExcelDateTime) -> String {
    const YEAR_10000: f64 = 2_958_466.0;
    let days = value.as_f64();
    if !(0.0..YEAR_10000).contains(&days) {
        return shown_digits(days).to_string();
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
