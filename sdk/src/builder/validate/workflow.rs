use cuddler_rules::flow::{self, Flow};
use cuddler_rules::lint::{self, Finding};
use cuddler_rules::path::FileKind;

use super::faults::{Faults, Part, Reporter};
use super::{copies, step};
use crate::model::Header;
use crate::{Rule, Workflow};

/// Returns the flow of each step.
pub(super) fn check(workflow: &Workflow, part: Part, faults: &mut Faults) -> Vec<Flow> {
    let mut reporter = check_header(&workflow.header, part, faults);
    reporter.path(FileKind::Workflow, workflow.path());
    if workflow.steps.is_empty() {
        reporter.fail(Rule::SchemaViolation, "it has no steps", "a workflow has at least one");
    }
    let mut steps = Vec::new();
    for (index, each) in workflow.steps.iter().enumerate() {
        steps.push(step::check(each, Part { step: Some(index), ..part }, faults));
    }

    let ids = workflow.steps.iter().map(|step| step.id.as_str()).collect();
    let linked = flow::Workflow::link(ids, steps);
    for Finding { fault, at, .. } in lint::gates(&linked) {
        let part = Part { step: Some(at.step), question: Some(at.question), ..part };
        step::report_gate(&workflow.steps[at.step], &fault, part, faults);
    }
    copies::check(workflow, part, faults);
    linked.steps.into_iter().map(|step| step.map(|step| step.flow).unwrap_or_default()).collect()
}

/// Checks what a workflow and a catalog share, and returns the reporter for further checks.
pub(super) fn check_header<'a>(
    header: &Header,
    part: Part,
    faults: &'a mut Faults,
) -> Reporter<'a> {
    let mut reporter = faults.of(part, header.origin.clone());
    reporter.text("the name", &header.name);
    reporter.text("the description", &header.description);
    reporter
}
