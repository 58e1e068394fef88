use std::collections::HashMap;

use cuddler_rules::gate;
use cuddler_rules::path::FileKind;

use super::faults::{Faults, Subject};
use super::{question, step};
use crate::diagnostic::Allowed;
use crate::model::Header;
use crate::{Condition, Diagnostic, Gate, Id, Rule, Step, Workflow};

pub(super) fn check(workflow: &mut Workflow, inherited: Allowed, faults: &mut Faults) {
    let mut subject = header("workflow", &mut workflow.header, inherited, faults);
    subject.path(FileKind::Workflow, workflow.path.as_ref());
    if workflow.steps.is_empty() {
        subject.fail(Rule::SchemaViolation, "it has no steps", "a workflow has at least one");
    }
    let mut positions = HashMap::new();
    for (index, step) in workflow.steps.iter().enumerate() {
        let first = *positions.entry(step.id.clone()).or_insert(index);
        if first != index {
            let message = format!("two steps have the id `{}`", step.id);
            let fault = Diagnostic::new(Rule::DuplicateStep, step.origin.clone(), message)
                .with_related(workflow.steps[first].origin.clone())
                .with_help("give one of them another id");
            subject.report(fault);
        }
    }

    let inherited = inherited.and(workflow.header.allowed);
    for index in 0..workflow.steps.len() {
        let (earlier, [step, ..]) = workflow.steps.split_at_mut(index) else { break };
        step::check(step, inherited, faults);
        for question in &mut step.questions {
            let Some(fault) = question.gate().and_then(|g| gate_fault(g, earlier, &positions))
            else {
                continue;
            };
            let mut subject = Subject {
                faults,
                name: ("step", &step.id),
                origin: step.origin.of_part(Some(&question.origin)),
                inherited: inherited.and(step.allowed),
                allowed: &mut question.allowed,
            };
            subject.fail(Rule::BrokenGate, fault.cause, &fault.help);
        }
    }
}

/// Checks what a workflow and a catalog share, and returns the subject for further checks.
pub(super) fn header<'a>(
    noun: &'static str,
    header: &'a mut Header,
    inherited: Allowed,
    faults: &'a mut Faults,
) -> Subject<'a> {
    let (name, origin) = ((noun, &header.id), header.origin.clone());
    let mut subject = Subject { faults, name, origin, inherited, allowed: &mut header.allowed };
    subject.text("the name", &header.name);
    subject.text("the description", &header.description);
    subject.usable_on_windows(header.id.as_str());
    if header.version.is_integer() {
        let help = format!("write it as \"{}.0.0\"", header.version);
        subject.fail(Rule::IntegerVersion, "the version is an integer", &help);
    }
    subject
}

fn gate_fault(
    gate: &Gate,
    earlier: &[Step],
    positions: &HashMap<Id, usize>,
) -> Option<gate::Fault> {
    let Some(source) = positions.get(&gate.step).and_then(|&position| earlier.get(position)) else {
        let exists = positions.contains_key(&gate.step);
        let earlier = earlier.iter().map(|step| step.id.as_str());
        return Some(gate::no_such_step(gate.step.as_str(), exists, earlier));
    };
    let writable = gate.any_of.iter().filter(|condition| question::unwritable(condition).is_none());
    let any_of: Vec<_> = writable.map(Condition::shape).collect();
    match source.question(&gate.question) {
        // Its step has reported these.
        Some(_) if any_of.is_empty() || any_of.len() < gate.any_of.len() => None,
        Some(question) => gate::misfit(&any_of, &question.shape()),
        None => {
            let questions = source.questions.iter().map(|question| question.id.as_str());
            Some(gate::no_such_question(gate.step.as_str(), gate.question.as_str(), questions))
        }
    }
}
