//! The only way from a draft to a `Step`, a `Workflow` or a `Catalog`.
//!
//! The rules are those of `cuddler_rules::lint`. This module shows them the draft, adds what the
//! schemas would refuse, and gives each finding its place in the author's code.

mod catalog;
mod copies;
mod faults;
mod outline;
mod question;
mod step;
mod workflow;

use std::collections::BTreeSet;
use std::sync::Arc;

use cuddler_rules::flow::Flow;

use super::notes::Allowed;
use crate::{Catalog, Error, Rule, Step, Workflow};
use faults::{Faults, Part};
pub(super) use question::unwritable;

pub(super) fn step(mut draft: Step) -> Result<Step, Error> {
    let mut faults = Faults::default();
    draft.flow = Arc::new(step::check_alone(&draft, &mut faults));
    faults.finish(&mut draft, Allowed::default())?;
    Ok(draft)
}

pub(super) fn workflow(mut draft: Workflow) -> Result<Workflow, Error> {
    let mut faults = Faults::default();
    outline::check_workflow(&draft, &mut faults);
    let flows = workflow::check(&draft, Part::default(), &mut faults);
    set_flows(&mut draft, flows);
    faults.finish(&mut draft, Allowed::default())?;
    Ok(draft)
}

/// Whatever `allowed` lets through stays allowed where it occurs, and only there.
pub(super) fn catalog(mut draft: Catalog, allowed: Allowed) -> Result<Catalog, Error> {
    let mut faults = Faults::default();
    catalog::make_adjuncts_canonical(&mut draft, &mut faults);
    let flows = catalog::check(&draft, &mut faults);
    for (workflow, flows) in draft.workflows.iter_mut().zip(flows) {
        set_flows(workflow, flows);
    }
    draft.warnings = faults.finish(&mut draft, allowed)?;
    copies::forget_edits(&mut draft);
    Ok(draft)
}

fn set_flows(workflow: &mut Workflow, flows: Vec<Flow>) {
    for (step, flow) in workflow.steps.iter_mut().zip(flows) {
        step.flow = Arc::new(flow);
    }
}

/// The rules that a program must allow in order to build this catalog.
pub fn rules_to_allow(catalog: &Catalog) -> BTreeSet<Rule> {
    let mut faults = Faults::default();
    catalog::check(catalog, &mut faults);
    faults.allowable_rules()
}

/// Whether a program must allow some rule in order to build this step.
pub fn needs_a_rule_allowed(step: &Step) -> bool {
    let mut faults = Faults::default();
    step::check_alone(step, &mut faults);
    !faults.allowable_rules().is_empty()
}
