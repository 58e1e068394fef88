//! Nodes with no `type`: a choice between values of different JSON types, or any value at all.

use std::collections::BTreeSet;

use proc_macro2::Ident;

use super::{Keywords, Lowering, Shape, Type, Variant, value};
use crate::Error;
use crate::names::variant_name;

pub(super) fn lower<'a>(
    lowering: &mut Lowering<'a>,
    keywords: &mut Keywords<'a>,
    name: &Ident,
) -> Result<Shape, Error> {
    if let Some(shape) = value::string_enum(keywords)? {
        return Ok(shape);
    }
    for keyword in ["anyOf", "oneOf"] {
        let Some(branches) = keywords.take_schemas(keyword)? else { continue };
        let mut kinds = BTreeSet::new();
        let mut variants = Vec::new();
        for (index, branch) in branches.into_iter().enumerate() {
            let place = keywords.place.child(keyword).child(index);
            // With one branch for each JSON type, `anyOf` and `oneOf` both mean an untagged enum.
            let kind = branch.text("type").map(|kind| kind.replace("integer", "number"));
            let Some(kind) = kind.filter(|kind| kinds.insert(kind.clone())) else {
                return Err(place.error("each branch needs a `type` that no other branch has"));
            };
            let value = lowering.subschema(branch, place, &format!("{name} {kind}"))?;
            variants.push(Variant { name: variant_name(&kind), value });
        }
        return Ok(Shape::Union(variants));
    }
    Ok(Shape::Newtype(Type::Any))
}
