//! One answer to a select-many can match two routes, and only the first is taken.

use super::{Fault, Finding, Spot};
use crate::AnswerType;
use crate::flow::view::Operand;
use crate::flow::{Analysed, Answer, Edge, Router};

pub(super) fn check(step: &Analysed<'_>, findings: &mut Vec<Finding<Spot>>) {
    for (index, question) in step.view.questions.iter().enumerate() {
        if question.answer_type == AnswerType::SelectMany
            && question.rules.len() > 1
            && let Some([first, second]) = skipped(step, index)
        {
            let fault = Fault::SkippedFollowUp {
                question: question.id.to_string(),
                first: step.view.questions[first.target].id.to_string(),
                second: step.view.questions[second.target].id.to_string(),
            };
            let spot = |edge: Edge| Spot::Condition { question: index, rule: edge.route };
            findings.push(Finding::between(fault, spot(second), spot(first)));
        }
    }
}

/// Two routes to follow-ups, such that an answer that matches both is never asked the second.
fn skipped(step: &Analysed<'_>, index: usize) -> Option<[Edge; 2]> {
    let (flow, paths) = (&step.flow, step.flow.paths());
    let question = &step.view.questions[index];
    let default = flow.routes(index).last()?.target;
    // Ending the step, going on as usual and going back ask nothing more.
    let is_follow_up = |edge: &Edge| {
        edge.target != flow.end()
            && edge.target != default
            && !paths.always_precedes(edge.target, index)
    };
    let follow_ups: Vec<Edge> = flow.edges(index).filter(is_follow_up).collect();
    let router = Router::of(question);
    for pair in follow_ups.windows(2) {
        let [first, second] = [pair[0], pair[1]];
        let mut both = Vec::new();
        for test in
            question.rules[first.route].tests.iter().chain(&question.rules[second.route].tests)
        {
            if let Operand::Text(value) = &test.operand {
                both.push(&**value);
            }
        }
        // An earlier rule for both values shows that the author has thought of it.
        if router.route(&Answer::selection(both)) != first.route {
            continue;
        }
        // Gates have no copies, so another one on the same question stands in for one.
        let reads = |node: usize| {
            let gate = step.view.questions.get(node)?.gate.as_ref()?;
            Some((&gate.step, &gate.question))
        };
        let last_stage = match reads(second.target) {
            Some(_) => paths.stage(flow.end()),
            None => flow.copies(second.target).map(|copy| paths.stage(copy)).max()?,
        };
        let is_second = |node| {
            flow.original(node) == flow.original(second.target)
                || reads(node).is_some() && reads(node) == reads(second.target)
        };
        let may_go = |_, next| next != index && paths.stage(next) <= last_stage;
        if !paths.has_path(&[first.target], is_second, may_go) {
            return Some([first, second]);
        }
    }
    None
}
