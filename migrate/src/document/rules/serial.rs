//! The codes by which authors count headings without a list's number: `MO1`, `T-01`, `Day 2`.

pub(super) struct Serial<'a> {
    /// `T-` in `T-01: Drawer stuck`.
    pub(super) prefix: &'a str,
    pub(super) value: u32,
    pub(super) rest: &'a str,
}

pub(super) fn of(heading: &str) -> Option<Serial<'_>> {
    const LONGEST_PREFIX: usize = 12;
    let start = heading.bytes().take(LONGEST_PREFIX).position(|byte| byte.is_ascii_digit());
    let Some(start) = start else { return lettered(heading) };
    let (prefix, rest) = heading.split_at(start);
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    let (number, rest) = rest.split_at(digits);
    let is_one_word = prefix.starts_with(char::is_alphabetic)
        && !prefix.trim_end_matches([' ', '#']).contains(' ');
    if !is_one_word || digits > 3 {
        return None;
    }
    Some(Serial { prefix, value: number.parse().ok()?, rest: after_code(rest)? })
}

/// `Part B: Rinse`.
fn lettered(heading: &str) -> Option<Serial<'_>> {
    let (prefix, rest) = heading.split_once(' ')?;
    let letter = rest.bytes().next().filter(u8::is_ascii_uppercase)?;
    let is_set_off = rest[1..].is_empty() || rest[1..].trim_start().starts_with(SEPARATORS);
    let rest = after_code(&rest[1..]).filter(|_| is_set_off)?;
    Some(Serial { prefix, value: u32::from(letter - b'A') + 1, rest })
}

const SEPARATORS: [char; 7] = [':', '.', ')', '-', '–', '—', '：'];

/// `None` if the code goes on, as in `v1.2` and `H2O`.
fn after_code(text: &str) -> Option<&str> {
    let goes_on = text.starts_with(char::is_alphanumeric)
        || text.strip_prefix('.').is_some_and(|it| it.starts_with(char::is_numeric));
    (!goes_on).then(|| text.trim_start_matches(|c| c == ' ' || SEPARATORS.contains(&c)))
}

/// Splits `2 Load`, `2️⃣ Load` and `🔧 2. Load` into 2 and `Load`.
pub(super) fn bare(heading: &str) -> Option<(u32, &str)> {
    const UNITS: [&str; 6] = ["minute", "hour", "day", "week", "month", "year"];
    let text = heading.trim_start_matches(|c: char| !c.is_ascii() && !c.is_alphanumeric());
    let text = text.trim_start();
    let (number, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let rest = rest.trim_start_matches(['\u{fe0f}', '\u{20e3}', '.', ')']).strip_prefix(' ')?;
    let unit = super::vocabulary::first_word(rest);
    let is_amount =
        rest.starts_with(char::is_lowercase) || UNITS.contains(&unit.trim_end_matches('s'));
    (number.len() <= 2 && !is_amount).then_some((number.parse().ok()?, rest))
}
