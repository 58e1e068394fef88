//! Making the validator of one schema, from it and the schemas that it refers to.

use std::collections::HashSet;

use cuddler_rules::syntax;
use jsonschema::{Registry, Validator};
use serde_json::Value;

use super::instance::Parsed;
use super::{Schema, Schemas};
use crate::{Diagnostic, Rule};

pub(super) fn validator(
    schemas: &Schemas,
    schema: &Schema,
) -> Result<Validator<Parsed>, Diagnostic> {
    let needed = needed_by(schemas, schema);
    if let Some(conflict) = needed.iter().find_map(|each| each.conflict.clone()) {
        return Err(conflict);
    }
    build(schema, &needed).or_else(|cause| {
        // A `$ref` may also name a schema that is embedded in any other file.
        build(schema, &Vec::from_iter(schemas.all())).map_err(|_| {
            let message = format!("a schema cannot be resolved: {cause}");
            Diagnostic::new(Rule::UnknownSchema, schema.origin.clone(), message)
                .with_help("nothing is fetched, so every `$ref` must name a schema in this folder")
        })
    })
}

/// `schema`, and every schema that its references lead to.
fn needed_by<'a>(schemas: &'a Schemas, schema: &'a Schema) -> Vec<&'a Schema> {
    let (mut needed, mut seen) = (vec![schema], HashSet::from([schema.id.as_str()]));
    let mut pending = vec![(schema, schema.value())];
    while let Some((file, value)) = pending.pop() {
        for keyword in ["$ref", "$dynamicRef", "$schema"] {
            if let Some(reference) = value[keyword].as_str()
                && let Some((target, _)) = schemas.resolve(file, reference)
                && seen.insert(target.id.as_str())
            {
                needed.push(target);
                pending.push((target, target.value()));
            }
        }
        match value {
            Value::Object(members) => pending.extend(members.values().map(|each| (file, each))),
            Value::Array(elements) => pending.extend(elements.iter().map(|each| (file, each))),
            _ => {}
        }
    }
    needed
}

fn build(schema: &Schema, resources: &[&Schema]) -> Result<Validator<Parsed>, String> {
    let resources = resources.iter().map(|each| (each.id.as_str(), each.value()));
    let registry = (Registry::new().retriever(NoFetching).extend(resources))
        .and_then(|all| all.prepare())
        .map_err(|cause| cause.to_string())?;
    // The builders and the generated code use the same four functions.
    let built = jsonschema::options_for::<Parsed>()
        .with_format("date", syntax::is_date)
        .with_format("date-time", syntax::is_date_time)
        .with_format("uri", syntax::is_uri)
        .with_format("uri-reference", syntax::is_uri_reference)
        .should_validate_formats(true)
        .offline()
        .with_registry(&registry)
        .build(schema.value());
    built.map_err(|cause| cause.to_string())
}

/// Another crate in the build may have turned on the validator's network features.
struct NoFetching;

impl jsonschema::Retrieve for NoFetching {
    fn retrieve(
        &self,
        _: &jsonschema::Uri<String>,
    ) -> Result<Value, Box<dyn std::error::Error + Send + Sync>> {
        Err("no schema here has that `$id`".into())
    }
}
