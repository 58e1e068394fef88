//! Keeps as instructions what questions do not hold, and notes every row in the ledger.

use std::collections::HashSet;

use super::choices::Lists;
use super::columns::{Columns, is_named, notes};
use super::field::{Field, Kind};
use super::{survey, unmapped};
use crate::ledger::{Doubt, Ledger};
use crate::markdown_text::{escaped, one_line};
use crate::report::Place;
use crate::show_if::Obstacle;
use crate::workbook::{Row, Sheet};

pub(super) struct Account<'s, 'a> {
    pub(super) survey: &'s Columns<'a>,
    pub(super) choices: Option<&'s Columns<'a>>,
    pub(super) settings: Option<&'s Columns<'a>>,
    /// Those that no question has used yet.
    pub(super) lists: Lists<'a>,
    pub(super) noted: HashSet<Place>,
    pub(super) ledger: &'s mut Ledger,
}

/// What became of a field's condition.
pub(super) enum Outcome {
    Exact,
    HidesNothing,
    Asked(Obstacle),
}

impl<'a> Account<'_, 'a> {
    /// Notes a field, and returns its part of the instructions.
    pub(super) fn field(&mut self, field: &Field<'a>, key: Option<&str>) -> String {
        let place = self.survey.sheet.place(field.row);
        if !self.noted.insert(place.clone()) {
            return String::new();
        }
        let (mut body, mut doubts) = (self.rest(field), field.doubts.clone());
        if field.is_never_shown && field.label.is_some() {
            body.insert_str(0, "The form never shows this.\n\n");
        }
        let new_key = key.filter(|key| *key != field.name);
        if let Some(key) = new_key {
            let reason =
                format!("its name is taken or is no legal output key, so the key is `{key}`");
            doubts.push(Doubt::Approximated(reason));
        }
        let text = format!("{}: {}", field.name, field.title());
        if let Some(marker) = self.ledger.judge(place, &text, &doubts) {
            body += &format!("\n{marker}\n");
        }
        if let Some(list) = field.list {
            body += &self.list(list);
        }
        let level = if matches!(field.kind, Kind::Begin { .. }) { "##" } else { "###" };
        if body.is_empty() && new_key.is_none() {
            return body;
        }
        format!("{level} {}\n\n{body}\n", escaped(&one_line(&field.name)))
    }

    /// What a field's question does not hold, in Markdown.
    fn rest(&self, field: &Field<'a>) -> String {
        let mut used = vec![self.survey.cell(field.row, "name")];
        if field.is_asked() {
            used.push(field.label);
        }
        if field.kind == Kind::End || field.list.is_some() && !self.needs_list_name(field) {
            used.push(self.survey.cell(field.row, "type"));
        }
        self.survey.rest(field.row, &used)
    }

    /// An expression about the choices of a select is read beside the name of their list.
    fn needs_list_name(&self, field: &Field<'a>) -> bool {
        let has = |column: &&str| self.survey.cell(field.row, column).is_some();
        ["choice_filter", "constraint", "calculation"].iter().any(has)
    }

    /// Notes the choices of a list when it is first used, and returns what its options do not hold.
    fn list(&mut self, name: &str) -> String {
        let (Some(list), Some(sheet)) = (self.lists.remove(name), self.choices) else {
            return String::new();
        };
        for choice in &list.rows {
            let cells: Vec<&str> =
                choice.row.cells.iter().take(3).map(|cell| &*cell.text).collect();
            let doubts = unmapped::in_choice(sheet, choice);
            self.note(sheet.sheet.place(choice.row), &cells.join(" | "), &doubts);
        }
        if list.rest.is_empty() {
            return list.rest;
        }
        format!("\nChoices of {}:\n\n{}", escaped(name), list.rest)
    }

    /// For a row whose doubts need no marker.
    fn note(&mut self, place: Place, text: &str, doubts: &[Doubt]) {
        self.noted.insert(place.clone());
        _ = self.ledger.judge(place, text, doubts);
    }

    pub(super) fn condition(&mut self, field: &Field, outcome: Outcome) {
        let place = self.survey.sheet.place(field.row);
        let text = match &field.relevant {
            Some(relevant) => format!("relevant: {relevant}"),
            None if field.is_other => format!("or_other: {}", field.name),
            None => return,
        };
        match outcome {
            Outcome::Exact => self.ledger.mapped(place, &text),
            Outcome::HidesNothing => {
                self.ledger.approximated(place, &text, "it hides no question, and is kept as text");
            }
            Outcome::Asked(obstacle) => {
                let reason =
                    format!("a yes/no question asks whether it holds, since {}", cause(obstacle));
                self.ledger.approximated(place, &text, reason);
            }
        }
    }

    /// The rows that are no field and no choice of one: settings, comments and other sheets.
    pub(super) fn remainder(&mut self, sheets: &'a [Sheet]) -> String {
        let mut markdown = String::new();
        for sheet in sheets {
            let rows: Vec<&Row> =
                sheet.rows.iter().filter(|row| !self.noted.contains(&sheet.place(row))).collect();
            if !rows.is_empty() {
                let name = escaped(sheet.name.as_deref().unwrap_or_default());
                markdown += &format!("\n## Other rows of the sheet {name}\n\n");
            }
            for row in rows {
                let cells: Vec<&str> =
                    row.cells.iter().map(|cell| &*cell.text).chain(notes(row)).collect();
                let text = one_line(&cells.join(" · "));
                markdown += &format!("- {}\n", escaped(&text));
                self.note(sheet.place(row), &format!("row: {text}"), &self.doubts(sheet, row));
            }
        }
        markdown
    }

    fn doubts(&self, sheet: &Sheet, row: &'a Row) -> Vec<Doubt> {
        let has = |columns: &Columns<'a>, name| columns.cell(row, name).is_some();
        let reason = if let Some(settings) = self.settings.filter(|own| own.holds(sheet, row)) {
            return unmapped::in_settings(settings, row);
        } else if is_named(sheet, "entities") {
            "no entity is made or changed; the row is kept as text"
        } else if let Some(choices) = self.choices.filter(|own| own.holds(sheet, row))
            && (has(choices, "list_name") != has(choices, "name"))
            && has(choices, "label")
        {
            "it lacks a list or a name, so it is no option; it is kept as text"
        } else if !self.survey.holds(sheet, row) {
            return Vec::new();
        } else if survey::is_disabled(self.survey, row) {
            "it is disabled, so it is only kept as text"
        } else if has(self.survey, "name") || has(self.survey, "label") {
            "it has no type, so it is only kept as text"
        } else {
            return Vec::new();
        };
        vec![Doubt::Approximated(reason.into())]
    }
}

fn cause(obstacle: Obstacle) -> &'static str {
    match obstacle {
        Obstacle::Unknown => "it is more than a comparison of answers with fixed values",
        Obstacle::LooksAhead => "it reads an answer that is given later",
        Obstacle::CrossesLoop => "it reads an answer from outside its repeat",
        Obstacle::NeedsEmpty => {
            "it holds only if an optional question is left empty, and here that needs an answer"
        }
        Obstacle::NeverHolds => "with it, no answers would lead to some question",
        Obstacle::OverBudget | Obstacle::CopiesInLoop => "it would need too many gates",
    }
}
