//! Gates that may read an answer which the last round of a loop did not give.

use std::collections::HashMap;

use super::ways_to_gate::{self, Outcomes};
use super::{Fault, Finding};
use crate::flow::{Demand, Gate, Place, Workflow};

/// How many gates around one are searched for other conditions on its loop.
const MOST_SIBLINGS: usize = 32;

/// Reports a gate whose source the last round of a loop may have passed by.
pub(super) fn check(workflow: &Workflow<'_>, place: Place) -> Option<Finding<Place>> {
    let (written, source) = workflow.reading(place)?;
    let flow = &workflow.step(source.step).flow;
    let paths = flow.paths();
    let reader = if source.step == place.step { place.question } else { flow.end() };
    let looping = flow.copies(source.question).find(|&copy| paths.is_in_loop(copy))?;
    if paths.always_precedes(looping, reader) {
        return None;
    }

    // An answer that leaves the loop is from the last round, and any other is as good as none.
    let only_leaves = |copy: usize| {
        let question = workflow.question(Place { question: copy, ..source });
        flow.edges(copy).filter(|edge| paths.share_a_loop(copy, edge.target)).all(|edge| {
            let takes_edge = Demand::on_routes(question, |route| route == edge.route);
            !Demand::can_all_be_met(&[takes_edge, Demand::on_gate(written, question, true)])
        })
    };
    if flow.copies(source.question).all(only_leaves) {
        return None;
    }

    let mut ways_in = paths.loop_around(looping).to_vec();
    ways_in.retain(|&node| {
        let is_outside =
            |&from: &usize| paths.is_reachable(from) && !paths.share_a_loop(from, node);
        node != looping && (node == flow.entry() || paths.previous(node).iter().any(is_outside))
    });
    let has_left = |node| reader == flow.end() && !paths.share_a_loop(node, looping);
    let may_be_passed_by = |outcomes: &Outcomes| {
        let round =
            LastRound::new(workflow, outcomes, Place { question: looping, ..source }, reader);
        let may_go = |from, next| {
            let leaves = paths.share_a_loop(from, looping) && !paths.share_a_loop(from, next);
            next != looping
                && round.targets.get(&from).is_none_or(|targets| targets.contains(&next))
                && (!leaves || round.exit.is_none_or(|exit| exit == from))
                && (source.step != place.step || gate_may_go(workflow, outcomes, place, from, next))
        };
        paths.has_path(&ways_in, |node| node == reader || has_left(node), may_go)
    };
    let siblings = siblings(workflow, place);
    if !may_be_passed_by(&siblings) {
        return None;
    }
    let mut ways = ways_to_gate::all(&workflow.step(place.step).flow, place);
    ways.retain(|way| {
        way.iter().all(|&(gate, holds)| ways_to_gate::agrees(workflow, way, gate, holds))
    });
    if !ways.iter().any(|way| may_be_passed_by(&[&siblings[..], way].concat())) {
        return None;
    }
    let fault = Fault::StaleGate { source: workflow.question(source).id.to_string() };
    Some(Finding::new(fault, place))
}

/// A gate earlier in the round has read the same answers as those next to `reader`, and so cannot
/// have gone against their `outcomes`.
fn gate_may_go(
    workflow: &Workflow<'_>,
    outcomes: &Outcomes,
    reader: Place,
    from: usize,
    next: usize,
) -> bool {
    let (flow, place) = (&workflow.step(reader.step).flow, Place { question: from, ..reader });
    let (Some(gate), Some((_, source))) = (flow.gate(from), workflow.reading(place)) else {
        return true;
    };
    let is_settled =
        source.step != reader.step || flow.copies(source.question).all(|copy| copy < from);
    gate.yes == gate.no
        || !is_settled
        || from > reader.question
        || ways_to_gate::agrees(workflow, outcomes, place, next == gate.yes)
}

/// What the gates next to one say about the last round of the loop that it reads.
#[derive(Default)]
struct LastRound {
    /// Where each tested question of the loop must have led, if it was asked in that round.
    targets: HashMap<usize, Vec<usize>>,
    /// The question whose answer must have left the loop.
    exit: Option<usize>,
}

impl LastRound {
    fn new(workflow: &Workflow<'_>, outcomes: &Outcomes, looping: Place, reader: usize) -> Self {
        let flow = &workflow.step(looping.step).flow;
        let paths = flow.paths();
        let mut round = Self::default();
        for &(sibling, holds) in outcomes {
            let Some((written, tested)) = workflow.reading(sibling) else { continue };
            if tested.step != looping.step || !paths.share_a_loop(looping.question, tested.question)
            {
                continue;
            }
            let question = workflow.question(tested);
            let mut targets = Vec::new();
            for edge in flow.edges(tested.question) {
                let takes_edge = Demand::on_routes(question, |route| route == edge.route);
                if Demand::can_all_be_met(&[takes_edge, Demand::on_gate(written, question, holds)])
                {
                    targets.push(edge.target);
                }
            }
            let leaves = |&target: &usize| !paths.share_a_loop(tested.question, target);
            if holds && targets.iter().all(leaves) && !paths.share_a_loop(looping.question, reader)
            {
                round.exit = Some(tested.question);
            }
            let known = round.targets.entry(tested.question).or_insert_with(|| targets.clone());
            known.retain(|target| targets.contains(target));
        }
        round
    }
}

/// The gates that guard the same question as this one, each with the outcome that leads there.
fn siblings(workflow: &Workflow<'_>, place: Place) -> Outcomes {
    let flow = &workflow.step(place.step).flow;
    let paths = flow.paths();
    let guarded = |node, gate: Gate| {
        let mut targets = [gate.yes, gate.no].into_iter();
        targets.find(|&next| next != flow.end() && next != node && paths.is_only_way_in(node, next))
    };
    let mut node = place.question;
    for _ in 0..MOST_SIBLINGS {
        let Some(next) = flow.gate(node).and_then(|gate| guarded(node, gate)) else { break };
        node = next;
    }
    let mut siblings = Vec::new();
    for _ in 0..2 * MOST_SIBLINGS {
        let Some(question) = paths.last_before(node) else { break };
        if let Some(gate) = flow.gate(question)
            && gate.yes != gate.no
            && paths.is_only_way_in(question, node)
        {
            siblings.push((Place { question, ..place }, node == gate.yes));
        }
        node = question;
    }
    siblings
}
