//! Compiles each schema into a function that tells whether a parsed document fits it.

use std::collections::BTreeMap;

use cuddler_rules::json::{Kind, Node};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use crate::Error;
use crate::input::{Input, Target};
use crate::keywords::{Keywords, boolean};
use crate::place::Place;

/// `fn acceptor(id: &str) -> Option<fn(Node) -> bool>`, and what that needs.
pub(crate) fn items(input: &Input<'_>) -> Result<TokenStream, Error> {
    let mut compiler = Compiler { input, names: BTreeMap::new(), queue: Vec::new() };
    let mut roots = TokenStream::new();
    for (file, &schema) in &input.files {
        if let Some(id) = schema.text("$id") {
            let name = compiler.function_for(Target { place: Place::root(file), schema });
            roots.extend(quote!(#id => Some(#name),));
        }
    }
    let mut functions = TokenStream::new();
    while let Some((target, name)) = compiler.queue.pop() {
        let test = compiler.test(target.schema, &target.place)?;
        functions.extend(quote!(#[inline] fn #name(node: Node<'_>) -> bool { #test }));
    }
    Ok(quote! {
        use ::cuddler_rules::json::{Kind, Node};
        pub fn acceptor(id: &str) -> Option<fn(Node<'_>) -> bool> {
            match id { #roots _ => None }
        }
        #functions
    })
}

struct Compiler<'a> {
    input: &'a Input<'a>,
    names: BTreeMap<Place, Ident>,
    queue: Vec<(Target<'a>, Ident)>,
}

/// `bool` expressions over `node`, all of which must hold.
type Terms = Vec<TokenStream>;

impl<'a> Compiler<'a> {
    fn function_for(&mut self, target: Target<'a>) -> Ident {
        let name = format_ident!("schema_{}", self.names.len());
        let name = self.names.entry(target.place.clone()).or_insert_with(|| {
            self.queue.push((target, name.clone()));
            name
        });
        name.clone()
    }

    fn test(&mut self, schema: Node<'_>, place: &Place) -> Result<TokenStream, Error> {
        if let Some(verdict) = boolean(schema) {
            return Ok(quote!(#verdict));
        }
        let mut keywords = Keywords::of(schema, place)?;
        let mut terms = value_terms(&mut keywords)?;
        if let Some(reference) = keywords.take_string("$ref")? {
            let function = self.function_for(self.input.resolve(&place.child("$ref"), &reference)?);
            terms.push(quote!(#function(node)));
        }
        for (kind, own) in [
            (quote!(String), self.string_terms(&mut keywords)?),
            (quote!(Array), self.array_terms(&mut keywords)?),
            (quote!(Object), self.object_terms(&mut keywords)?),
        ] {
            if !own.is_empty() {
                terms.push(quote!(node.kind() != Kind::#kind || #((#own))&&*));
            }
        }
        terms.extend(self.logic_terms(&mut keywords)?);
        keywords.finish()?;
        Ok(quote!(true #(&& (#terms))*))
    }

    /// The test of the subschema under `keyword`, if there is one.
    fn under(
        &mut self,
        keywords: &mut Keywords<'_>,
        keyword: &str,
    ) -> Result<Option<TokenStream>, Error> {
        let place = keywords.place.child(keyword);
        keywords.take(keyword).map(|schema| self.test(schema, &place)).transpose()
    }

    fn string_terms(&self, keywords: &mut Keywords<'_>) -> Result<Terms, Error> {
        let checks = self.input.string_checks(keywords, &quote!(&*text))?;
        let term = |(keyword, holds)| match keyword {
            // Most texts only have to be there, and need not be unescaped for that.
            "minLength"
                if self.input.schema_at(&keywords.place.child(keyword)).map(Node::spelling)
                    == Some("1") =>
            {
                quote!(!node.is(""))
            }
            _ => quote!(node.as_str().is_some_and(|text| #holds)),
        };
        Ok(checks.into_iter().map(term).collect())
    }

    fn array_terms(&mut self, keywords: &mut Keywords<'_>) -> Result<Terms, Error> {
        let least = keywords.take_count("minItems")?;
        let items = self.under(keywords, "items")?;
        let least = least.map(|least| quote!(node.elements().take(#least).count() == #least));
        let items = items.map(|test| quote!(node.elements().all(|node| #test)));
        Ok(least.into_iter().chain(items).collect())
    }

    fn object_terms(&mut self, keywords: &mut Keywords<'_>) -> Result<Terms, Error> {
        let least = keywords.take_count("minProperties")?;
        let least = least.map(|least| quote!(node.members().take(#least).count() == #least));
        let mut terms = Terms::from_iter(least);
        let mut required = keywords.take_strings("required")?.unwrap_or_default();
        let mut arms = Vec::new();
        for (key, schema) in keywords.take_properties()? {
            let test = self.test(schema, &keywords.place.child("properties").child(&key))?;
            let is_required = required.extract_if(.., |other| *other == key).count() > 0;
            arms.push((key, is_required, test));
        }
        terms.extend(required.iter().map(|key| quote!(node.get(#key).is_some())));

        let Some(others) = self.under(keywords, "additionalProperties")? else {
            terms.extend(arms.iter().map(|(key, is_required, test)| {
                quote!(node.get(#key).map_or(!#is_required, |node| #test))
            }));
            return Ok(terms);
        };
        // The parser refuses a repeated key, so counting shows that all the required ones are there.
        let wanted = arms.iter().filter(|arm| arm.1).count();
        let arms = arms.iter().map(|(key, is_required, test)| {
            quote!(if key.is(#key) { found += usize::from(#is_required); #test } else)
        });
        terms.push(quote!({
            let mut found = 0_usize;
            node.members().all(|(key, node)| #(#arms)* { #others }) && found == #wanted
        }));
        Ok(terms)
    }

    fn logic_terms(&mut self, keywords: &mut Keywords<'_>) -> Result<Terms, Error> {
        let mut terms = Terms::from_iter(self.under(keywords, "not")?.map(|test| quote!(!(#test))));
        if let Some(condition) = self.under(keywords, "if")? {
            let then = self.under(keywords, "then")?.unwrap_or(quote!(true));
            let otherwise = self.under(keywords, "else")?.unwrap_or(quote!(true));
            terms.push(quote!(if #condition { #then } else { #otherwise }));
        }
        for keyword in ["allOf", "anyOf", "oneOf"] {
            let Some(branches) = keywords.take_schemas(keyword)? else {
                continue;
            };
            let tests = (branches.into_iter().enumerate())
                .map(|(n, branch)| self.test(branch, &keywords.place.child(keyword).child(n)))
                .collect::<Result<Terms, _>>()?;
            terms.push(match keyword {
                "allOf" => quote!(true #(&& (#tests))*),
                "anyOf" => quote!(false #(|| (#tests))*),
                _ => quote!(0 #(+ usize::from(#tests))* == 1),
            });
        }
        Ok(terms)
    }
}

/// `type`, `const`, `enum` and `minimum`.
fn value_terms(keywords: &mut Keywords<'_>) -> Result<Terms, Error> {
    let kind = keywords.take_as("type", "the name of one type", |name| {
        Some(match &*name.as_str()? {
            "integer" => quote!(node.as_f64().is_some_and(|number| number == number.trunc())),
            "number" => quote!(node.kind() == Kind::Number),
            "string" => quote!(node.kind() == Kind::String),
            "boolean" => quote!(node.kind() == Kind::Boolean),
            "array" => quote!(node.kind() == Kind::Array),
            "object" => quote!(node.kind() == Kind::Object),
            _ => return None,
        })
    })?;
    let constant =
        keywords.take_as("const", "a string, true or false", |value| match value.kind() {
            Kind::String => value.as_str().map(|text| quote!(node.is(#text))),
            Kind::Boolean => {
                boolean(value).map(|flag| quote!(node.spelling() == stringify!(#flag)))
            }
            _ => None,
        })?;
    let choice = keywords.take_strings("enum")?.map(|texts| quote!(false #(|| node.is(#texts))*));
    let least = keywords.take_number("minimum")?;
    let least = least.map(|least| quote!(node.as_f64().is_none_or(|number| number >= #least)));
    Ok([kind, constant, choice, least].into_iter().flatten().collect())
}
