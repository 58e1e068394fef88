//! A package's item in `feed.json`.

use cuddler_rules::naming;

use super::canonical;
use super::generated::feed as f;
use super::write::{list, text};
use crate::{Catalog, Error, Id, Version};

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
    pub(crate) fn of(catalog: &Catalog) -> Self {
        let workflows = catalog.workflows().iter().map(|workflow| ListedWorkflow {
            id: workflow.id().to_string(),
            name: workflow.name().into(),
            path: workflow.manifest_path(),
            scripts: (workflow.steps().iter())
                .filter_map(|step| {
                    let path = step.script_path_in(workflow.id())?;
                    let (step_id, step_title) =
                        (step.id().to_string(), step.manifest_title().into());
                    Some(ListedScript { step_id, step_title, path })
                })
                .collect(),
        });
        Self {
            id: catalog.id().clone(),
            version: catalog.version().release(),
            name: catalog.name().into(),
            description: catalog.description().into(),
            workflows: workflows.collect(),
        }
    }

    /// The package's path from the feed's folder.
    pub(crate) fn download_url(&self) -> String {
        format!("packages/{0}/{0}-{1}.zip", self.id, self.version)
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
