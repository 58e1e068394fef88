//! The schemas in use: ours, or a folder of others.

mod compile;
mod folder;
mod index;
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
use jsonschema::Validator;
use serde_json::Value;

use crate::{Diagnostic, Error, Origin};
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
    /// What is wrong with the folder as a whole. With any, nothing else is checked.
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
    /// It is one of ours, or an exact copy, so we know which of its constraints are guesses.
    pub(crate) is_ours: bool,
    origin: Origin,
    /// Why it must not be used: another file has the same `$id`, and as good a claim to it.
    conflict: Option<Diagnostic>,
    value: OnceLock<Value>,
    validator: OnceLock<Result<Validator<Parsed>, Diagnostic>>,
}

impl Default for Schemas {
    fn default() -> Self {
        Self::ours().clone()
    }
}

impl Schemas {
    /// Every JSON file with an `$id` in or below `folder`, such as the standard's official files.
    ///
    /// Nothing is fetched, and ours are not used as a fallback. The digests in the folder's
    /// `specification.index.json` are enforced. Of several files with one `$id`, the one that the
    /// index names is used, or else the shallowest. Faults in a schema are reported when it is used.
    ///
    /// ```
    #[doc = crate::examples::set_up!(emitted)]
    /// # std::fs::create_dir("official")?;
    /// # for schema in cuddler_schemas::ALL {
    /// #     std::fs::write(format!("official/{}", schema.file_name), schema.text)?;
    /// # }
    /// let official = cuddler::Schemas::from_folder("official")?;
    /// assert!(cuddler::check::Checker::new(&official).check_paths(["catalogs"])?.is_valid());
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Io`](crate::ErrorKind::Io) if the folder or a file in it cannot be read, and
    /// [`Invalid`](crate::ErrorKind::Invalid) if a file is past the limit on size.
    pub fn from_folder(folder: impl AsRef<Path>) -> Result<Self, Error> {
        folder::read(folder.as_ref()).map(|set| Self(Arc::new(set)))
    }

    pub(crate) fn ours() -> &'static Self {
        static OURS: LazyLock<Schemas> = LazyLock::new(|| {
            let schemas = cuddler_schemas::ALL.iter().map(|schema| Schema {
                acceptor: generated::acceptor(schema.id),
                is_ours: true,
                ..Schema::new(
                    schema.id.into(),
                    schema.text.into(),
                    Origin::whole_file(schema.file_name),
                )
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

    /// Refuses schemas with which no catalog could be checked.
    pub(crate) fn require_sound(&self) -> Result<(), Error> {
        let mut faults = self.faults().to_vec();
        if faults.is_empty() && !self.are_ours() {
            for kind in [FileKind::Catalog, FileKind::Workflow, FileKind::Questionnaire] {
                if let Some(Err(fault)) = self.by_kind(kind).map(|schema| self.validator(schema)) {
                    faults.push(fault.clone());
                }
            }
            faults.dedup();
        }
        if faults.is_empty() {
            return Ok(());
        }
        Err(Error::invalid("the schemas cannot be used").with_diagnostics(faults))
    }

    /// Compiles `schema` on its first use, which for ours is only to explain a fault.
    pub(crate) fn validator<'a>(
        &self,
        schema: &'a Schema,
    ) -> Result<&'a Validator<Parsed>, &'a Diagnostic> {
        schema.validator.get_or_init(|| compile::validator(self, schema)).as_ref()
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
    fn new(id: String, text: Cow<'static, str>, origin: Origin) -> Self {
        Self {
            kind: kind_of(&id),
            id,
            text,
            acceptor: None,
            is_ours: false,
            origin,
            conflict: None,
            value: OnceLock::new(),
            validator: OnceLock::new(),
        }
    }

    pub(crate) fn value(&self) -> &Value {
        self.value.get_or_init(|| serde_json::from_str(&self.text).unwrap_or(Value::Bool(false)))
    }
}

/// The kind of file that a schema is for, by how its `$id` or its path ends.
fn kind_of(address: &str) -> Option<FileKind> {
    match address.rsplit('/').next()? {
        "questionnaire.schema.json" => Some(FileKind::Questionnaire),
        name => FileKind::of(&name.replace(".schema.json", ".json")),
    }
}

impl fmt::Debug for Schemas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.all().iter().map(|schema| &schema.id)).finish()
    }
}
