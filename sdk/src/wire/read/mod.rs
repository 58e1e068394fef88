//! From the files of a checked catalog to a draft. A value that equals its default is left as the
//! default, so that it follows later changes.

mod questionnaire;

use std::borrow::Cow;

use cuddler_rules::json::{self, Document};
use cuddler_rules::path::FileKind;
use serde::de::DeserializeOwned;

use super::Files;
use super::generated::{catalog_manifest as c, workflow_manifest as w};
use crate::model::Header;
use crate::{Adjunct, AdjunctKind, Catalog, Error, Id, Origin, Step, Workflow};

pub(crate) struct Reader<'a> {
    pub(crate) files: &'a Files,
    /// How a path in the catalog is shown to the user.
    pub(crate) shown: &'a dyn Fn(&str) -> String,
}

impl Reader<'_> {
    /// Not validated yet.
    pub(crate) fn catalog(&self) -> Result<Catalog, Error> {
        let (file, origin): (c::CatalogManifest, _) = self.parse(FileKind::Catalog.file_name())?;
        let header = Header {
            name: file.name.0,
            description: file.description.0,
            version: file.version.0,
            ..Header::new(Id::new(file.id.0)?, origin)
        };
        let mut catalog = Catalog {
            workflows: file
                .workflows
                .0
                .into_iter()
                .map(|each| self.workflow(each.path.0))
                .collect::<Result<_, _>>()?,
            source_repository: file.source_repository.map(Into::into),
            exported_at: file.exported_at.map(Into::into),
            source_plugin: file.source_plugin.map(Into::into),
            ..Catalog::new(header)
        };
        for (kind, path) in [
            (AdjunctKind::Plugin, file.plugin_manifest_path.map(String::from)),
            (AdjunctKind::Skill, file.skill_manifest_path.map(String::from)),
            (AdjunctKind::ExecWorkflow, file.workflow_bundle_path.map(String::from)),
        ] {
            let Some(path) = path else { continue };
            let (json, origin) =
                (self.text(&path)?.into_owned(), Origin::whole_file((self.shown)(&path)));
            catalog.adjuncts.push(Adjunct {
                kind,
                json,
                path: unless_usual(path, kind.file_kind().file_name()),
                origin,
            });
        }
        Ok(catalog)
    }

    fn workflow(&self, path: String) -> Result<Workflow, Error> {
        let (file, origin): (w::WorkflowManifest, _) = self.parse(&path)?;
        let header = Header {
            name: file.name.0,
            description: file.description.0,
            version: file.version.0,
            ..Header::new(Id::new(file.id.0)?, origin)
        };
        let steps = file
            .steps
            .0
            .into_iter()
            .map(|entry| self.step(entry, &header.id))
            .collect::<Result<_, _>>()?;
        let mut workflow = Workflow { header, steps, path: None };
        workflow.path = unless_usual(path, &workflow.manifest_path());
        Ok(workflow)
    }

    fn step(&self, entry: w::Step, workflow: &Id) -> Result<Step, Error> {
        let path = &entry.questionnaire_path.0;
        let text = self.text(path)?;
        let origin = Origin::whole_file((self.shown)(path));
        let mut step = Step::new(Id::new(entry.id.0)?, origin);
        questionnaire::read(self.document(path, &text)?.root(), &mut step)?;
        step.script = entry.script_path.as_ref().and_then(|path| self.files.get(&path.0).cloned());
        step.manifest_title = unless_usual(entry.title.0, &step.title);
        step.manifest_summary =
            Some(entry.summary.map(Into::into)).filter(|summary| *summary != step.summary);
        step.questionnaire_path =
            unless_usual(entry.questionnaire_path.0, &step.questionnaire_path_in(workflow));
        step.script_path = entry
            .script_path
            .zip(step.script_path_in(workflow))
            .and_then(|(path, usual)| unless_usual(path.0, &usual));
        Ok(step)
    }

    fn text(&self, path: &str) -> Result<Cow<'_, str>, Error> {
        json::decode(self.files.get(path).map_or(&[], Vec::as_slice))
            .map_err(|cause| self.refuse(path, cause))
    }

    /// Refuses a text that no Rust string can hold.
    fn document<'t>(&self, path: &str, text: &'t str) -> Result<Document<'t>, Error> {
        let document = Document::parse(text).map_err(|cause| self.refuse(path, cause))?;
        if let Some(half) = document.root().descendants().find(|it| it.has_unpaired_surrogate()) {
            let line = json::Position::after(&text[..half.span().start]).line;
            let cause =
                format!("the text at line {line} has half of a surrogate pair; remove that escape");
            return Err(self.refuse(path, cause));
        }
        Ok(document)
    }

    fn parse<T: DeserializeOwned>(&self, path: &str) -> Result<(T, Origin), Error> {
        let text = self.text(path)?;
        let parsed = serde_json::from_str(&text).map_err(|cause| {
            self.document(path, &text).err().unwrap_or_else(|| self.refuse(path, cause))
        })?;
        Ok((parsed, Origin::whole_file((self.shown)(path))))
    }

    pub(crate) fn refuse(&self, path: &str, cause: impl std::fmt::Display) -> Error {
        Error::invalid(format!(
            "{} is valid, but cannot be loaded without changing it: {cause}",
            (self.shown)(path)
        ))
    }
}

fn unless_usual(value: String, usual: &str) -> Option<String> {
    (value != usual).then_some(value)
}
