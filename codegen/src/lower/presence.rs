//! Logic on an object's keys (`if`, `oneOf`, `not`, …), compiled to Rust expressions.

use proc_macro2::TokenStream;
use quote::quote;
use serde_json::{Map, Value};

use super::{Check, Keywords};
use crate::Error;
use crate::names::field_name;
use crate::place::Place;

pub(super) struct Object<'a> {
    pub(super) declared: &'a Map<String, Value>,
    pub(super) required: &'a [&'a str],
    pub(super) closed: bool,
}

pub(super) fn checks(
    object: &Object<'_>,
    keywords: &mut Keywords<'_>,
) -> Result<Vec<Check>, Error> {
    let place = keywords.place.clone();
    let mut checks = Vec::new();
    let mut add = |keyword: &str, holds| checks.push(Check { holds, place: place.child(keyword) });

    if let Some(condition) = keywords.take("if") {
        let condition = object.test(Some(condition), place.child("if"))?;
        let then = object.test(keywords.take("then"), place.child("then"))?;
        let otherwise = object.test(keywords.take("else"), place.child("else"))?;
        add("if", quote!(if #condition { #then } else { #otherwise }));
    }
    if let Some(schema) = keywords.take("not") {
        let test = object.test(Some(schema), place.child("not"))?;
        add("not", quote!(!(#test)));
    }
    for keyword in ["allOf", "anyOf", "oneOf"] {
        let Some(branches) = keywords.take_as(keyword, "a list", Value::as_array)? else {
            continue;
        };
        let tests = (branches.iter().enumerate())
            .map(|(index, branch)| object.test(Some(branch), place.child(keyword).child(index)))
            .collect::<Result<Vec<_>, _>>()?;
        let all = tests.len();
        let enough = match keyword {
            "allOf" => quote!(== #all),
            "anyOf" => quote!(>= 1),
            _ => quote!(== 1),
        };
        add(keyword, quote!(super::support::count(&[#(#tests),*]) #enough));
    }
    // The keys of an open object are not all fields, so these stay unaccounted for there.
    if object.closed {
        for (keyword, operator) in [("minProperties", quote!(>=)), ("maxProperties", quote!(<=))] {
            if let Some(limit) = keywords.take_count(keyword)? {
                let keys = object.declared.keys().map(|key| object.has(key, &place));
                let keys = keys.collect::<Result<Vec<_>, _>>()?;
                add(keyword, quote!(super::support::count(&[#(#keys),*]) #operator #limit));
            }
        }
    }
    Ok(checks)
}

impl Object<'_> {
    /// Whether `self` satisfies a subschema that applies to the object itself.
    fn test(&self, schema: Option<&Value>, place: Place) -> Result<TokenStream, Error> {
        let mut keywords = Keywords::of(schema.unwrap_or(&Value::Bool(true)), &place)?;
        let mut terms = Vec::new();
        for key in keywords.take_strings("required")?.unwrap_or_default() {
            terms.push(self.has(key, &place.child("required"))?);
        }
        let properties = keywords.take_as("properties", "an object", Value::as_object)?;
        for (key, schema) in properties.into_iter().flatten() {
            terms.push(self.property(key, schema, &place.child("properties").child(key))?);
        }
        terms.extend(checks(self, &mut keywords)?.into_iter().map(|check| check.holds));
        keywords.finish()?;
        Ok(if terms.is_empty() { quote!(true) } else { quote!(#((#terms))&&*) })
    }

    fn has(&self, key: &str, place: &Place) -> Result<TokenStream, Error> {
        if !self.declared.contains_key(key) {
            return Err(place.error(format!("`{key}` is not one of the object's `properties`")));
        }
        let field = field_name(key);
        Ok(if self.required.contains(&key) { quote!(true) } else { quote!(self.#field.is_some()) })
    }

    fn property(&self, key: &str, schema: &Value, place: &Place) -> Result<TokenStream, Error> {
        let present = self.has(key, place)?;
        if schema == false {
            return Ok(quote!(!#present));
        }
        let mut keywords = Keywords::of(schema, place)?;
        let values = keywords.take_allowed_strings()?;
        keywords.finish()?;
        let field = field_name(key);
        Ok(match values {
            Some(values) => {
                quote!(!#present || super::support::is_one_of(&self.#field, &[#(#values),*]))
            }
            None => quote!(true),
        })
    }
}
