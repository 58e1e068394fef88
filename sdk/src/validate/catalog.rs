use std::collections::HashMap;

use cuddler_rules::{adjunct, naming, syntax};

use super::faults::{Faults, Subject};
use super::{paths, workflow};
use crate::diagnostic::Allowed;
use crate::{Adjunct, Catalog, Diagnostic, Rule};

pub(super) fn check(catalog: &mut Catalog, allowed: Allowed, faults: &mut Faults) {
    let mut subject = workflow::header("catalog", &mut catalog.header, allowed, faults);
    subject.syntax(catalog.source_repository.as_deref().and_then(syntax::repository_fault));
    subject.syntax(catalog.exported_at.as_deref().and_then(syntax::export_time_fault));
    subject.text("the source plugin", &catalog.source_plugin);
    if catalog.workflows.is_empty() {
        subject.fail(Rule::SchemaViolation, "it has no workflows", "a catalog has at least one");
    }
    let mut first_uses = HashMap::new();
    for header in catalog.workflows.iter().map(|workflow| &workflow.header) {
        if let Some(first) = first_uses.insert(&header.id, &header.origin) {
            let message = format!("two workflows have the id `{}`", header.id);
            let fault = Diagnostic::new(Rule::DuplicateWorkflow, header.origin.clone(), message)
                .with_related(first.clone())
                .with_help("give one of them another id");
            subject.report(fault);
        }
    }
    for adjunct in &mut catalog.adjuncts {
        check_adjunct(adjunct, &mut subject);
    }

    let inherited = allowed.and(catalog.header.allowed);
    for workflow in &mut catalog.workflows {
        workflow::check(workflow, inherited, faults);
    }
    check_asset_ids(catalog, inherited, faults);
    paths::check(&mut catalog.workflows, &catalog.adjuncts, inherited, faults);
}

fn check_adjunct(adjunct: &mut Adjunct, subject: &mut Subject<'_>) {
    subject.origin = adjunct.origin.clone();
    let kind = adjunct.kind.file_kind();
    subject.path(kind, adjunct.path.as_ref());
    match adjunct::canonical(&adjunct.json, adjunct.kind.schema().id) {
        Ok(canonical) => adjunct.json = canonical,
        Err(cause) => {
            subject.fail(
                Rule::WrongAdjunct,
                format!("{} is not valid: {cause}", kind.file_name()),
                "",
            );
        }
    }
    subject.marker(kind.file_name(), &adjunct.json);
}

fn check_asset_ids(catalog: &mut Catalog, inherited: Allowed, faults: &mut Faults) {
    let mut first_uses = HashMap::new();
    for workflow in &mut catalog.workflows {
        let header = &workflow.header;
        for step in workflow.steps.iter_mut().filter(|step| step.script.is_some()) {
            let asset = naming::asset_id(header.id.as_str(), step.id.as_str());
            let this = (&header.id, step.id.clone(), step.origin.clone());
            // Within one workflow, the repeated step id is the fault.
            let Some((other_workflow, other_step, other_origin)) =
                first_uses.insert(asset.clone(), this).filter(|first| *first.0 != header.id)
            else {
                continue;
            };
            let message = format!(
                "its script in `{}` and that of `{other_step}` in `{other_workflow}` would both be \
                 published as `{asset}`",
                header.id
            );
            let fault = Diagnostic::new(Rule::DuplicateAsset, step.origin.clone(), message)
                .with_related(other_origin)
                .with_help("rename one of the steps or workflows");
            let inherited = inherited.and(header.allowed);
            let (name, origin) = (("step", &step.id), step.origin.clone());
            Subject { faults, name, origin, inherited, allowed: &mut step.allowed }.report(fault);
        }
    }
}
