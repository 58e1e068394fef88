//! Objects: each becomes a struct.

use std::collections::BTreeSet;

use proc_macro2::Ident;

use super::{Definition, Field, Keywords, Lowering, Shape, Type, presence};
use crate::Error;
use crate::names::field_name;

pub(super) fn lower<'a>(
    lowering: &mut Lowering<'a>,
    keywords: &mut Keywords<'a>,
    name: &Ident,
) -> Result<Definition, Error> {
    let mut required = keywords.take_strings("required")?.unwrap_or_default();
    let mut fields = Vec::new();
    let mut names = BTreeSet::new();
    for (key, schema) in keywords.take_properties()? {
        let place = keywords.place.child("properties").child(&key);
        if !names.insert(field_name(&key)) {
            return Err(place.error("another key of this object has the same name in Rust"));
        }
        let value = lowering.subschema(schema, place, &format!("{name} {key}"))?;
        let is_required = required.contains(&key);
        required.retain(|other| *other != key);
        fields.push(Field { key, value, is_required });
    }
    if let Some(unknown) = required.first() {
        let cause = format!("`{unknown}` is required, but `properties` does not declare it");
        return Err(keywords.place.child("required").error(cause));
    }

    let place = keywords.place.child("additionalProperties");
    let other = match keywords.take("additionalProperties") {
        Some(schema) if schema.spelling() == "false" => None,
        Some(schema) => Some(lowering.subschema(schema, place, &format!("{name} other"))?),
        None => Some(Type::Any),
    };
    let object = presence::Object { fields: &fields, closed: other.is_none() };
    let checks = presence::checks(&object, keywords)?;
    let others = other.map(|other| Type::Map(other.into()));
    Ok(Definition { shape: Shape::Struct { fields, others }, checks })
}
