//! Workflows, and the steps that come and go.

use std::collections::{BTreeSet, HashMap};

use super::change::Change;
use super::gates::Steps;
use super::likeness::Matching;
use super::log::Log;
use super::pairing::{Pair, Pairing};
use super::routes::{self, Parting};
use super::voice::Voice;
use super::{Impact, catalog, conditions, step};
use crate::{Id, Workflow, words};

/// Two versions of a workflow.
pub(super) struct Versions<'a> {
    pub(super) old: Voice<'a>,
    pub(super) new: Voice<'a>,
    pub(super) steps: Steps<'a>,
    /// For each of those steps, where the same answers lead its versions apart.
    pub(super) partings: Vec<BTreeSet<Parting>>,
    /// Whether each of them is written differently.
    pub(super) is_edited: Vec<bool>,
}

impl<'a> Versions<'a> {
    fn new(old: &'a Workflow, new: &'a Workflow, matching: &Matching) -> Self {
        let steps = Steps::new(old, new, matching.pairs.clone());
        let (mut partings, mut is_edited) = (Vec::new(), Vec::new());
        for (index, Pairing { old, new, .. }) in steps.pairings.iter().enumerate() {
            is_edited.push(old.step != new.step);
            // A gate that is written as before may read a question that has changed.
            let may_part = is_edited[index] || new.flow.gates().next().is_some();
            partings.push(if may_part { routes::compare(&steps, index) } else { BTreeSet::new() });
        }
        let renamed = |pair: &Pair| (old.steps[pair.old].id(), new.steps[pair.new].id());
        let new_ids = matching.pairs.iter().map(renamed).collect();
        let [before, after] = words::of_steps_in_both(old, new);
        let (old, new) = (Voice::new(old, before, new_ids), Voice::new(new, after, HashMap::new()));
        Self { old, new, steps, partings, is_edited }
    }
}

pub(super) fn compare<'a>(old: &'a Workflow, new: &'a Workflow, log: &mut Log<'a>) {
    if old.id() != new.id() {
        let change = Change::renamed("workflow", old.id().as_str(), new.id().as_str());
        log.add(Impact::Breaking, change);
    }
    log.text("name", Some(old.name()), Some(new.name()));
    log.text("description", Some(old.description()), Some(new.description()));
    log.value("version", Some(&old.version().to_string()), Some(&new.version().to_string()));
    if old.path() != new.path() {
        log.value("path", Some(&old.manifest_path()), Some(&new.manifest_path()));
    }

    let matching = Matching::of(old.steps(), new.steps());
    let versions = Versions::new(old, new, &matching);
    for &index in &matching.removed {
        let (sentence, id) = (versions.old.outline(index, "removed"), old.steps[index].id());
        log.add(Impact::Breaking, Change::new(sentence, Some(id.as_str()), None));
    }
    for &index in &matching.added {
        let (sentence, id) = (versions.new.outline(index, "added"), new.steps[index].id());
        log.add(Impact::Additive, Change::new(sentence, None, Some(id.as_str())));
    }
    if matching.is_reordered() {
        log.add(Impact::Breaking, catalog::reordering("order of steps", old.steps(), new.steps()));
    }

    let has_other_stops = conditions::compare_stops(&versions, &matching, log);
    for (index, pairing) in versions.steps.pairings.iter().enumerate() {
        log.in_step(pairing.new.step.id(), |log| {
            step::compare(&versions, index, has_other_stops, log);
        });
    }
    find_questions_in_other_steps(&versions, log);
}

/// Finds each question whose output is still there, while the question itself is now asked in
/// another step, as when two steps swap their ids.
fn find_questions_in_other_steps<'a>(versions: &Versions<'a>, log: &mut Log<'a>) {
    for Pairing { old, new, keys, .. } in &versions.steps.pairings {
        for key in keys.keys() {
            let title = old.step.questions[old.outputs[key][0]].title();
            if versions.old.only_asker(title).is_some()
                && let Some((step, question)) = versions.new.only_asker(title)
                && step != new.step.id()
            {
                let place = |step: &Id, key: &str| format!("{step}/{key}");
                let (before, after) =
                    (place(old.step.id(), key), place(step, &question.output_key()));
                let change = Change::value("recorded as", Some(&before), Some(&after));
                log.in_step(step, |log| log.question(question, Impact::Breaking, change));
            }
        }
    }
}
