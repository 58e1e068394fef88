//! What people type, as an answer. What could mean two things is refused, never guessed.

use cuddler_rules::known::KnownType;
use serde_json::Value;

use super::exchange::MOST_BYTES;
use crate::answers;
use crate::{Date, Question};

pub(super) const PAST_THE_LIMIT: &str = "the answer is past the limit of 1 MiB";

/// What was typed, without what a terminal or a form adds to it.
fn tidy(typed: &str) -> Result<String, String> {
    if typed.len() > MOST_BYTES {
        return Err(PAST_THE_LIMIT.into());
    }
    Ok(typed.trim_start_matches('\u{feff}').trim().replace("\r\n", "\n"))
}

/// Free text, which must say something.
pub(super) fn words(typed: &str) -> Result<String, String> {
    let text = tidy(typed)?;
    if text.is_empty() { Err("an answer is needed".into()) } else { Ok(text) }
}

pub(super) fn parse(question: &Question, typed: &str) -> Result<Value, String> {
    let text = &*tidy(typed)?;
    let value = match question.answer_type().known() {
        KnownType::SelectOne => option(question, text)?.into(),
        KnownType::SelectMany => options(question, text)?.into(),
        KnownType::Number => number(without_unit(question, text))?,
        KnownType::Percentage => {
            number(text.to_lowercase().trim_end_matches("percent").trim_end_matches(['%', '％']))?
        }
        KnownType::Date => date(text)?.to_string().into(),
        KnownType::ShortText | KnownType::LongText => words(text)?.into(),
    };
    answers::value::check(question, &value).map_err(|cause| format!("that {cause}"))?;
    if let Some(wanted) = answers::value::out_of_bounds(question, &value) {
        return Err(format!("{value} is out of range; give {wanted}"));
    }
    check_whole(question, &value)?;
    Ok(value)
}

/// No route can test for a whole number, so a fraction is refused only where a person can be asked again.
pub(super) fn check_whole(question: &Question, value: &Value) -> Result<(), String> {
    if question.is_whole() && value.as_f64().is_some_and(|number| number.fract() != 0.0) {
        return Err(format!("{value} is not a whole number"));
    }
    Ok(())
}

/// Whether options can be picked by their place in the list, with no risk of meaning a value.
pub(super) fn is_numbered(question: &Question) -> bool {
    !question.options().iter().any(|option| {
        [option.value(), option.label()].iter().any(|text| text.trim().parse::<usize>().is_ok())
    })
}

fn option<'a>(question: &'a Question, text: &str) -> Result<&'a str, String> {
    let (options, lower) = (question.options(), text.to_lowercase());
    let spelled_out = match lower.trim_end_matches('.') {
        "y" => "yes",
        "n" => "no",
        other => other,
    };
    for wanted in [lower.as_str(), spelled_out] {
        let matches = |name: &str| {
            name.split_whitespace()
                .map(str::to_lowercase)
                .eq(wanted.split_whitespace().map(String::from))
        };
        match options
            .iter()
            .filter(|option| matches(option.value()) || matches(option.label()))
            .collect::<Vec<_>>()[..]
        {
            [] => {}
            [only] => return Ok(only.value()),
            ref several => {
                let exact =
                    several.iter().map(|option| option.value()).find(|value| *value == text);
                return exact.ok_or_else(|| {
                    format!("{text:?} could mean several options; type one's value")
                });
            }
        }
    }
    let place = spelled_out.parse::<usize>().ok().filter(|_| is_numbered(question));
    let picked = place.and_then(|place| options.get(place.checked_sub(1)?));
    picked.map(|option| option.value()).ok_or_else(|| format!("{text:?} is not one of the options"))
}

fn options<'a>(question: &'a Question, text: &str) -> Result<Vec<&'a str>, String> {
    // A label may itself hold a comma.
    if let Ok(only) = option(question, text) {
        return Ok(vec![only]);
    }
    let separators: &[char] = if text.contains(';') {
        &[';']
    } else if text.contains(char::is_alphabetic) {
        &[',']
    } else {
        &[',', ' ']
    };
    let parts = text
        .split(separators)
        .map(str::trim)
        .filter(|part| !part.is_empty() && !text.eq_ignore_ascii_case("none"));
    let picked = parts.map(|part| option(question, part)).collect::<Result<Vec<_>, _>>()?;
    Ok(question
        .options()
        .iter()
        .map(|option| option.value())
        .filter(|value| picked.contains(value))
        .collect())
}

/// The case stays as it is, since `mW` and `MW` are different units.
fn without_unit<'a>(question: &Question, text: &'a str) -> &'a str {
    let Some(unit) = question.unit() else { return text };
    match text.strip_suffix(unit) {
        Some(number) if !number.is_empty() && !unit.starts_with(char::is_numeric) => number,
        _ => text,
    }
}

fn number(text: &str) -> Result<Value, String> {
    let text = text.trim().replace('−', "-");
    let fault = || format!("{text:?} is not a number; write it like 12 or 1234.5");
    let (whole, fraction) = match text.split_once(',') {
        Some((before, after)) if !text.contains('.') && !after.contains(',') => {
            if after.len() == 3
                && !before.contains(char::is_whitespace)
                && before.trim_start_matches('-') != "0"
            {
                return Err(format!(
                    "{text:?} could mean {before}{after} or {before}.{after}; write one of those"
                ));
            }
            (before, Some(after))
        }
        _ => text
            .split_once('.')
            .map_or((text.as_str(), None), |(whole, fraction)| (whole, Some(fraction))),
    };
    let groups: Vec<&str> = whole.split(|c: char| c == ',' || c.is_whitespace()).collect();
    if groups[1..].iter().any(|group| group.len() != 3) {
        return Err(fault());
    }
    let plain =
        fraction.map_or(groups.concat(), |fraction| format!("{}.{fraction}", groups.concat()));
    let real = || plain.parse::<f64>().ok().filter(|number| number.is_finite()).map(Value::from);
    plain.parse::<i64>().ok().map(Value::from).or_else(real).ok_or_else(fault)
}

fn date(text: &str) -> Result<Date, String> {
    const MONTHS: [&str; 12] = [
        "january",
        "february",
        "march",
        "april",
        "may",
        "june",
        "july",
        "august",
        "september",
        "october",
        "november",
        "december",
    ];
    let lower = text.to_lowercase();
    let parts: Vec<&str> = lower
        .split(|c: char| !c.is_alphanumeric())
        .filter(|part| !part.is_empty() && *part != "of")
        .collect();
    let named = |part: &str| {
        MONTHS
            .iter()
            .zip(1..)
            .find(|(name, _)| part.len() >= 3 && name.starts_with(part))
            .map(|month| month.1)
    };
    let small = |part: &str| {
        ["st", "nd", "rd", "th"]
            .iter()
            .find_map(|ending| part.strip_suffix(ending))
            .unwrap_or(part)
            .parse::<u8>()
            .ok()
    };
    let make = |year: &str, month: &str, day: &str| {
        Date::new(
            year.parse().ok().filter(|_| year.len() == 4)?,
            named(month).or(small(month))?,
            small(day)?,
        )
    };
    let readings = match parts[..] {
        [year, month, day] if year.len() == 4 && year.parse::<u16>().is_ok() => {
            [make(year, month, day), None]
        }
        [first, second, year] => [make(year, second, first), make(year, first, second)],
        _ => [None, None],
    };
    match readings {
        [Some(one), Some(other)] if one != other => {
            Err(format!("{text:?} could mean {one} or {other}; write one of those"))
        }
        [one, other] => {
            one.or(other).ok_or_else(|| format!("{text:?} is not a date; write it as YYYY-MM-DD"))
        }
    }
}
