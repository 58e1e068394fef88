//! Lowers a schema to Rust types and checks.
//!
//! Each pass takes the keywords that it understands out of a node. What is left is an error.

mod object;
mod presence;
mod reference;
mod shape;
mod union;
mod value;

use std::collections::{BTreeMap, BTreeSet};

use cuddler_rules::json::Node;
use proc_macro2::Ident;
use quote::format_ident;

use crate::Error;
use crate::input::Input;
use crate::keywords::{Keywords, members};
use crate::names::type_name;
use crate::place::Place;
pub(crate) use shape::{Check, Definition, Definitions, Field, Shape, Type, Variant};

/// Lowers one file, and whatever it refers to, into named definitions.
pub(crate) fn file(input: &Input<'_>, file: &str) -> Result<Definitions, Error> {
    let mut lowering = Lowering {
        input,
        definitions: Definitions::new(),
        named: BTreeMap::new(),
        queue: Vec::new(),
        taken: RESERVED_NAMES.iter().map(|&name| name.to_owned()).collect(),
    };
    let root = Place::root(file);
    let schema = input.files[file];
    lowering.refer_to(root.clone(), schema, schema.text("title").as_deref().unwrap_or("Root"));
    // A definition that nothing uses must be accounted for too.
    for (name, unused) in schema.get("$defs").and_then(members).unwrap_or_default() {
        lowering.refer_to(root.child("$defs").child(&name), unused, &name);
    }
    while let Some(Queued { place, schema, name }) = lowering.queue.pop() {
        let definition = lowering.define(schema, &place, &name)?;
        lowering.definitions.insert(name, definition);
    }
    Ok(lowering.definitions)
}

/// Names that generated code uses unqualified.
const RESERVED_NAMES: &[&str] =
    &["Self", "Option", "Some", "None", "Result", "Ok", "Err", "From", "Default", "Clone"];

struct Lowering<'a> {
    input: &'a Input<'a>,
    definitions: Definitions,
    named: BTreeMap<Place, Ident>,
    queue: Vec<Queued<'a>>,
    taken: BTreeSet<String>,
}

/// A subschema that has a name, and no definition yet.
struct Queued<'a> {
    place: Place,
    schema: Node<'a>,
    name: Ident,
}

impl<'a> Lowering<'a> {
    /// The named type of the subschema at `place`, which is queued the first time.
    fn refer_to(&mut self, place: Place, schema: Node<'a>, hint: &str) -> Type {
        if let Some(name) = self.named.get(&place) {
            return Type::Named(name.clone());
        }
        let mut name = type_name(hint);
        while !self.taken.insert(name.clone()) {
            name.push_str("Type");
        }
        let name = format_ident!("{name}");
        self.named.insert(place.clone(), name.clone());
        self.queue.push(Queued { place, schema, name: name.clone() });
        Type::Named(name)
    }

    /// Lowers a subschema where it is used: plain ones in place, the rest as named types.
    fn subschema(&mut self, schema: Node<'a>, place: Place, hint: &str) -> Result<Type, Error> {
        let mut keywords = Keywords::of(schema, &place)?;
        if let Some(named) = reference::lower(self, &mut keywords)? {
            keywords.finish()?;
            return Ok(named);
        }
        let plain = match keywords.take("type") {
            Some(kind) => kind.as_str().and_then(|kind| Type::scalar(&kind)),
            None => Some(Type::Any),
        };
        match plain {
            Some(plain) if keywords.finish().is_ok() => Ok(plain),
            _ => Ok(self.refer_to(place, schema, hint)),
        }
    }

    fn define(&mut self, schema: Node<'a>, at: &Place, name: &Ident) -> Result<Definition, Error> {
        let mut keywords = Keywords::of(schema, at)?;
        for replacement in &self.input.replacements {
            if keywords.are_those_of(replacement.schema) {
                return Ok(Shape::Replaced(replacement.rust_type.clone()).into());
            }
        }
        let definition = if let Some(named) = reference::lower(self, &mut keywords)? {
            Shape::Newtype(named).into()
        } else {
            match keywords.take("type") {
                Some(kind) if kind.is("object") => object::lower(self, &mut keywords, name)?,
                Some(kind) => value::lower(self, &mut keywords, kind, name)?,
                None => union::lower(self, &mut keywords, name)?.into(),
            }
        };
        keywords.finish()?;
        Ok(definition)
    }
}
