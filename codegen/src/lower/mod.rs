//! Rewrites a schema into the plain subset that typify handles faithfully.
//!
//! Each pass takes the keywords that it understands out of a node. What is left is an error.

mod object;
mod presence;
mod reference;
mod union;
mod value;

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::TokenStream;
use serde_json::{Value, json};

use crate::Error;
use crate::input::Input;
use crate::keywords::Keywords;
use crate::place::Place;

/// One named Rust type.
#[derive(Default)]
pub(crate) struct Definition {
    pub(crate) schema: Value,
    /// The type to use instead of a generated one.
    pub(crate) replacement: Option<String>,
    /// For an object, its keys in the schema's order.
    pub(crate) properties: Option<Vec<String>>,
    pub(crate) checks: Vec<Check>,
}

/// A constraint that the Rust type does not carry.
pub(crate) struct Check {
    /// A `bool` expression over `self`.
    pub(crate) holds: TokenStream,
    pub(crate) place: Place,
}

pub(crate) type Definitions = BTreeMap<String, Definition>;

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
    let schema = &input.files[file];
    let title = schema["title"].as_str().unwrap_or("Root");
    lowering.refer_to(root.clone(), title);
    // A definition that nothing uses must be accounted for too.
    for name in schema["$defs"].as_object().into_iter().flat_map(|defs| defs.keys()) {
        lowering.refer_to(root.child("$defs").child(name), name);
    }
    while let Some((place, name)) = lowering.queue.pop() {
        let schema = input.files[place.file.as_str()].pointer(&place.pointer);
        let definition = lowering.define(schema.unwrap_or(&Value::Null), &place, &name)?;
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
    named: BTreeMap<Place, String>,
    queue: Vec<(Place, String)>,
    taken: BTreeSet<String>,
}

impl Lowering<'_> {
    /// A `$ref` to the type of the subschema at `place`, which is queued the first time.
    fn refer_to(&mut self, place: Place, hint: &str) -> Value {
        let name = self.named.entry(place.clone()).or_insert_with(|| {
            let base = type_name(hint);
            let mut name = base.clone();
            while !self.taken.insert(name.clone()) {
                name.push_str("Type");
            }
            self.queue.push((place, name.clone()));
            name
        });
        json!({ "$ref": format!("#/definitions/{name}") })
    }

    /// Lowers a subschema where it is used: plain ones in place, the rest as named types.
    fn subschema(&mut self, schema: &Value, place: Place, hint: &str) -> Result<Value, Error> {
        let mut keywords = Keywords::of(schema, &place)?;
        if let Some(reference) = reference::lower(self, &mut keywords)? {
            keywords.finish()?;
            return Ok(reference);
        }
        let plain = keywords.to_value();
        let in_place = ["string", "number", "integer", "boolean"].map(|t| json!({ "type": t }));
        if plain == json!({}) || in_place.contains(&plain) {
            return Ok(plain);
        }
        Ok(self.refer_to(place, hint))
    }

    fn define(&mut self, schema: &Value, place: &Place, name: &str) -> Result<Definition, Error> {
        let mut keywords = Keywords::of(schema, place)?;
        let constraints = keywords.to_value();
        if let Some((_, rust_type)) = self.input.replacements.iter().find(|r| r.0 == constraints) {
            let replacement = Some((*rust_type).to_owned());
            return Ok(Definition { schema: json!({}), replacement, ..Definition::default() });
        }
        let definition = if let Some(schema) = reference::lower(self, &mut keywords)? {
            Definition { schema, ..Definition::default() }
        } else {
            match keywords.take("type") {
                Some(kind) if kind == "object" => object::lower(self, &mut keywords, name)?,
                Some(kind) => value::lower(self, &mut keywords, kind, name)?,
                None => union::lower(self, &mut keywords, name)?,
            }
        };
        keywords.finish()?;
        Ok(definition)
    }
}

/// PascalCase that typify leaves as it is: no two capitals in a row, and a letter first.
fn type_name(hint: &str) -> String {
    let mut name = String::new();
    let mut starts_word = true;
    for c in hint.chars() {
        if c.is_ascii_alphanumeric() {
            let after_small = name.is_empty() || name.ends_with(|c: char| c.is_ascii_lowercase());
            let capital = (starts_word || c.is_ascii_uppercase()) && after_small;
            name.push(if capital { c.to_ascii_uppercase() } else { c.to_ascii_lowercase() });
        }
        starts_word = !c.is_ascii_alphanumeric();
    }
    let usable = name.len() > 1 && name.starts_with(|c: char| c.is_ascii_alphabetic());
    if usable { name } else { format!("Type{name}") }
}
