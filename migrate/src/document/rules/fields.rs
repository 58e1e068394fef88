//! What a passage asks its reader to fill in: written questions, blanks and boxes.

use super::marker::{self, BOXES};
use super::nodes::{Kind, Node};
use super::vocabulary::first_word;
use crate::document::outline::Inline;
use crate::markdown_text::one_line;
use crate::pattern::{Pattern, compiled};
use crate::word_list::lists;

static BLANK: Pattern = Pattern::new(|| compiled(r"_{3,}(?:[ /:-]{0,3}_{2,})*"));
static YES_NO: Pattern = Pattern::new(|| {
    compiled(r"[(\[]?(?-u:\b)(?i:yes|y) ?(?:/|or|_+) ?(?i:no|n)(?<na> ?/ ?(?i:n/?a))?[)\] _]*$")
});

pub(super) struct Field {
    pub(super) label: String,
    pub(super) answer: Answer,
}

pub(super) enum Answer {
    ShortText,
    /// Short text, whose label describes it at length.
    Parameter,
    LongText,
    Number,
    Date,
    YesNo,
    OneOf(Vec<String>),
    AnyOf(Vec<String>),
    /// Done, not done or not applicable.
    Check,
}

pub(super) fn of(node: &Node) -> Vec<Field> {
    match &node.kind {
        Kind::Table(rows) => in_table(rows),
        _ if marker::boxed(&node.text).is_some_and(|rest| rest.contains(BOXES)) => {
            in_line(&node.text)
        }
        _ => in_line(node.wording()),
    }
}

fn field(label: &str, answer: Answer) -> Field {
    Field { label: label.trim_matches([' ', ':', '：', ',', ';', '-', '|']).into(), answer }
}

fn in_line(text: &str) -> Vec<Field> {
    let text = text.replace("[ ]", "☐");
    let mut parts = text.split(BOXES).map(str::trim);
    let label = parts.next().unwrap_or_default();
    let mut options: Vec<&str> = parts.collect();
    // In `Yes ☐ No ☐`, each box follows its option.
    let label = match (label.rsplit_once(' ').unwrap_or(("", label)), options.last()) {
        ((label, first), Some(&"")) if first.eq_ignore_ascii_case("yes") => {
            options.insert(0, first);
            label
        }
        _ => label,
    };
    let has_box = !options.is_empty();
    options.retain(|option| option.contains(char::is_alphanumeric));
    if options.len() > 1 {
        return vec![field(label, choice(&options))];
    }
    if has_box {
        return vec![field(&one_line(&text.replace(BOXES, " ")), Answer::Check)];
    }
    if let Some(found) = YES_NO.captures(&text) {
        let options = &["Yes", "No", "N/A"][..2 + usize::from(found.name("na").is_some())];
        return vec![field(&text[..found.get(0).map_or(0, |all| all.start())], choice(options))];
    }
    let labels: Vec<&str> = BLANK.split(&text).collect();
    match labels[..] {
        [_] if text.ends_with(['?', '？']) => vec![field(&text, answer_to(&text))],
        [_] => Vec::new(),
        // A blank within a sentence, or before its unit, needs the words on both sides.
        [before, after] if after.contains(char::is_alphanumeric) => {
            vec![field(&format!("{before}___{after}"), blank(before))]
        }
        _ => (labels.iter().rev().skip(1).rev())
            .filter(|label| label.contains(char::is_alphanumeric))
            .map(|label| last_sentence(label))
            .map(|label| field(label, blank(label)))
            .collect(),
    }
}

/// In "Read the gauge. Pressure: ___" the label is "Pressure". "Serial No. Left" is one label.
fn last_sentence(text: &str) -> &str {
    let is_break = |(before, after): &(&str, &str)| {
        let words: Vec<&str> = before.split_whitespace().collect();
        let ends_in_word =
            words.last().is_some_and(|word| word.len() > 3 && word.chars().all(char::is_lowercase));
        words.len() > 2
            && ends_in_word
            && after.starts_with(char::is_uppercase)
            && after.contains(':')
    };
    text.rsplit_once(". ").filter(is_break).map_or(text, |(_, after)| after)
}

fn in_table(rows: &[Vec<Inline>]) -> Vec<Field> {
    let cells = |row: &[Inline]| row.iter().map(|cell| one_line(&cell.plain)).collect::<Vec<_>>();
    let header = rows.first().map(|row| cells(row)).unwrap_or_default();
    let verdicts: Vec<&str> =
        header.iter().map(String::as_str).filter(|it| is_verdict(it)).take(8).collect();
    let mut fields = Vec::new();
    for (index, row) in rows.iter().map(|row| cells(row)).enumerate() {
        let is_form = row.iter().any(|cell| cell.contains(BOXES) || cell.contains("[ ]"));
        if verdicts.len() > 1 {
            let label = row.iter().max_by_key(|cell| cell.len()).filter(|it| it.len() > 3);
            fields.extend(label.filter(|_| index > 0).map(|it| field(it, choice(&verdicts))));
        } else if is_form || row.iter().any(|cell| BLANK.is_match(cell)) {
            in_line(&row.join(" ")).into_iter().for_each(|field| append(&mut fields, field));
        } else {
            for pair in row.windows(2).filter(|pair| pair[1].is_empty()) {
                match pair[0].strip_suffix(':') {
                    Some(label) => fields.push(field(label, blank(label))),
                    None => fields.extend(in_line(&pair[0])),
                }
            }
        }
    }
    fields
}

/// Boxes without a label of their own go on with those of the row above.
fn append(fields: &mut Vec<Field>, field: Field) {
    match (fields.last_mut().map(|last| &mut last.answer), field.answer) {
        (Some(Answer::AnyOf(options)), Answer::AnyOf(more)) if field.label.is_empty() => {
            options.extend(more);
        }
        (_, answer) => fields.push(Field { label: field.label, answer }),
    }
}

pub(super) fn is_verdict(text: &str) -> bool {
    ["yes", "no", "n/a", "na", "not applicable", "pass", "fail"]
        .iter()
        .any(|verdict| text.trim_matches([' ', '/', ',']).eq_ignore_ascii_case(verdict))
}

pub(super) fn choice(options: &[&str]) -> Answer {
    let owned = || options.iter().map(|option| option.to_string()).collect();
    match options {
        [yes, no] if first_word(yes) == "yes" && no.eq_ignore_ascii_case("no") => Answer::YesNo,
        [first, ..] if is_verdict(first) => Answer::OneOf(owned()),
        _ => Answer::AnyOf(owned()),
    }
}

fn blank(label: &str) -> Answer {
    let label = label.to_lowercase();
    let has = |wanted: &[&str]| {
        label.split(|c: char| !c.is_alphabetic()).any(|word| wanted.contains(&word))
    };
    if has(&["date"]) && !has(&["time", "signature", "name", "initials"]) {
        Answer::Date
    } else if has(&["quantity", "count", "temperature", "weight"]) || label.contains("number of") {
        Answer::Number
    } else {
        Answer::ShortText
    }
}

fn answer_to(text: &str) -> Answer {
    const AUXILIARIES: &str = "is are was were do does did has have can could will would should";
    let question = text.rsplit(['.', ':']).next().unwrap_or(text).trim().to_lowercase();
    let word = first_word(&question);
    if question.starts_with("how many") {
        Answer::Number
    } else if ["what date", "on what date", "which date"].iter().any(|it| question.starts_with(it))
    {
        Answer::Date
    } else if let Some(options) = super::either::options(text) {
        Answer::OneOf(options)
    } else if lists(AUXILIARIES, &word) && !question.contains(" or ") {
        Answer::YesNo
    } else {
        Answer::LongText
    }
}
