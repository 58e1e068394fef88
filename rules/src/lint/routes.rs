//! Questions that no route leads to, and loops that none leaves.

use std::collections::BTreeSet;

use super::{Fault, Finding, Spot};
use crate::flow::{Analysed, Flow, Graph};

/// The edges that the author meant. A faulty rule is reported already, so it keeps its edge, and
/// the question that it leads to is not reported too.
pub(super) fn as_written(flow: &Flow, has_unfit_rule: &BTreeSet<usize>) -> Graph {
    Graph::new(flow.end() + 1, |node| {
        let mut routes = flow.routes(node);
        if let [rules @ .., default] = routes
            && !default.share.is_live()
            && !has_unfit_rule.contains(&node)
        {
            routes = rules;
        }
        routes.iter().map(|edge| edge.target)
    })
}

pub(super) fn check(step: &Analysed<'_>, graph: &Graph, findings: &mut Vec<Finding<Spot>>) {
    let end = step.flow.end();
    let only_forwards = (0..end).all(|node| graph.next(node).iter().all(|&next| next > node));
    if !only_forwards {
        check_loops(step, graph, findings);
    }
    // Only the start of an unreachable stretch is reported; the rest of it follows from that.
    let mut is_seen = graph.reachable(step.flow.entry());
    is_seen[end] = true;
    for (index, question) in step.view.ids().enumerate() {
        if let Some(followers) = graph.flood(index, &mut is_seen).len().checked_sub(1) {
            let fault = Fault::Unreachable { question: question.into(), followers };
            findings.push(Finding::new(fault, Spot::Question(index)));
        }
    }
}

/// Reports each loop that nothing leaves, but not the questions that merely lead into it.
fn check_loops(step: &Analysed<'_>, graph: &Graph, findings: &mut Vec<Finding<Spot>>) {
    for mut members in graph.components(step.flow.entry()) {
        members.sort_unstable();
        let mut targets = members.iter().flat_map(|&node| graph.next(node));
        if !graph.is_loop(&members) || targets.any(|next| members.binary_search(next).is_err()) {
            continue;
        }
        let questions = members.iter().map(|&node| step.view.questions[node].id.to_string());
        let fault = Fault::NoWayOut { questions: questions.collect() };
        findings.push(Finding::new(fault, Spot::Question(members[members.len() - 1])));
    }
}
