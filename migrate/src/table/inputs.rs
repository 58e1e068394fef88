//! The drop-down lists, limits and prompts of a row's cells that its question does not hold.

use super::answer::Answer;
use super::columns::{Columns, MOST_COLUMNS};
use super::header::Frame;
use super::prose;
use crate::ledger::Doubt;
use crate::markdown_text::{escaped, one_line};
use crate::workbook::{List, Row};

/// They are repeated in every row, so they are cut to this many bytes.
const LONGEST_REMARK: usize = 1000;

#[derive(Default)]
pub(super) struct Inputs {
    pub(super) markdown: String,
    pub(super) doubt: Option<Doubt>,
}

pub(super) fn describe(frame: &Frame<'_>, columns: &Columns, row: &Row, answer: &Answer) -> Inputs {
    if !frame.sheet.has_inputs() {
        return Inputs::default();
    }
    let (mut items, mut is_restricted) = (Vec::new(), false);
    for (column, _) in frame.headers().take(MOST_COLUMNS) {
        let Some(input) = frame.sheet.input(row.number, column) else { continue };
        let mut remarks: Vec<String> = input.remarks.iter().map(|remark| cut(remark)).collect();
        // The list of a filled cell, or of a column with a role, served the sheet's author.
        if row.cell(column).is_none() && columns.role_of(column).is_none() {
            let options = input.list.as_ref().and_then(|list| other_options(list, answer));
            is_restricted |= input.has_limits || options.is_some();
            remarks.extend(options.map(|options| format!("one of {}", cut(&options))));
        }
        if !remarks.is_empty() {
            items.push(prose::label(frame.header, column, column) + &escaped(&remarks.join("; ")));
        }
    }
    let reason = "the list or the limits of a cell to fill in are kept as text";
    let doubt = is_restricted.then(|| Doubt::Approximated(reason.into()));
    Inputs { markdown: prose::list(items), doubt }
}

/// A list in words, unless the question offers just that.
fn other_options(list: &List, answer: &Answer) -> Option<String> {
    let options = match list {
        List::Options(options) => options,
        List::Formula(formula) => return Some(cut(formula)),
    };
    let labels = answer.options.iter().map(|option| option.label.as_str());
    if labels.eq(options.iter().map(|option| one_line(option))) {
        return None;
    }
    let shown: Vec<String> = options.iter().take(LONGEST_REMARK).map(|it| cut(it)).collect();
    Some(shown.join(", "))
}

fn cut(text: &str) -> String {
    let end = text.floor_char_boundary(LONGEST_REMARK);
    format!("{}{}", &text[..end], if end < text.len() { "…" } else { "" })
}
