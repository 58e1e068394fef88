//! The conditions under which a step runs.

use std::collections::{BTreeMap, BTreeSet};

use super::log::Log;
use super::{Impact, step};
use crate::{Comparison, Condition, Id, Operand, Question, Step, Workflow};

/// The earlier step, the output key that is tested, and the alternatives in any order.
type Meaning<'a> = (&'a Id, String, BTreeSet<Tests>);
type Tests = BTreeSet<(Comparison, String)>;

/// The same for any spelling of a number, and for any order of the values to include.
fn tests(condition: &Condition) -> Tests {
    let value = |operand: &Operand| match operand.as_f64() {
        // Adding zero turns -0 into 0.
        Some(number) => (number + 0.0).to_string(),
        None => operand.to_string(),
    };
    condition.comparisons().map(|(comparison, operand)| (comparison, value(operand))).collect()
}

fn gates<'a>((workflow, step): (&'a Workflow, &'a Step)) -> BTreeMap<Meaning<'a>, &'a Question> {
    let entry = |question: &'a Question| {
        let gate = question.gate()?;
        let source = workflow.step(gate.step()).and_then(|step| step.question(gate.question()));
        let key =
            source.map_or_else(|| gate.question().to_string(), |source| source.output_key().into());
        Some(((gate.step(), key, gate.conditions().iter().map(tests).collect()), question))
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
