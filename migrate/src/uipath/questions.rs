//! The questions of a stage, and the routes between them.

use cuddler::prelude::*;

use super::guards::{Answers, Facts, Flow};
use super::model::{Event, Rule, Task};
use crate::ids::Ids;

#[derive(Clone, Copy, PartialEq)]
enum Target {
    Task(usize),
    /// The question whether that task applies.
    Gate(usize),
    End,
}

pub(super) struct Questions {
    pub(super) all: Vec<Question>,
    /// These three have an element for each task.
    pub(super) ids: Vec<Id>,
    pub(super) values: Vec<Vec<String>>,
    pub(super) is_gated: Vec<bool>,
}

/// `gate` is the title of a first question, whose "no" completes the step.
pub(super) fn questions(flow: &Flow, stage: &str, gate: Option<&str>) -> Questions {
    let mut taken = Ids::default();
    let (_sdk_gate, own_gate) = (taken.claim_whole("only-if"), taken.claim_whole("stage-applies"));
    let ids: Vec<Id> = flow.tasks.iter().map(|task| taken.claim(&task.node.name)).collect();
    let gates: Vec<Id> = ids.iter().map(|id| taken.claim_whole(&format!("{id}-applies"))).collect();
    let route = |target| match target {
        Target::Task(task) => Next::goto(ids[task].clone()),
        Target::Gate(task) => Next::goto(gates[task].clone()),
        Target::End => Next::Complete,
    };
    let mut all: Vec<Question> = Vec::new();
    all.extend(
        gate.map(|title| Question::yes_no(own_gate, title).when(false, Next::Complete).into()),
    );
    if flow.tasks.is_empty() {
        all.push(Question::yes_no(id!("done"), format!("Is “{stage}” complete?")).into());
    }

    let mut is_gated = vec![false; ids.len()];
    let next = |from: usize, known: &Facts, is_gated: &mut [bool]| {
        let target = first_to_run(flow, from, known);
        if let Target::Gate(task) = target {
            is_gated[task] = true;
        }
        target
    };
    next(0, &Facts::new(), &mut is_gated);
    let mut values = Vec::new();
    for (position, task) in flow.tasks.iter().enumerate() {
        if is_gated[position] {
            let skipped = next(position + 1, &[(position, Answers::new())].into(), &mut is_gated);
            let gate = Question::yes_no(gates[position].clone(), gate_title(task));
            all.push(gate.when(false, route(skipped)).into());
        }
        let mut known = flow.guards[position].facts.clone();
        let targets: Vec<Target> = (flow.all_answers(position).into_iter())
            .map(|answer| {
                known.insert(position, [answer].into());
                if flow.endings[position].contains(&answer) {
                    Target::End
                } else {
                    next(position + 1, &known, &mut is_gated)
                }
            })
            .collect();
        let options = options(task);
        let usual = targets.last().copied().unwrap_or(Target::End);
        let mut question =
            Question::select_one(ids[position].clone(), title(task)).options(options.clone());
        for ((value, _), target) in
            options.iter().zip(targets).filter(|(_, target)| *target != usual)
        {
            question = question.when(value.as_str(), route(target));
        }
        all.push(question.otherwise(route(usual)).into());
        values.push(options.into_iter().map(|(value, _)| value).collect());
    }
    Questions { all, ids, values, is_gated }
}

/// Passes over the tasks that `known` rules out. Where it does not tell, a gate asks.
fn first_to_run(flow: &Flow, from: usize, known: &Facts) -> Target {
    for (position, guard) in flow.guards.iter().enumerate().skip(from) {
        let facts = || guard.facts.iter().map(|(task, needed)| (known.get(task), needed));
        if facts().any(|(known, needed)| known.is_some_and(|known| known.is_disjoint(needed))) {
            continue;
        }
        let is_met =
            facts().all(|(known, needed)| known.is_some_and(|known| known.is_subset(needed)));
        return if is_met && !guard.is_open {
            Target::Task(position)
        } else {
            Target::Gate(position)
        };
    }
    Target::End
}

pub(super) fn title(task: &Task) -> &str {
    if task.node.name.is_empty() { "Untitled task" } else { &task.node.name }
}

fn gate_title(task: &Task) -> String {
    let says_more = |rule: &&Rule| rule.events != [Event::InTurn] || !rule.expressions.is_empty();
    let skips = task.skip_if.as_ref().map(|condition| format!(" It is skipped if {condition}."));
    does_it_apply(title(task), task.node.entries.iter().filter(says_more))
        + &skips.unwrap_or_default()
}

/// The title of the gate before a stage or a task.
pub(super) fn does_it_apply<'a>(title: &str, rules: impl IntoIterator<Item = &'a Rule>) -> String {
    let rules: Vec<&str> = rules.into_iter().map(|rule| rule.text.as_str()).collect();
    let starts = (!rules.is_empty()).then(|| format!(" It starts on: {}.", rules.join("; or ")));
    format!("Does “{title}” apply?{}", starts.unwrap_or_default())
}

fn options(task: &Task) -> Vec<(String, String)> {
    let labels: Vec<&str> = match &task.choices[..] {
        [] if task.is_required => vec!["Done", "Not done"],
        [] => vec!["Done", "Not done", "Not applicable"],
        choices => choices.iter().map(|choice| choice.label.as_str()).collect(),
    };
    let mut values = Ids::default();
    labels.into_iter().map(|label| (values.claim_whole(label).to_string(), label.into())).collect()
}
