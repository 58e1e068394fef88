//! What a walk through two versions of a step has taken for granted about earlier answers.

use cuddler_rules::flow::{Demand, Place};

use super::gates::{Age, Steps, Subject};

/// A node of one version led to another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Assumption {
    pub(super) age: Age,
    pub(super) from: usize,
    pub(super) to: usize,
}

/// Whether the last of the assumptions can be true with the others. In doubt, it can.
pub(super) fn can_be_true(steps: &Steps<'_>, step: usize, assumptions: &[Assumption]) -> bool {
    let subject_of = |each: &Assumption| subject(steps, step, each);
    let Some(last) = assumptions.last() else { return true };
    let Some(subject) = subject_of(last) else { return true };
    if subject == Subject::NeverGiven {
        let gate = steps.side(last.age, step).flow.gate(last.from);
        return gate.is_none_or(|gate| last.to == gate.no);
    }
    let (mut demands, mut has_answer) = (Vec::new(), false);
    for &Assumption { age, from, to } in
        assumptions.iter().filter(|each| subject_of(each) == Some(subject))
    {
        let side = steps.side(age, step);
        let reading = steps.reading(age, Place { step, question: from });
        if let (Some(gate), Some(reading)) = (side.flow.gate(from), reading) {
            let holds = to == gate.yes;
            has_answer |= holds || reading.has_answer;
            demands.push(Demand::on_gate(reading.gate, reading.source, holds));
        } else {
            has_answer = true;
            let leads_there = |route: usize| side.flow.routes(from)[route].target == to;
            demands.push(Demand::on_routes(side.question(from), leads_there));
        }
    }
    // Without an answer every gate fails, which is all that was assumed.
    !has_answer || demands.len() == 1 || Demand::can_all_be_met(&demands)
}

fn subject(steps: &Steps<'_>, step: usize, assumption: &Assumption) -> Option<Subject> {
    let (age, place) = (assumption.age, Place { step, question: assumption.from });
    match steps.side(age, step).flow.gate(place.question) {
        Some(_) => Some(steps.reading(age, place)?.subject),
        None => Some(steps.subject(age, place)),
    }
}
