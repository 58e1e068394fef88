//! `$ref` becomes a reference to a named type.

use serde_json::Value;

use super::{Keywords, Lowering};
use crate::Error;

pub(super) fn lower(
    lowering: &mut Lowering<'_>,
    keywords: &mut Keywords<'_>,
) -> Result<Option<Value>, Error> {
    let Some(reference) = keywords.take_as("$ref", "a string", Value::as_str)? else {
        return Ok(None);
    };
    let here = keywords.place.child("$ref");
    let target = lowering.input.resolve(&here, reference)?;

    // Aliases that only name each other describe no value, and typify would follow them forever.
    let mut chain = vec![target.clone()];
    while let Some(last) = chain.last()
        && let Some(next) =
            lowering.input.schema_at(last).and_then(|schema| schema["$ref"].as_str())
    {
        let next = lowering.input.resolve(&last.child("$ref"), next)?;
        if chain.contains(&next) {
            return Err(here.error("these references form a circle with no schema in it"));
        }
        chain.push(next);
    }
    let hint = target.pointer.rsplit('/').next().filter(|last| !last.is_empty());
    let hint = hint.unwrap_or(target.file.trim_end_matches(".schema.json")).to_owned();
    Ok(Some(lowering.refer_to(target, &hint)))
}
