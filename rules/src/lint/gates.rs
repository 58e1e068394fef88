//! Each gate against the question that it names.

use super::{Fault, Finding, dead_gates, gate_condition, stale_gates};
use crate::flow::{Analysed, Facts, Graph, Place, Unlinked, Workflow};
use crate::suggest;

/// The faults of all the gates of a workflow, in the order of their steps.
pub fn gates(workflow: &Workflow<'_>) -> Vec<Finding<Place>> {
    let mut findings = Vec::new();
    for &(place, cause) in &workflow.unlinked {
        findings.extend(unlinked(workflow, place, cause));
    }
    let mut facts = Facts::new(workflow);
    for (index, step) in workflow.steps.iter().enumerate() {
        let Some(step) = step.as_ref().filter(|step| step.flow.gates().next().is_some()) else {
            continue;
        };
        let before = findings.len();
        let mut are_sources_whole = step.flow.is_whole();
        for (question, _) in step.flow.gates() {
            let place = Place { step: index, question };
            let Some((gate, source)) = workflow.reading(place) else { continue };
            are_sources_whole &= workflow.step(source.step).flow.is_whole();
            if gate.any_of.is_empty() {
                findings.push(Finding::new(Fault::GateWithoutConditions, place));
            } else if source.step == index && !comes_before(step, source.question, question) {
                let fault = Fault::GateOnLaterQuestion { question: gate.question.to_string() };
                findings.push(Finding::new(fault, place));
            } else if let Some(fault) = gate_condition(gate, workflow.question(source)) {
                findings.push(Finding::new(fault, place));
            }
        }
        if findings.len() == before && are_sources_whole {
            circles(step, index, &mut findings);
            dead_gates::check(workflow, index, &mut facts, &mut findings);
            for (question, _) in step.flow.gates() {
                findings.extend(stale_gates::check(workflow, Place { step: index, question }));
            }
        }
    }
    findings.sort_by_key(|finding| finding.at);
    findings
}

fn unlinked(workflow: &Workflow<'_>, place: Place, cause: Unlinked) -> Option<Finding<Place>> {
    let gate = workflow.question(place).gate.as_ref()?;
    let step = gate.step.to_string();
    let fault = match cause {
        Unlinked::LaterStep => Fault::GateOnLaterStep { step },
        Unlinked::NoSuchStep => {
            let advice = suggest::advice(&step, workflow.ids[..place.step].iter().copied());
            Fault::GateOnUnknownStep { step, advice }
        }
        Unlinked::NoSuchQuestion(source) => {
            let advice = suggest::advice(&gate.question, workflow.step(source).view.ids());
            Fault::GateOnUnknownQuestion { step, question: gate.question.to_string(), advice }
        }
    };
    Some(Finding::new(fault, place))
}

/// Whether the source, or a copy of it, leads to the gate. An unreachable gate is reported as that.
fn comes_before(step: &Analysed<'_>, source: usize, gate: usize) -> bool {
    let paths = step.flow.paths();
    if source == gate {
        return false;
    }
    if !step.flow.is_whole() || !paths.is_reachable(gate) || paths.always_precedes(source, gate) {
        return true;
    }
    let copies = Vec::from_iter(step.flow.copies(source));
    let is_behind =
        |node| node == gate || (paths.is_reachable(node) && paths.always_follows(gate, node));
    paths.has_path(&copies, is_behind, |_, next| paths.stage(next) <= paths.stage(gate))
}

/// Reports each loop of nothing but gates, in which no answer could ever change.
fn circles(step: &Analysed<'_>, index: usize, findings: &mut Vec<Finding<Place>>) {
    let flow = &step.flow;
    let looping = flow.gates().map(|(node, _)| node).filter(|&node| flow.paths().is_in_loop(node));
    let looping = Vec::from_iter(looping);
    if looping.is_empty() {
        return;
    }
    // The end's node serves as a start that leads to each of them.
    let graph = Graph::new(flow.end() + 1, |node| match flow.gate(node) {
        Some(gate) => [gate.yes, gate.no].into_iter().filter(|&next| next != flow.end()).collect(),
        None if node == flow.end() => looping.clone(),
        None => Vec::new(),
    });
    for mut members in graph.components(flow.end()) {
        if graph.is_loop(&members) {
            members.sort_unstable();
            let questions = members.iter().map(|&node| step.view.questions[node].id.to_string());
            let fault = Fault::CircleOfGates { questions: questions.collect() };
            findings.push(Finding::new(fault, Place { step: index, question: members[0] }));
        }
    }
}
