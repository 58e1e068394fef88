//! Two questions may share an output key only if no path asks both.

use super::{Fault, Finding, Spot};
use crate::flow::{Analysed, Graph};

/// A question whose key others have too.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Sharer {
    /// The index of its component.
    stage: usize,
    question: usize,
    /// Its key's place in the batch.
    bit: usize,
}

pub(super) fn check(step: &Analysed<'_>, graph: &Graph, findings: &mut Vec<Finding<Spot>>) {
    if step.flow.sharers().is_empty() {
        return;
    }
    let components = graph.components(step.flow.entry());
    let mut stages = vec![usize::MAX; graph.node_count()];
    for (stage, members) in components.iter().enumerate() {
        for &node in members {
            stages[node] = stage;
        }
    }
    let mut groups = step.flow.sharers().to_vec();
    for group in &mut groups {
        group.retain(|&question| stages[question] < components.len());
        group.sort_by_key(|&question| stages[question]);
    }
    groups.retain(|group| group.len() > 1);
    groups.sort_by_key(|group| stages[group[0]]);

    // One sweep carries 64 keys as bits, over just the components between their questions.
    for batch in groups.chunks(64) {
        let mut sharers = Vec::new();
        for (bit, group) in batch.iter().enumerate() {
            for &question in group {
                sharers.push(Sharer { stage: stages[question], question, bit });
            }
        }
        sharers.sort_unstable();
        let (first, last) = (sharers[0].stage, sharers[sharers.len() - 1].stage);
        let mut asked_before = vec![0_u64; last - first + 1];
        let mut sharers = sharers.into_iter().peekable();
        for stage in first..=last {
            let mut asked = asked_before[stage - first];
            while let Some(Sharer { question, bit, .. }) = sharers.next_if(|s| s.stage == stage) {
                if asked & (1 << bit) != 0 {
                    findings.push(overwrite(step, question, &batch[bit]));
                }
                asked |= 1 << bit;
            }
            for &next in components[stage].iter().flat_map(|&node| graph.next(node)) {
                if let Some(later) = asked_before.get_mut(stages[next] - first) {
                    *later |= asked;
                }
            }
        }
    }
}

fn overwrite(step: &Analysed<'_>, index: usize, group: &[usize]) -> Finding<Spot> {
    let question = &step.view.questions[index];
    let other = if group[0] == index { group[1] } else { group[0] };
    let fault = Fault::SharedOutputKey {
        question: question.id.to_string(),
        key: question.output_key.to_string(),
    };
    Finding::between(fault, Spot::OutputKey(index), Spot::OutputKey(other))
}
