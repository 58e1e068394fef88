//! What a run has found out by the time it comes to a gate, for each way through the gates before it.

use crate::flow::{Demand, Flow, Place, Workflow};

/// The search for longer ways ends after looking at this many gates.
const MOST_STEPS: usize = 4_096;

/// Gates that a run has passed, each with its outcome.
pub(super) type Outcomes = Vec<(Place, bool)>;

/// One entry for each way to the gate, from as far back as there are only gates on every way.
pub(super) fn all(flow: &Flow, gate: Place) -> Vec<Outcomes> {
    let (mut ways, mut start, mut steps) = (vec![Vec::new()], gate.question, 0);
    while let Some(earlier) = flow.paths().last_before(start)
        && let Some(longer) = lengthened(flow, &ways, gate, earlier, &mut steps)
    {
        (ways, start) = (longer, earlier);
    }
    ways
}

/// The ways continued back to the node `start`. Each lists its gates from the last to the first.
fn lengthened(
    flow: &Flow,
    ways: &[Outcomes],
    gate: Place,
    start: usize,
    steps: &mut usize,
) -> Option<Vec<Outcomes>> {
    let (mut open, mut whole) = (ways.to_vec(), Vec::new());
    while let Some(way) = open.pop() {
        let first = way.last().map_or(gate, |&(first, _)| first).question;
        if first == start {
            whole.push(way);
            continue;
        }
        for &question in flow.paths().previous(first) {
            let before = flow.gate(question).filter(|before| before.yes != before.no)?;
            *steps += 1 + way.len();
            if *steps > MOST_STEPS {
                return None;
            }
            let mut longer = way.clone();
            longer.push((Place { question, ..gate }, before.yes == first));
            open.push(longer);
        }
    }
    Some(whole)
}

/// Whether the gate can have this outcome, if the others have theirs on the same answers.
pub(super) fn agrees(workflow: &Workflow<'_>, others: &Outcomes, gate: Place, holds: bool) -> bool {
    let Some((_, source)) = workflow.reading(gate) else { return true };
    let (mut demands, mut was_asked) = (Vec::new(), false);
    for &(place, holds) in others.iter().chain([&(gate, holds)]) {
        if let Some((written, read)) = workflow.reading(place)
            && read == source
        {
            demands.push(Demand::on_gate(written, workflow.question(source), holds));
            was_asked |= holds;
        }
    }
    !was_asked || Demand::can_all_be_met(&demands)
}
