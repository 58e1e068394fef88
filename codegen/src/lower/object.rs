//! Objects: each becomes a struct.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::{Definition, Keywords, Lowering, presence};
use crate::Error;
use crate::names::field_name;

pub(super) fn lower(
    lowering: &mut Lowering<'_>,
    keywords: &mut Keywords<'_>,
    name: &str,
) -> Result<Definition, Error> {
    let none = Map::new();
    let declared = keywords.take_as("properties", "an object", Value::as_object)?.unwrap_or(&none);
    // typify sees only Rust names; the JSON keys are put back afterwards.
    let mut properties = Map::new();
    let mut fields = BTreeSet::new();
    for (key, schema) in declared {
        let place = keywords.place.child("properties").child(key);
        if !fields.insert(field_name(key)) {
            return Err(place.error("another key of this object has the same name in Rust"));
        }
        properties.insert(
            field_name(key).to_string(),
            lowering.subschema(schema, place, &format!("{name} {key}"))?,
        );
    }

    let required = keywords.take_strings("required")?.unwrap_or_default();
    if let Some(unknown) = required.iter().find(|&&key| !declared.contains_key(key)) {
        let cause = format!("`{unknown}` is required, but `properties` does not declare it");
        return Err(keywords.place.child("required").error(cause));
    }

    let others = match keywords.take("additionalProperties").unwrap_or(&Value::Bool(true)) {
        Value::Bool(false) => json!(false),
        schema => {
            let place = keywords.place.child("additionalProperties");
            lowering.subschema(schema, place, &format!("{name} other"))?
        }
    };
    let object = presence::Object { declared, required: &required, closed: others == false };
    let checks = presence::checks(&object, keywords)?;
    let is_struct = !declared.is_empty() || object.closed;
    Ok(Definition {
        properties: is_struct.then(|| declared.keys().cloned().collect()),
        schema: json!({
            "type": "object",
            "properties": properties,
            "required": required.iter().map(|key| field_name(key).to_string()).collect::<Vec<_>>(),
            "additionalProperties": others,
        }),
        checks,
        replacement: None,
    })
}
