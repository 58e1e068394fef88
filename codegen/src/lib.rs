//! Turns JSON Schemas (Draft 2020-12) into Rust types with typify, without dropping a constraint.
//!
//! typify ignores some keywords and panics on others, so it only ever sees a lowered schema. Each
//! keyword of the original is an annotation, is carried by a Rust type, or becomes a check that
//! runs on every serialisation and deserialisation. Any other keyword is an [`Error`] that names
//! its JSON Pointer.
//!
//! ```
//! let schema = r#"{ "title": "Tag", "type": "string", "multipleOf": 2 }"#;
//! let error = cuddler_codegen::Generator::new().schema("tag.json", schema).generate().unwrap_err();
//! assert_eq!(error.pointer(), "/multipleOf");
//! ```
//!
//! The output has one module for each schema. It needs `serde`; `serde_json` if a value is
//! untyped; `regress` for a pattern that [`Generator::pattern`] did not name; and `cuddler-rules`
//! for a `format`.

mod accept;
mod error;
mod finish;
mod input;
mod keywords;
mod lower;
mod place;

use std::collections::BTreeMap;
use std::path::Path;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use serde_json::Value;

pub use error::Error;
use input::Input;
use place::Place;

/// A set of schemas, and how to turn them into Rust.
#[derive(Debug, Default, Clone)]
pub struct Generator {
    sources: BTreeMap<String, String>,
    patterns: BTreeMap<String, String>,
    replacements: Vec<(String, String)>,
}

impl Generator {
    /// A generator with no schemas.
    pub fn new() -> Self {
        Self::default()
    }

    /// A generator with every `*.schema.json` file directly inside `folder`.
    pub fn from_folder(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = folder.as_ref();
        let fail = |path: &Path, cause: String| Place::root(&path.to_string_lossy()).error(cause);
        let mut generator = Self::new();
        for entry in folder.read_dir().map_err(|e| fail(folder, e.to_string()))? {
            let path = entry.map_err(|e| fail(folder, e.to_string()))?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if name.ends_with(".schema.json") && path.is_file() {
                let text = std::fs::read_to_string(&path)
                    .map_err(|e| fail(&path, format!("cannot be read as UTF-8 text: {e}")))?;
                generator = generator.schema(&name, &text);
            }
        }
        if generator.sources.is_empty() {
            return Err(fail(folder, "the folder holds no `*.schema.json` file".into()));
        }
        Ok(generator)
    }

    /// Adds a schema. Its module is named after `file_name`.
    pub fn schema(mut self, file_name: &str, text: &str) -> Self {
        self.sources.insert(file_name.into(), text.trim_start_matches('\u{feff}').into());
        self
    }

    /// Checks the pattern `regex` with `function`, the path of a `fn(&str) -> bool`.
    pub fn pattern(mut self, regex: &str, function: &str) -> Self {
        self.patterns.insert(regex.into(), function.into());
        self
    }

    /// Uses `rust_type` for each subschema that equals `schema`, annotations apart.
    ///
    /// The type must enforce those constraints itself. A subschema that changes no longer matches,
    /// so a replacement cannot hide a new constraint.
    pub fn replace(mut self, schema: &str, rust_type: &str) -> Self {
        self.replacements.push((schema.into(), rust_type.into()));
        self
    }

    /// The Rust source for all the schemas.
    pub fn generate(&self) -> Result<String, Error> {
        let input = self.input()?;
        let mut names = BTreeMap::new();
        let mut modules = TokenStream::new();
        for &file in input.files.keys() {
            let name = module_name(file);
            if let Some(other) = names.insert(name.clone(), file) {
                let cause = format!("`{other}` also becomes the module `{name}`; rename one");
                return Err(Place::root(file).error(cause));
            }
            let items = finish::module(file, &lower::file(&input, file)?)?;
            let name = format_ident!("{name}");
            modules.extend(quote!(pub mod #name { #(#items)* }));
        }
        let support = finish::support();
        source(quote!(#modules #support))
    }

    /// The Rust source of `fn acceptor(id: &str) -> Option<fn(Node) -> bool>`, which gives a
    /// validator of `cuddler-rules` documents for each schema's `$id`.
    pub fn generate_acceptors(&self) -> Result<String, Error> {
        source(accept::items(&self.input()?)?)
    }

    fn input(&self) -> Result<Input<'_>, Error> {
        let mut files = BTreeMap::new();
        for (name, text) in &self.sources {
            files.insert(name.as_str(), parse(name, text)?);
        }
        let mut replacements = Vec::new();
        for (schema, rust_type) in &self.replacements {
            replacements.push((parse(rust_type, schema)?, rust_type.as_str()));
        }
        Ok(Input { files, patterns: &self.patterns, replacements })
    }
}

fn source(items: TokenStream) -> Result<String, Error> {
    let file =
        syn::parse2(items).map_err(|e| Place::root("the generated code").error(e.to_string()))?;
    Ok(prettyplease::unparse(&file))
}

fn parse(name: &str, text: &str) -> Result<Value, Error> {
    serde_json::from_str(text).map_err(|e| Place::root(name).error(format!("not JSON: {e}")))
}

fn module_name(file: &str) -> String {
    let stem = file.trim_end_matches(".json").trim_end_matches(".schema").to_ascii_lowercase();
    let name = stem.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    let usable = name != "support" && syn::parse_str::<syn::Ident>(&name).is_ok();
    if usable { name } else { format!("schema_{name}") }
}
