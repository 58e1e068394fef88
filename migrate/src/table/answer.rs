//! How a row is answered.

use std::collections::HashSet;

use cuddler::AnswerType;

use super::Role;
use super::columns::Columns;
use super::names::{is_among, key, words};
use super::workbook::{Row, Sheet};
use crate::markdown_text::one_line;

pub(super) struct Answer {
    pub(super) kind: AnswerType,
    /// Each value with its label.
    pub(super) options: Vec<(String, String)>,
    /// What a person has to decide.
    pub(super) doubt: Option<String>,
    /// The options cell says more than the options do.
    pub(super) leaves_text: bool,
}

/// What a type column can say: an answer type, and the options that it implies.
type Named = (AnswerType, &'static [&'static str]);

const YES_NO: Named = (AnswerType::SelectOne, &["Yes", "No"]);
const DONE: Named = (AnswerType::SelectOne, &["Done", "Not done", "Not applicable"]);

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

impl Answer {
    pub(super) fn of(
        sheet: &Sheet,
        row: &Row,
        columns: &Columns,
        title: &str,
        branches: bool,
    ) -> Self {
        let written = columns.text(row, Role::Type);
        let cell = columns.text(row, Role::Options).filter(|cell| !is_blank(cell));
        let (mut labels, mut leaves_text) = cell.map(split).unwrap_or_default();
        let mut named = written.and_then(named_type);
        let mut doubt = written
            .filter(|text| named.is_none() && !is_blank(text))
            .map(|text| format!("{text:?} is no answer type that we know; choose one"));
        if labels.len() == 1 && named.is_none_or(|named| named.0 != AnswerType::SelectMany) {
            (named, leaves_text) = (named.or_else(|| cell.and_then(named_type)), true);
            labels.clear();
        }
        if labels.iter().any(|label| key(label).starts_with("openresponse")) {
            doubt.get_or_insert(
                "one of its options is a free answer; ask for that separately".into(),
            );
        }
        let is_select = |kind| matches!(kind, AnswerType::SelectOne | AnswerType::SelectMany);
        if labels.is_empty()
            && named.is_none_or(|(kind, implied)| is_select(kind) && implied.is_empty())
        {
            let list = columns.answers.iter().find_map(|&column| sheet.list(row.number, column));
            labels = list.unwrap_or(&columns.header_options).to_vec();
        }
        let (mut kind, implied) = match named {
            Some(DONE)
                if !labels.is_empty() && written.is_some_and(|text| key(text) == "checkbox") =>
            {
                (AnswerType::SelectMany, DONE.1)
            }
            Some(DONE) | None if branches => YES_NO,
            Some(named) => named,
            None if !labels.is_empty() => YES_NO,
            None => by_wording(title),
        };
        if !is_select(kind) {
            leaves_text = true;
            labels.clear();
        } else if labels.is_empty() && implied.is_empty() {
            doubt = Some("it is a choice without options; list them".into());
            kind = AnswerType::ShortText;
        } else if labels.is_empty() {
            labels = implied.iter().map(|label| label.to_string()).collect();
        }
        Self { kind, options: with_values(labels), doubt, leaves_text }
    }

    /// The values of its yes and its no.
    pub(super) fn yes_and_no(&self) -> Option<(&str, &str)> {
        let find = |list| self.options.iter().find(|(_, label)| is_among(&key(label), list));
        let (yes, no) = (find("yes y true pass ja oui sí")?, find("no n false fail nein non")?);
        (self.kind == AnswerType::SelectOne).then_some((&yes.0, &no.0))
    }
}

/// What people type to leave a cell empty.
pub(super) fn is_blank(text: &str) -> bool {
    matches!(&*key(text), "-" | "--" | "–" | "—" | "na" | "none")
}

fn by_wording(title: &str) -> Named {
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
fn split(cell: &str) -> (Vec<String>, bool) {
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

/// Words become a slug. Anything else, such as `01`, `A+` or `< 5`, is its own value.
fn with_values(labels: Vec<String>) -> Vec<(String, String)> {
    let (mut seen, mut values) = (HashSet::new(), HashSet::new());
    let labels = labels.iter().map(|label| one_line(label));
    let distinct = labels.filter(|label| !label.is_empty() && seen.insert(label.clone()));
    let options = distinct.map(|label| {
        let is_words = label.starts_with(char::is_alphabetic)
            && !label.contains(['+', '<', '>'])
            && !label.ends_with('-');
        let slug = words(&label).into_iter().take(6).collect::<Vec<_>>().join("-");
        let mut value = if is_words && !values.contains(&slug) { slug } else { label.clone() };
        while !values.insert(value.clone()) {
            value.push('_');
        }
        (value, label)
    });
    options.collect()
}
