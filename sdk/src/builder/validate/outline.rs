//! Shows a draft's ids, versions and paths to the rules on manifests.

use std::borrow::Cow;

use cuddler_rules::lint::{
    CatalogOutline, Fault, Finding, Header, Placed, StepOutline, WorkflowOutline,
};
use cuddler_rules::path::FileKind;

use super::faults::{Faults, Part};
use crate::{Catalog, Origin, Step, Workflow, model};

/// Where a value of a manifest comes from.
#[derive(Clone, Copy)]
struct Owner<'a> {
    part: Part,
    origin: &'a Origin,
    step: Option<&'a Step>,
}

impl<'a> Owner<'a> {
    fn of(self, text: impl Into<Cow<'a, str>>) -> Placed<'a, Self> {
        Placed { text: text.into(), at: self }
    }
}

pub(super) fn check_catalog(catalog: &Catalog, faults: &mut Faults) {
    let owner = Owner { part: Part::default(), origin: &catalog.header.origin, step: None };
    let mut outline = CatalogOutline {
        header: header(&catalog.header, owner),
        adjunct_paths: Vec::new(),
        workflow_ids: Vec::new(),
        workflows: Vec::new(),
    };
    for adjunct in &catalog.adjuncts {
        outline.adjunct_paths.push(Owner { origin: &adjunct.origin, ..owner }.of(adjunct.path()));
    }
    for (index, each) in catalog.workflows.iter().enumerate() {
        let listed = Owner { origin: &each.header.origin, ..owner };
        outline.workflow_ids.push(listed.of(each.id().as_str()));
        outline.workflows.push(workflow(each, Part { workflow: Some(index), ..Part::default() }));
    }
    report(outline.lint(is_one_file), faults);
}

pub(super) fn check_workflow(alone: &Workflow, faults: &mut Faults) {
    report(workflow(alone, Part::default()).lint(is_one_file), faults);
}

pub(super) fn check_step(step: &Step, faults: &mut Faults) {
    let owner = Owner { part: Part::default(), origin: &step.origin, step: Some(step) };
    let outline = StepOutline {
        id: Some(owner.of(step.id.as_str())),
        questionnaire_path: step.questionnaire_path().map(|path| owner.of(path)),
        script_path: step.script_path().map(|path| owner.of(path)),
    };
    report(outline.lint(""), faults);
}

fn workflow(workflow: &Workflow, part: Part) -> WorkflowOutline<'_, Owner<'_>> {
    let mut steps = Vec::new();
    for (index, step) in workflow.steps.iter().enumerate() {
        let part = Part { step: Some(index), ..part };
        let owner = Owner { part, origin: &step.origin, step: Some(step) };
        steps.push(StepOutline {
            id: Some(owner.of(step.id.as_str())),
            questionnaire_path: Some(owner.of(step.questionnaire_path_in(workflow.id()))),
            script_path: step.script_path_in(workflow.id()).map(|path| owner.of(path)),
        });
    }
    let owner = Owner { part, origin: &workflow.header.origin, step: None };
    let path = Some(owner.of(workflow.manifest_path()));
    WorkflowOutline { header: header(&workflow.header, owner), path, steps }
}

fn header<'a>(header: &'a model::Header, owner: Owner<'a>) -> Header<'a, Owner<'a>> {
    let mut integer_version = None;
    if header.version.is_integer() {
        integer_version = Some(owner.of(header.version.to_string()));
    }
    Header { id: Some(owner.of(header.id.as_str())), integer_version }
}

fn is_one_file(one: Owner<'_>, other: Owner<'_>, kind: FileKind) -> bool {
    match (one.step, other.step) {
        (Some(one), Some(other)) if kind == FileKind::Script => one.script == other.script,
        (Some(one), Some(other)) => one.has_same_questionnaire(other),
        _ => false,
    }
}

fn report<'a>(findings: impl IntoIterator<Item = Finding<Owner<'a>>>, faults: &mut Faults) {
    for Finding { fault, at, related } in findings {
        let mut part = at.part;
        // A clash between steps is the workflow's, since either of them could give way.
        if matches!(
            fault,
            Fault::RepeatedId { .. }
                | Fault::CaseCollision { .. }
                | Fault::SharedPath { .. }
                | Fault::FileAsFolder { .. }
        ) {
            part.step = None;
        }
        let related = related.map(|other| other.origin.clone());
        faults.of(part, at.origin.clone()).lint_with(&fault, fault.level(), related);
    }
}
