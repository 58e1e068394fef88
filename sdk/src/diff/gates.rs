//! The conditions under which a step runs.

use std::collections::{BTreeMap, BTreeSet};

use super::{Impact, Log, step};
use crate::{Id, Question, Step, Workflow};

/// The earlier step, the output key that is tested, and the alternatives in any order.
type Meaning<'a> = (&'a Id, String, BTreeSet<String>);

fn gates<'a>((workflow, step): (&'a Workflow, &'a Step)) -> BTreeMap<Meaning<'a>, &'a Question> {
    let entry = |question: &'a Question| {
        let gate = question.gate()?;
        let source = workflow.step(gate.step()).and_then(|step| step.question(gate.question()));
        let key =
            source.map_or_else(|| gate.question().to_string(), |source| source.output_key().into());
        Some((
            (gate.step(), key, gate.conditions().iter().map(ToString::to_string).collect()),
            question,
        ))
    };
    step.questions().iter().filter_map(entry).collect()
}

pub(super) fn compare(old: (&Workflow, &Step), new: (&Workflow, &Step), log: &mut Log) {
    let (old, new) = (gates(old), gates(new));
    if new.keys().any(|meaning| !old.contains_key(meaning)) {
        log.add(
            Impact::Breaking,
            "the step has a new or another condition, so it may not run where it did",
        );
    } else if new.len() < old.len() {
        log.add(Impact::Additive, "the step lost a condition, so it runs more often");
    }
    for (before, after) in
        old.iter().filter_map(|(meaning, before)| Some((before, new.get(meaning)?)))
    {
        step::compare_wording(before, after, log);
        log.wording(
            format_args!("the gate `{}`", after.id()),
            [("key", before.output_key() != after.output_key())],
        );
    }
}
