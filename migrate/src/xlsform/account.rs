//! Keeps as instructions what questions do not hold, and notes every row in the ledger.

use std::collections::HashSet;

use super::choices::Lists;
use super::columns::notes;
use super::survey::{Doubt, Field, Kind};
use crate::ledger::Ledger;
use crate::markdown_text::{escaped, one_line};
use crate::report::Place;
use crate::show_if::Obstacle;
use crate::workbook::Sheet;

pub(super) struct Account<'a> {
    pub(super) survey: &'a Sheet,
    pub(super) choices: Option<&'a Sheet>,
    /// Those that no question has used yet.
    pub(super) lists: Lists<'a>,
    pub(super) noted: HashSet<Place>,
    pub(super) ledger: &'a mut Ledger,
}

impl Account<'_> {
    /// Notes a field, and returns its part of the instructions.
    pub(super) fn field(&mut self, field: &Field, key: Option<&str>) -> String {
        let place = self.survey.place(field.row);
        let (text, mut body) = (format!("{}: {}", field.name, field.title()), field.rest.clone());
        if !self.noted.insert(place.clone()) {
            return body;
        }
        let new_key = key.filter(|key| *key != field.name);
        match (&field.doubt, new_key) {
            (Some(Doubt::Unresolved(reason)), _) => {
                body += &format!("\n{}\n", self.ledger.unresolved(place, &text, reason));
            }
            (Some(Doubt::Approximated(reason)), _) => {
                self.ledger.approximated(place, &text, *reason)
            }
            (None, Some(key)) => {
                let reason =
                    format!("its name is taken or is no legal output key, so the key is `{key}`");
                self.ledger.approximated(place, &text, reason);
            }
            (None, None) => self.ledger.mapped(place, &text),
        }
        if let Some((list, sheet)) =
            field.list.and_then(|name| self.lists.remove(name)).zip(self.choices)
        {
            for (row, is_repeat) in list.rows {
                let text = row
                    .cells
                    .iter()
                    .take(3)
                    .map(|cell| &*cell.text)
                    .collect::<Vec<_>>()
                    .join(" | ");
                self.noted.insert(sheet.place(row));
                if is_repeat {
                    let reason =
                        "an earlier choice of its list has this name, so they are one option";
                    self.ledger.approximated(sheet.place(row), &text, reason);
                } else {
                    self.ledger.mapped(sheet.place(row), &text);
                }
            }
            if !list.rest.is_empty() {
                body += &format!(
                    "\nChoices of {}:\n\n{}",
                    escaped(field.list.unwrap_or_default()),
                    list.rest
                );
            }
        }
        let level = if matches!(field.kind, Kind::Begin { .. }) { "##" } else { "###" };
        if body.is_empty() && new_key.is_none() {
            return body;
        }
        format!("{level} {}\n\n{body}\n", escaped(&one_line(&field.name)))
    }

    /// `guard` is `None` if the field asks nothing.
    pub(super) fn condition(&mut self, field: &Field, guard: Option<Option<Obstacle>>) {
        let place = self.survey.place(field.row);
        let text = match field.relevant {
            Some(relevant) => format!("relevant: {relevant}"),
            None if field.is_other => format!("or_other: {}", field.name),
            None => return,
        };
        let cause = match guard {
            None => {
                return self.ledger.approximated(
                    place,
                    &text,
                    "it hides no question, and is kept as text",
                );
            }
            Some(None) => return self.ledger.mapped(place, &text),
            Some(Some(Obstacle::Unknown)) => {
                "it is more than a comparison of answers with fixed values"
            }
            Some(Some(Obstacle::LooksAhead)) => "it reads an answer that is given later",
            Some(Some(Obstacle::CrossesLoop)) => "it reads an answer across the edge of a repeat",
            Some(Some(Obstacle::NeedsEmpty)) => {
                "it tests whether an optional answer was left empty"
            }
            Some(Some(Obstacle::CopiesInLoop)) => {
                "routes would need copies of a question within a repeat"
            }
            Some(Some(Obstacle::NeverHolds)) => "with it, no answers would lead to some question",
            Some(Some(Obstacle::OverBudget)) => "routes would need too many copies of questions",
        };
        self.ledger.approximated(
            place,
            &text,
            format!("a yes/no question asks whether it holds, since {cause}"),
        );
    }

    /// The rows that are no field and no choice of one: settings, comments and other sheets.
    pub(super) fn remainder(&mut self, sheets: &[Sheet]) -> String {
        let mut markdown = String::new();
        for sheet in sheets {
            let mut rows =
                sheet.rows.iter().filter(|row| !self.noted.contains(&sheet.place(row))).peekable();
            if rows.peek().is_some() {
                let name = escaped(sheet.name.as_deref().unwrap_or_default());
                markdown += &format!("\n## Other rows of the sheet {name}\n\n");
            }
            for row in rows {
                let cells: Vec<&str> =
                    row.own_cells().map(|cell| &*cell.text).chain(notes(row)).collect();
                let text = one_line(&cells.join(" · "));
                markdown += &format!("- {}\n", escaped(&text));
                self.ledger.mapped(sheet.place(row), &format!("row: {text}"));
            }
        }
        markdown
    }
}
