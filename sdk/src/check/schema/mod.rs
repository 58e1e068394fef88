//! The `AUT-SCHEMA` rules: which schema a file names, and whether it fits.

mod explain;
mod trail;

use std::cell::Cell;
use std::collections::HashSet;

use cuddler_rules::json::{Kind, Node};
use cuddler_rules::path::FileKind;

use super::fault::{fault, quoted};
use super::pointer::Locator;
use crate::schemas::Schema;
use crate::schemas::instance::{Instance, MOST_ERRORS};
use crate::wire::view;
use crate::{Diagnostic, Rule, Schemas};
use trail::Trail;

type Faults<'a> = Vec<(Node<'a>, Diagnostic)>;

/// `kind` is what the file should be, by its name or by the reference to it.
pub(super) fn check<'a>(schemas: &Schemas, root: Node<'a>, kind: Option<FileKind>) -> Faults<'a> {
    match resolve(schemas, root, kind) {
        Ok(schema) if fits(schema, root) => Vec::new(),
        Ok(schema) => faults(schemas, schema, root),
        Err(fault) => vec![(view::schema_id(root).unwrap_or(root), *fault)],
    }
}

pub(super) fn fits_ours(root: Node<'_>, kind: Option<FileKind>) -> bool {
    resolve(Schemas::ours(), root, kind).is_ok_and(|schema| fits(schema, root))
}

fn fits(schema: &Schema, node: Node<'_>) -> bool {
    // The generated code can only spare us the validator, which has the last word on a refusal.
    schema.acceptor.is_some_and(|accepts| accepts(node))
        || (schema.validator())
            .is_some_and(|validator| validator.is_valid(Instance { node, errors: &Cell::new(0) }))
}

fn resolve<'s>(
    schemas: &'s Schemas,
    root: Node<'_>,
    kind: Option<FileKind>,
) -> Result<&'s Schema, Box<Diagnostic>> {
    let expected = kind.and_then(|kind| schemas.by_kind(kind));
    let fail = |rule, code, message: String| {
        let help = match expected {
            Some(schema) => format!("write \"$schema\": \"{}\"", schema.id),
            None => "add its schema to the folder of schemas; nothing is fetched".into(),
        };
        Box::new(fault(rule, message, help).with_code(code))
    };
    if kind == Some(FileKind::Feed) {
        return expected.ok_or_else(|| {
            fail(Rule::UnknownSchema, "unknown-schema", "there is no schema for a feed".into())
        });
    }
    let Some(id) = view::schema_id(root).and_then(Node::as_str) else {
        return Err(fail(
            Rule::UnknownSchema,
            "missing-schema",
            "this file names no `$schema`".into(),
        ));
    };
    let Some(schema) = schemas.by_id(&id) else {
        return Err(fail(
            Rule::UnknownSchema,
            "unknown-schema",
            format!("no schema has the `$id` {}", quoted(&id)),
        ));
    };
    match kind {
        Some(kind)
            if schema.kind != Some(kind) && (schema.kind.is_some() || expected.is_some()) =>
        {
            let is_adjunct =
                matches!(kind, FileKind::Plugin | FileKind::Skill | FileKind::ExecWorkflow);
            let message =
                format!("this `$schema` is for another kind of file than `{}`", kind.file_name());
            let rule = if is_adjunct { Rule::WrongAdjunct } else { Rule::SchemaViolation };
            let wanted =
                expected.map_or(kind.file_name().to_owned(), |schema| schema.id.to_string());
            Err(Box::new(fail(rule, "wrong-schema", message).with_values(wanted, id)))
        }
        _ => Ok(schema),
    }
}

fn faults<'a>(schemas: &Schemas, schema: &Schema, root: Node<'a>) -> Faults<'a> {
    let count = Cell::new(0);
    let instance = Instance { node: root, errors: &count };
    let errors: Vec<_> = schema
        .validator()
        .into_iter()
        .flat_map(|v| v.iter_errors(instance))
        .take(MOST_ERRORS)
        .collect();
    let mut locator = Locator::new(root);
    let nodes: Vec<Node<'a>> =
        errors.iter().map(|error| locator.node(error.instance_path().as_str())).collect();
    let refused: HashSet<usize> = nodes.iter().map(|node| node.span().start).collect();

    let mut faults = Faults::new();
    let mut explained = HashSet::new();
    for (error, node) in errors.iter().zip(nodes) {
        let trail = Trail::follow(schemas, schema, error.evaluation_path().as_str());
        // A misspelled `answerType` also takes the wrong branch, and one value can break two keywords.
        let is_unsound =
            |key| node.get(key).is_none_or(|value| refused.contains(&value.span().start));
        let took_wrong_branch =
            trail.condition_keys().any(|key| is_unsound(key) && trail.branch_requires(key));
        if took_wrong_branch
            || (node.kind() != Kind::Object && !explained.insert(node.span().start))
        {
            continue;
        }
        for (at, mut fault) in explain::error(error, node, &trail).into_iter().take(MOST_ERRORS) {
            fault.details().schema_path = Some(error.schema_path().as_str().into());
            fault.details().code = Some(error.kind().keyword().into());
            if trail.is_provisional {
                let note = "this shape is provisional, our own choice; check against official schemas with `--schemas DIR`";
                fault.help =
                    Some(fault.help.map_or(note.into(), |help| format!("{help} ({note})")));
            }
            faults.push((at, fault));
        }
    }
    if count.get() > MOST_ERRORS || faults.is_empty() {
        let message = "this file has more faults against its schema than are listed";
        faults.push((
            root,
            fault(Rule::SchemaViolation, message, "fix these, then check it again")
                .with_code("limit-exceeded"),
        ));
    }
    faults
}
