//! How a row is answered.

use std::collections::HashSet;

use cuddler::AnswerType;

use super::answer_words::{DONE, YES_NO, by_wording, is_blank, named_type, split};
use super::columns::Columns;
use super::names::{is_among, key, words};
use super::{Role, prose};
use crate::markdown_text::one_line;
use crate::procedure::Choice;
use crate::workbook::{List, Row, Sheet};

pub(super) struct Answer {
    pub(super) kind: AnswerType,
    pub(super) options: Vec<Choice>,
    /// What a person has to decide.
    pub(super) doubt: Option<String>,
    /// The options cell says more than the options do.
    pub(super) leaves_text: bool,
    /// It is a task, and the table does not say how that is answered.
    pub(super) is_plain_tick: bool,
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
            let list = |&column| sheet.input(row.number, column)?.list.as_ref();
            match columns.answers.iter().find_map(list) {
                Some(List::Options(options)) => labels = options.to_vec(),
                Some(List::Formula(formula)) => {
                    let formula = prose::title(formula);
                    doubt = Some(format!("its options come from the formula {formula}; list them"));
                    named = Some((AnswerType::SelectOne, &[]));
                }
                None => labels.clone_from(&columns.header_options),
            }
        }
        let is_plain_tick = !branches
            && labels.is_empty()
            && doubt.is_none()
            && named.unwrap_or_else(|| by_wording(title)) == DONE;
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
            doubt.get_or_insert("it is a choice without options; list them".into());
            kind = AnswerType::ShortText;
        } else if labels.is_empty() {
            labels = implied.iter().map(|label| label.to_string()).collect();
        }
        Self { kind, options: with_values(labels), doubt, leaves_text, is_plain_tick }
    }

    /// The values of its yes and its no.
    pub(super) fn yes_and_no(&self) -> Option<(&str, &str)> {
        let find = |list| self.options.iter().find(|option| is_among(&key(&option.label), list));
        let (yes, no) = (find("yes y true pass ja oui sí")?, find("no n false fail nein non")?);
        (self.kind == AnswerType::SelectOne).then_some((&yes.value, &no.value))
    }
}

/// Words become a slug. Anything else, such as `01`, `A+` or `< 5`, is its own value.
fn with_values(labels: Vec<String>) -> Vec<Choice> {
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
        Choice { value, label }
    });
    options.collect()
}
