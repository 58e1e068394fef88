//! How conditions differ, and those of whole steps.
//!
//! Words never decide that a change is harmless. The walk in `routes` does, and they explain it.

use std::collections::{HashMap, HashSet};

use super::Impact;
use super::change::Change;
use super::gates::Age;
use super::likeness::Matching;
use super::log::Log;
use super::routes::Parting;
use super::voice::Voice;
use super::workflow::Versions;
use crate::words::{self, Formula, Test};

/// One of the things that a condition requires.
pub(super) struct Clause<'a> {
    pub(super) formula: Formula<'a>,
    pub(super) words: String,
    spelling: String,
}

/// The clauses of two versions of a condition.
pub(super) struct Delta<'a> {
    pub(super) gone: Vec<Clause<'a>>,
    pub(super) come: Vec<Clause<'a>>,
    pub(super) kept: Vec<Clause<'a>>,
}

impl<'a> Delta<'a> {
    /// `None` if they differ at most by following a rename or a new title.
    pub(super) fn of(
        versions: &Versions<'a>,
        old: &Formula<'a>,
        new: &Formula<'a>,
    ) -> Option<Self> {
        let (old, new) = (clauses(&versions.old, old), clauses(&versions.new, new));
        let (in_old, in_new) = (names(&old), names(&new));
        let is_in = |names: &HashSet<String>, clause: &Clause<'_>| {
            names.contains(&clause.words) || names.contains(&clause.spelling)
        };
        let gone = Vec::from_iter(old.into_iter().filter(|clause| !is_in(&in_new, clause)));
        let (kept, come): (Vec<_>, Vec<_>) =
            new.into_iter().partition(|clause| is_in(&in_old, clause));
        (!gone.is_empty() || !come.is_empty()).then_some(Self { gone, come, kept })
    }

    /// Whether it says what happens for an option that could not be chosen before.
    pub(super) fn names_a_new_option(&self, versions: &Versions<'a>) -> bool {
        let mut tests = self.come.iter().flat_map(|clause| clause.formula.tests());
        tests.any(|test| names_a_new_option(versions, test).unwrap_or(false))
    }
}

fn clauses<'a>(voice: &Voice<'a>, formula: &Formula<'a>) -> Vec<Clause<'a>> {
    let clause = |formula: Formula<'a>| Clause {
        words: voice.words(&formula),
        spelling: voice.spelling(&formula),
        formula,
    };
    formula.clone().into_parts().into_iter().map(clause).collect()
}

fn names(clauses: &[Clause<'_>]) -> HashSet<String> {
    clauses.iter().flat_map(|clause| [clause.words.clone(), clause.spelling.clone()]).collect()
}

fn names_a_new_option(versions: &Versions<'_>, test: &Test<'_>) -> Option<bool> {
    let pairing = &versions.steps.pairings[versions.steps.position(Age::New, test.source.step)?];
    let old = &pairing.old.step.questions[pairing.predecessor(test.source.question)?];
    let values: HashSet<&str> = old.options.iter().map(|option| option.value()).collect();
    let labels: HashSet<&str> = old.options.iter().map(|option| option.label()).collect();
    let comparisons = test.any_of.iter().flat_map(|condition| condition.comparisons());
    let named: HashSet<&str> = comparisons.filter_map(|(_, operand)| operand.as_str()).collect();
    Some(pairing.new.step.questions[test.source.question].options.iter().any(|option| {
        named.contains(option.value())
            && !values.contains(option.value())
            && !labels.contains(option.label())
    }))
}

/// A stop is written into every later step, but is said once, at the step that it follows.
/// Returns whether one was logged as breaking.
pub(super) fn compare_stops<'a>(
    versions: &Versions<'a>,
    matching: &Matching,
    log: &mut Log<'a>,
) -> bool {
    let Versions { old, new, partings, .. } = versions;
    let runs_otherwise = partings.iter().flatten().any(|parting| parting.is_of_step());
    let last_kept = matching.pairs.iter().map(|pair| pair.new).max();
    let kept = matching.pairs.iter().map(|pair| (Some(pair.old), Some(pair.new)));
    let removed = matching.removed.iter().map(|&index| (Some(index), None));
    let added = matching.added.iter().map(|&index| (None, Some(index)));

    let (always, mut is_logged) = (words::always(), false);
    for (old_index, new_index) in kept.chain(removed).chain(added) {
        let before = old_index.map_or(&always, |index| &old.steps[index].goes_on_if);
        let after = new_index.map_or(&always, |index| &new.steps[index].goes_on_if);
        let Some(delta) = Delta::of(versions, before, after) else { continue };
        let skips_only_new_steps = new_index >= last_kept && !delta.come.is_empty();
        let impact = if runs_otherwise {
            Impact::Breaking
        } else if skips_only_new_steps || delta.names_a_new_option(versions) {
            Impact::Additive
        } else {
            continue;
        };
        let step = match (old_index, new_index) {
            (_, Some(index)) => &new.workflow.steps[index],
            (Some(index), None) => &old.workflow.steps[index],
            (None, None) => continue,
        };
        let change = Change::value("stop", old.stop(before).as_deref(), new.stop(after).as_deref());
        log.in_step(step.id(), |log| log.add(impact, change));
        is_logged |= impact == Impact::Breaking;
    }
    is_logged
}

/// When a step runs. `is_explained` if a breaking change to a stop, or to the conditions of its
/// questions, has been logged.
pub(super) fn compare_step<'a>(
    versions: &Versions<'a>,
    step: usize,
    is_explained: bool,
    log: &mut Log<'a>,
) {
    let Versions { old, new, .. } = versions;
    let (index, partings) = (versions.steps.indices[step], &versions.partings[step]);
    let runs_otherwise = partings.iter().any(|parting| parting.is_of_step());
    if let (Some(before), Some(after)) =
        (&old.steps[index.old].only_if, &new.steps[index.new].only_if)
        && let Some(delta) = Delta::of(versions, before, after)
    {
        let (before, after) = (old.only_if(before), new.only_if(after));
        let change = Change::value("condition", before.as_deref(), after.as_deref());
        if runs_otherwise || partings.contains(&Parting::Entry) {
            log.add(Impact::Breaking, change);
        } else if delta.names_a_new_option(versions) {
            log.add(Impact::Additive, change);
        }
    } else if runs_otherwise && !is_explained {
        log.add(Impact::Breaking, other_gates("the step may run in other cases", versions, step));
    }
}

/// For gates that cannot be shown to do what they did, when no condition in words says why. It
/// names those that differ.
pub(super) fn other_gates(what: &str, versions: &Versions<'_>, step: usize) -> Change {
    let index = versions.steps.indices[step];
    let (old, new) = (versions.old.gates(index.old), versions.new.gates(index.new));
    let (before, after) = (only_in(&old, &new), only_in(&new, &old));
    if before.is_none() && after.is_none() {
        let sentence = format!("{what}, as a question that decides this has changed");
        return Change::new(sentence.into(), None, None);
    }
    Change::value(what, before.as_deref(), after.as_deref())
}

/// Several gates may read alike, and each counts.
fn only_in(gates: &[String], others: &[String]) -> Option<String> {
    let mut spare: HashMap<&str, usize> = HashMap::new();
    for other in others {
        *spare.entry(other).or_default() += 1;
    }
    let mut own = Vec::new();
    for gate in gates {
        match spare.get_mut(gate.as_str()) {
            Some(count) if *count > 0 => *count -= 1,
            _ => own.push(gate.as_str()),
        }
    }
    (!own.is_empty()).then(|| own.join("; "))
}
