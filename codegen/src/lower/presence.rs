//! Logic on an object's keys (`if`, `oneOf`, `not`, …), compiled to Rust expressions.

use cuddler_rules::json::Node;
use proc_macro2::TokenStream;
use quote::quote;

use super::{Check, Field, Keywords};
use crate::Error;
use crate::names::field_name;
use crate::place::Place;

pub(super) struct Object<'a> {
    pub(super) fields: &'a [Field],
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
        let Some(branches) = keywords.take_schemas(keyword)? else {
            continue;
        };
        let tests = (branches.into_iter().enumerate())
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
                let keys = object.fields.iter().map(|field| object.has(&field.key, &place));
                let keys = keys.collect::<Result<Vec<_>, _>>()?;
                add(keyword, quote!(super::support::count(&[#(#keys),*]) #operator #limit));
            }
        }
    }
    Ok(checks)
}

impl Object<'_> {
    /// Whether `self` satisfies a subschema that applies to the object itself.
    fn test(&self, schema: Option<Node<'_>>, place: Place) -> Result<TokenStream, Error> {
        let Some(schema) = schema else { return Ok(quote!(true)) };
        let mut keywords = Keywords::of(schema, &place)?;
        let mut terms = Vec::new();
        for key in keywords.take_strings("required")?.unwrap_or_default() {
            terms.push(self.has(&key, &place.child("required"))?);
        }
        for (key, schema) in keywords.take_properties()? {
            terms.push(self.property(&key, schema, &place.child("properties").child(&key))?);
        }
        terms.extend(checks(self, &mut keywords)?.into_iter().map(|check| check.holds));
        keywords.finish()?;
        Ok(if terms.is_empty() { quote!(true) } else { quote!(#((#terms))&&*) })
    }

    fn has(&self, key: &str, place: &Place) -> Result<TokenStream, Error> {
        let Some(declared) = self.fields.iter().find(|field| field.key == key) else {
            return Err(place.error(format!("`{key}` is not one of the object's `properties`")));
        };
        let field = field_name(key);
        Ok(if declared.is_required { quote!(true) } else { quote!(self.#field.is_some()) })
    }

    fn property(&self, key: &str, schema: Node<'_>, place: &Place) -> Result<TokenStream, Error> {
        let present = self.has(key, place)?;
        if schema.spelling() == "false" {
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
