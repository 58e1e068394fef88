//! What the titles and table rows of a design say.

use super::assignment::person;
use super::design_blocks::Row;
use super::expression::{Literal, is_condition, is_name_char, split};
use super::model::{Choice, Event, Node, Rule, Task};
use crate::report::Place;

/// A name may end with its id in brackets.
pub(super) fn node(place: &Place, title: &str) -> Node {
    let is_id = |id: &str| {
        !id.contains(' ')
            && (id.starts_with("stage")
                || id.starts_with('t') && id.contains(|c: char| c.is_ascii_digit()))
    };
    let parts = title.strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
    let (name, id) = parts.filter(|(_, id)| is_id(id)).unwrap_or((title, ""));
    Node::new(place.clone(), id, name)
}

pub(super) fn task_row(task: &mut Task, row: Row) {
    if !row.get("run only once").is_empty() {
        task.is_required = !row.get("required").to_lowercase().starts_with("no");
    }
    if let Some(persona) = person(row.get("persona")) {
        task.owner = Some(persona);
    }
    if is_condition(row.get("skip condition")) {
        task.skip_if = Some(row.get("skip condition").into());
    }
    if is_condition(row.get("button")) {
        let assignment = |text: &str| {
            let (variable, value) = text.split_once('=')?;
            let variable = variable.trim().trim_start_matches("vars.").to_owned();
            task.writes.push(variable.clone());
            Some((variable, Literal::parse(value)?))
        };
        let assignments = row.get("maps to").replace(';', ",");
        let sets = split(&assignments, ",").into_iter().flatten().filter_map(assignment).collect();
        task.choices.push(Choice { label: row.get("button").into(), sets });
    }
    for cell in row.cells {
        let target =
            cell.split_once("->").or(cell.split_once('→')).map(|(_, target)| target.trim());
        let target = target.map(|target| target.trim_start_matches("vars."));
        task.writes.extend(
            target.and_then(|name| name.split(|c| !is_name_char(c)).next()).map(Into::into),
        );
    }
    if row.get("binding / value").starts_with('=') {
        task.writes.push(row.get("field").into());
    }
}

pub(super) fn rule_of_row(row: Row) -> Rule {
    let says = |column, word| row.get(column).to_lowercase().starts_with(word);
    Rule {
        interrupts: says("interrupting", "yes"),
        completes: !says("marks stage complete", "no"),
        ..rule(Place::Line { line: row.line }, row.get("when"), row.get("if"))
    }
}

pub(super) fn rule(place: Place, when: &str, condition: &str) -> Rule {
    let arguments = when.split_once('(').and_then(|(_, rest)| rest.rsplit_once(')'));
    let arguments = arguments.and_then(|(inner, _)| split(inner, ",")).unwrap_or_default();
    let selected =
        arguments.iter().map(|name| name.trim().trim_matches(['"', '\'', '“', '”']).into());
    let mut rule =
        Rule::new(place, when.into(), Event::of_rule(&first_word(when), selected.collect()));
    if is_condition(condition) {
        rule.text = format!("{when} if {condition}");
        rule.expressions.push(condition.into());
    }
    rule
}

pub(super) fn first_word(text: &str) -> String {
    text.split([' ', '(']).next().unwrap_or_default().into()
}
