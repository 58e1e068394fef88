//! The rules on what the manifests say: ids, versions and paths.
//!
//! A value is `None` where a file lacks it, which is reported as that.

use std::borrow::Cow;
use std::collections::HashMap;

use super::{Fault, Finding, Part, files, repeated_ids};
use crate::naming;
use crate::path::{self, FileKind};

/// A text, and the caller's name for the place where it stands.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct Placed<'a, P> {
    pub text: Cow<'a, str>,
    pub at: P,
}

/// What a catalog and a workflow both have.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Header<'a, P> {
    pub id: Option<Placed<'a, P>>,
    /// The version, if it is written as an integer.
    pub integer_version: Option<Placed<'a, P>>,
}

/// A catalog's manifest, and those of its workflows.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct CatalogOutline<'a, P> {
    pub header: Header<'a, P>,
    pub adjunct_paths: Vec<Placed<'a, P>>,
    /// As the catalog lists them.
    pub workflow_ids: Vec<Placed<'a, P>>,
    pub workflows: Vec<WorkflowOutline<'a, P>>,
}

/// A workflow's manifest.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct WorkflowOutline<'a, P> {
    pub header: Header<'a, P>,
    pub path: Option<Placed<'a, P>>,
    pub steps: Vec<StepOutline<'a, P>>,
}

/// A step, as its workflow lists it.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct StepOutline<'a, P> {
    pub id: Option<Placed<'a, P>>,
    pub questionnaire_path: Option<Placed<'a, P>>,
    pub script_path: Option<Placed<'a, P>>,
}

pub(super) fn text<'t, P>(value: &'t Option<Placed<'_, P>>) -> &'t str {
    value.as_ref().map_or("", |value| &value.text)
}

impl<P: Copy> CatalogOutline<'_, P> {
    /// Its faults. `is_one_file` says whether two parts with one path would be written the same.
    pub fn lint(&self, is_one_file: impl Fn(P, P, FileKind) -> bool) -> Vec<Finding<P>> {
        let mut findings = Vec::new();
        self.header.lint(None, &mut findings);
        let ids = self.workflow_ids.iter().map(|id| (&*id.text, id.at));
        repeated_ids(Part::Workflow, ids, &mut findings);
        for path in &self.adjunct_paths {
            findings.extend(unusable_on_windows(path, ""));
        }
        for workflow in &self.workflows {
            workflow.lint_names(&mut findings);
        }
        self.lint_assets(&mut findings);
        files::check(&self.adjunct_paths, &self.workflows, is_one_file, &mut findings);
        findings
    }

    fn lint_assets(&self, findings: &mut Vec<Finding<P>>) {
        let mut owners = HashMap::new();
        for workflow in &self.workflows {
            for step in &workflow.steps {
                let (Some(workflow), Some(id), Some(script)) =
                    (&workflow.header.id, &step.id, &step.script_path)
                else {
                    continue;
                };
                let asset = naming::asset_id(&workflow.text, &id.text);
                // Within one workflow, the repeated step id is the fault.
                if let Some((other_workflow, other_step, other_script)) =
                    owners.insert(asset.clone(), (workflow, id, script))
                    && other_workflow.text != workflow.text
                {
                    let fault = Fault::SharedAsset {
                        asset,
                        other_workflow: other_workflow.text.to_string(),
                        other_step: other_step.text.to_string(),
                    };
                    findings.push(Finding::between(fault, script.at, other_script.at));
                }
            }
        }
    }
}

impl<P: Copy> WorkflowOutline<'_, P> {
    /// Its faults, outside any catalog.
    pub fn lint(&self, is_one_file: impl Fn(P, P, FileKind) -> bool) -> Vec<Finding<P>> {
        let mut findings = Vec::new();
        self.lint_names(&mut findings);
        files::check(&[], std::slice::from_ref(self), is_one_file, &mut findings);
        findings
    }

    fn lint_names(&self, findings: &mut Vec<Finding<P>>) {
        self.header.lint(self.chosen_path(), findings);
        let ids = self.steps.iter().filter_map(|step| step.id.as_ref());
        repeated_ids(Part::Step, ids.map(|id| (&*id.text, id.at)), findings);
        for step in &self.steps {
            findings.extend(step.lint(text(&self.header.id)));
        }
    }

    /// Its path, unless that follows from its id.
    pub(super) fn chosen_path(&self) -> Option<&Placed<'_, P>> {
        self.path.as_ref().filter(|path| path.text != path::usual_workflow(text(&self.header.id)))
    }
}

impl<P: Copy> Header<'_, P> {
    fn lint(&self, chosen_path: Option<&Placed<'_, P>>, findings: &mut Vec<Finding<P>>) {
        let mut names = self.id.iter().chain(chosen_path);
        findings.extend(names.find_map(|name| unusable_on_windows(name, "")));
        if let Some(version) = &self.integer_version {
            let fault = Fault::IntegerVersion { version: version.text.to_string() };
            findings.push(Finding::new(fault, version.at));
        }
    }
}

impl<P: Copy> StepOutline<'_, P> {
    /// The first of its names that Windows cannot use; the others mostly repeat it.
    pub fn lint(&self, workflow: &str) -> Option<Finding<P>> {
        let ending = FileKind::Questionnaire.file_name();
        let of_id = self.id.as_ref().and_then(|id| unusable_on_windows(id, ending));
        of_id.or_else(|| self.chosen_paths(workflow).find_map(|path| unusable_on_windows(path, "")))
    }

    /// Its paths, less those that follow from the ids.
    pub(super) fn chosen_paths(&self, workflow: &str) -> impl Iterator<Item = &Placed<'_, P>> {
        let id = text(&self.id);
        let questionnaire = self.questionnaire_path.as_ref();
        let script = self.script_path.as_ref();
        let questionnaire =
            questionnaire.filter(|path| path.text != path::usual_questionnaire(workflow, id));
        questionnaire
            .into_iter()
            .chain(script.filter(|path| path.text != path::usual_script(workflow, id)))
    }
}

fn unusable_on_windows<P: Copy>(name: &Placed<'_, P>, ending: &str) -> Option<Finding<P>> {
    let cause = path::windows_fault(&[&name.text, ending].concat())?;
    // What is no path at all is reported as that.
    path::is_confined(&name.text).then(|| Finding::new(Fault::WindowsName { cause }, name.at))
}
