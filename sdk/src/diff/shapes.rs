//! Quick looks at how routes are written, to choose the words for a change that the walk has found.

use cuddler_rules::flow::{Edge, view};

use super::pairing::{Pair, Pairing, Side};
use crate::words::Range;

/// Whether a step that runs asks each question once, or until its answer is in range, so that
/// their order changes no result.
pub(super) fn is_plain_list(side: &Side<'_>) -> bool {
    let paths = side.flow.paths();
    let is_asked_once = |givers: &Vec<usize>| match givers[..] {
        [only] => {
            paths.is_always_asked(only)
                && paths.loop_around(only).len() <= 1
                && past_range(side, only).all(|route| route.target != only)
        }
        _ => false,
    };
    side.outputs.values().all(is_asked_once)
        && side.flow.gates().all(|(gate, _)| paths.comes_before_any_question(gate))
        && paths.first_asked().len() == 1
}

/// A route that some answer takes.
struct Route<'s> {
    /// `None` for the default.
    tests: Option<&'s [view::Test<'s>]>,
    target: usize,
}

/// The routes of a question, apart from those of its range.
fn past_range<'s>(side: &'s Side<'_>, node: usize) -> impl Iterator<Item = Route<'s>> {
    let bounds = Range::route_count(&side.step.questions[node]);
    let edges = Vec::from_iter(side.flow.edges(node).filter(|edge| edge.route >= bounds));
    let rules = &side.question(node).rules;
    let route = |edge: Edge| Route {
        tests: rules.get(edge.route).map(|rule| &rule.tests[..]),
        target: edge.target,
    };
    Vec::from_iter(edges.into_iter().map(route)).into_iter()
}

/// Whether two lists of routes have the same tests, and lead to the same places.
fn are_alike(pairing: &Pairing<'_>, old: &[Route<'_>], new: &[Route<'_>]) -> bool {
    let is_asked =
        |side: &Side<'_>, node| node != side.flow.end() && side.flow.gate(node).is_none();
    let is_alike = |(old, new): (&Route<'_>, &Route<'_>)| {
        let (before, after) = (old.target, new.target);
        let leads_alike = if is_asked(&pairing.old, before) && is_asked(&pairing.new, after) {
            pairing.ask_the_same(Pair { old: before, new: after })
                || pairing.is_removed(before)
                || pairing.is_added(after)
        } else {
            (before == pairing.old.flow.end()) == (after == pairing.new.flow.end())
        };
        old.tests == new.tests && leads_alike
    };
    old.len() == new.len() && old.iter().zip(new).all(is_alike)
}

pub(super) fn has_other_tests(pairing: &Pairing<'_>, pair: Pair) -> bool {
    let after = past_range(&pairing.new, pair.new).map(|route| route.tests);
    past_range(&pairing.old, pair.old).map(|route| route.tests).ne(after)
}

/// Whether other answers lead back, or lead back elsewhere. No condition says that.
pub(super) fn has_other_loops(pairing: &Pairing<'_>, pair: Pair) -> bool {
    let [before, after] =
        [(&pairing.old, pair.old), (&pairing.new, pair.new)].map(|(side, node)| {
            let leads_back =
                |route: &Route<'_>| side.flow.paths().always_precedes(route.target, node);
            Vec::from_iter(past_range(side, node).filter(leads_back))
        });
    !are_alike(pairing, &before, &after)
}
