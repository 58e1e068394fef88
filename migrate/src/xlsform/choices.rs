//! The lists of the `choices` sheet.

use std::collections::HashMap;
use std::rc::Rc;

use super::columns::Columns;
use crate::markdown_text::{escaped, one_line};
use crate::workbook::Row;

#[derive(Default)]
pub(super) struct List<'a> {
    /// Values and labels. No value is there twice.
    pub(super) options: Rc<Vec<(String, String)>>,
    /// Each row, and whether its name repeats an earlier one.
    pub(super) rows: Vec<(&'a Row, bool)>,
    /// What its options do not hold, in Markdown.
    pub(super) rest: String,
    positions: HashMap<&'a str, usize>,
}

pub(super) type Lists<'a> = HashMap<&'a str, List<'a>>;

pub(super) fn lists<'a>(sheet: &Columns<'a>, language: Option<&str>) -> Lists<'a> {
    let mut lists = Lists::new();
    for row in sheet.rows {
        let (Some(list_name), Some(name)) = (sheet.cell(row, "list_name"), sheet.cell(row, "name"))
        else {
            continue;
        };
        let (list, label) = (lists.entry(list_name.1).or_default(), sheet.label(row, language));
        let (options, text) = (Rc::make_mut(&mut list.options), one_line(label.unwrap_or(name).1));
        let position = *list.positions.entry(name.1).or_insert(options.len());
        list.rows.push((row, position < options.len()));
        match options.get_mut(position) {
            Some((_, first)) if *first == text => {}
            Some((_, first)) => first.extend([" / ", &text]),
            None => options.push((name.1.into(), text)),
        }
        let rest = sheet.rest(row, &[Some(list_name.0), Some(name.0), label.map(|label| label.0)]);
        if !rest.is_empty() {
            list.rest += &format!("- {}\n", escaped(&one_line(name.1)));
            list.rest.extend(rest.lines().flat_map(|line| ["  ", line, "\n"]));
        }
    }
    lists
}
