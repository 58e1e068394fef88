use cuddler_rules::path::FileKind;
use cuddler_schemas::Schema;

use crate::Origin;

/// An optional companion file of a catalog. The standard gives it no keys, so it is any JSON
/// object.
///
/// ```
#[doc = crate::examples::set_up!(catalog)]
/// let plugin = Adjunct::new(AdjunctKind::Plugin, r#"{ "name": "helpdesk" }"#);
/// let catalog = catalog.into_builder().adjunct(plugin).build()?;
/// assert_eq!(catalog.adjuncts()[0].path(), "plugin.manifest.json");
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Adjunct {
    pub(crate) kind: AdjunctKind,
    pub(crate) json: String,
    pub(crate) path: Option<String>,
    pub(crate) origin: Origin,
}

/// Which companion file an [`Adjunct`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum AdjunctKind {
    /// `plugin.manifest.json`
    Plugin,
    /// `skill.manifest.json`
    Skill,
    /// `exec.workflow.json`
    ExecWorkflow,
}

impl Adjunct {
    /// An adjunct from JSON text. The catalog's `build()` checks it and adds its `$schema`.
    #[track_caller]
    pub fn new(kind: AdjunctKind, json: impl Into<String>) -> Self {
        Self { kind, json: json.into(), path: None, origin: Origin::caller() }
    }

    /// Writes it at another path than the usual one.
    #[must_use]
    pub fn with_path(self, path: impl Into<String>) -> Self {
        Self { path: Some(path.into()), ..self }
    }

    /// Which file it is.
    pub fn kind(&self) -> AdjunctKind {
        self.kind
    }

    /// The adjunct's JSON text; in a built catalog, in canonical form.
    pub fn json(&self) -> &str {
        &self.json
    }

    /// The adjunct's path from the catalog's folder.
    pub fn path(&self) -> &str {
        self.path.as_deref().unwrap_or(self.kind.file_kind().file_name())
    }
}

impl AdjunctKind {
    pub(crate) fn file_kind(self) -> FileKind {
        match self {
            Self::Plugin => FileKind::Plugin,
            Self::Skill => FileKind::Skill,
            Self::ExecWorkflow => FileKind::ExecWorkflow,
        }
    }

    pub(crate) fn schema(self) -> Schema {
        match self {
            Self::Plugin => cuddler_schemas::PLUGIN,
            Self::Skill => cuddler_schemas::SKILL,
            Self::ExecWorkflow => cuddler_schemas::EXEC_WORKFLOW,
        }
    }
}
