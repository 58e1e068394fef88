//! The schemas in use: ours, or a folder of others.

mod folder;
pub(crate) mod instance;

#[allow(warnings, clippy::all)]
mod generated {
    include!(concat!(env!("OUT_DIR"), "/accept.rs"));
}

use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

use cuddler_rules::json::Node;
use cuddler_rules::path::FileKind;
use cuddler_rules::syntax;
use jsonschema::{ValidationOptions, Validator};
use serde_json::Value;

use crate::{Diagnostic, Error};
use instance::Parsed;

/// The JSON Schemas that files are checked against and formatted by.
///
/// The default is our reconstruction of the standard's. Cloning is cheap.
#[derive(Clone)]
pub struct Schemas(Arc<Set>);

#[derive(Default)]
struct Set {
    schemas: Vec<Schema>,
    is_ours: bool,
    /// What is wrong with the schemas themselves. With any, nothing else is checked.
    faults: Vec<Diagnostic>,
    notes: Vec<String>,
}

pub(crate) struct Schema {
    pub(crate) id: String,
    pub(crate) text: Cow<'static, str>,
    /// The kind of file that its `$id` says it is for.
    pub(crate) kind: Option<FileKind>,
    /// For ours, the schema compiled to Rust.
    pub(crate) acceptor: Option<fn(Node<'_>) -> bool>,
    value: OnceLock<Value>,
    validator: OnceLock<Option<Validator<Parsed>>>,
}

impl Default for Schemas {
    fn default() -> Self {
        Self::ours().clone()
    }
}

impl Schemas {
    /// Every JSON file with an `$id` in or below `folder`, such as the standard's official files.
    ///
    /// Nothing is fetched, and ours are not used as a fallback. If the folder has a
    /// `specification.index.json` of our shape, its digests are enforced. Faults in the schemas are
    /// reported when they are used.
    ///
    /// # Errors
    ///
    /// If the folder or a file in it cannot be read.
    pub fn from_folder(folder: impl AsRef<Path>) -> Result<Self, Error> {
        folder::read(folder.as_ref()).map(|set| Self(Arc::new(set)))
    }

    pub(crate) fn ours() -> &'static Self {
        static OURS: LazyLock<Schemas> = LazyLock::new(|| {
            let schemas = cuddler_schemas::ALL.iter().map(|schema| Schema {
                acceptor: generated::acceptor(schema.id),
                ..Schema::new(schema.id.into(), schema.text.into())
            });
            Schemas(Arc::new(Set { schemas: schemas.collect(), is_ours: true, ..Set::default() }))
        });
        &OURS
    }

    pub(crate) fn are_ours(&self) -> bool {
        self.0.is_ours
    }

    pub(crate) fn all(&self) -> &[Schema] {
        &self.0.schemas
    }

    pub(crate) fn faults(&self) -> &[Diagnostic] {
        &self.0.faults
    }

    /// What the user should know of them, such as that no digest was pinned.
    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }

    pub(crate) fn require_sound(&self) -> Result<(), Error> {
        match self.faults() {
            [] => Ok(()),
            faults => {
                Err(Error::invalid("the schemas cannot be used").with_diagnostics(faults.into()))
            }
        }
    }

    pub(crate) fn by_id(&self, id: &str) -> Option<&Schema> {
        self.all().iter().find(|schema| schema.id == id)
    }

    /// The schema that a file names as its own.
    pub(crate) fn declared_by(&self, root: Node<'_>) -> Option<&Schema> {
        self.by_id(&crate::wire::view::schema_id(root)?.as_str()?)
    }

    pub(crate) fn by_kind(&self, kind: FileKind) -> Option<&Schema> {
        self.all().iter().find(|schema| schema.kind == Some(kind))
    }

    /// The schema and the JSON Pointer that a `$ref` in `from` names.
    pub(crate) fn resolve<'a>(
        &'a self,
        from: &'a Schema,
        reference: &'a str,
    ) -> Option<(&'a Schema, &'a str)> {
        let (address, pointer) = reference.split_once('#').unwrap_or((reference, ""));
        if address.is_empty() {
            return Some((from, pointer));
        }
        let base = jsonschema::uri::from_str(&from.id).ok()?;
        let id = jsonschema::uri::resolve_against(&base.borrow(), address).ok()?;
        Some((self.by_id(id.as_str())?, pointer))
    }
}

impl Schema {
    fn new(id: String, text: Cow<'static, str>) -> Self {
        let kind = match id.rsplit('/').next() {
            Some("questionnaire.schema.json") => Some(FileKind::Questionnaire),
            name => name.and_then(|name| FileKind::of(&name.replace(".schema.json", ".json"))),
        };
        Self { id, text, kind, acceptor: None, value: OnceLock::new(), validator: OnceLock::new() }
    }

    pub(crate) fn value(&self) -> &Value {
        self.value.get_or_init(|| serde_json::from_str(&self.text).unwrap_or(Value::Bool(false)))
    }

    /// Ours are built only to explain a fault. A folder's are built at once.
    pub(crate) fn validator(&self) -> Option<&Validator<Parsed>> {
        self.validator.get_or_init(|| options().build(self.value()).ok()).as_ref()
    }
}

fn options<'a>() -> ValidationOptions<'a, Arc<dyn jsonschema::Retrieve>, Parsed> {
    // The builders and the generated code use the same four functions.
    jsonschema::options_for()
        .with_format("date", syntax::is_date)
        .with_format("date-time", syntax::is_date_time)
        .with_format("uri", syntax::is_uri)
        .with_format("uri-reference", syntax::is_uri_reference)
        .should_validate_formats(true)
        .offline()
}

impl fmt::Debug for Schemas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.all().iter().map(|schema| &schema.id)).finish()
    }
}
