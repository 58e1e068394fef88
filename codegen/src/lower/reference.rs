//! `$ref` becomes a reference to a named type.

use super::{Keywords, Lowering, Type};
use crate::Error;

pub(super) fn lower(
    lowering: &mut Lowering<'_>,
    keywords: &mut Keywords<'_>,
) -> Result<Option<Type>, Error> {
    let Some(reference) = keywords.take_string("$ref")? else { return Ok(None) };
    let here = keywords.place.child("$ref");
    let target = lowering.input.resolve(&here, &reference)?;

    // Aliases that only name each other describe no value.
    let mut seen = Vec::new();
    let mut last = target.clone();
    while let Some(next) = last.schema.text("$ref") {
        let from = last.place.child("$ref");
        seen.push(last.place);
        last = lowering.input.resolve(&from, &next)?;
        if seen.contains(&last.place) {
            return Err(here.error("these references form a circle with no schema in it"));
        }
    }
    let place = target.place;
    let hint = place.pointer.rsplit('/').next().filter(|last| !last.is_empty());
    let hint = hint.unwrap_or(place.file.trim_end_matches(".schema.json")).to_owned();
    Ok(Some(lowering.refer_to(place, target.schema, &hint)))
}
