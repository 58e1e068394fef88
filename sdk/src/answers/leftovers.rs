//! Which questions off the last path an earlier round of a loop could have asked.
//!
//! Such a round went from the path to the question and back, through questions that all have
//! answers. And since those answers are the last ones, following them leads to the path.

use cuddler_rules::flow::view::YES;
use cuddler_rules::flow::{Gate, Graph, Source};

use super::reading::{Outcome, Reading};
use super::value;

pub(super) fn find(reading: &Reading<'_, '_>) -> Vec<usize> {
    let flow = &reading.step.flow;
    // The end's node serves as a start that leads to each question of the path.
    let start = flow.end();
    let any_round = Graph::new(start + 1, |node| {
        if node == start { reading.path().collect() } else { in_any_round(reading, node) }
    });
    let mut circuits = vec![None; start + 1];
    for (number, members) in any_round.components(start).iter().enumerate() {
        if members.iter().any(|&node| node != start && reading.is_on_path[node]) {
            for &node in members {
                circuits[node] = Some(number);
            }
        }
    }

    let last_round = Graph::new(start + 1, |node| {
        if circuits[node].is_none() {
            return Vec::new();
        } else if reading.is_on_path[node] {
            return vec![start];
        }
        let mut targets = any_round.next(node).to_vec();
        if let Some(output) = reading.valid_output(node) {
            let last = value::next(reading.step, node, output);
            targets.retain(|&target| target == last);
        }
        targets.retain(|&target| circuits[target] == circuits[node]);
        targets
    });
    let leads_to_path = last_round.reversed().reachable(start);
    (0..start).filter(|&node| leads_to_path[node] && !reading.is_on_path[node]).collect()
}

/// Where in its loop a question may have led at some time. Nowhere, if it was never asked.
fn in_any_round(reading: &Reading<'_, '_>, node: usize) -> Vec<usize> {
    let flow = &reading.step.flow;
    if !reading.has_entered_loop_of(node) {
        return Vec::new();
    }
    let mut targets = match flow.gate(node) {
        Some(gate) => match only_outcome(reading, node, gate) {
            Some(holds) => vec![gate.target(holds)],
            None => vec![gate.yes, gate.no],
        },
        None if reading.valid_output(node).is_some() => flow.next_nodes(node).collect(),
        None => Vec::new(),
    };
    targets.retain(|&target| flow.paths().share_a_loop(node, target));
    targets
}

/// The outcome of a gate that must have had the same one in every round.
fn only_outcome(reading: &Reading<'_, '_>, node: usize, gate: Gate) -> Option<bool> {
    let flow = &reading.step.flow;
    if let Source::Own(source) = gate.source
        && let Some(inside) =
            flow.copies(source).find(|&copy| flow.paths().share_a_loop(copy, node))
    {
        let was_never_asked = flow.gate(inside).is_none()
            && reading.valid_output(inside).is_none()
            && !reading.is_forgettable(inside);
        return if was_never_asked { Some(false) } else { None };
    }
    match (reading.taken(node), reading.outcome(node, gate)) {
        (Some(holds), _) | (None, Outcome::Known(holds)) => Some(holds),
        (None, Outcome::Open { .. }) => reading.valid_output(node).map(|recorded| recorded == YES),
    }
}
