//! The syntax of single values. The `const` functions also run inside derived code.

/// Whether `text` is lower-case words joined by single hyphens, starting with a letter.
pub const fn is_id(text: &str) -> bool {
    let mut rest = text.as_bytes();
    if !matches!(rest, [b'a'..=b'z', ..]) {
        return false;
    }
    while let [b'a'..=b'z' | b'0'..=b'9', tail @ ..]
    | [b'-', b'a'..=b'z' | b'0'..=b'9', tail @ ..] = rest
    {
        rest = tail;
    }
    rest.is_empty()
}

/// Why `text` is not an id, if it is not.
pub fn id_fault(text: &str) -> Option<String> {
    if is_id(text) {
        return None;
    }
    let cause = match text.chars().find(|c| !matches!(c, 'a'..='z' | '0'..='9' | '-')) {
        _ if text.is_empty() => "it is empty".to_owned(),
        Some(c) if c.is_ascii_uppercase() => "ids have no capital letters".to_owned(),
        Some(c) => format!("ids hold only a-z, 0-9 and hyphens, not {c:?}"),
        None if !text.starts_with(|c: char| c.is_ascii_lowercase()) => {
            "ids start with a letter".to_owned()
        }
        None => "a hyphen must stand between two letters or digits".to_owned(),
    };
    let fixed = crate::naming::kebab_case(text);
    let advice = if is_id(&fixed) { format!("; try {fixed:?}") } else { String::new() };
    Some(format!("{text:?} is not a valid id: {cause}{advice}"))
}

/// Whether `text` is a letter followed by letters, digits and underscores.
pub fn is_output_key(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_')
}

/// Why `text` is not an output key, if it is not.
pub fn output_key_fault(text: &str) -> Option<String> {
    (!is_output_key(text)).then(|| {
        format!("{text:?} is not a valid output key: use a letter, then letters, digits or `_`")
    })
}

/// Whether `text` is empty, or only white space and byte order marks.
pub const fn is_blank(text: &str) -> bool {
    let mut rest = text.as_bytes();
    while let [b'\t'..=b'\r' | b' ', tail @ ..]
    | [0xC2, 0x85 | 0xA0, tail @ ..]
    | [0xE1, 0x9A, 0x80, tail @ ..]
    | [0xE2, 0x80, 0x80..=0x8B | 0xA8 | 0xA9 | 0xAF, tail @ ..]
    | [0xE2, 0x81, 0x9F, tail @ ..]
    | [0xE3, 0x80, 0x80, tail @ ..]
    | [0xEF, 0xBB, 0xBF, tail @ ..] = rest
    {
        rest = tail;
    }
    rest.is_empty()
}

/// What an importer leaves where a person has to decide.
pub const UNRESOLVED_MARKER: &str = "<UNRESOLVED";

/// The first marker in `text`, cut at its `>` or at the end of its line.
pub fn unresolved_marker(text: &str) -> Option<&str> {
    let mut starts = text.match_indices('<').map(|(start, _)| &text[start..]);
    let line = starts.find(|rest| rest.starts_with(UNRESOLVED_MARKER))?.lines().next()?;
    line.split_inclusive('>').next()
}

/// The three numbers of `MAJOR.MINOR.PATCH`.
pub const fn parse_version(text: &str) -> Option<[u64; 3]> {
    let mut numbers = [0_u64; 3];
    let (mut part, mut digits) = (0, 0);
    let mut rest = text.as_bytes();
    while let [byte, tail @ ..] = rest {
        match *byte {
            b'.' if digits > 0 && part < 2 => (part, digits) = (part + 1, 0),
            b'0'..=b'9' if digits == 0 || numbers[part] > 0 => {
                let Some(tens) = numbers[part].checked_mul(10) else { return None };
                let Some(sum) = tens.checked_add((*byte - b'0') as u64) else { return None };
                numbers[part] = sum;
                digits += 1;
            }
            _ => return None,
        }
        rest = tail;
    }
    if part == 2 && digits > 0 { Some(numbers) } else { None }
}

/// Whether `text` is `MAJOR.MINOR.PATCH`, however large the numbers.
pub fn is_version(text: &str) -> bool {
    let is_number = |part: &str| is_digits(part) && (part == "0" || !part.starts_with('0'));
    text.split('.').count() == 3 && text.split('.').all(is_number)
}

/// Why `text` is not a version, given that [`parse_version`] refused it.
pub fn version_fault(text: &str) -> String {
    let cause = if is_version(text) {
        "a number in it is too large"
    } else if text.contains(['-', '+']) {
        "the standard has no pre-release or build suffix; write MAJOR.MINOR.PATCH, like \"1.0.0\""
    } else if text.split('.').count() == 3 && text.split('.').all(is_digits) {
        "its numbers must have no leading zeros"
    } else {
        "write three numbers, MAJOR.MINOR.PATCH, like \"1.0.0\""
    };
    format!("{text:?} is not a valid version: {cause}")
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit())
}

/// The length of a month, or 0 if there is no such month.
pub const fn days_in_month(year: u16, month: u8) -> u8 {
    match month {
        1 | 3 | 5 | 7 | 8 | 10 | 12 => 31,
        4 | 6 | 9 | 11 => 30,
        2 if year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400)) => {
            29
        }
        2 => 28,
        _ => 0,
    }
}

/// The year, month and day of `YYYY-MM-DD`, or why `text` is no date.
pub fn parse_date(text: &str) -> Result<(u16, u8, u8), String> {
    let fault = |cause: String| format!("{text:?} is not a valid date: {cause}");
    let [year, month, day] = fixed_width_numbers(text, '-', [4, 2, 2])
        .ok_or_else(|| fault("write it as YYYY-MM-DD".into()))?;
    let (month, day) = (month as u8, day as u8);
    match days_in_month(year, month) {
        0 => Err(fault(format!("there is no month {month}"))),
        last if day == 0 || day > last => Err(fault(format!("that month has days 1 to {last}"))),
        _ => Ok((year, month, day)),
    }
}

fn fixed_width_numbers<const N: usize>(
    text: &str,
    separator: char,
    widths: [usize; N],
) -> Option<[u16; N]> {
    let mut parts = text.split(separator);
    let mut numbers = [0; N];
    for (number, width) in numbers.iter_mut().zip(widths) {
        *number =
            parts.next().filter(|part| part.len() == width && is_digits(part))?.parse().ok()?;
    }
    parts.next().is_none().then_some(numbers)
}

/// The `date` format.
pub fn is_date(text: &str) -> bool {
    parse_date(text).is_ok()
}

/// The `date-time` format of RFC 3339. Date libraries take many more spellings than this.
pub fn is_date_time(text: &str) -> bool {
    let check = || {
        let (date, rest) = text.split_once(['T', 't'])?;
        let (time, zone) = rest.split_at(rest.find(['Z', 'z', '+', '-'])?);
        let (time, fraction) = time.split_once('.').unwrap_or((time, "0"));
        let [hour, minute, second] = fixed_width_numbers(time, ':', [2, 2, 2])?.map(i32::from);
        let offset = match zone.split_at(1) {
            ("Z" | "z", "") => 0,
            (sign @ ("+" | "-"), amount) => {
                let [hours @ 0..24, minutes @ 0..60] = fixed_width_numbers(amount, ':', [2, 2])?
                else {
                    return None;
                };
                i32::from(hours * 60 + minutes) * if sign == "-" { -1 } else { 1 }
            }
            _ => return None,
        };
        let last_minute_of_utc_day = (hour * 60 + minute - offset).rem_euclid(1440) == 1439;
        let second_exists = second < 60 || (second == 60 && last_minute_of_utc_day);
        Some(is_date(date) && is_digits(fraction) && hour < 24 && minute < 60 && second_exists)
    };
    check() == Some(true)
}

/// The `uri` format.
pub fn is_uri(text: &str) -> bool {
    fluent_uri::Uri::parse(text).is_ok()
}

/// The `uri-reference` format.
pub fn is_uri_reference(text: &str) -> bool {
    fluent_uri::UriRef::parse(text).is_ok()
}

/// Why `text` cannot be a catalog's source repository, if it cannot.
pub fn repository_fault(text: &str) -> Option<String> {
    (!is_uri(text)).then(|| {
        format!(
            "the source repository {text:?} is not a URI, like \"https://example.com/sops.git\""
        )
    })
}

/// Why `text` cannot be a catalog's export time, if it cannot.
pub fn export_time_fault(text: &str) -> Option<String> {
    (!is_date_time(text)).then(|| {
        format!("the export time {text:?} is not an RFC 3339 time, like \"2026-01-31T09:00:00Z\"")
    })
}

/// Whether `text` is 64 hexadecimal digits.
pub fn is_sha256(text: &str) -> bool {
    text.len() == 64 && text.bytes().all(|b| b.is_ascii_hexdigit())
}
