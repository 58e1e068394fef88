//! Two questions may share an output key only if no path asks both.

use std::collections::HashMap;

use super::{Finding, Graph, Question, Spot};
use crate::Rule;

pub(super) fn check(graph: &Graph, questions: &[Question<'_>], findings: &mut Vec<Finding>) {
    let mut keys: Vec<&str> = questions.iter().map(|question| &*question.output_key).collect();
    keys.sort_unstable();
    if keys.windows(2).all(|pair| pair[0] != pair[1]) {
        return;
    }

    let components = graph.components();
    let mut component_of = vec![0; graph.end() + 1];
    let mut group_of_key = HashMap::new();
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (rank, members) in components.iter().enumerate() {
        for &node in members {
            component_of[node] = rank;
            let Some(question) = questions.get(node) else { continue };
            let group = *group_of_key.entry(&*question.output_key).or_insert(groups.len());
            groups.resize_with(groups.len().max(group + 1), Vec::new);
            groups[group].push(node);
        }
    }
    groups.retain(|group| group.len() > 1);

    // One sweep carries 64 keys as bits, over just the components between their questions.
    for batch in groups.chunks(64) {
        let mut sharers: Vec<(usize, usize, usize)> = (batch.iter().enumerate())
            .flat_map(|(bit, group)| group.iter().map(move |&node| (node, bit)))
            .map(|(node, bit)| (component_of[node], node, bit))
            .collect();
        sharers.sort_unstable();
        let (first, last) = (sharers[0].0, sharers[sharers.len() - 1].0);
        let mut asked_before = vec![0_u64; last - first + 1];
        let mut sharers = sharers.into_iter().peekable();
        for rank in first..=last {
            let mut asked = asked_before[rank - first];
            while let Some((_, node, bit)) = sharers.next_if(|sharer| sharer.0 == rank) {
                if asked & (1 << bit) != 0 {
                    let other = batch[bit].iter().find(|&&other| other != node);
                    findings.push(repeat(questions, node, other.copied().unwrap_or(node)));
                }
                asked |= 1 << bit;
            }
            for &next in components[rank].iter().flat_map(|&node| graph.next(node)) {
                if let Some(later) = asked_before.get_mut(component_of[next] - first) {
                    *later |= asked;
                }
            }
        }
    }
}

fn repeat(questions: &[Question<'_>], node: usize, first: usize) -> Finding {
    let Question { id, output_key, .. } = &questions[node];
    let message =
        format!("`{id}` would overwrite an earlier answer with the output key `{output_key}`");
    let help = "give one of the questions another output key";
    Finding::new(Rule::DuplicateOutputKey, Spot::OutputKey(node), message, help)
        .first_at(Spot::OutputKey(first))
}
