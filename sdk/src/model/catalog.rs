use std::sync::Arc;

use super::Header;
use crate::files::loaded::LoadedFrom;
use crate::{Adjunct, AdjunctKind, Diagnostic, Id, Origin, Version, Workflow};

/// A valid catalog of workflows, ready to be written.
///
/// Make one with [`Catalog::builder`], a derive or `Catalog::load`. Two catalogs are equal when they are written the same.
///
/// ```
#[doc = crate::examples::set_up!(catalog)]
/// let claim = catalog.workflow("claim").unwrap();
/// let titles = Vec::from_iter(claim.steps().iter().map(Step::title));
/// assert_eq!(titles, ["Review", "Pay"]);
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Catalog {
    pub(crate) header: Header,
    pub(crate) workflows: Vec<Workflow>,
    pub(crate) source_repository: Option<String>,
    pub(crate) exported_at: Option<String>,
    pub(crate) source_plugin: Option<String>,
    /// At most one of each kind, in the order of the kinds.
    pub(crate) adjuncts: Vec<Adjunct>,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) loaded_from: Option<Arc<LoadedFrom>>,
}

impl Catalog {
    pub(crate) fn new(header: Header) -> Self {
        Self {
            header,
            workflows: Vec::new(),
            source_repository: None,
            exported_at: None,
            source_plugin: None,
            adjuncts: Vec::new(),
            warnings: Vec::new(),
            loaded_from: None,
        }
    }

    /// The catalog's id, which is also the name of its folder.
    pub fn id(&self) -> &Id {
        &self.header.id
    }

    /// The catalog's name.
    pub fn name(&self) -> &str {
        &self.header.name
    }

    /// The catalog's description.
    pub fn description(&self) -> &str {
        &self.header.description
    }

    /// The catalog's version.
    pub fn version(&self) -> Version {
        self.header.version
    }

    /// Where the catalog came from: its type or builder in Rust, or its id in the manifest that was
    /// loaded.
    pub fn origin(&self) -> &Origin {
        &self.header.origin
    }

    /// The catalog's workflows.
    pub fn workflows(&self) -> &[Workflow] {
        &self.workflows
    }

    /// The workflow with this id.
    pub fn workflow(&self, id: impl AsRef<str>) -> Option<&Workflow> {
        self.workflows.iter().find(|workflow| workflow.id() == id.as_ref())
    }

    /// The URI of its source.
    pub fn source_repository(&self) -> Option<&str> {
        self.source_repository.as_deref()
    }

    /// When it was exported, as it was spelled.
    pub fn exported_at(&self) -> Option<&str> {
        self.exported_at.as_deref()
    }

    /// The tool that produced it.
    pub fn source_plugin(&self) -> Option<&str> {
        self.source_plugin.as_deref()
    }

    /// The catalog's adjuncts.
    pub fn adjuncts(&self) -> &[Adjunct] {
        &self.adjuncts
    }

    /// What is probably a mistake, though the standard permits it or the author allowed it.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    pub(crate) fn adjunct_path(&self, kind: AdjunctKind) -> Option<&str> {
        self.adjuncts.iter().find(|adjunct| adjunct.kind == kind).map(Adjunct::path)
    }
}
