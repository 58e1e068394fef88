//! Turns JSON Schemas (Draft 2020-12) into Rust types, without dropping a constraint.
//!
//! Each keyword is an annotation, is carried by a Rust type, or becomes a check that runs on every
//! serialisation and deserialisation. Any other keyword is an [`Error`] that names its JSON Pointer.
//!
//! ```
//! let schema = r#"{ "title": "Tag", "type": "string", "multipleOf": 2 }"#;
//! let error = cuddler_codegen::Generator::new().schema("tag.json", schema).generate().unwrap_err();
//! assert_eq!(error.pointer(), "/multipleOf");
//! ```
//!
//! The output has one module for each schema. It needs `serde` and `serde_json`; `regress` for a
//! pattern that [`Generator::pattern`] did not name; and `cuddler-rules` for a `format`.

mod accept;
mod error;
mod input;
mod items;
mod keywords;
mod lower;
mod names;
mod place;

use std::collections::BTreeMap;
use std::path::Path;

use cuddler_rules::json::Document;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

pub use error::Error;
use input::{Input, Replacement};
use items::Module;
use names::module_name;
use place::Place;

/// A set of schemas, and how to turn them into Rust.
#[derive(Debug, Default, Clone)]
#[must_use]
pub struct Generator {
    sources: BTreeMap<String, String>,
    patterns: BTreeMap<String, String>,
    replacements: Vec<(String, String)>,
    is_write_only: bool,
}

impl Generator {
    /// A generator with no schemas.
    pub fn new() -> Self {
        Self::default()
    }

    /// A generator with every `*.schema.json` file directly inside `folder`.
    ///
    /// # Errors
    ///
    /// If there is none, or one cannot be read as UTF-8.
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

    /// Leaves out `Deserialize`, which is most of what the types take to compile.
    pub fn write_only(mut self) -> Self {
        self.is_write_only = true;
        self
    }

    /// The Rust source for all the schemas.
    ///
    /// # Errors
    ///
    /// At the first schema that is not JSON, or keyword that the types could not enforce.
    pub fn generate(&self) -> Result<String, Error> {
        self.source(|input| self.modules(input))
    }

    /// The Rust source of `fn acceptor(id: &str) -> Option<fn(Node) -> bool>`, which gives a
    /// validator of `cuddler-rules` documents for each schema's `$id`.
    ///
    /// # Errors
    ///
    /// As for [`generate`](Self::generate).
    pub fn generate_acceptors(&self) -> Result<String, Error> {
        self.source(accept::items)
    }

    fn modules(&self, input: &Input<'_>) -> Result<TokenStream, Error> {
        let mut names = BTreeMap::new();
        let mut modules = TokenStream::new();
        for &file in input.files.keys() {
            let name = module_name(file);
            if let Some(other) = names.insert(name.clone(), file) {
                let cause = format!("`{other}` also becomes the module `{name}`; rename one");
                return Err(Place::root(file).error(cause));
            }
            let definitions = &lower::file(input, file)?;
            let items = Module { definitions, is_readable: !self.is_write_only }.items();
            let name = format_ident!("{name}");
            modules.extend(quote!(pub mod #name { #items }));
        }
        modules.extend(Module::support());
        Ok(modules)
    }

    /// Parses the schemas, and lays out the items that `write` makes of them.
    fn source(
        &self,
        write: impl FnOnce(&Input<'_>) -> Result<TokenStream, Error>,
    ) -> Result<String, Error> {
        let mut files = Vec::new();
        for (name, text) in &self.sources {
            files.push((name.as_str(), parse(name, text)?));
        }
        let mut replaced = Vec::new();
        for (schema, rust_type) in &self.replacements {
            replaced.push((parse(rust_type, schema)?, rust_type));
        }
        let mut replacements = Vec::new();
        for (schema, name) in &replaced {
            let rust_type = name.parse().map_err(|_| Place::root(name).error("not a Rust type"))?;
            replacements.push(Replacement { schema: schema.root(), rust_type });
        }
        let files = files.iter().map(|(name, document)| (*name, document.root())).collect();
        let items = write(&Input { files, patterns: &self.patterns, replacements })?;
        let file = syn::parse2(items)
            .map_err(|e| Place::root("the generated code").error(e.to_string()))?;
        Ok(prettyplease::unparse(&file))
    }
}

fn parse<'a>(name: &str, text: &'a str) -> Result<Document<'a>, Error> {
    Document::parse(text).map_err(|e| Place::root(name).error(format!("not JSON: {e}")))
}
