//! The conditions of steps and questions, as an author would have written them.

use cuddler_rules::flow::logic::Logic;

use super::reach::{Formula, TestedBy, always, last_hop};
use crate::{Step, Workflow};

/// A question behind more tests than this has no condition that could be read.
const MOST_TESTS: usize = 32;
/// A step has only one condition, so more time can go into it.
const MOST_TESTS_OF_A_STEP: usize = 128;

/// When a step runs, and whether the workflow goes on after it.
pub(crate) struct StepConditions<'a> {
    /// Apart from the stops of earlier steps. `None` if its gates cannot be said as one condition.
    pub(crate) only_if: Option<Formula<'a>>,
    /// The opposite of its `stop_if`.
    pub(crate) goes_on_if: Formula<'a>,
}

/// The conditions of each step.
pub(crate) fn of_steps(workflow: &Workflow) -> Vec<StepConditions<'_>> {
    with_stops(workflow).unwrap_or_else(|| without_stops(workflow))
}

/// The conditions of each step in two versions. Either both have stops or neither, so that an edit
/// to one gate does not read as the loss of every stop.
pub(crate) fn of_steps_in_both<'a>(
    old: &'a Workflow,
    new: &'a Workflow,
) -> [Vec<StepConditions<'a>>; 2] {
    match (with_stops(old), with_stops(new)) {
        (Some(old), Some(new)) => [old, new],
        _ => [old, new].map(without_stops),
    }
}

fn without_stops(workflow: &Workflow) -> Vec<StepConditions<'_>> {
    let mut conditions = Vec::new();
    for (index, step) in workflow.steps.iter().enumerate() {
        let only_if = hurdles(step, index).map(Logic::all);
        conditions.push(StepConditions { only_if, goes_on_if: always() });
    }
    conditions
}

/// `None` if gates were edited so that a stop no longer skips every later step.
fn with_stops(workflow: &Workflow) -> Option<Vec<StepConditions<'_>>> {
    let is_stop = |part: &Formula<'_>| {
        let tests = part.tests();
        !tests.is_empty() && tests.iter().all(|test| test.by == TestedBy::Stop)
    };
    let (mut steps, mut stops) = (Vec::new(), Vec::new());
    for (index, step) in workflow.steps.iter().enumerate() {
        let parts = hurdles(step, index);
        stops.push(parts.iter().flatten().take_while(|part| is_stop(part)).cloned().collect());
        steps.push(parts);
    }
    let grows = |pair: &[Vec<Formula<'_>>]| pair[1].starts_with(&pair[0]);
    if !stops.windows(2).all(grows) {
        return None;
    }

    let mut conditions = Vec::new();
    for (index, parts) in steps.into_iter().enumerate() {
        let earlier = stops[index].len();
        let own = stops.get(index + 1).map_or(&[][..], |next| &next[earlier..]);
        conditions.push(StepConditions {
            only_if: parts.map(|parts| Logic::all(parts.into_iter().skip(earlier))),
            goes_on_if: Logic::all(own.iter().cloned()),
        });
    }
    Some(conditions)
}

/// For each question of the step at `index`: when it is asked, given that the step runs. `None` if
/// no run comes to it, or if that cannot be said as one condition.
pub(crate) fn of_questions(workflow: &Workflow, index: usize) -> Vec<Option<Formula<'_>>> {
    let step = &workflow.steps[index];
    let (paths, start) = (step.flow.paths(), start(step));
    let mut conditions = vec![None; step.questions.len()];
    conditions[start] = Some(always());
    for node in paths.graph().order(start) {
        if node == start || node == step.flow.end() {
            continue;
        }
        let before = paths.last_before(node).and_then(|before| conditions[before].clone());
        let whole = before
            .and_then(|all| Some(Logic::all([all, last_hop(step, index, node, MOST_TESTS)?])));
        conditions[node] = whole.filter(|whole| whole.tests().len() <= MOST_TESTS);
    }
    conditions
}

/// The last node that comes before whichever question is asked first. Gates ahead of it are the
/// step's.
fn start(step: &Step) -> usize {
    let (entry, paths) = (step.flow.entry(), step.flow.paths());
    let mut start = paths.first_asked().first().copied().unwrap_or(entry);
    for &first in paths.first_asked() {
        while start != entry && !paths.always_precedes(start, first) {
            start = paths.last_before(start).unwrap_or(entry);
        }
    }
    start
}

/// All that must hold for a step to run, in the order it is tested.
fn hurdles(step: &Step, index: usize) -> Option<Vec<Formula<'_>>> {
    let (mut hops, mut node) = (Vec::new(), start(step));
    while node != step.flow.entry() {
        hops.push(last_hop(step, index, node, MOST_TESTS_OF_A_STEP)?);
        node = step.flow.paths().last_before(node)?;
    }
    Some(hops.into_iter().rev().flat_map(Logic::into_parts).collect())
}
