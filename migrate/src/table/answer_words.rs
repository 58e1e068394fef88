//! The words by which a table says how its rows are answered.

use cuddler::AnswerType;

use super::names::{is_among, key, words};
use crate::markdown_text::one_line;
use crate::procedure::Ticks;

/// What a type column can say: an answer type, and the options that it implies.
pub(super) type Named = (AnswerType, &'static [&'static str]);

pub(super) const YES_NO: Named = (AnswerType::SelectOne, &["Yes", "No"]);
pub(super) const DONE: Named = (AnswerType::SelectOne, Ticks::Optional.labels());

const TYPES: &[(Named, &str)] = &[
    (YES_NO, "yesno yesorno yn boolean bool truefalse decision confirm confirmation"),
    ((AnswerType::SelectOne, &["Yes", "No", "N/A"]), "yesnona ynna"),
    ((AnswerType::SelectOne, &["Pass", "Fail"]), "passfail"),
    (DONE, "checkbox check tick task action"),
    (
        (AnswerType::SelectOne, &[]),
        "selectone select single singleselect singlechoice choice chooseone pickone dropdown radio radiobutton list enum multiplechoice",
    ),
    (
        (AnswerType::SelectMany, &[]),
        "selectmany selectmultiple multi multiple multiselect multichoice choosemany checkboxes selectall selectallthatapply checkallthatapply",
    ),
    (
        (AnswerType::Number, &[]),
        "number numeric integer int decimal float amount currency quantity count",
    ),
    ((AnswerType::Percentage, &[]), "percentage percent pct %"),
    ((AnswerType::Date, &[]), "date"),
    (
        (AnswerType::ShortText, &[]),
        "shorttext text short string shortanswer singleline name email phone url",
    ),
    (
        (AnswerType::LongText, &[]),
        "longtext long paragraph textarea multiline freetext longanswer comment note memo",
    ),
];

pub(super) fn named_type(text: &str) -> Option<Named> {
    let key = key(text.split('(').next().unwrap_or(text));
    let key = ["openresponse", "openended"]
        .iter()
        .find_map(|open| key.strip_prefix(open))
        .unwrap_or(&key);
    TYPES.iter().find(|(_, list)| is_among(key, list)).map(|(named, _)| *named)
}

/// Whether it is an answer, or a tick.
pub(super) fn is_verdict(text: &str) -> bool {
    is_among(&key(text), "yes no y n na notapplicable pass fail ok nok true false done x ✓ ✔ ☐ ☑ ☒")
}

pub(super) fn options_in_headers<'a>(headers: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut alone = Vec::new();
    for header in headers {
        let inner = header.rsplit('(').next().unwrap_or(header).trim_end_matches([')', '?']);
        let options = split(inner).0;
        if options.len() > 1 && options.iter().all(|option| is_verdict(option)) {
            return options;
        }
        alone.extend(is_verdict(header).then(|| one_line(header)));
    }
    if alone.len() > 1 { alone } else { Vec::new() }
}

/// What people type to leave a cell empty.
pub(super) fn is_blank(text: &str) -> bool {
    matches!(&*key(text), "-" | "--" | "–" | "—" | "na" | "none")
}

pub(super) fn by_wording(title: &str) -> Named {
    let words = words(title);
    let word = |index: usize| words.get(index).map_or("", String::as_str);
    let opens_closed = is_among(word(0), "do have can will should");
    match (word(0), word(1)) {
        ("is" | "are" | "was" | "were" | "does" | "did" | "has", _) => YES_NO,
        _ if !title.contains(['?', '？']) => DONE,
        ("how", "many" | "much") => (AnswerType::Number, &[]),
        ("who" | "where" | "which", _) => (AnswerType::ShortText, &[]),
        ("what" | "why" | "how", _) => (AnswerType::LongText, &[]),
        ("when", _) if !title.contains(',') => (AnswerType::ShortText, &[]),
        _ if opens_closed || title.ends_with(['?', '？']) => YES_NO,
        _ => DONE,
    }
}

/// The options in one cell, and whether it holds other text too.
pub(super) fn split(cell: &str) -> (Vec<String>, bool) {
    let lines: Vec<&str> = cell.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let marked: Vec<&str> = lines.iter().copied().filter_map(without_marker).collect();
    if marked.len() > 1 {
        return (marked.iter().copied().map(one_line).collect(), marked.len() < lines.len());
    }
    // The slash of "N/A" separates nothing.
    let cell = cell.replace("N/A", "N\0A").replace("n/a", "n\0a");
    let separator = ['\n', '|', ';', ',', '/'].into_iter().find(|&each| cell.contains(each));
    let mut depth = 0_usize;
    let labels = cell.split(|c| {
        depth = match c {
            '(' => depth + 1,
            ')' => depth.saturating_sub(1),
            _ => depth,
        };
        Some(c) == separator && (depth == 0 || c == '\n')
    });
    let labels = labels.map(|label| one_line(label).replace('\0', "/"));
    (labels.filter(|label| !label.is_empty()).collect(), false)
}

/// The text after `a)`, `1.` or a bullet.
fn without_marker(line: &str) -> Option<&str> {
    let (marker, rest) = line.split_once(char::is_whitespace)?;
    let counter = marker.trim_start_matches('(').strip_suffix([')', '.']);
    let counts = |text: &str| text.len() == 1 || text.parse::<u8>().is_ok();
    (counter.is_some_and(counts) || is_among(marker, "- * • ☐ □ ○")).then_some(rest)
}
