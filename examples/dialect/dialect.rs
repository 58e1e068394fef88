//! A made-up dialect, in which routes, options and completion are all spelled otherwise.

use std::path::Path;

use cuddler::Schemas;
use cuddler::dialect::{Dialect, DocumentKind, RewriteResult};
use serde_json::Value;

/// Their key, and ours.
type Names = [(&'static str, &'static str)];

const WORKFLOW: &Names = &[("manifestPath", "path")];
const OPTION: &Names = &[("id", "value"), ("text", "label")];
const ROUTING: &Names = &[("branches", "rules"), ("otherwise", "default")];
const ROUTE: &Names = &[("if", "when"), ("goTo", "nextQuestionId"), ("completeStep", "complete")];
const CONDITION: &Names = &[
    ("eq", "equals"),
    ("has", "includes"),
    ("gt", "greaterThan"),
    ("gte", "atLeast"),
    ("lt", "lessThan"),
    ("lte", "atMost"),
];

pub fn dialect(schemas: impl AsRef<Path>) -> Result<Dialect, cuddler::Error> {
    Dialect::new(&Schemas::from_folder(schemas)?, to_ours, to_theirs)
}

pub fn to_ours(kind: DocumentKind, document: &mut Value) -> RewriteResult {
    rewrite(kind, document, Shape::Ours)
}

pub fn to_theirs(kind: DocumentKind, document: &mut Value) -> RewriteResult {
    rewrite(kind, document, Shape::Theirs)
}

#[derive(Clone, Copy)]
enum Shape {
    Ours,
    Theirs,
}

fn rewrite(kind: DocumentKind, document: &mut Value, to: Shape) -> RewriteResult {
    match kind {
        DocumentKind::Catalog => {
            for workflow in list(document, "workflows") {
                rename(workflow, WORKFLOW, to)?;
            }
        }
        DocumentKind::Questionnaire => {
            for question in list(document, "questions") {
                for option in list(question, "options") {
                    rename(option, OPTION, to)?;
                }
                rewrite_routing(&mut question["routing"], to)?;
            }
        }
        _ => {}
    }
    Ok(())
}

/// Each object is renamed before the ones in it, which then have their new keys.
fn rewrite_routing(routing: &mut Value, to: Shape) -> RewriteResult {
    let (rules, condition, default) = match to {
        Shape::Ours => ("rules", "when", "default"),
        Shape::Theirs => ("branches", "if", "otherwise"),
    };
    rename(routing, ROUTING, to)?;
    for rule in list(routing, rules) {
        rename(rule, ROUTE, to)?;
        rename(&mut rule[condition], CONDITION, to)?;
    }
    rename(&mut routing[default], ROUTE, to)
}

/// Other keys stay, so one that we have no place for is refused, not lost.
fn rename(object: &mut Value, names: &Names, to: Shape) -> RewriteResult {
    let members = object.as_object_mut().ok_or("expected an object")?;
    for &(theirs, ours) in names {
        let (old, new) = match to {
            Shape::Ours => (theirs, ours),
            Shape::Theirs => (ours, theirs),
        };
        if let Some(value) = members.remove(old) {
            members.insert(new.into(), value);
        }
    }
    Ok(())
}

fn list<'a>(object: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    object.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}
