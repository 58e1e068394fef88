use cuddler_rules::path;

use crate::builder::notes::Allowed;
use crate::{Id, Origin, Step, Version};

/// A valid workflow: steps that run in order.
///
/// Make one with [`Workflow::builder`]. Two workflows are equal when they are written the same.
///
/// ```
#[doc = crate::examples::set_up!(workflow)]
/// let claim: Workflow = claim.build()?;
/// assert_eq!(claim.step("pay").map(Step::title), Some("Pay"));
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Workflow {
    pub(crate) header: Header,
    pub(crate) steps: Vec<Step>,
    pub(crate) path: Option<String>,
}

/// What a workflow and a catalog both have.
#[derive(Debug, Clone)]
pub(crate) struct Header {
    pub(crate) id: Id,
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) version: Version,
    pub(crate) origin: Origin,
    pub(crate) allowed: Allowed,
}

impl Header {
    pub(crate) fn new(id: Id, origin: Origin) -> Self {
        Self {
            id,
            name: String::new(),
            description: String::new(),
            version: Version::new(0, 0, 0),
            origin,
            allowed: Allowed::default(),
        }
    }
}

impl Workflow {
    /// The workflow's id.
    pub fn id(&self) -> &Id {
        &self.header.id
    }

    /// The workflow's name.
    pub fn name(&self) -> &str {
        &self.header.name
    }

    /// The workflow's description.
    pub fn description(&self) -> &str {
        &self.header.description
    }

    /// The workflow's version.
    pub fn version(&self) -> Version {
        self.header.version
    }

    /// Where the workflow came from: its type or builder in Rust, or its id in the manifest that
    /// was loaded.
    pub fn origin(&self) -> &Origin {
        &self.header.origin
    }

    /// The workflow's steps, in the order they run.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The step with this id.
    pub fn step(&self, id: impl AsRef<str>) -> Option<&Step> {
        self.steps.iter().find(|step| step.id == id.as_ref())
    }

    /// The path of its manifest, unless that is the usual one.
    pub fn path(&self) -> Option<&str> {
        self.path.as_deref()
    }

    pub(crate) fn manifest_path(&self) -> String {
        self.path.clone().unwrap_or_else(|| path::usual_workflow(self.id().as_str()))
    }
}
