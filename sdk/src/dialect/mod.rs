//! Reading and writing files whose shape is not ours: see [`Dialect`].

mod compare;
pub(crate) mod paths;
mod reading;
mod rewrite;
mod spelling;

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use cuddler_rules::path::FileKind;
use serde_json::Value;

pub(crate) use reading::{Reading, Stored};
pub(crate) use rewrite::of_rewritten_file;

use crate::format::Formatter;
use crate::{Error, Schemas};

/// What a dialect's function returns. Any error fits, and so does a text: `Err("why".into())`.
pub type RewriteResult = Result<(), Box<dyn std::error::Error + Send + Sync>>;

type Function = Box<dyn Fn(DocumentKind, &mut Value) -> RewriteResult + Send + Sync>;

/// Another spelling of the standard's files: its schemas, and two functions that rewrite a document
/// to our shape and back.
///
/// Our schemas are a reconstruction, so official files may differ from them. Give a dialect to
/// [`Catalog::load_in`](crate::Catalog::load_in), [`Catalog::emit_in`](crate::Catalog::emit_in) or
/// `Feed::dialect`; everything else works on the [`Catalog`](struct@crate::Catalog). A document that the
/// two functions do not give back as it was is refused, so nothing is lost. Cloning is cheap.
///
/// ```no_run
/// use cuddler::dialect::{Dialect, DocumentKind, RewriteResult};
/// use cuddler::prelude::*;
/// use serde_json::Value;
///
/// fn rename(kind: DocumentKind, document: &mut Value, old: &str, new: &str) -> RewriteResult {
///     if kind == DocumentKind::Catalog {
///         for workflow in document["workflows"].as_array_mut().ok_or("no workflows")? {
///             let path = workflow.as_object_mut().and_then(|keys| keys.remove(old));
///             workflow[new] = path.ok_or("a workflow has no path")?;
///         }
///     }
///     Ok(())
/// }
///
/// let official = Dialect::new(
///     &cuddler::Schemas::from_folder("official")?,
///     |kind, document| rename(kind, document, "manifestPath", "path"),
///     |kind, document| rename(kind, document, "path", "manifestPath"),
/// )?;
/// let catalog = Catalog::load_in("catalogs/support", &official)?;
/// catalog.emit_in("catalogs", &official, EmitMode::Safe)?;
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Clone)]
pub struct Dialect(Arc<Parts>);

struct Parts {
    schemas: Schemas,
    formatter: Formatter,
    to_ours: Function,
    to_theirs: Function,
}

/// Which of the standard's files a [`Dialect`] is asked to rewrite.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DocumentKind {
    /// `catalog.manifest.json`
    Catalog,
    /// `workflow.manifest.json`
    Workflow,
    /// `*.process.json`
    Questionnaire,
    /// `plugin.manifest.json`, `skill.manifest.json` or `exec.workflow.json`
    Adjunct(crate::AdjunctKind),
    /// `feed.json`: a list of all its items, or of those about to be added.
    Feed,
}

impl Dialect {
    /// A dialect whose files fit `schemas`.
    ///
    /// `to_ours` is given a document that fits them, and `to_theirs` one of our shape. Each should
    /// leave alone what it does not know, and depend on nothing but its arguments: it is called
    /// more than once for a document, and from several threads. Neither needs to change `$schema`,
    /// if the `$id`s of `schemas` end in the standard's file names.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if the schemas have a fault, such as a `$ref` that
    /// names nothing, or a digest that differs from their index.
    pub fn new(
        schemas: &Schemas,
        to_ours: impl Fn(DocumentKind, &mut Value) -> RewriteResult + Send + Sync + 'static,
        to_theirs: impl Fn(DocumentKind, &mut Value) -> RewriteResult + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        Ok(Self(Arc::new(Parts {
            schemas: schemas.clone(),
            formatter: Formatter::new(schemas)?,
            to_ours: Box::new(to_ours),
            to_theirs: Box::new(to_theirs),
        })))
    }

    /// Its schemas, for a [`Checker`](crate::check::Checker) or a [`Formatter`].
    pub fn schemas(&self) -> &Schemas {
        &self.0.schemas
    }
}

impl DocumentKind {
    /// A script is no document.
    fn of(kind: FileKind) -> Option<Self> {
        Some(match kind {
            FileKind::Catalog => Self::Catalog,
            FileKind::Workflow => Self::Workflow,
            FileKind::Questionnaire => Self::Questionnaire,
            FileKind::Plugin => Self::Adjunct(crate::AdjunctKind::Plugin),
            FileKind::Skill => Self::Adjunct(crate::AdjunctKind::Skill),
            FileKind::ExecWorkflow => Self::Adjunct(crate::AdjunctKind::ExecWorkflow),
            FileKind::Feed => Self::Feed,
            FileKind::Script => return None,
        })
    }
}

impl fmt::Debug for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dialect").field("schemas", self.schemas()).finish_non_exhaustive()
    }
}

// A dialect keeps no state between documents. Without these, a `Feed` would lose both traits.
impl UnwindSafe for Dialect {}
impl RefUnwindSafe for Dialect {}
