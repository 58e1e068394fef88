//! The manifests of a catalog and of a workflow.

use cuddler_rules::json::Node;
use cuddler_rules::path::FileKind;

/// The key by which a catalog's manifest names each kind of adjunct.
pub(crate) const ADJUNCT_KEYS: [(FileKind, &str); 3] = [
    (FileKind::Plugin, "pluginManifestPath"),
    (FileKind::Skill, "skillManifestPath"),
    (FileKind::ExecWorkflow, "workflowBundlePath"),
];

/// What both kinds of manifest have.
#[derive(Clone, Copy)]
pub(crate) struct Header<'a>(Node<'a>);

impl<'a> Header<'a> {
    pub(crate) fn id(self) -> Option<Node<'a>> {
        self.0.get("id")
    }

    pub(crate) fn version(self) -> Option<Node<'a>> {
        self.0.get("version")
    }

    /// The digits of a version that is an integer. The schema takes `2.0` and `1e2` for those too.
    pub(crate) fn integer_version(self) -> Option<String> {
        let version = self.version()?;
        let number = version.as_f64()?;
        Some(
            version.spelling().parse::<u64>().map_or(number.to_string(), |exact| exact.to_string()),
        )
    }

    /// The version as a feed lists it, where an integer `n` is `n.0.0`.
    pub(crate) fn release(self) -> Option<String> {
        match self.integer_version() {
            Some(major) => Some(major + ".0.0"),
            None => Some(self.version()?.as_str()?.into_owned()),
        }
    }

    pub(crate) fn name(self) -> Option<Node<'a>> {
        self.0.get("name")
    }

    pub(crate) fn description(self) -> Option<Node<'a>> {
        self.0.get("description")
    }
}

#[derive(Clone, Copy)]
pub(crate) struct CatalogManifest<'a>(pub(crate) Node<'a>);

impl<'a> CatalogManifest<'a> {
    pub(crate) fn header(self) -> Header<'a> {
        Header(self.0)
    }

    /// The path of each adjunct that it has.
    pub(crate) fn adjuncts(self) -> impl Iterator<Item = (FileKind, Node<'a>)> {
        ADJUNCT_KEYS.into_iter().filter_map(move |(kind, key)| Some((kind, self.0.get(key)?)))
    }

    pub(crate) fn workflows(self) -> impl Iterator<Item = WorkflowReference<'a>> {
        self.0.list("workflows").map(WorkflowReference)
    }
}

/// A workflow, as its catalog lists it.
#[derive(Clone, Copy)]
pub(crate) struct WorkflowReference<'a>(Node<'a>);

impl<'a> WorkflowReference<'a> {
    pub(crate) fn id(self) -> Option<Node<'a>> {
        self.0.get("id")
    }

    /// The key's name is our own choice, so in other shapes the value or the key's ending tells.
    pub(crate) fn path(self) -> Option<Node<'a>> {
        if let Some(path) = self.0.get("path") {
            return Some(path);
        }
        let ends_with = |node: Node<'_>, end| node.as_str().is_some_and(|text| text.ends_with(end));
        let by_value =
            self.0.members().find(|&(_, value)| ends_with(value, FileKind::Workflow.file_name()));
        let (_, path) =
            by_value.or_else(|| self.0.members().find(|&(key, _)| ends_with(key, "Path")))?;
        Some(path)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct WorkflowManifest<'a>(pub(crate) Node<'a>);

impl<'a> WorkflowManifest<'a> {
    pub(crate) fn header(self) -> Header<'a> {
        Header(self.0)
    }

    pub(crate) fn steps(self) -> impl Iterator<Item = StepEntry<'a>> {
        self.0.list("steps").map(StepEntry)
    }
}

/// A step, as its workflow lists it.
#[derive(Clone, Copy)]
pub(crate) struct StepEntry<'a>(Node<'a>);

impl<'a> StepEntry<'a> {
    pub(crate) fn id(self) -> Option<Node<'a>> {
        self.0.get("id")
    }

    pub(crate) fn title(self) -> Option<Node<'a>> {
        self.0.get("title")
    }

    pub(crate) fn questionnaire_path(self) -> Option<Node<'a>> {
        self.0.get("questionnairePath")
    }

    pub(crate) fn script_path(self) -> Option<Node<'a>> {
        self.0.get("scriptPath")
    }
}
