//! Nodes with no `type`: a choice between values of different JSON types, or any value at all.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Definition, Keywords, Lowering, value};
use crate::Error;

pub(super) fn lower(
    lowering: &mut Lowering<'_>,
    keywords: &mut Keywords<'_>,
    name: &str,
) -> Result<Definition, Error> {
    if let Some(definition) = value::string_enum(keywords)? {
        return Ok(definition);
    }
    for keyword in ["anyOf", "oneOf"] {
        let read = |value| Value::as_array(value).filter(|list| !list.is_empty());
        let Some(branches) = keywords.take_as(keyword, "a list of schemas", read)? else {
            continue;
        };
        let mut kinds = BTreeSet::new();
        let mut lowered = Vec::new();
        for (index, branch) in branches.iter().enumerate() {
            let place = keywords.place.child(keyword).child(index);
            // With one branch for each JSON type, `anyOf` and `oneOf` both mean an untagged enum.
            let kind = branch["type"].as_str().map(|kind| kind.replace("integer", "number"));
            let Some(kind) = kind.filter(|kind| kinds.insert(kind.clone())) else {
                return Err(place.error("each branch needs a `type` that no other branch has"));
            };
            lowered.push(lowering.subschema(branch, place, &format!("{name} {kind}"))?);
        }
        return Ok(Definition { schema: json!({ "oneOf": lowered }), ..Definition::default() });
    }
    Ok(Definition { schema: json!({}), ..Definition::default() })
}
