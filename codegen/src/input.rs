//! The parsed schemas, and what their `$ref`, `pattern` and `format` keywords name.

use std::collections::BTreeMap;

use cuddler_rules::json::Node;
use proc_macro2::TokenStream;
use quote::quote;

use crate::Error;
use crate::keywords::Keywords;
use crate::place::Place;

pub(crate) struct Input<'a> {
    pub(crate) files: BTreeMap<&'a str, Node<'a>>,
    pub(crate) patterns: &'a BTreeMap<String, String>,
    pub(crate) replacements: Vec<Replacement<'a>>,
}

pub(crate) struct Replacement<'a> {
    pub(crate) schema: Node<'a>,
    pub(crate) rust_type: TokenStream,
}

/// What a `$ref` names.
#[derive(Clone)]
pub(crate) struct Target<'a> {
    pub(crate) place: Place,
    pub(crate) schema: Node<'a>,
}

impl<'a> Input<'a> {
    pub(crate) fn schema_at(&self, place: &Place) -> Option<Node<'a>> {
        self.files.get(place.file.as_str())?.at_pointer(&place.pointer)
    }

    /// Where the `$ref` at `from` leads, within a file or across files. Nothing is fetched.
    pub(crate) fn resolve(&self, from: &Place, reference: &str) -> Result<Target<'a>, Error> {
        let (address, pointer) = reference.split_once('#').unwrap_or((reference, ""));
        for (&name, root) in &self.files {
            let is_named = match address {
                "" => name == from.file,
                _ => {
                    root.get("$id").is_some_and(|id| id.is(address))
                        || name == address.trim_start_matches("./")
                }
            };
            let place = Place { file: name.into(), pointer: pointer.into() };
            if is_named && let Some(schema) = self.schema_at(&place) {
                return Ok(Target { place, schema });
            }
        }
        Err(from.error(format!("`{reference}` names nothing in these schemas")))
    }

    /// Takes a string's keywords, each as a `bool` expression over `text`, which is a `&str`.
    pub(crate) fn string_checks(
        &self,
        keywords: &mut Keywords<'_>,
        text: &TokenStream,
    ) -> Result<Vec<(&'static str, TokenStream)>, Error> {
        let mut constraints = Vec::new();
        if let Some(last) = keywords.take_count("minLength")?.and_then(|least| least.checked_sub(1))
        {
            constraints.push(("minLength", quote!((#text).chars().nth(#last).is_some())));
        }
        if let Some(most) = keywords.take_count("maxLength")? {
            constraints.push(("maxLength", quote!((#text).chars().nth(#most).is_none())));
        }
        if let Some(pattern) = keywords.take_string("pattern")? {
            let holds = match self.patterns.get(&pattern) {
                Some(function) => {
                    let function: syn::Path = syn::parse_str(function).map_err(|_| {
                        keywords.place.child("pattern").error(format!("`{function}` is not a path"))
                    })?;
                    quote!(#function(#text))
                }
                None => quote!({
                    static PATTERN: ::std::sync::LazyLock<Option<::regress::Regex>> =
                        ::std::sync::LazyLock::new(|| ::regress::Regex::new(#pattern).ok());
                    PATTERN.as_ref().is_some_and(|pattern| pattern.find(#text).is_some())
                }),
            };
            constraints.push(("pattern", holds));
        }
        let known = "one of date, date-time, uri and uri-reference";
        let function = keywords.take_as("format", known, |format| match &*format.as_str()? {
            "date" => Some(quote!(is_date)),
            "date-time" => Some(quote!(is_date_time)),
            "uri" => Some(quote!(is_uri)),
            "uri-reference" => Some(quote!(is_uri_reference)),
            _ => None,
        })?;
        if let Some(function) = function {
            constraints.push(("format", quote!(::cuddler_rules::syntax::#function(#text))));
        }
        Ok(constraints)
    }
}
