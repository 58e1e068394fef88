//! Strings, numbers, booleans and arrays: each becomes a newtype with checks.

use std::collections::BTreeSet;

use cuddler_rules::json::Node;
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::{Check, Definition, Keywords, Lowering, Shape, Type};
use crate::Error;
use crate::keywords::boolean;
use crate::names::variant_name;

type Constraints = Vec<(&'static str, TokenStream)>;

pub(super) fn lower<'a>(
    lowering: &mut Lowering<'a>,
    keywords: &mut Keywords<'a>,
    kind: Node<'_>,
    name: &Ident,
) -> Result<Definition, Error> {
    let (inner, constraints) = match kind.as_str().as_deref() {
        Some("string") => match string_enum(keywords)? {
            Some(shape) => return Ok(shape.into()),
            None => (Type::String, lowering.input.string_checks(keywords, &quote!(&self.0))?),
        },
        Some("number") => (Type::Number, bounds(keywords)?),
        Some("integer") => (Type::Integer, bounds(keywords)?),
        Some("boolean") => match keywords.take_as("const", "true or false", boolean)? {
            Some(constant) => (Type::Boolean, vec![("const", quote!(self.0 == #constant))]),
            None => (Type::Boolean, Vec::new()),
        },
        Some("array") => {
            let place = keywords.place.child("items");
            let item = match keywords.take("items") {
                Some(items) => lowering.subschema(items, place, &format!("{name} item"))?,
                None => Type::Any,
            };
            (Type::List(item.into()), array(keywords)?)
        }
        _ => {
            let cause = "`type` must be one of object, array, string, number, integer and boolean";
            return Err(keywords.place.child("type").error(cause));
        }
    };
    let checks = constraints
        .into_iter()
        .map(|(keyword, holds)| Check { holds, place: keywords.place.child(keyword) })
        .collect();
    Ok(Definition { shape: Shape::Newtype(inner), checks })
}

/// `enum` with strings, or `const` as an enum of one.
pub(super) fn string_enum(keywords: &mut Keywords<'_>) -> Result<Option<Shape>, Error> {
    let Some(values) = keywords.take_allowed_strings()? else { return Ok(None) };
    let names = BTreeSet::from_iter(values.iter().map(|value| variant_name(value)));
    if names.is_empty() || names.len() < values.len() {
        let cause = "`enum` needs at least one value, and each must give another Rust name";
        return Err(keywords.place.child("enum").error(cause));
    }
    Ok(Some(Shape::Strings(values)))
}

fn bounds(keywords: &mut Keywords<'_>) -> Result<Constraints, Error> {
    let mut constraints = Constraints::new();
    for (keyword, operator) in [
        ("const", quote!(==)),
        ("minimum", quote!(>=)),
        ("exclusiveMinimum", quote!(>)),
        ("maximum", quote!(<=)),
        ("exclusiveMaximum", quote!(<)),
    ] {
        if let Some(bound) = keywords.take_number(keyword)? {
            constraints.push((keyword, quote!((self.0 as f64) #operator #bound)));
        }
    }
    Ok(constraints)
}

fn array(keywords: &mut Keywords<'_>) -> Result<Constraints, Error> {
    let mut constraints = Constraints::new();
    if let Some(least) = keywords.take_count("minItems")?.filter(|&least| least > 0) {
        constraints.push(("minItems", quote!(self.0.len() >= #least)));
    }
    if let Some(most) = keywords.take_count("maxItems")? {
        constraints.push(("maxItems", quote!(self.0.len() <= #most)));
    }
    if keywords.take_as("uniqueItems", "true or false", boolean)? == Some(true) {
        let holds = quote!(self.0.iter().enumerate().all(|(i, item)| !self.0[..i].contains(item)));
        constraints.push(("uniqueItems", holds));
    }
    Ok(constraints)
}
