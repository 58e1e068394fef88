//! A package's item in `feed.json`.

use cuddler_rules::naming;

use super::canonical;
use super::feed::PACKAGES_FOLDER;
use super::generated::feed as f;
use super::write::{list, text};
use crate::{Error, Id, Version};

/// What the standard derives from a catalog.
pub(crate) struct Contents {
    pub(crate) id: Id,
    pub(crate) version: Version,
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) workflows: Vec<ListedWorkflow>,
}

pub(crate) struct ListedWorkflow {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) path: String,
    pub(crate) scripts: Vec<ListedScript>,
}

pub(crate) struct ListedScript {
    pub(crate) step_id: String,
    pub(crate) step_title: String,
    pub(crate) path: String,
}

/// What the publisher adds.
#[derive(Debug, Clone, Default)]
pub(crate) struct Metadata {
    pub(crate) author: Option<String>,
    pub(crate) organization: Option<String>,
    pub(crate) categories: Vec<String>,
    pub(crate) tags: Vec<String>,
    pub(crate) installation_summary: Option<String>,
}

impl Contents {
    #[cfg(feature = "publish")]
    pub(crate) fn of(catalog: &crate::Catalog) -> Self {
        let mut workflows = Vec::new();
        for workflow in catalog.workflows() {
            let mut scripts = Vec::new();
            for step in workflow.steps() {
                if let Some(path) = step.script_path_in(workflow.id()) {
                    scripts.push(ListedScript {
                        step_id: step.id().to_string(),
                        step_title: step.manifest_title().into(),
                        path,
                    });
                }
            }
            workflows.push(ListedWorkflow {
                id: workflow.id().to_string(),
                name: workflow.name().into(),
                path: workflow.manifest_path(),
                scripts,
            });
        }
        Self {
            id: catalog.id().clone(),
            version: catalog.version().release(),
            name: catalog.name().into(),
            description: catalog.description().into(),
            workflows,
        }
    }

    /// The package's path from the feed's folder.
    pub(crate) fn download_url(&self) -> String {
        format!("{PACKAGES_FOLDER}/{0}/{0}-{1}.zip", self.id, self.version)
    }

    /// The item with only what follows from the catalog. Its digest and its time mean nothing.
    #[cfg(feature = "check")]
    pub(crate) fn bare_item(&self) -> Result<String, Error> {
        self.item(&Metadata::default(), &"0".repeat(64), "1970-01-01T00:00:00Z")
    }

    /// The item as JSON.
    pub(crate) fn item(
        &self,
        metadata: &Metadata,
        sha256: &str,
        time: &str,
    ) -> Result<String, Error> {
        let labels =
            |labels: &[String]| (!labels.is_empty()).then(|| list(labels.iter().map(text)));
        let workflows = self.workflows.iter().map(|workflow| f::Workflow {
            workflow_id: text(&workflow.id),
            title: text(&workflow.name),
            relative_path: text(&workflow.path),
        });
        let assets = self.workflows.iter().flat_map(|workflow| {
            workflow.scripts.iter().map(|script| f::Asset {
                asset_id: naming::asset_id(&workflow.id, &script.step_id).into(),
                relative_path: text(&script.path),
                description: text(format!(
                    "Supporting script for step \"{}\" in workflow \"{}\".",
                    script.step_title, workflow.name
                )),
            })
        });
        let manifest = f::Manifest {
            contract_version: Default::default(),
            catalog_id: text(&self.id),
            version: self.version.to_string().into(),
            display_name: text(&self.name),
            description: text(&self.description),
            author: metadata.author.as_ref().map(text),
            organization: metadata.organization.as_ref().map(text),
            categories: labels(&metadata.categories),
            tags: labels(&metadata.tags),
            installation_summary: metadata.installation_summary.as_ref().map(text),
            published_on_utc: text(time),
            workflows: list(workflows),
            support_assets: list(assets),
        };
        let item = f::Item {
            catalog_id: manifest.catalog_id.clone(),
            version: manifest.version.clone(),
            display_name: Some(manifest.display_name.clone()),
            description: Some(manifest.description.clone()),
            author: manifest.author.clone(),
            organization: manifest.organization.clone(),
            categories: manifest.categories.clone(),
            tags: manifest.tags.clone(),
            published_on_utc: text(time),
            download_url: self.download_url().into(),
            package_sha256: text(sha256),
            manifest,
        };
        Ok(String::from_utf8_lossy(&canonical(&item)?).into_owned())
    }
}

/// From manifests of any shape, by only the keys that the standard itself names.
#[cfg(feature = "check")]
mod from_files {
    use cuddler_rules::json::{Document, Node};
    use cuddler_rules::path::FileKind;

    use super::{Contents, ListedScript, ListedWorkflow};
    use crate::Error;
    use crate::wire::Files;
    use crate::wire::view::{CatalogManifest, WorkflowManifest};

    impl Contents {
        /// For a catalog that has passed `check`.
        pub(crate) fn read(files: &Files) -> Result<Self, Error> {
            let document = parse(files, FileKind::Catalog.file_name())?;
            let manifest = CatalogManifest(document.root());
            let mut workflows = Vec::new();
            for reference in manifest.workflows() {
                workflows.push(workflow(files, &required(reference.path(), "path")?)?);
            }
            let header = manifest.header();
            Ok(Self {
                id: required(header.id(), "id")?.parse()?,
                version: header.release().ok_or_else(|| missing("version"))?.parse()?,
                name: required(header.name(), "name")?,
                description: required(header.description(), "description")?,
                workflows,
            })
        }
    }

    fn workflow(files: &Files, path: &str) -> Result<ListedWorkflow, Error> {
        let document = parse(files, path)?;
        let manifest = WorkflowManifest(document.root());
        let mut scripts = Vec::new();
        for step in manifest.steps() {
            if step.script_path().is_some() {
                scripts.push(ListedScript {
                    step_id: required(step.id(), "id")?,
                    step_title: required(step.title(), "title")?,
                    path: required(step.script_path(), "script path")?,
                });
            }
        }
        let header = manifest.header();
        let (id, name) = (required(header.id(), "id")?, required(header.name(), "name")?);
        Ok(ListedWorkflow { id, name, path: path.into(), scripts })
    }

    fn parse<'a>(files: &'a Files, path: &str) -> Result<Document<'a>, Error> {
        let text = files.get(path).and_then(|bytes| str::from_utf8(bytes).ok());
        let document = text.and_then(|text| Document::parse(text).ok());
        document.ok_or_else(|| Error::invalid(format!("{path} was not read")))
    }

    fn required(value: Option<Node<'_>>, what: &str) -> Result<String, Error> {
        value.and_then(Node::as_str).map(String::from).ok_or_else(|| missing(what))
    }

    fn missing(what: &str) -> Error {
        Error::invalid(format!("a feed item needs the {what} as text, which a manifest lacks"))
    }
}
