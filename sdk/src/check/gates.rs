//! Each gate against the answer that it names.

use std::collections::{HashMap, HashSet};

use cuddler_rules::gate::{self, Fault};
use cuddler_rules::json::Node;

use super::fault::fault;
use super::questionnaire::{self, Summary};
use super::run::Found;
use super::store::Store;
use crate::source::Source;
use crate::{Condition, Diagnostic, Rule};

/// Gates are rare, so their sources are read again here and not kept for every step.
pub(super) fn check(
    store: &Store,
    workflow: Node<'_>,
    summaries: &HashMap<&str, Summary>,
    found: &mut Found,
) {
    let summary = |step: Node<'_>| summaries.get(&*step.text("questionnairePath")?);
    if workflow.list("steps").filter_map(summary).all(|summary| summary.gates.is_empty()) {
        return;
    }
    let steps: Vec<Node<'_>> = workflow.list("steps").collect();
    let ids: Vec<_> = steps.iter().map(|step| step.text("id").unwrap_or_default()).collect();
    let positions: HashMap<&str, usize> =
        ids.iter().enumerate().rev().map(|(index, id)| (&**id, index)).collect();
    // A gate that names a step whose id is wrong in the manifest only follows from that.
    let own_ids: HashSet<&str> =
        steps.iter().filter_map(|&step| summary(step)?.id.as_deref()).collect();
    let mut report = |origin, Fault { cause, help }| {
        let message = cause.replacen("its", "this step's", 1);
        found.diagnostics.push(Diagnostic { origin, ..fault(Rule::BrokenGate, message, help) });
    };

    let mut by_source = vec![Vec::new(); steps.len()];
    for (index, &step) in steps.iter().enumerate() {
        for (gate, origin) in summary(step).into_iter().flat_map(|summary| &summary.gates) {
            match positions.get(gate.step.as_str()) {
                Some(&source) if source < index => by_source[source].push((gate, origin)),
                None if own_ids.contains(gate.step.as_str()) => {}
                later => {
                    let earlier = ids[..index].iter().map(|id| &**id);
                    report(
                        origin.clone(),
                        gate::no_such_step(gate.step.as_str(), later.is_some(), earlier),
                    );
                }
            }
        }
    }
    for (step, gates) in steps.into_iter().zip(by_source) {
        let is_usable =
            !gates.is_empty() && summary(step).is_some_and(|summary| summary.has_our_shape);
        let path = step.text("questionnairePath").filter(|_| is_usable);
        let Some(bytes) = path.and_then(|path| store.read(&path).ok()) else { continue };
        let source = Source::new(String::new(), bytes);
        let Ok(document) = source.document() else { continue };
        let questions: Vec<_> =
            document.root().list("questions").map(questionnaire::shape).collect();
        for (gate, origin) in gates {
            let fault = match questions.iter().find(|question| gate.question == *question.id) {
                Some(question) => gate::misfit(
                    &gate.any_of.iter().map(Condition::shape).collect::<Vec<_>>(),
                    question,
                ),
                None => Some(gate::no_such_question(
                    gate.step.as_str(),
                    gate.question.as_str(),
                    questions.iter().map(|q| &*q.id),
                )),
            };
            fault.into_iter().for_each(|fault| report(origin.clone(), fault));
        }
    }
}
