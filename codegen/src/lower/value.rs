//! Strings, numbers, booleans and arrays: each becomes a newtype with checks.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::quote;
use serde_json::{Value, json};

use super::{Check, Definition, Keywords, Lowering};
use crate::Error;

type Constraints = Vec<(&'static str, TokenStream)>;

pub(super) fn lower(
    lowering: &mut Lowering<'_>,
    keywords: &mut Keywords<'_>,
    kind: &Value,
    name: &str,
) -> Result<Definition, Error> {
    let mut schema = json!({ "type": kind });
    let constraints = match kind.as_str() {
        Some("string") => match string_enum(keywords)? {
            Some(definition) => return Ok(definition),
            None => lowering.input.string_checks(keywords, &quote!(&self.0))?,
        },
        Some("number" | "integer") => bounds(keywords)?,
        Some("boolean") => {
            let constant = keywords.take_as("const", "true or false", Value::as_bool)?;
            constant.map(|constant| ("const", quote!(self.0 == #constant))).into_iter().collect()
        }
        Some("array") => {
            let items = keywords.take("items").unwrap_or(&Value::Bool(true));
            let place = keywords.place.child("items");
            schema["items"] = lowering.subschema(items, place, &format!("{name} item"))?;
            array(keywords)?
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
    Ok(Definition { schema, checks, ..Definition::default() })
}

/// `enum` or `const` with strings. typify drops `const`, so that becomes an enum of one.
pub(super) fn string_enum(keywords: &mut Keywords<'_>) -> Result<Option<Definition>, Error> {
    let values = match keywords.take_as("const", "a string here", Value::as_str)? {
        Some(constant) => Some(vec![constant]),
        None => keywords.take_strings("enum")?,
    };
    if let Some(values) = &values {
        let letters =
            |value: &&str| value.replace(|c: char| !c.is_ascii_alphanumeric(), "").to_lowercase();
        let names: BTreeSet<String> = values.iter().map(letters).collect();
        if names.is_empty() || names.len() < values.len() {
            let cause = "`enum` needs at least one value, and each must give another Rust name";
            return Err(keywords.place.child("enum").error(cause));
        }
    }
    Ok(values.map(|values| Definition {
        schema: json!({ "type": "string", "enum": values }),
        ..Definition::default()
    }))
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
        let finite = |value: &Value| value.as_f64().filter(|bound| bound.is_finite());
        if let Some(bound) = keywords.take_as(keyword, "a number", finite)? {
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
    if keywords.take_as("uniqueItems", "true or false", Value::as_bool)? == Some(true) {
        let holds = quote!(self.0.iter().enumerate().all(|(i, item)| !self.0[..i].contains(item)));
        constraints.push(("uniqueItems", holds));
    }
    Ok(constraints)
}
