//! The lists of the `choices` sheet.

use std::collections::HashMap;
use std::rc::Rc;

use super::cell::straightened;
use super::columns::Columns;
use super::expression::number;
use crate::markdown_text::{escaped, one_line};
use crate::procedure::Choice;
use crate::show_if::Number;
use crate::workbook::Row;

/// The options of a select. No value is there twice.
#[derive(Default, PartialEq)]
pub(super) struct Options {
    all: Vec<Choice>,
    by_value: HashMap<String, usize>,
    by_number: HashMap<Number, Vec<usize>>,
    has_spaces: bool,
}

#[derive(Default)]
pub(super) struct List<'a> {
    pub(super) options: Rc<Options>,
    pub(super) rows: Vec<ListRow<'a>>,
    /// What its options do not hold, in Markdown.
    pub(super) rest: String,
}

pub(super) struct ListRow<'a> {
    pub(super) row: &'a Row,
    pub(super) label: &'a str,
    /// An earlier row has its name.
    pub(super) is_repeat: bool,
    /// Its label is in another language than the chosen one.
    pub(super) is_foreign: bool,
}

pub(super) type Lists<'a> = HashMap<&'a str, List<'a>>;

impl Options {
    pub(super) fn only(value: &str, label: &str) -> Self {
        let mut options = Self::default();
        options.add(value, label);
        options
    }

    pub(super) fn all(&self) -> &[Choice] {
        &self.all
    }

    pub(super) fn position(&self, value: &str) -> Option<usize> {
        self.by_value.get(value).copied()
    }

    /// The positions of the values that are this number, such as `1` and `01`.
    pub(super) fn equal_to(&self, number: Number) -> Vec<usize> {
        self.by_number.get(&number).cloned().unwrap_or_default()
    }

    /// Whether a value has several words, which a form takes for several values.
    pub(super) fn has_spaces(&self) -> bool {
        self.has_spaces
    }

    /// A value that is there already gains the label.
    fn add(&mut self, value: &str, label: &str) {
        if let Some(position) = self.position(value) {
            let first = &mut self.all[position].label;
            if first != label {
                first.extend([" / ", label]);
            }
            return;
        }
        self.by_value.insert(value.into(), self.all.len());
        if let Some(number) = number(value).and_then(Number::new) {
            self.by_number.entry(number).or_default().push(self.all.len());
        }
        self.has_spaces |= value.contains(' ');
        self.all.push(Choice { value: value.into(), label: label.into() });
    }
}

/// `or_other` on one select adds an option to its list, and so to every select of that list.
pub(super) fn lists<'a>(
    sheet: &Columns<'a>,
    language: Option<&str>,
    with_other: &[&str],
) -> Lists<'a> {
    let mut options: HashMap<&str, Options> = HashMap::new();
    let mut lists = Lists::new();
    for row in sheet.rows {
        let (Some(list_name), Some(name)) = (sheet.cell(row, "list_name"), sheet.cell(row, "name"))
        else {
            continue;
        };
        let label_cell = sheet.translated(row, "label", language);
        let (value, label) = (straightened(&name.text), &label_cell.unwrap_or(name).text);
        let list = lists.entry(&list_name.text).or_default();
        let options = options.entry(&list_name.text).or_default();
        let is_repeat = options.position(&value).is_some();
        let is_foreign = label_cell.is_some_and(|cell| sheet.is_foreign(cell, language));
        list.rows.push(ListRow { row, label, is_repeat, is_foreign });
        options.add(&value, &one_line(label));
        let rest = sheet.rest(row, &[Some(list_name), Some(name), label_cell]);
        if !rest.is_empty() {
            list.rest += &format!("- {}\n", escaped(&one_line(&name.text)));
            list.rest.extend(rest.lines().flat_map(|line| ["  ", line, "\n"]));
        }
    }
    for name in with_other {
        if let Some(options) = options.get_mut(*name)
            && options.position("other").is_none()
        {
            options.add("other", "Other");
        }
    }
    for (name, options) in options {
        lists.entry(name).or_default().options = Rc::new(options);
    }
    lists
}
