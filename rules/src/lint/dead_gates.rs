//! Gates that no answers can open.

use std::collections::HashSet;

use super::{DeadCause, Fault, Finding};
use crate::flow::{Analysed, Conflict, Facts, Graph, Place, Workflow};

/// A way out of a gate that no run takes.
struct Closed {
    gate: usize,
    target: usize,
    conflict: Conflict,
}

/// Reports each way out of a gate that no run takes, if some question is lost with it.
pub(super) fn check(
    workflow: &Workflow<'_>,
    index: usize,
    facts: &mut Facts<'_, '_>,
    findings: &mut Vec<Finding<Place>>,
) {
    let Analysed { view, flow } = workflow.step(index);
    let mut closed = Vec::new();
    for (question, gate) in flow.gates() {
        for holds in [true, false] {
            let target = gate.target(holds);
            if gate.yes != gate.no
                && target != flow.end()
                && let Some(conflict) = facts.conflict(Place { step: index, question }, holds)
            {
                closed.push(Closed { gate: question, target, conflict });
            }
        }
    }
    if closed.is_empty() {
        return;
    }
    let closed_edges: HashSet<_> = closed.iter().map(|way| (way.gate, way.target)).collect();
    let open = Graph::new(flow.end() + 1, |node| {
        let closed_edges = &closed_edges;
        flow.next_nodes(node).filter(move |&next| !closed_edges.contains(&(node, next)))
    });
    let is_reached = open.reachable(flow.entry());
    let is_question = |node| node != flow.end() && flow.gate(node).is_none();
    let runs = (0..flow.end()).any(|node| is_reached[node] && is_question(node));
    let asked = (0..flow.end()).filter(|&node| is_reached[node]);
    let asked: HashSet<usize> = asked.map(|node| flow.original(node)).collect();
    // A question that is asked as one of its copies is not lost.
    let is_lost = |&node: &usize| is_question(node) && !asked.contains(&flow.original(node));
    let mut is_accounted_for = is_reached.clone();
    for Closed { gate, target, conflict } in closed {
        if !is_reached[gate] {
            continue;
        }
        let behind = flow.paths().graph().flood(target, &mut is_accounted_for);
        let Some(lost) = behind.into_iter().find(is_lost) else { continue };
        let (source, cause) = match conflict {
            Conflict::NeverAsked(source) => (source, DeadCause::NeverAsked),
            Conflict::LoopsBack(source) => (source, DeadCause::LoopsBack),
            Conflict::Contradiction(source) => (source, DeadCause::Contradiction),
        };
        let fault = Fault::DeadGate {
            lost: if runs { Some(view.questions[lost].id.to_string()) } else { None },
            source: workflow.question(source).id.to_string(),
            cause,
        };
        findings.push(Finding::new(fault, Place { step: index, question: gate }));
    }
}
