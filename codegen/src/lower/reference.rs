//! `$ref`, within a file or across files. Nothing is fetched.

use serde_json::Value;

use super::{Keywords, Lowering};
use crate::Error;
use crate::place::Place;

pub(super) fn lower(
    lowering: &mut Lowering<'_>,
    keywords: &mut Keywords<'_>,
) -> Result<Option<Value>, Error> {
    let Some(reference) = keywords.take_as("$ref", "a string", Value::as_str)? else {
        return Ok(None);
    };
    let here = keywords.place.child("$ref");
    let target = resolve(lowering, &here, reference)?;

    // Aliases that only name each other describe no value, and typify would follow them forever.
    let mut chain = vec![target.clone()];
    while let Some(last) = chain.last()
        && let Some(next) = schema_at(lowering, last).and_then(|schema| schema["$ref"].as_str())
    {
        let next = resolve(lowering, &last.child("$ref"), next)?;
        if chain.contains(&next) {
            return Err(here.error("these references form a circle with no schema in it"));
        }
        chain.push(next);
    }
    let hint = target.pointer.rsplit('/').next().filter(|last| !last.is_empty());
    let hint = hint.unwrap_or(target.file.trim_end_matches(".schema.json")).to_owned();
    Ok(Some(lowering.refer_to(target, &hint)))
}

fn resolve(lowering: &Lowering<'_>, from: &Place, reference: &str) -> Result<Place, Error> {
    let (address, pointer) = reference.split_once('#').unwrap_or((reference, ""));
    let file = lowering.input.files.iter().find(|&(&name, schema)| match address {
        "" => name == from.file,
        _ => schema["$id"] == address || name == address.trim_start_matches("./"),
    });
    file.map(|(&name, _)| Place { file: name.into(), pointer: pointer.into() })
        .filter(|place| schema_at(lowering, place).is_some())
        .ok_or_else(|| from.error(format!("`{reference}` names nothing in these schemas")))
}

fn schema_at<'a>(lowering: &Lowering<'a>, place: &Place) -> Option<&'a Value> {
    lowering.input.files.get(place.file.as_str())?.pointer(&place.pointer)
}
