//! Number formats, which give a value its unit, its currency and its precision.

use calamine::Data;
use ssfmt::ast::{DatePart, FormatPart};
use ssfmt::{FormatOptions, NumberFormat, Section};

use crate::workbook::content::{Content, Look};
use crate::workbook::value;

/// Excel's own limit.
const LONGEST_CODE: usize = 255;
/// From here on, ssfmt gets digits wrong.
const TOO_LARGE: f64 = 1e15;

#[derive(Default)]
pub(super) enum Format {
    #[default]
    General,
    /// `;;;`, which shows nothing.
    Blank,
    Known(NumberFormat),
    /// Such as `"max "General`, of which ssfmt loses the number. `@` stands for it.
    Worded(NumberFormat),
    Unknown,
}

impl Format {
    pub(super) fn parse(code: &str) -> Self {
        if code.is_empty() || code == "@" || code.eq_ignore_ascii_case("general") {
            Self::General
        } else if code == ";;;" {
            Self::Blank
        } else if code.chars().count() > LONGEST_CODE {
            Self::Unknown
        } else if code.contains("General") && !code.contains(';') {
            NumberFormat::parse(&code.replace("General", "@")).map_or(Self::Unknown, Self::Worded)
        } else if code.to_ascii_lowercase().contains("general") {
            Self::Unknown
        } else {
            NumberFormat::parse(code).map_or(Self::Unknown, Self::Known)
        }
    }

    pub(super) fn show(&self, value: &Data, look: Look) -> Content {
        let look = Look { is_hidden: matches!(self, Self::Blank), ..look };
        let (text, is_exact) = match (self, value) {
            (_, Data::Error(_)) => return Content::error(&value::general(value), look),
            (Self::Known(format), Data::String(text)) => (with_text(format, text), true),
            (Self::Worded(format), Data::Float(_)) => {
                (with_text(format, &value::general(value)), true)
            }
            (Self::Known(format), Data::Float(number)) => match with_number(format, *number) {
                Some(text) => (text, true),
                None => (value::general(value), false),
            },
            (Self::Known(format), Data::DateTime(_)) => (value::general(value), is_plain(format)),
            (Self::Unknown, Data::Float(_)) => (value::general(value), false),
            _ => (value::general(value), true),
        };
        let mut content = Content::of(&text, look);
        if !is_exact {
            content.approximate("is read without its number format, and may show otherwise");
        }
        content
    }
}

fn with_number(format: &NumberFormat, number: f64) -> Option<String> {
    if number.abs() >= TOO_LARGE || format.is_date_format() {
        return None;
    }
    let mut number = value::shown_digits(number);
    // 1.005 is a little less in binary, and Excel still rounds it up.
    if number.fract() != 0.0 && !format.has_condition() {
        number *= 1.0 + 2.0 * f64::EPSILON;
    }
    let mut text = format.try_format(number, &FormatOptions::default()).ok()?;
    if format.has_condition() {
        // ssfmt can lose the sign here.
        if number < 0.0 && !text.contains(['-', '(']) {
            return None;
        }
    } else {
        let index = if number < 0.0 { 1 } else { 2 * usize::from(number == 0.0) };
        let section = format.sections().get(index).or(format.sections().first())?;
        text = with_lost_words(section, text);
    }
    if text.trim().is_empty() {
        return None;
    }
    // Padding only lines the digits up.
    Some(text.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "))
}

/// ssfmt leaves out the words around a fraction or an exponent, such as their unit.
fn with_lost_words(section: &Section, text: String) -> String {
    let is_lossy = |part: &FormatPart| {
        matches!(part, FormatPart::Fraction { .. } | FormatPart::Scientific { .. })
    };
    if !section.parts.iter().any(is_lossy) {
        return text;
    }
    let (mut before, mut after, mut has_number) = (String::new(), String::new(), false);
    for part in &section.parts {
        match part {
            FormatPart::Literal(words) | FormatPart::EscapedLiteral(words) => {
                (if has_number { &mut after } else { &mut before }).push_str(words);
            }
            _ if is_lossy(part) || part.is_numeric_part() => {
                has_number = true;
                after.clear();
            }
            _ => {}
        }
    }
    let before = if text.contains(before.trim()) { "" } else { &before };
    let after = if text.trim_end().ends_with(after.trim()) { "" } else { &after };
    format!("{before}{}{after}", text.trim())
}

/// ssfmt finds the section for text only where it is the fourth, and not in `@" kg"`.
fn with_text(format: &NumberFormat, text: &str) -> String {
    let section = format.sections().last().filter(|section| section.has_text_placeholder());
    let Some(section) = section.filter(|_| !text.is_empty()) else { return text.into() };
    let mut shown = String::new();
    for part in &section.parts {
        match part {
            FormatPart::TextPlaceholder => shown += text,
            FormatPart::Literal(words) | FormatPart::EscapedLiteral(words) => shown += words,
            _ => {}
        }
    }
    shown
}

/// Whether an ISO date or time says what this format does, unlike `mmm yy` or `[m] "min"`.
fn is_plain(format: &NumberFormat) -> bool {
    let (mut has_date, mut has_day) = (false, false);
    for part in format.sections().iter().take(1).flat_map(|section| &section.parts) {
        match part {
            FormatPart::Literal(words) | FormatPart::EscapedLiteral(words)
                if words.contains(|c: char| c.is_alphabetic() && !"T年月日".contains(c)) =>
            {
                return false;
            }
            FormatPart::DatePart(DatePart::Day | DatePart::Day2) => has_day = true,
            FormatPart::DatePart(
                DatePart::Year2
                | DatePart::Year4
                | DatePart::MonthAbbr
                | DatePart::MonthFull
                | DatePart::DayAbbr
                | DatePart::DayFull,
            ) => has_date = true,
            _ => {}
        }
    }
    has_day || !has_date
}
